"""One column: gathering its numbers a batch at a time, and judging what kind it is."""

import contextlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.messages import joined, tr
from gdviz.model.tables.cells import is_ambiguous, is_date, is_missing, is_number, quantity

Kind = Literal["number", "counter", "date", "text", "empty"]

_INDEX_LIKE = re.compile(
    r"#|№|i|idx|index|(?:\w+[ _])?id|(?:s\.? ?)?no\.?|nr\.?|num|obs\.?|observation|serial|"
    r"row(?:[ _.]?(?:names?|number|num|no|id))?|unnamed: \d+|번호|순번|연번",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Column:
    """`values` has NaN where a cell is missing. `problem` says why it cannot be fitted."""

    name: str
    kind: Kind
    values: Floats
    has_header: bool = True
    unit: str = ""
    problem: str | None = None

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "counter")


class ColumnBuilder:
    """`doubted` holds the marks that could as well group thousands as start the decimals.

    `group` becomes the mark between thousands, once a number has had one.
    """

    def __init__(self, header: str | None, mark: str = ".", doubted: str = "") -> None:
        self.header, self.mark, self._doubted = header, mark, doubted
        self.group = ""
        self._parts: list[Floats] = [np.empty(0)]
        # Cells are counted by unit, and words under None, each with its first line and cell.
        self._counts: Counter[str | None] = Counter()
        self._firsts: dict[str | None, tuple[int, str]] = {}
        self._ambiguous: tuple[int, str] | None = None

    def add_cells(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        if (values := self._plain(cells)) is not None:
            self._firsts.setdefault("", (lines[0], cells[0]))
            self.add_numbers(values)
            return
        first_line = dict(zip(reversed(cells), reversed(lines), strict=True))
        read = {
            cell: self._read(first_line[cell], cell, count)
            for cell, count in Counter(cells).items()
        }
        self._parts.append(np.array([read[cell] for cell in cells]))

    def add_numbers(self, values: Floats, unit: str = "") -> None:
        self._parts.append(values)
        self._counts[unit] += len(values) - int(np.count_nonzero(np.isnan(values)))

    def add_words(self, count: int) -> None:
        self._counts[None] += count

    def _plain(self, cells: Sequence[str]) -> Floats | None:
        if self.mark == "." and "." not in self._doubted and "_" not in "".join(cells):
            with contextlib.suppress(ValueError):
                values = np.array(cells, dtype=np.float64)
                return values if np.isfinite(values).all() else None
        return None

    def _read(self, line: int, cell: str, count: int) -> float:
        if is_missing(cell):
            return np.nan
        found = quantity(cell, self.mark)
        unit = found.unit if found else None
        self._counts[unit] += count
        self._firsts.setdefault(unit, (line, cell))
        if not self._ambiguous and any(m in cell for m in self._doubted) and is_ambiguous(cell):
            self._ambiguous = line, cell
        if found and (group := ",.".replace(self.mark, "")) in cell and not self._doubted:
            self.group = group
        return found.value if found else np.nan

    @property
    def unit(self) -> str | None:
        """The unit that the column's numbers share, or None if it is a column of words."""
        units = [unit for unit, _ in self._counts.most_common() if unit is not None]
        unit = units[0] if units else ""
        # Letters after numbers may be codes, such as 3A, unless nearly every cell has units.
        measures = sum(self._counts[key] for key in units if key == unit or not key.isupper())
        share = measures / max(self._counts.total(), 1)
        if not self._counts.total() or share >= (0.75 if unit.isalpha() else 0.25):
            return unit
        return None

    @property
    def is_blank(self) -> bool:
        return not self.header and not self._counts.total()

    def build(self, name: str) -> Column:
        unit, has_header = self.unit, bool(self.header)
        if unit is None:
            _, word = min(self._firsts.values())
            problem = tr(
                "Column “{name}” holds text such as “{word}”, not numbers.",
                name=name,
                word=word[:40],
            )
            kind: Kind = "date" if is_date(word) else "text"
            if kind == "date":
                cure = tr("To fit dates or times, turn them into a count of days or seconds.")
                problem = joined([problem, cure])
            return Column(name, kind, np.empty(0), has_header, problem=problem)
        values = np.concatenate(self._parts)
        values.flags.writeable = False
        self._parts.clear()
        if not self._counts.total():
            problem = tr("Column “{name}” is empty.", name=name)
            return Column(name, "empty", values, has_header, problem=problem)
        kind = "counter" if self._counts_rows(values) else "number"
        return Column(name, kind, values, has_header, unit, self._problem(name, unit))

    def _counts_rows(self, values: Floats) -> bool:
        if len(values) < 2 or (self.header and not _INDEX_LIKE.fullmatch(self.header)):
            return False
        if self.header is None:
            return values[0] in (0, 1) and bool((np.diff(values) == 1).all())
        if not self.header or self.header.startswith("Unnamed"):
            # pandas and R keep the old row numbers when rows are filtered or sorted.
            values = np.sort(values)
            return bool(values[0] >= 0 and (values % 1 == 0).all() and np.diff(values).all())
        return bool(values[0] % 1 == 0 and (np.diff(values) == 1).all())

    def _stray(self, name: str, unit: str, stray_unit: str | None) -> str:
        line, cell = self._firsts[stray_unit]
        where = {"row": line, "name": name, "cell": cell[:40], "unit": unit}
        if unit and stray_unit is not None:
            found = tr("Row {row} has “{cell}”, but the rest of “{name}” is in {unit}.", **where)
        else:
            found = tr("Row {row} has “{cell}” in column “{name}”, which is not a number.", **where)
        if stray_unit is None and is_number(cell):
            cure = tr("Correct the cell, or set the decimal mark.")
        elif self.header is None and (line, cell) == min(self._firsts.values()):
            cure = tr("Correct the cell or, if that row names the columns, set the header.")
        else:
            cure = tr("Correct the cell, empty it, or choose other columns.")
        count = self._counts.total() - self._counts[unit]
        more = tr("The column has {count} such cells.", count=count) if count > 1 else ""
        return joined([found, more, cure])

    def _problem(self, name: str, unit: str) -> str | None:
        if strays := [key for key in self._firsts if key != unit]:
            return self._stray(name, unit, strays[0])
        if self._ambiguous:
            return tr(
                "Row {row} has “{cell}” in column “{name}”, which could be thousands or decimals. "
                "Set the decimal mark to a point or a comma.",
                row=self._ambiguous[0],
                cell=self._ambiguous[1],
                name=name,
            )
        return None
