"""The grid on screen: its picture, and editing it by mouse and keys."""
