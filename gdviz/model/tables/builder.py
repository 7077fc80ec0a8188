"""Turns rows of cells, from text or a workbook, into a `RawTable`."""

import itertools
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from gdviz.model.base.arrays import Ints, Progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.tables.cells import Row, is_word, stripped
from gdviz.model.tables.column import Column, ParsedColumn
from gdviz.model.tables.layout import Layout, is_filler
from gdviz.model.tables.options import DECIMALS, ReadOptions, require_size
from gdviz.model.tables.packed import PackedCells, pack
from gdviz.model.tables.raw_table import PREVIEW_ROWS, RawTable, column_names, listed
from gdviz.model.tables.summaries import FOOT_ROWS, Summaries

Rows = Iterable[tuple[int, list[str]]]  # each line's number, and its cells with any padding

_BATCH_CELLS = 5_000
_MOST_MISFITS = 10_000
# A row that starts like this is no blank row, ruled line or comment.
_USUAL_START = re.compile(r"[-+$(]?\.?[^\W_]")
# With nothing else to go by, 1.234 is a decimal and 1,234 is in doubt. Files with commas come
# from where the point is the decimal mark, and files with semicolons from anywhere.
_DOUBTED = {",": "", ";": ".,"}


class TableBuilder:
    """Gathers a table's rows by column, and only then judges them, so that size changes nothing."""

    def __init__(self, layout: Layout, options: ReadOptions, separator: str = "") -> None:
        self._layout, self._options, self._separator = layout, options, separator
        self._data = [bytearray() for _ in range(layout.width)]
        self._lines: list[Ints] = []
        self._foot: deque[tuple[int, list[str]]] = deque(maxlen=FOOT_ROWS)
        # Rows of the wrong length, by line. They are errors unless they prove to be summaries.
        self._misfits: dict[int, Row] = {}
        self._header_starts = {cells[0] for cells in layout.header_rows}
        self._count = 0

    def add_rows(self, rows: Rows, report: Callable[[int], None]) -> None:
        """Take a source's rows. `report` is told the line reached, and cancels by raising."""
        rows = itertools.dropwhile(lambda row: row[0] < self._layout.first_line, rows)
        while batch := list(itertools.islice(rows, 10 + _BATCH_CELLS // self._layout.width)):
            report(batch[-1][0])
            if not self._are_usual([cells for _, cells in batch]):
                batch = list(filter(None, itertools.starmap(self._fitted, batch)))
            self._store(batch)

    def _are_usual(self, rows: list[list[str]]) -> bool:
        """Whether a glance shows these rows to be whole, and no filler or repeat of the header."""
        if set(map(len, rows)) != {self._layout.width}:
            return False
        starts = [cells[0].strip() for cells in rows]
        return all(map(_USUAL_START.match, starts)) and self._header_starts.isdisjoint(starts)

    def _fitted(self, line: int, cells: list[str]) -> Row | None:
        """A row with one cell for each column, or None if it is no row of the table."""
        if self._are_usual([cells]):
            return Row(line, cells)
        row = stripped(line, cells)
        cells, width = row.cells, self._layout.width
        if is_filler(cells, width) or cells in self._layout.header_rows:
            return None
        # Between spaces, nothing shows which cell of a short row is the missing one.
        if len(cells) != width and self._separator.startswith(" "):
            label = list(itertools.takewhile(is_word, cells))
            figures = cells[len(label) :]
            cells = [" ".join(label), *[""] * (width - 1 - len(figures)), *figures][-width:]
            self._misfits[row.line] = row
        elif any(cells[width:]):
            self._misfits[row.line] = row
        if len(self._misfits) > _MOST_MISFITS:
            raise self._wrong_length(min(self._misfits))
        return Row(row.line, (cells + [""] * width)[:width])

    def _wrong_length(self, line: int) -> InputError:
        return InputError(
            tr(
                "Row {row} has {count} cells, but the table has {width} columns. "
                "Correct the row, or set the separator or the table's first row.",
                row=line,
                count=len(self._misfits[line].cells),
                width=self._layout.width,
            )
        )

    def _store(self, rows: Sequence[tuple[int, list[str]]]) -> None:
        if rows:
            self._count += len(rows)
            require_size(self._count, self._layout.width)
            lines, grid = zip(*rows, strict=True)
            self._lines.append(np.array(lines))
            self._foot += rows[-FOOT_ROWS:]
            for data, cells in zip(self._data, zip(*grid, strict=True), strict=True):
                data += pack(cells)

    def build(
        self, notes: Iterable[str], progress: Progress, worksheets: tuple[str, ...] = ()
    ) -> RawTable:
        """The finished table. `notes` say how its source was read."""
        if not self._count:
            raise InputError(tr("There are no rows of numbers in this table."))
        parsed, lines = list(self._parsed(progress)), np.concatenate(self._lines)
        foot = [self._misfits.get(line) or stripped(line, cells) for line, cells in self._foot]
        summaries = Summaries(parsed, foot)
        rows = np.flatnonzero(~summaries.skipped)
        skipped = lines[summaries.skipped].tolist()
        if misfits := self._misfits.keys() - skipped:
            raise self._wrong_length(min(misfits))
        headers = self._layout.header or [None] * len(parsed)
        used = [at for at, column in enumerate(parsed) if headers[at] or not column.is_blank]
        if not len(rows) or not used:
            raise InputError(tr("There are no rows of numbers in this table."))
        names = column_names(self._layout.header and [headers[at] or "" for at in used], len(used))
        columns = {
            at: parsed[at].column(name, headers[at], rows, lines, is_first=at == 0)
            for at, name in zip(used, names, strict=True)
        }
        shown = [map(str.strip, parsed[at].cells.at(rows[:PREVIEW_ROWS])) for at in used]
        marks = {parsed[at].mark for at, column in columns.items() if column.is_numeric}
        row_notes = tuple(self._row_notes(summaries, lines))
        return RawTable(
            tuple(columns.values()),
            len(rows),
            tuple(zip(*shown, strict=True)),
            (*notes, *self._notes(marks), *row_notes, *_unit_notes(columns.values())),
            worksheets,
            (*self._layout.skipped, *skipped),
            row_notes,
        )

    def _parsed(self, progress: Progress) -> Iterator[ParsedColumn]:
        """Each column read with its own evident decimal mark, or else with the others'."""
        width, packed, marks = self._layout.width, [], []
        while self._data:
            progress(len(packed) / width / 2)
            packed.append(PackedCells(self._data.pop(0)))
            marks.append(self._options.decimal or packed[-1].evident_mark())
        evident = {mark for mark in marks if mark}
        shared = evident.pop() if len(evident) == 1 else None
        doubted = ".," if evident else "" if shared else _DOUBTED.get(self._separator, ",")
        for at, (cells, mark) in enumerate(zip(packed, marks, strict=True)):
            progress((1 + at / width) / 2)
            yield ParsedColumn(cells, mark or shared or ".", "" if mark else doubted)

    def _notes(self, marks: set[str]) -> Iterator[str]:
        for mark in sorted(marks):
            yield tr("Decimal mark: {mark}.", mark=DECIMALS[mark])
        if self._layout.header:
            yield tr("The columns are named by the header.")
        else:
            yield tr("There is no header, so the columns were given names.")

    def _row_notes(self, summaries: Summaries, lines: Ints) -> Iterator[str]:
        if self._layout.skipped:
            yield tr("Rows skipped above the data: {rows}.", rows=listed(self._layout.skipped))
        if totals := lines[summaries.skipped].tolist():
            yield tr("Rows skipped as totals or notes: {rows}.", rows=listed(totals))
        if (row := summaries.unlabelled_total()) is not None:
            yield tr(
                "Row {row} is the sum of the rows above, but has no label and so counts as data.",
                row=int(lines[row]),
            )


def _unit_notes(columns: Iterable[Column]) -> Iterator[str]:
    for column in columns:
        if column.unit == "%":
            yield tr("“{name}” is in per cent: 5% is read as 0.05.", name=column.name)
        elif column.unit:
            yield tr("“{name}” is in {unit}.", name=column.name, unit=column.unit)
