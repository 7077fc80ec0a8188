"""Rewrites typed or pasted text in gdviz's own notation, before it is parsed."""
