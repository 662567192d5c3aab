"""The window: a canvas, side panels, and the background jobs that keep both quick."""
