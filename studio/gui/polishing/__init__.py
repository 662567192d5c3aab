"""The parts of the corner-by-corner loop that the Words, Lists, Versions and Browse panels are built from."""
