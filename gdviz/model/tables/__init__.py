"""Tables as people have them: files, pasted cells and Python columns."""

from gdviz.model.tables.column import Column
from gdviz.model.tables.options import ReadOptions
from gdviz.model.tables.raw_table import RawTable, Selection
from gdviz.model.tables.reading import read, read_columns, read_file, read_text
from gdviz.model.tables.table import Table

__all__ = [
    "Column",
    "RawTable",
    "ReadOptions",
    "Selection",
    "Table",
    "read",
    "read_columns",
    "read_file",
    "read_text",
]
