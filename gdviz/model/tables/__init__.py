"""Tables as people have them: files, pasted cells and Python columns."""

from gdviz.model.tables.table import Table

__all__ = ["Table"]
