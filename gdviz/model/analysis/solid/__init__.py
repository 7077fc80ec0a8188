"""A function's graph in three dimensions, and the camera that looks at it."""
