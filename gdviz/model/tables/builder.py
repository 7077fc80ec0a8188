"""Rows of cells, from text or a workbook, become a sheet."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from gdviz.model.arrays import Floats
from gdviz.model.messages import InputError, tr
from gdviz.model.tables.cells import Row, evident_mark
from gdviz.model.tables.column import Column, ColumnBuilder
from gdviz.model.tables.layout import find_layout, is_filler
from gdviz.model.tables.options import DECIMALS, ReadOptions, require_size
from gdviz.model.tables.raw_table import PREVIEW_ROWS, RawTable, column_names
from gdviz.model.tables.totals import footer_length, is_subtotal

_SAMPLE_CELLS = 2_000
_LEAST_SAMPLE_ROWS = 100
_BATCH_ROWS = 1_000
_LONGEST_FOOTER = 50

# With nothing else to go by, 1.234 is a decimal and 1,234 is in doubt. Files with commas come
# from where the point is the decimal mark, and files with semicolons from anywhere.
_DOUBTED = {",": "", ";": ".,"}


def sample_of(rows: Iterable[Row], first_line: int | None) -> list[Row]:
    """The first rows that have cells, enough of them to judge a table by."""
    sample: list[Row] = []
    cells = 0
    for row in rows:
        if row.line >= (first_line or 1) and any(row.cells):
            sample.append(row)
            cells += len(row.cells)
            if cells > _SAMPLE_CELLS and len(sample) > _LEAST_SAMPLE_ROWS:
                break
    return sample


class TableBuilder:
    """Judges the layout from `sample`, then takes all the rows, those of the sample included."""

    def __init__(self, sample: list[Row], options: ReadOptions, separator: str = "") -> None:
        self._aligned = separator.startswith(" ")
        self._layout = layout = find_layout(sample, options, self._aligned)
        body = [row.cells for row in sample if row.line >= layout.first_line]
        marks = [
            options.decimal or evident_mark(cells[at] for cells in body if at < len(cells))
            for at in range(layout.width)
        ]
        evident = {mark for mark in marks if mark}
        shared = evident.pop() if len(evident) == 1 else None
        doubted = ".," if evident else "" if shared else _DOUBTED.get(separator, ",")
        self.columns = [
            ColumnBuilder(
                layout.header[at] if layout.header else None,
                mark or shared or ".",
                "" if mark else doubted,
            )
            for at, mark in enumerate(marks)
        ]
        self._waiting: list[Row] = []  # Until more rows follow, these may be a footer.
        self._preview: list[list[str]] = []
        self._subtotals: list[int] = []
        self._rows = 0

    def add_rows(self, rows: Iterable[Row], report: Callable[[int], None]) -> None:
        layout = self._layout
        for row in rows:
            if row.line % _BATCH_ROWS == 0:
                report(row.line)
            if row.line < layout.first_line or row.cells == layout.header or is_filler(row.cells):
                continue
            if is_subtotal(row.cells):
                self._subtotals.append(row.line)
                continue
            self._waiting.append(row)
            if len(self._waiting) >= _BATCH_ROWS + _LONGEST_FOOTER:
                self._store(_BATCH_ROWS)

    def flush(self) -> None:
        """Take the waiting rows as data, since the table goes on."""
        self._store(len(self._waiting))

    def add_numbers(self, numbers: Mapping[int, Floats]) -> None:
        """Take rows whose numbers, by position, are read already. The other columns are text."""
        self.flush()
        count = len(next(iter(numbers.values())))
        self._count(count)
        for at, column in enumerate(self.columns):
            if at in numbers:
                column.add_numbers(numbers[at], column.unit or "")
            else:
                column.add_words(count)

    def require_room(self, rows: int) -> None:
        require_size(self._rows + rows, len(self.columns))

    def _count(self, rows: int) -> None:
        self.require_room(rows)
        self._rows += rows

    def _store(self, count: int) -> None:
        rows, self._waiting = self._waiting[:count], self._waiting[count:]
        self._count(count)
        grid = [self._fitted(row) for row in rows]
        self._preview += grid[: PREVIEW_ROWS - len(self._preview)]
        lines = [row.line for row in rows]
        for column, cells in zip(self.columns, zip(*grid, strict=True), strict=False):
            column.add_cells(cells, lines)

    def _fitted(self, row: Row) -> list[str]:
        cells, width = row.cells, self._layout.width
        if len(cells) == width:
            return cells
        # Between spaces, nothing shows which cell of a short row is the missing one.
        if self._aligned or any(cells[width:]):
            raise InputError(
                tr(
                    "Row {row} has {count} cells, but the table has {width} columns. "
                    "Correct the row, or set the separator or the table's first row.",
                    row=row.line,
                    count=len(cells),
                    width=width,
                )
            )
        return (cells + [""] * width)[:width]

    def build(self, notes: Iterable[str], worksheets: tuple[str, ...] = ()) -> RawTable:
        self._store(len(self._waiting) - footer_length(self._waiting, self._layout.width))
        if not self._rows:
            raise InputError(tr("There are no rows of numbers in this table."))
        used = [at for at, column in enumerate(self.columns) if not column.is_blank]
        header = self._layout.header
        names = column_names([header[at] for at in used] if header else None, len(used))
        kept = {at: self.columns[at].build(name) for at, name in zip(used, names, strict=False)}
        return RawTable(
            tuple(kept.values()),
            self._rows,
            tuple(tuple(cells[at] for at in kept) for cells in self._preview),
            (*notes, *self._notes(kept)),
            worksheets,
        )

    def _notes(self, columns: Mapping[int, Column]) -> Iterator[str]:
        for mark in sorted({self.columns[at].mark for at in columns if columns[at].is_numeric}):
            yield tr("Decimal mark: {mark}.", mark=DECIMALS[mark])
        if self._layout.header:
            yield tr("The columns are named by the header.")
        else:
            yield tr("There is no header, so the columns were given names.")
        if skipped := self._layout.skipped:
            yield tr(
                "Rows skipped above the data: {rows}.", rows=_listed([row.line for row in skipped])
            )
        if totals := self._subtotals + [row.line for row in self._waiting]:
            yield tr("Rows skipped as totals or notes: {rows}.", rows=_listed(totals))
        for column in columns.values():
            if column.unit == "%":
                yield tr("“{name}” is in per cent: 5% is read as 0.05.", name=column.name)
            elif column.unit:
                yield tr("“{name}” is in {unit}.", name=column.name, unit=column.unit)


def _listed(lines: list[int]) -> str:
    return ", ".join(map(str, lines if len(lines) < 6 else [lines[0], "…", lines[-1]]))
