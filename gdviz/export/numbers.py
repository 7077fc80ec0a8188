"""Every step's numbers as text, at full precision."""

import csv
import io
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Columns = Sequence[tuple[str, NDArray[Any]]]
ROWS_AT_ONCE = 5000


def delimited(columns: Columns, separator: str = ",") -> Iterator[str]:
    """A header and then the rows, in pieces."""

    def lines(rows: Any) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
        return text.getvalue()

    yield lines([[_inert(name) for name, _ in columns]])
    for first in range(0, len(columns[0][1]) if columns else 0, ROWS_AT_ONCE):
        parts = (values[first : first + ROWS_AT_ONCE].tolist() for _, values in columns)
        yield lines(zip(*parts, strict=True))


def _inert(name: str) -> str:
    """A name that no spreadsheet takes for a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def strict_json(value: object) -> str:
    """JSON has no NaN or infinity, so they become null."""
    return json.dumps(_plain(value), allow_nan=False)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind != "f" or np.isfinite(value).all():
            return value.tolist() if value.dtype.kind != "O" else _plain(value.tolist())
        return np.where(np.isfinite(value), value, np.array(None)).tolist()
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
