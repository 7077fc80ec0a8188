"""One column: reading its cells as numbers, and judging what kind of column it is."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.messages import joined, tr
from gdviz.model.tables.cells import (
    TRUTH,
    is_ambiguous,
    is_date,
    is_missing,
    is_number,
    parse_number,
)
from gdviz.model.tables.packed import PackedCells

Kind = Literal["number", "counter", "serial date", "yes/no", "date", "text", "empty"]

_LABELS_ROWS = re.compile(
    r"|#|№|idx|(?:\w+[ _])?id|obs\.?|observation|serial|unnamed: \d+|\.\.\.1|번호|순번|연번|"
    r"row[ _.]?(?:names?|labels?|number|num|no|id)",
    re.IGNORECASE,
)
# These can name a measurement too: a current, a price index, nitric oxide.
_MAY_COUNT_ROWS = re.compile(r"i|index|(?:s\.? ?)?no\.?|nr\.?|num|row", re.IGNORECASE)
_NAMES_DATES = re.compile(r"(?:.*[ _.])?(?:date|day|datum)|날짜|일자|일시", re.IGNORECASE)
_SERIAL_DATES = 25_569, 54_789  # 1970 and 2050, in a spreadsheet's count of days
_ANSWERS = (
    {"yes": 1, "no": 0},
    {"y": 1, "n": 0},
    {"t": 1, "f": 0},
    {"예": 1, "아니오": 0, "아니요": 0},
)
_LONGEST_QUOTE = 40


@dataclass(frozen=True, eq=False)
class Column:
    """A named column. `problem` says why it cannot be fitted as numbers.

    `values` has NaN where a cell has no number. A column with words in it also keeps its `cells`,
    and `rows` says which of those are in the table.
    """

    name: str
    kind: Kind
    values: Floats
    has_header: bool = True
    unit: str = ""
    problem: str | None = None
    cells: PackedCells | None = None
    rows: Ints | None = None
    is_aside: bool = False  # whether it is of another, shorter table beside the main one

    @property
    def is_numeric(self) -> bool:
        """Whether it holds numbers, and so is used unless the user says otherwise."""
        return self.kind in ("number", "counter", "serial date")

    @property
    def is_usable(self) -> bool:
        """Whether a fit can use it when it is asked for, as it can yes and no for 1 and 0."""
        return self.is_numeric or self.kind == "yes/no"

    @property
    def has_levels(self) -> bool:
        """Whether a fit can use its texts as levels: not if they are a few words among numbers."""
        return self.kind == "text" and 2 * np.isfinite(self.values).sum() <= len(self.values)

    def categories(self) -> tuple[tuple[str, ...], Floats]:
        """The distinct values as sorted text, and each row's position among them, or NaN."""
        if self.cells is None or self.rows is None:
            distinct = np.unique(self.values[~np.isnan(self.values)])
            positions = np.searchsorted(distinct, self.values)
            labels = [repr(value).removesuffix(".0") for value in distinct.tolist()]
            return tuple(labels), np.where(np.isnan(self.values), np.nan, positions)
        texts = [cell.strip() for cell in self.cells.at(self.rows)]
        labels = sorted(text for text in set(texts) if not is_missing(text))
        places = {label: at for at, label in enumerate(labels)}
        return tuple(labels), np.array([places.get(text, np.nan) for text in texts], np.float64)


def number_column(name: str, header: str | None, values: Floats, unit: str = "") -> Column:
    """A column of numbers and NaN. `header` is None if the table has no header."""
    values.flags.writeable = False
    if np.isnan(values).all():
        problem = tr("Column “{name}” is empty.", name=name)
        return Column(name, "empty", values, bool(header), problem=problem)
    kind: Kind = "counter" if _labels_rows(header, values) else "number"
    if _NAMES_DATES.fullmatch(header or ""):
        earliest, latest = _SERIAL_DATES
        kind = (
            "serial date" if earliest <= np.nanmin(values) <= np.nanmax(values) < latest else kind
        )
    return Column(name, kind, values, bool(header), unit)


def _labels_rows(header: str | None, values: Floats) -> bool:
    if len(values) < 2:
        return False
    if header is not None and _LABELS_ROWS.fullmatch(header):
        # Rows keep their old numbers when they are filtered or sorted.
        values = np.sort(values)
        return bool(values[0] >= 0 and (values % 1 == 0).all() and np.diff(values).all())
    starts_a_count = values[0] in (0, 1) if header is None else _MAY_COUNT_ROWS.fullmatch(header)
    return bool(starts_a_count and values[0] % 1 == 0 and (np.diff(values) == 1).all())


class ParsedColumn:
    """A column's cells read with a decimal `mark`, before any summary rows are taken out.

    `doubted` holds the marks that could as well group thousands as start the decimals.
    """

    def __init__(self, cells: PackedCells, mark: str = ".", doubted: str = "") -> None:
        self.cells, self.mark, self._doubted = cells, mark, doubted
        numbers = [parse_number(cell, mark) for cell in cells.examples]
        self.values = cells.values(numbers, mark)
        # The unit of each shape that is not missing, or None if it is not a number.
        self._units = {
            shape: number.unit if number else None
            for shape, number in enumerate(numbers)
            if number or not is_missing(cells.examples[shape])
        }
        if truths := np.flatnonzero(~np.isnan(meant := self._meant(TRUTH))).tolist():
            self.values = np.fmax(self.values, meant[cells.shapes])
            self._units |= dict.fromkeys(truths, "")
        # For each shape, whether it is text: neither missing nor a number with either mark.
        self.words = [
            self._units.get(shape, "") is None
            and not (("," in cell or "." in cell) and is_number(cell))
            for shape, cell in enumerate(cells.examples)
        ]
        if len(too_large := np.flatnonzero(np.isinf(self.values))):
            self._units[cells.set_apart(too_large)] = None
            self.words.append(False)
            self.values[too_large] = np.nan

    @property
    def is_blank(self) -> bool:
        return not self._units

    def column(
        self, name: str, header: str | None, rows: Ints, lines: Ints, is_first: bool = False
    ) -> Column:
        """The column of these `rows`. `lines` has every row's number in the file, for messages.

        A table's first column may hold row labels, of which a single word makes it text.
        """
        examples, shapes = self.cells.examples, self.cells.shapes[rows]
        values = self.values[rows] if len(rows) < len(self.values) else self.values
        counts = np.bincount(shapes, minlength=len(examples)).tolist()
        units = {shape: unit for shape, unit in self._units.items() if counts[shape]}
        by_unit: Counter[str | None] = Counter()
        for shape, each in units.items():
            by_unit[each] += counts[shape]
        unit = next((each for each, _ in by_unit.most_common() if each is not None), "")

        def first(chosen: list[int]) -> tuple[int, str]:
            row = rows[np.isin(shapes, chosen).argmax()]
            return int(lines[row]), self.cells.at([row])[0]

        words = [shape for shape in units if self.words[shape]]
        problem = None
        if strays := [shape for shape, each in units.items() if each != unit]:
            stray, count = first(strays), by_unit.total() - by_unit[unit]
            may_be_a_name = header is None and stray == first(list(units))
            problem = self._about_stray(name, unit, *stray, count, may_be_a_name)
        elif doubtful := [shape for shape in units if self._is_in_doubt(examples[shape])]:
            problem = _about_doubt(name, *first(doubtful))
        has_labels = words and is_first and header is not None and _LABELS_ROWS.fullmatch(header)
        if not has_labels and not _is_text(by_unit, unit, sum(counts[shape] for shape in words)):
            column = number_column(name, header, values, unit)
            if problem:
                return replace(column, kind="number", problem=problem, cells=self.cells, rows=rows)
            return column

        kind: Kind = "text"
        _, word = first(words or list(units))
        for meanings in _ANSWERS:
            if all(examples[shape].lower() in meanings for shape in units):
                kind, problem, values = "yes/no", None, self._meant(meanings)[shapes]
        # Among numbers, the row of the first word says more than the word alone.
        if kind == "text" and (2 * by_unit[unit] <= by_unit.total() or not problem):
            kind, problem = "date" if is_date(word) else "text", _about_text(name, word)
        return Column(name, kind, values, bool(header), "", problem, self.cells, rows)

    def _meant(self, meanings: Mapping[str, float]) -> Floats:
        """For each shape, the number that its word stands for, or NaN."""
        return np.array([meanings.get(cell.lower(), np.nan) for cell in self.cells.examples])

    def _is_in_doubt(self, cell: str) -> bool:
        return any(mark in cell for mark in self._doubted) and is_ambiguous(cell)

    def _about_stray(
        self, name: str, unit: str, line: int, cell: str, count: int, may_be_a_name: bool
    ) -> str:
        number = parse_number(cell, self.mark)
        where = {"row": line, "name": name, "cell": cell.strip()[:_LONGEST_QUOTE], "unit": unit}
        if unit and number:
            found = tr("Row {row} has “{cell}”, but the rest of “{name}” is in {unit}.", **where)
        else:
            found = tr("Row {row} has “{cell}” in column “{name}”, which is not a number.", **where)
        if not number and is_number(cell):
            advice = tr("Correct the cell, or set the decimal mark.")
        elif may_be_a_name:
            advice = tr("Correct the cell or, if that row names the columns, set the header.")
        else:
            advice = tr("Correct the cell, empty it, or choose other columns.")
        more = tr("The column has {count} such cells.", count=count) if count > 1 else ""
        return joined([found, more, advice])


def _is_text(by_unit: Counter[str | None], unit: str, words: int) -> bool:
    """Whether the cells that are not numbers are all, or at least two and over a fifth."""
    # A capital after a number makes a code, such as 3A, unless nearly every cell has the same.
    filled = by_unit.total()
    shared = unit if 4 * by_unit[unit] >= 3 * filled else None
    codes = sum(count for key, count in by_unit.items() if key and key.isupper() and key != shared)
    others = words + codes
    return 0 < others == filled or (others >= 2 and 5 * others > filled)


def _about_text(name: str, word: str) -> str:
    quoted = word.strip()[:_LONGEST_QUOTE]
    found = tr("Column “{name}” holds text such as “{word}”, not numbers.", name=name, word=quoted)
    advice = tr("To fit dates or times, turn them into a count of days or seconds.")
    return joined([found, advice]) if is_date(word) else found


def _about_doubt(name: str, line: int, cell: str) -> str:
    return tr(
        "Row {row} has “{cell}” in column “{name}”, which could be thousands or decimals. "
        "Set the decimal mark to a point or a comma.",
        row=line,
        cell=cell,
        name=name,
    )
