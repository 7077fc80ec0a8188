"""Tables as people have them: files, pasted cells and Python columns."""

from gdviz.model.tables.column import Column
from gdviz.model.tables.options import ReadOptions
from gdviz.model.tables.reading import read, read_columns, read_file, read_text
from gdviz.model.tables.sheet import Selection, Sheet
from gdviz.model.tables.table import Table

__all__ = [
    "Column",
    "ReadOptions",
    "Selection",
    "Sheet",
    "Table",
    "read",
    "read_columns",
    "read_file",
    "read_text",
]
