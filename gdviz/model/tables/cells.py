"""What one cell holds: a number as people write it, a gap, a date or a word."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class Row(NamedTuple):
    line: int  # in the file, from 1
    cells: list[str]


class Stored(str):
    """The text of a number that its source held as a number, so that no decimal mark applies."""

    __slots__ = ()


class Quantity(NamedTuple):
    value: float
    unit: str


_MISSING = re.compile(r"|[?.]|[-–—]{1,2}|#?n[/.]?a\.?|-?nan|nat|null|none|<na>|\\n", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}([-/.]) ?\w{1,3}\1 ?\d{1,4}|\d{4}[-/]\d\d$|\d\d?:\d\d|\d+년 ?\d+월")
CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₩₹\\])"  # Korean Windows saves ₩ as a backslash.
_LOOKALIKES = str.maketrans("−–‐‑’", "----'", "\u200b\u200e\u200f\ufeff")


def _spelling(mark: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    return re.compile(
        rf"(?P<sign>[-+]?)(?:(?P<currency>{CURRENCY}) ?(?P<late_sign>-?))?"
        rf"(?=[{mark}]?\d)(?P<whole>{grouped}|\d*)(?:[{mark}](?P<fraction>\d*))?"
        rf"(?:[eED](?P<exponent>[-+]?\d{{1,4}}))?"
        rf" ?(?P<unit>%|{CURRENCY}|°[CF]?|(?!st|nd|rd|th)[^\W\d_]{{1,8}}(?:/[^\W\d_]{{1,3}})?)?"
    )


_SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}
_LONGEST_NUMBER = 400


def quantity(cell: str, mark: str) -> Quantity | None:
    """The finite number in a cell, written with this decimal mark, and its unit if it has one."""
    if len(cell) > _LONGEST_NUMBER:
        return None
    if isinstance(cell, Stored):
        mark = "."
    if not cell.isascii():
        # Superscripts would become plain digits, and 10² would be read as 102.
        if any(character.isnumeric() and not character.isdecimal() for character in cell):
            return None
        cell = unicodedata.normalize("NFKC", cell).translate(_LOOKALIKES)
    if cell.startswith("(") and cell.endswith(")"):
        cell = "-" + cell[1:-1]  # an accountant's negative
    if not (parts := _SPELLINGS[mark].fullmatch(cell)):
        return None
    sign, currency, late_sign, whole, fraction, exponent, unit = parts.groups("")
    digits = whole if whole.isdecimal() else re.sub(r"\D", "", whole)
    power = int(exponent or 0) - 2 * (unit == "%")
    value = float(f"{late_sign or sign}0{digits}.{fraction}e{power}")
    return Quantity(value, currency + unit) if math.isfinite(value) else None


def is_number(cell: str) -> bool:
    return bool(quantity(cell, ".") or quantity(cell, ","))


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell))


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def is_date(cell: str) -> bool:
    return bool(_DATE.match(cell))


def is_ambiguous(cell: str) -> bool:
    """Whether the cell's value depends on the decimal mark, as that of 1,234 does."""
    with_point, with_comma = quantity(cell, "."), quantity(cell, ",")
    return bool(with_point and with_comma) and with_point != with_comma


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark under which more of these cells are numbers, if there is one."""
    readable = Counter(mark for cell in cells for mark in ".," if quantity(cell, mark))
    return None if readable["."] == readable[","] else readable.most_common(1)[0][0]


def cell_of(value: object) -> str:
    """A value from a workbook or from Python, as a cell."""
    if isinstance(value, float) and math.isfinite(value):
        return Stored(str(value).removesuffix(".0"))
    return "" if value is None else str(value).strip()
