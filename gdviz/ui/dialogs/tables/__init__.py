"""Bringing in a table of the user's own, by way of a preview."""
