"""Turns rows of cells, from text or a workbook, into a `RawTable`."""

import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from gdviz.model.base.arrays import Ints, Progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.tables.cells import Row, is_word
from gdviz.model.tables.column import Column, ParsedColumn
from gdviz.model.tables.grid import Grid
from gdviz.model.tables.layout import Layout, is_filler
from gdviz.model.tables.options import DECIMALS, ReadOptions, require_size
from gdviz.model.tables.packed import PackedCells
from gdviz.model.tables.raw_table import PREVIEW_ROWS, RawTable, column_names, listed
from gdviz.model.tables.summaries import FOOT_ROWS, Summaries, series_of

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
        self._foot: deque[Row] = deque(maxlen=FOOT_ROWS)
        # Rows of the wrong length, by line. They are errors unless they prove to be summaries.
        self._misfits: dict[int, Row] = {}
        self._header_starts = {series_of(cells[0]) for cells in layout.header_rows}
        self._count = 0

    def add(self, grid: Grid) -> None:
        """Take the next block of a source's rows, which may include those above the data."""
        rows = np.flatnonzero(grid.lines >= self._layout.first_line)
        if not len(rows):
            return
        is_kept, aligned = np.ones(len(rows), bool), self._separator.startswith(" ")
        width, has_misfits = self._layout.width, False
        for at in self._unusual(grid, rows, aligned):
            line, cells = row = grid.row(rows[at])
            if is_filler(cells, width) or cells in self._layout.header_rows:
                is_kept[at] = False
            # Between spaces, nothing shows which cell of a short row is the missing one.
            elif len(cells) != width if aligned else any(cells[width:]):
                self._misfits[line], has_misfits = row, True
                if len(self._misfits) > _MOST_MISFITS:
                    raise self._wrong_length(min(self._misfits))
        rows = rows[is_kept]
        self._foot += map(grid.row, rows[-FOOT_ROWS:])
        if aligned and has_misfits:
            grid = Grid.of([_right_aligned(row, width) for row in grid])
        self._count += len(rows)
        require_size(self._count, width)
        self._lines.append(grid.lines[rows])
        for at, data in enumerate(self._data):
            data += grid.column(at, rows)

    def _unusual(self, grid: Grid, rows: Ints, aligned: bool) -> Ints:
        """The places in `rows` of those that could be fillers, headers or of the wrong length."""
        width, starts = self._layout.width, PackedCells(bytearray(grid.column(0, rows)))
        misfits = np.diff(grid.firsts) != width if aligned else grid.has_cells_beyond(width)
        odd = [
            not _USUAL_START.match(cell) or series_of(cell) in self._header_starts
            for cell in starts.examples
        ]
        return np.flatnonzero(misfits[rows] | starts.where(odd))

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

    def build(
        self, notes: Iterable[str], progress: Progress, worksheets: tuple[str, ...] = ()
    ) -> RawTable:
        """The finished table. `notes` say how its source was read."""
        if not self._count:
            raise InputError(tr("There are no rows of numbers in this table."))
        parsed, lines = list(self._parsed(progress)), np.concatenate(self._lines)
        summaries = Summaries(parsed, self._foot)
        rows = np.flatnonzero(~summaries.skipped)
        skipped = lines[summaries.skipped].tolist()
        if misfits := self._misfits.keys() - skipped:
            raise self._wrong_length(min(misfits))
        headers: Sequence[str | None] = self._layout.header or [None] * len(parsed)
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
        packed: list[PackedCells] = []
        width, marks = self._layout.width, []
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
            yield tr("{rows} skipped above the data.", rows=_rows_named(self._layout.skipped))
        if totals := lines[summaries.skipped].tolist():
            yield tr("{rows} skipped as totals or notes.", rows=_rows_named(totals))
        if (row := summaries.unlabelled_total()) is not None:
            yield tr(
                "Row {row} is the sum of the rows above, but has no label and so counts as data.",
                row=int(lines[row]),
            )


def _right_aligned(row: Row, width: int) -> Row:
    """A row such as “Std Dev 1.3 2.6”, with its words as one label and its figures at the end."""
    if len(row.cells) == width:
        return row
    label = list(itertools.takewhile(is_word, row.cells))
    figures = row.cells[len(label) :]
    return Row(row.line, [" ".join(label), *[""] * (width - 1 - len(figures)), *figures][-width:])


def _rows_named(lines: list[int]) -> str:
    if len(lines) == 1:
        return tr("Row {line}", line=lines[0])
    return tr("Rows {lines}", lines=listed(lines))


def _unit_notes(columns: Iterable[Column]) -> Iterator[str]:
    for column in columns:
        if column.unit == "%":
            yield tr("“{name}” is in per cent: 5% is read as 0.05.", name=column.name)
        elif column.unit:
            yield tr("“{name}” is in {unit}.", name=column.name, unit=column.unit)
