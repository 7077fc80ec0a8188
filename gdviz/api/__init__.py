"""The public names. They load Qt only when asked to draw."""
