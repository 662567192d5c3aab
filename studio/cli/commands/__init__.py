"""One module for each command, each defining `command`."""
