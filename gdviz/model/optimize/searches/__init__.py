"""Optimizers that find each step by a search of their own, and not by an elementwise rule."""
