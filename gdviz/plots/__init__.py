"""Figures: what a result looks like. They need no window and know no control or file."""
