"""Jobs that join two or more engines."""
