"""Lists and matrices of numbers, as people type or paste them.

The window's fields, the command line and Python all read theirs here.
"""

from gdviz.model.number_lists.entries import NUMBER_IN_TEXT, numbers_in, read_named_numbers
from gdviz.model.number_lists.matrices import (
    MOST_COLUMNS,
    MOST_ROWS,
    check_size,
    read_matrix,
    read_numbers,
    read_vector,
    written,
)

__all__ = [
    "MOST_COLUMNS",
    "MOST_ROWS",
    "NUMBER_IN_TEXT",
    "check_size",
    "numbers_in",
    "read_matrix",
    "read_named_numbers",
    "read_numbers",
    "read_vector",
    "written",
]
