"""The one place where the command line opens the window."""

from pathlib import Path


def open_window(path: Path | None) -> None:
    """Run the window until it closes."""
    from studio.gui.application import run

    raise SystemExit(run(path))
