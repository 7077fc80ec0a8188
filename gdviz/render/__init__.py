"""How charts are drawn: layout, axes, marks, painting and caches, for screen and file."""
