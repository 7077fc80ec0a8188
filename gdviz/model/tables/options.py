"""What a person can settle about how a table is read, and how large it may be."""

from dataclasses import dataclass

from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Record, setting

MAX_BYTES = 500_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000

SEPARATORS = {
    "\t": tr("tabs"),
    ";": tr("semicolons"),
    "|": tr("vertical bars"),
    ",": tr("commas"),
    " ": tr("spaces"),
    "  ": tr("two or more spaces"),
}
DECIMALS = {".": tr("point (1.5)"), ",": tr("comma (1,5)")}
ENCODINGS = {
    "utf-8": tr("Unicode (UTF-8)"),
    "utf-16": tr("Unicode (UTF-16)"),
    "cp949": tr("Korean (CP949)"),
    "cp1252": tr("Western (Windows-1252)"),
    "mac-roman": tr("Western (Mac)"),
    "cp1250": tr("Central European (Windows-1250)"),
    "cp1251": tr("Cyrillic (Windows-1251)"),
    "cp932": tr("Japanese (Shift JIS)"),
    "gb18030": tr("Simplified Chinese (GB 18030)"),
    "cp950": tr("Traditional Chinese (Big5)"),
}


@dataclass(frozen=True)
class ReadOptions(Record):
    """Whatever is left as None is worked out from the file."""

    separator: str | None = setting(
        None, tr("Separator"), tr("What stands between the cells of a row."), choices=SEPARATORS
    )
    decimal: str | None = setting(
        None, tr("Decimal mark"), tr("Whether one and a half is 1.5 or 1,5."), choices=DECIMALS
    )
    header: bool | None = setting(
        None, tr("Header"), tr("Whether the table's first row holds the columns' names.")
    )
    first_row: int | None = setting(
        None, tr("First row"), tr("The row of the file where the table starts."), least=1
    )
    encoding: str | None = setting(
        None, tr("Encoding"), tr("Change this if the names look garbled."), choices=ENCODINGS
    )
    worksheet: str | None = setting(None, tr("Worksheet"), tr("Which sheet of a workbook to read."))


AUTOMATIC = ReadOptions()


def most_rows(columns: int) -> int:
    return min(MAX_ROWS, MAX_CELLS // columns)


def require_size(rows: int = 0, columns: int = 0, size: int = 0) -> None:
    """Refuse a table of too many rows, columns, cells or bytes."""
    if size > MAX_BYTES:
        limit = tr("{count} MB", count=MAX_BYTES // 10**6)
    elif columns > MAX_COLUMNS:
        limit = tr("{count} columns", count=f"{MAX_COLUMNS:,}")
    elif rows > MAX_ROWS:
        limit = tr("{count} rows", count=f"{MAX_ROWS:,}")
    elif rows * columns > MAX_CELLS:
        limit = tr("{count} cells", count=f"{MAX_CELLS:,}")
    else:
        return
    raise InputError(tr("This table is too large: gdviz reads up to {limit}.", limit=limit))
