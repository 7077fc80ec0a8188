"""Widgets that show the current frame: the canvas, readouts and tables."""
