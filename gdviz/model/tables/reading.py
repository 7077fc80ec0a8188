"""Reads a table from a file, from pasted text, or from columns in Python."""

import itertools
import os
from collections.abc import Iterable, Mapping, Set, Sized
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.messages import InputError, no_such_file, tr
from gdviz.model.tables.cells import cell_of
from gdviz.model.tables.column import ParsedColumn, number_column
from gdviz.model.tables.options import AUTOMATIC, MAX_ROWS, ReadOptions, require_size
from gdviz.model.tables.packed import PackedCells, pack
from gdviz.model.tables.raw_table import PREVIEW_ROWS, RawTable, column_names
from gdviz.model.tables.table import Table, require_equal_lengths
from gdviz.model.tables.text import read_bytes, read_string

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods start, and how .xls does
_NUMBERS = bool | np.bool_ | Fraction  # whose text is not that of a number


def read(
    source: object, options: ReadOptions = AUTOMATIC, progress: Progress = no_progress
) -> RawTable:
    """The table in a file, given its path, or in columns."""
    if isinstance(source, str | os.PathLike):
        return read_file(source, options, progress)
    return source if isinstance(source, RawTable) else read_columns(source)


def read_file(
    path: str | os.PathLike[str], options: ReadOptions = AUTOMATIC, progress: Progress = no_progress
) -> RawTable:
    """The table in a text file or a workbook, whatever its suffix."""
    path = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own fails on Excel's "~$a.xlsx")
    progress(0)
    try:
        if not path.is_file():
            raise no_such_file(path)
        if not (size := path.stat().st_size):
            raise InputError(tr("The file “{path}” is empty.", path=path))
        require_size(size=size)
        with path.open("rb") as file:
            if file.peek().startswith(_WORKBOOKS):
                from gdviz.model.tables.workbook import read_workbook

                table = read_workbook(file, options, progress)
            else:
                table = read_bytes(path.read_bytes(), options, progress)
    except OSError as error:
        raise InputError(
            tr("“{path}” cannot be read: {reason}.", path=str(path)[:300], reason=error.strerror)
        ) from error
    progress(1)
    return table


def read_text(
    text: str, options: ReadOptions = AUTOMATIC, progress: Progress = no_progress
) -> RawTable:
    """The table in pasted text."""
    require_size(size=len(text))
    return read_string(text, options, progress)


def read_columns(data: Any) -> RawTable:
    """A mapping of names to values, a data frame or an array. None and NaN are missing."""
    header, arrays = _named_arrays(data)
    names = column_names(header, len(arrays))
    arrays = [_array(name, values, len(names)) for name, values in zip(names, arrays, strict=True)]
    require_equal_lengths({name: len(array) for name, array in zip(names, arrays, strict=True)})
    if not (rows := len(arrays[0])):
        raise InputError(tr("There are no rows of numbers in this table."))
    columns = []
    for at, (name, array) in enumerate(zip(names, arrays, strict=True)):
        given = header[at] if header else None
        if array.dtype.kind in "biuf" and not np.isinf(array).any():
            columns.append(number_column(name, given, array.astype(np.float64)))
        else:
            cells = [cell_of(float(item) if isinstance(item, _NUMBERS) else item) for item in array]
            parsed, every = ParsedColumn(PackedCells(pack(cells)), doubted=","), np.arange(rows)
            columns.append(parsed.column(name, given, every, lines=every + 1))
    preview = zip(
        *([cell_of(item).strip() for item in array[:PREVIEW_ROWS]] for array in arrays), strict=True
    )
    return RawTable(tuple(columns), rows, tuple(preview))


def _named_arrays(data: Any) -> tuple[list[str] | None, list[Any]]:
    if isinstance(data, np.ndarray) and data.ndim == 2 and data.size:
        require_size(*data.shape)
        return None, list(data.T)
    if isinstance(data, Table):
        pairs = [(name, data[name]) for name in data.names]
    elif hasattr(data, "items"):
        pairs = list(data.items())
    else:
        fields = data.dtype.names if isinstance(data, np.ndarray) else None
        keys = fields or getattr(data, "column_names", None) or getattr(data, "columns", ())
        pairs = [(key, data[key]) for key in keys]
    if not pairs:
        raise InputError(
            tr("The data must be a file's path, a data frame, or columns by name in a dictionary.")
        )
    return [str(key) for key, _ in pairs], [values for _, values in pairs]


def _array(name: str, values: Any, width: int) -> np.ndarray[Any, Any]:
    problem = tr("Column “{name}” must be a list of numbers.", name=name)
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise InputError(problem)
    try:
        if not isinstance(values, Sized):
            values = list(itertools.islice(values, MAX_ROWS + 1))
        require_size(len(values), width)
        array = np.asarray(values.tolist() if isinstance(values, np.ma.MaskedArray) else values)
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(problem) from error
    if array.dtype == object and set(map(type, array.flat)) <= {float, np.float64, type(None)}:
        array = array.astype(np.float64)
    if array.shape[1:] == (1,):
        array = array[:, 0]
    if array.ndim != 1 or array.dtype.kind == "c":
        raise InputError(problem)
    return array
