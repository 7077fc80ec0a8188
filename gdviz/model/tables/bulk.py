"""DuckDB reads the plain stretches of a large file, many times faster than Python can."""

import glob
import tempfile
import threading
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.tables.column import ColumnBuilder

ByPosition = dict[int, Floats]

_WORKERS = 3
_MISSING = ["", "NA", "?", "N/A", "n/a", "#N/A", "null", "NULL"]


def with_numbers(
    blocks: Iterable[str], separator: str, columns: Sequence[ColumnBuilder]
) -> Generator[tuple[str, ByPosition | None], None, None]:
    """Each block with its numeric columns, or with None if a cell or row needs a closer look."""
    numeric = [at for at, column in enumerate(columns) if column.unit is not None]
    marks = {columns[at].mark for at in numeric}
    if len(marks) != 1 or any(column.unit for column in columns):
        yield from ((block, None) for block in blocks)
        return
    offline = {"autoinstall_known_extensions": "false", "autoload_known_extensions": "false"}
    with (
        tempfile.TemporaryDirectory(prefix="gdviz-") as folder,
        duckdb.connect(config={**offline, "threads": 1}) as database,
        ThreadPoolExecutor(_WORKERS) as pool,
    ):
        reader = _Reader(database, Path(folder), separator[0], marks.pop(), numeric, len(columns))
        ahead: deque[tuple[str, Future[ByPosition | None]]] = deque()
        for block in blocks:
            ahead.append((block, pool.submit(reader.read, block)))
            if len(ahead) > _WORKERS:
                earliest, numbers = ahead.popleft()
                yield earliest, numbers.result()
        yield from ((block, numbers.result()) for block, numbers in ahead)


@dataclass(frozen=True)
class _Reader:
    """DuckDB sees only scratch files and numbered columns, never a user's names."""

    database: duckdb.DuckDBPyConnection
    folder: Path
    separator: str
    mark: str
    numeric: list[int]
    width: int

    def read(self, text: str) -> ByPosition | None:
        if self.separator == " ":
            text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
        try:
            numbers = self._query(text)
        except (duckdb.Error, OSError):
            return None
        if any(np.isinf(values).any() for values in numbers.values()):
            return None
        # A row of bare separators is a blank row, and not one with missing cells.
        has_gaps = np.isnan(numbers[self.numeric[0]]).any()
        return None if has_gaps and f"\n{self.separator * (self.width - 1)}\n" in text else numbers

    def _query(self, text: str) -> ByPosition:
        path = self.folder / f"{threading.get_ident()}.csv"
        path.write_bytes(text.encode(errors="replace"))
        types = {f"c{at}": "VARCHAR" for at in range(self.width)}
        with self.database.cursor() as cursor:
            rows = cursor.read_csv(
                glob.escape(str(path)),
                auto_detect=False,
                header=False,
                columns=types | {f"c{at}": "DOUBLE" for at in self.numeric},
                sep=self.separator,
                quotechar='"',
                escapechar='"',
                decimal=self.mark,
                na_values=_MISSING,
            )
            found = rows.select(*(f"c{at}" for at in self.numeric)).fetchnumpy()
        return {at: np.ma.filled(found[f"c{at}"], np.nan) for at in self.numeric}
