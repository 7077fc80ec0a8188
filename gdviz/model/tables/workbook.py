"""Reads a table from a workbook: .xlsx, .xls or .ods."""

import itertools
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import BinaryIO
from xml.parsers import expat

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import unknown
from gdviz.model.tables.builder import TableBuilder, build_turned
from gdviz.model.tables.cells import Row, RowBatch, cell_of, is_figure
from gdviz.model.tables.layout import find_layout, sample_of, turned
from gdviz.model.tables.options import ReadOptions, require_size
from gdviz.model.tables.raw_table import RawTable

_FILLED_CELL = re.compile(rb""" r=["']([A-Za-z]{1,9})(\d{1,18})["'][^<>/]{0,200}>""")
_CHUNK = 2**19
_CHECKED, _PARSED, _GATHERED = 0.2, 0.4, 0.9  # shares of the work
_DAMAGED = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, ValueError, RuntimeError)


def read_workbook(file: BinaryIO, options: ReadOptions, progress: Progress) -> RawTable:
    if file.read(2) == b"PK":
        for share in _checking_size(file):
            progress(_CHECKED * share)
    file.seek(0)
    try:
        with CalamineWorkbook.from_filelike(file) as book:
            names = tuple(book.sheet_names)
            worksheet = _worksheet(book, options.worksheet)
    except PasswordError as error:
        raise InputError(tr("This workbook has a password. Save a copy without one.")) from error
    except CalamineError as error:
        raise _unreadable() from error
    sample = sample_of(_rows(worksheet), options.first_row)
    notes = [tr("Worksheet: {name}.", name=worksheet.name)]
    if across := turned(sample, options):
        return replace(build_turned(across, options, "", notes), worksheets=names)
    layout = find_layout(sample, options)
    builder, last = TableBuilder(layout, options), worksheet.total_height + 1
    rows = _rows(worksheet)
    while batch := list(itertools.islice(rows, builder.batch_rows)):
        progress(_PARSED + (_GATHERED - _PARSED) * min(batch[0].line / last, 1))
        builder.add(RowBatch(*zip(*batch, strict=True)))
    return builder.build(notes, lambda share: progress(_GATHERED + (1 - _GATHERED) * share), names)


def _unreadable() -> InputError:
    return InputError(
        tr("This is not a workbook, or it is damaged or has a password. Save it again.")
    )


def _checking_size(file: BinaryIO) -> Iterator[float]:
    """Refuse too large a zipped workbook, giving the share checked so far.

    A tiny file can unpack to gigabytes, or span a grid that calamine would allocate whole.
    """
    try:
        with zipfile.ZipFile(file) as archive:
            size, done = sum(part.file_size for part in archive.infolist()), 0
            require_size(size=size)
            for part in archive.infolist():
                grid = _OpenDocumentGrid() if part.filename == "content.xml" else _ExcelGrid()
                with archive.open(part) as stream:
                    while chunk := stream.read(_CHUNK):
                        grid.feed(chunk)
                        require_size(grid.rows, grid.columns)
                        done += len(chunk)
                        yield done / size
    except InputError:
        raise
    except _DAMAGED as error:
        raise _unreadable() from error


class _ExcelGrid:
    """How far the filled cells of an .xlsx worksheet reach. Each cell gives its own address."""

    rows = columns = 0
    _tail = b""

    def feed(self, chunk: bytes) -> None:
        if found := _FILLED_CELL.findall(self._tail + chunk):
            self.rows = max(self.rows, *map(int, {digits for _, digits in found}))
            self.columns = max(self.columns, *map(_column_number, {name for name, _ in found}))
        self._tail = chunk[-256:]


class _OpenDocumentGrid:
    """How far the filled cells of an .ods file reach. A row or a cell may stand for many alike."""

    rows = columns = _row = _column = 0

    def __init__(self) -> None:
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._enter

    def feed(self, chunk: bytes) -> None:
        self._parser.Parse(chunk)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._row = 0
        elif tag == "table:table-row":
            self._row += int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag.endswith("table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") for name in attributes):
                self.rows, self.columns = max(self.rows, self._row), max(self.columns, self._column)


def _column_number(letters: bytes) -> int:
    return sum((letter % 32) * 26**place for place, letter in enumerate(reversed(letters)))


def _worksheet(book: CalamineWorkbook, name: str | None) -> CalamineSheet:
    """The named worksheet, or else the first visible one that has a table of numbers."""
    if name is not None:
        if name not in book.sheet_names:
            raise unknown(tr("There is no worksheet “{name}”.", name=name), name, book.sheet_names)
        return book.get_sheet_by_name(name, load_merged_cells=False)
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            worksheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if sum(any(map(is_figure, row.cells)) for row in sample_of(_rows(worksheet), 1)) > 1:
                return worksheet
    raise InputError(tr("No worksheet has a table of numbers."))


def _rows(worksheet: CalamineSheet) -> Iterator[Row]:
    if worksheet.start is None:
        return
    rows: Iterator[Sequence[object]] = worksheet.iter_rows(preserve_errors=True)
    for line in itertools.count(1):
        try:
            values = next(rows, None)
        except BaseException as error:
            # Python's dates overflow first. Beyond them, calamine's Rust panics, with an exception
            # whose class cannot be imported.
            if isinstance(error, OverflowError) or type(error).__name__ == "PanicException":
                raise _impossible_date(worksheet.name, line) from None
            raise
        if values is None:
            return
        yield Row(line, [x.value if isinstance(x, CellError) else cell_of(x) for x in values])


def _impossible_date(name: str, line: int) -> InputError:
    return InputError(
        tr(
            "Row {row} of “{name}” has a date or time that cannot exist. "
            "Correct the cell, or format it as a number.",
            row=line,
            name=name,
        )
    )
