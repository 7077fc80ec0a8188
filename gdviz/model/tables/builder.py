"""Turns rows of cells, from text or a workbook, into a `RawTable`."""

import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from gdviz.model.base.arrays import Ints, Progress, no_progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.tables.cells import RawRow, Row, RowBatch, is_word, unpadded
from gdviz.model.tables.column import Column, ParsedColumn
from gdviz.model.tables.layout import TableLayout, find_layout, is_filler
from gdviz.model.tables.options import DECIMALS, ReadOptions, require_size
from gdviz.model.tables.packed import PackedCells, pack
from gdviz.model.tables.raw_table import PREVIEW_ROWS, RawTable, column_names, listed
from gdviz.model.tables.summaries import FOOT_ROWS, Summaries

_BATCH_CELLS = 5_000
_LEAST_BATCH_ROWS = 100
_MOST_MISFITS = 10_000
# A row that starts like this is no blank row, ruled line or comment.
_USUAL_START = r"[-+$(]?\.?[^\W_]"
# With nothing else to go by, 1.234 is a decimal and 1,234 is in doubt. Files with commas come
# from where the point is the decimal mark, and files with semicolons from anywhere.
_DOUBTED = {",": "", ";": ".,"}


class TableBuilder:
    """Gathers a table's rows by column, and only then judges them, so that size changes nothing."""

    def __init__(self, layout: TableLayout, options: ReadOptions, separator: str = "") -> None:
        self._layout, self._options, self._separator = layout, options, separator
        self._is_aligned = separator.startswith(" ")
        self._data = [bytearray() for _ in range(layout.width)]
        self._lines: list[Ints] = []
        self._foot: deque[RawRow] = deque(maxlen=FOOT_ROWS)
        # Rows of the wrong length, by line. They are errors unless they prove to be summaries.
        self._misfits: dict[int, Row] = {}
        # Finds, among first cells that each follow a zero, one that may not start a row of data.
        names = "".join(f"|{re.escape(cells[0])}" for cells in layout.header_rows if cells[0])
        self._unusual_start = re.compile(rf"\0(?:(?!{_USUAL_START}){names})")
        self.batch_rows = max(_BATCH_CELLS // layout.width, _LEAST_BATCH_ROWS)
        self._count = 0

    def add(self, batch: RowBatch) -> None:
        """Take a source's next rows, from its top. `batch_rows` at a time are quickest."""
        lines, rows = batch
        first, width = self._layout.first_line, self._layout.width
        fitted = rows
        if lines[0] < first or not self._are_usual(rows):
            kept = [row[0] >= first and self._admit(row) for row in zip(lines, rows, strict=True)]
            lines, rows = [*itertools.compress(lines, kept)], [*itertools.compress(rows, kept)]
            fit = _right_aligned if self._is_aligned else _left_aligned
            fitted = [cells if len(cells) == width else fit(cells, width) for cells in rows]
        if not rows:
            return
        self._count += len(rows)
        require_size(self._count, width)
        self._foot += zip(lines[-FOOT_ROWS:], rows[-FOOT_ROWS:], strict=True)
        self._lines.append(np.fromiter(lines, np.int64, len(lines)))
        for data, cells in zip(self._data, zip(*fitted, strict=True), strict=True):
            data += pack(cells)

    def _are_usual(self, rows: Sequence[list[str]]) -> bool:
        """A quick test that rows have the right length, and none is filler or a repeated header."""
        if set(map(len, rows)) != {self._layout.width}:
            return False
        return not self._unusual_start.search("".join([f"\0{cells[0]}" for cells in rows]))

    def _admit(self, raw_row: RawRow) -> bool:
        """Whether a row belongs to the table. One of the wrong length is remembered."""
        if len(raw_row[1]) == self._layout.width and not self._unusual_start.match(
            f"\0{raw_row[1][0]}"
        ):
            return True
        line, cells = row = unpadded(raw_row)
        width = self._layout.width
        # In a column of numbers, "#3" can only be a row that was turned into a comment.
        data_width = 0 if self._layout.starts_with_numbers else width
        if is_filler(cells, data_width) or cells in self._layout.header_rows:
            return False
        # Between spaces, nothing shows which cell of a short row is the missing one.
        if len(cells) != width if self._is_aligned else any(cells[width:]):
            self._misfits[line] = row
            if len(self._misfits) > _MOST_MISFITS:
                raise self._wrong_length(min(self._misfits))
        return True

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
        summaries = Summaries(parsed, [unpadded(row) for row in self._foot])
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
        columns = _with_asides_marked(columns)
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


def build_turned(
    rows: list[Row], options: ReadOptions, separator: str, notes: Iterable[str]
) -> RawTable:
    """The table of some `turned` rows."""
    layout = find_layout(rows, replace(options, header=True, first_row=1))
    builder = TableBuilder(layout, options, separator)
    builder.add(RowBatch(*zip(*rows, strict=True)))
    table, note = builder.build(notes, no_progress), tr("The table's rows were read as columns.")
    return replace(table, notes=(*table.notes, note), row_notes=(*table.row_notes, note))


def _with_asides_marked(columns: dict[int, Column]) -> dict[int, Column]:
    """Beyond an empty column, those that end early are a table of their own, such as of results."""
    numeric = 0
    for gap in range(min(columns), max(columns)):
        if gap not in columns and numeric > 1:
            return {
                at: replace(each, is_aside=at > gap and bool(np.isnan(each.values[-1])))
                for at, each in columns.items()
            }
        numeric += gap in columns and columns[gap].is_numeric
    return columns


def _left_aligned(cells: list[str], width: int) -> list[str]:
    """A row cut to `width` cells, or filled up with empty ones."""
    return [*cells[:width], *[""] * (width - len(cells))]


def _right_aligned(cells: list[str], width: int) -> list[str]:
    """A row such as “Std Dev 1.3 2.6”, with its words as one label and its figures at the end."""
    label = list(itertools.takewhile(is_word, cells))
    figures = cells[len(label) :]
    return [" ".join(label), *[""] * (width - 1 - len(figures)), *figures][-width:]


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
