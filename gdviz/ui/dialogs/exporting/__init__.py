"""Exporting from the window: the dialog, its preview, and the wait for the file."""
