"""A function's graph in three dimensions, drawn with no graphics card."""
