"""Tables in Excel workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from gdviz.model.arrays import Progress
from gdviz.model.messages import InputError, tr
from gdviz.model.settings import unknown
from gdviz.model.tables.builder import TableBuilder, sample_of
from gdviz.model.tables.cells import Row, cell_of, is_number
from gdviz.model.tables.options import ReadOptions, require_size
from gdviz.model.tables.raw_table import RawTable

_FILLED_CELL = re.compile(rb""" r=["']([A-Za-z]{1,9})(\d{1,18})["'][^<>/]{0,200}>""")
_CHUNK = 2**19
_CHECKED, _PARSED = 0.2, 0.4  # shares of the work
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError)


def read_workbook(file: BinaryIO, options: ReadOptions, progress: Progress) -> RawTable:
    for share in _checking_size(file):
        progress(_CHECKED * share)
    file.seek(0)
    try:
        with CalamineWorkbook.from_filelike(file) as book:
            names = tuple(book.sheet_names)
            worksheet = _worksheet(book, options.worksheet)
    except CalamineError as error:
        raise _unreadable() from error
    builder = TableBuilder(sample_of(_rows(worksheet), options.first_row), options)

    def report(line: int) -> None:
        progress(min(_PARSED + (1 - _PARSED) * line / (worksheet.total_height + 1), 1))

    builder.add_rows(_rows(worksheet), report)
    return builder.build([tr("Worksheet: {name}.", name=worksheet.name)], names)


def _unreadable() -> InputError:
    return InputError(tr("This is not an .xlsx workbook, or it is damaged. Save it again."))


def _checking_size(file: BinaryIO) -> Iterator[float]:
    """A tiny file can unpack to gigabytes, or span a grid that calamine would allocate whole."""
    try:
        with zipfile.ZipFile(file) as archive:
            archive.getinfo("xl/workbook.xml")
            size, done = sum(part.file_size for part in archive.infolist()), 0
            require_size(size=size)
            for part in archive.infolist():
                rows = columns = 0
                with archive.open(part) as stream:
                    chunk = b""
                    while more := stream.read(_CHUNK):
                        chunk = chunk[-256:] + more
                        if found := _FILLED_CELL.findall(chunk):
                            letters = {letters for letters, _ in found}
                            rows = max(rows, *map(int, {digits for _, digits in found}))
                            columns = max(columns, *map(_column_number, letters))
                            require_size(rows, columns)
                        done += len(more)
                        yield done / size
    except _DAMAGED as error:
        raise _unreadable() from error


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
            if sum(any(map(is_number, row.cells)) for row in sample_of(_rows(worksheet), 1)) > 1:
                return worksheet
    raise InputError(tr("No worksheet has a table of numbers."))


def _rows(worksheet: CalamineSheet) -> Iterator[Row]:
    if worksheet.start is not None:
        rows: Iterator[Sequence[object]] = worksheet.iter_rows(preserve_errors=True)
        for line, values in enumerate(rows, 1):
            cells = [
                cell.value if isinstance(cell, CellError) else cell_of(cell) for cell in values
            ]
            yield Row(line, cells)
