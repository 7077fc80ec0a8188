"""Turns normalised text into tokens, and tokens into a syntax tree."""
