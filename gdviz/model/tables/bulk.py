"""DuckDB reads the plain stretches of a large file, many times faster than Python can."""

import glob
import re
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
from gdviz.model.tables.cells import CURRENCY
from gdviz.model.tables.column import ColumnBuilder

ByPosition = dict[int, Floats]

_WORKERS = 3
_MISSING = ["", "NA", "?", "N/A", "n/a", "#N/A", "null", "NULL"]


def with_numbers(
    blocks: Iterable[str], separator: str, columns: Sequence[ColumnBuilder]
) -> Generator[tuple[str, ByPosition | None], None, None]:
    """Each block with its numeric columns, or with None if a cell or row needs a closer look."""
    numeric = {at: column for at, column in enumerate(columns) if column.unit is not None}
    marks = {column.mark for column in numeric.values()}
    if len(marks) != 1:
        yield from ((block, None) for block in blocks)
        return
    offline = {"autoinstall_known_extensions": "false", "autoload_known_extensions": "false"}
    with (
        tempfile.TemporaryDirectory(prefix="gdviz-") as folder,
        duckdb.connect(config={**offline, "threads": 1}) as database,
        ThreadPoolExecutor(_WORKERS) as pool,
    ):
        sql = {at: _undressing(f"c{at}", column) for at, column in numeric.items()}
        reader = _Reader(database, Path(folder), separator[0], marks.pop(), sql, len(columns))
        units = [column.unit for column in columns]
        ahead: deque[tuple[str, Future[ByPosition | None]]] = deque()

        def earliest() -> tuple[str, ByPosition | None]:
            block, numbers = ahead.popleft()
            # A closer look at an earlier block may have changed what a column is taken to hold.
            return block, numbers.result() if units == [each.unit for each in columns] else None

        for block in blocks:
            ahead.append((block, pool.submit(reader.read, block)))
            if len(ahead) > _WORKERS:
                yield earliest()
        while ahead:
            yield earliest()


def _undressing(cell: str, column: ColumnBuilder) -> str:
    """SQL for the number in a cell that has a unit or thousands, or "" if the column has neither.

    Any but the usual spelling gives infinity, and so a closer look. This is text because DuckDB's
    expression objects can deadlock between threads.
    """
    unit, group, mark = column.unit or "", column.group, column.mark
    if not unit and not group:
        return ""
    digits = rf"(\d+|[1-9]\d{{0,2}}({re.escape(group)}\d{{3}})+)([{mark}]\d+)?"
    leading = f"|{re.escape(unit)} ?-?{digits}" if re.fullmatch(CURRENCY, unit) else ""
    usual = _quoted(f" *-?({digits} ?{re.escape(unit)}{leading}) *")
    bare = cell
    for old, new in ((unit, ""), (group, ""), (" ", ""), (mark, ".")):
        if old != new:
            bare = f"replace({bare}, {_quoted(old)}, {_quoted(new)})"
    bare += " || 'e-2'" * (unit == "%")
    return f"(CASE WHEN NOT regexp_full_match({cell}, {usual}) THEN 'inf' ELSE {bare} END)::DOUBLE"


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


@dataclass(frozen=True)
class _Reader:
    """DuckDB sees only scratch files and numbered columns, never a user's names."""

    database: duckdb.DuckDBPyConnection
    folder: Path
    separator: str
    mark: str
    numeric: dict[int, str]  # by position, with any SQL that gets at the number
    width: int

    def read(self, text: str) -> ByPosition | None:
        try:
            numbers = self._query(text)
        except (duckdb.Error, OSError):
            return None
        if any(np.isinf(values).any() for values in numbers.values()):
            return None
        # A row of bare separators is a blank row, and not one with missing cells.
        has_gaps = np.isnan(next(iter(numbers.values()))).any()
        return None if has_gaps and f"\n{self.separator * (self.width - 1)}\n" in text else numbers

    def _query(self, text: str) -> ByPosition:
        path = self.folder / f"{threading.get_ident()}.csv"
        data = text.encode(errors="replace")
        path.write_bytes(_single_spaced(data) if self.separator == " " else data)
        types = {f"c{at}": "VARCHAR" for at in range(self.width)}
        with self.database.cursor() as cursor:
            rows = cursor.read_csv(
                glob.escape(str(path)),
                auto_detect=False,
                header=False,
                columns=types | {f"c{at}": "DOUBLE" for at, sql in self.numeric.items() if not sql},
                sep=self.separator,
                quotechar='"',
                escapechar='"',
                decimal=self.mark,
                na_values=_MISSING,
            )
            wanted = (f"{sql or f'c{at}'} AS c{at}" for at, sql in self.numeric.items())
            found = rows.project(", ".join(wanted)).fetchnumpy()
        return {at: np.ma.filled(found[f"c{at}"], np.nan) for at in self.numeric}


def _single_spaced(data: bytes) -> bytes:
    """One space between cells, and none at either end of a line."""
    codes = np.frombuffer(b"\n" + data.replace(b"\t", b" "), np.uint8)
    before, codes = codes[:-1], codes[1:]
    spare = (codes == ord(" ")) & ((before == ord(" ")) | (before == ord("\n")))
    return bytes(codes[~spare].data).replace(b" \n", b"\n")
