"""DuckDB reads the plain stretches of a large file, many times faster than Python can."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import duckdb
import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.tables.column import ColumnBuilder

_MISSING = ["", "NA", "?", "N/A", "#N/A", "null", "NULL"]
_OFFLINE = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


class BulkReader:
    """DuckDB sees only a scratch file and numbered columns, never a user's names."""

    def __init__(self, separator: str) -> None:
        self._separator = separator[0]
        self._folder = tempfile.TemporaryDirectory(prefix="gdviz-")
        self._database = duckdb.connect(config={**_OFFLINE})

    def close(self) -> None:
        self._database.close()
        self._folder.cleanup()

    def read(self, text: str, columns: Sequence[ColumnBuilder]) -> dict[int, Floats] | None:
        """The numeric columns by position, or None if any cell or row needs a closer look."""
        numeric = [at for at, column in enumerate(columns) if column.unit is not None]
        marks = {columns[at].mark for at in numeric}
        if len(marks) != 1 or any(column.unit for column in columns):
            return None
        if self._separator == " ":
            text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
        path = Path(self._folder.name, "rows.csv")
        types = {f"c{at}": "VARCHAR" for at in range(len(columns))}
        try:
            path.write_bytes(text.encode(errors="replace"))
            found = (
                self._database.read_csv(
                    str(path),
                    auto_detect=False,
                    header=False,
                    columns=types | {f"c{at}": "DOUBLE" for at in numeric},
                    sep=self._separator,
                    quotechar='"',
                    escapechar='"',
                    decimal=marks.pop(),
                    na_values=_MISSING,
                    buffer_size=2**21,
                    max_line_size=2**17,
                )
                .filter(" OR ".join(f"{name} IS NOT NULL" for name in types))
                .select(", ".join(f"coalesce(c{at}, 'nan') AS c{at}" for at in numeric))
                .fetchnumpy()
            )
        except (duckdb.Error, OSError):
            return None
        numbers = {at: np.asarray(found[f"c{at}"], dtype=np.float64) for at in numeric}
        return None if any(np.isinf(values).any() for values in numbers.values()) else numbers
