"""The window: controls, playback and background work."""
