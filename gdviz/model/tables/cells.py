"""What one cell holds: a number as people write it, a gap, a date or a word."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

# Ends the text of a number that its source held as a number, so that no decimal mark applies.
# It counts as white space, and `strip` removes it for display.
STORED = "\v"
PADDING = " \t\n\0\x1a\xa0\u3000\ufeff"
TRUTH = {"true": 1.0, "false": 0.0}


# A row's line in its file, from 1, and its cells with any padding still round them.
RawRow = tuple[int, list[str]]


class Row(NamedTuple):
    """A row's line in its file, from 1, and its cells."""

    line: int
    cells: list[str]


class RowBatch(NamedTuple):
    """Some rows that follow each other, and their lines."""

    lines: Sequence[int]
    rows: Sequence[list[str]]


def unpadded(row: RawRow) -> Row:
    line, cells = row
    return Row(line, [cell.strip(PADDING) for cell in cells])


class WrittenNumber(NamedTuple):
    """A written number taken apart: it is `sign` `digits` × 10^`power`, in some `unit` or none."""

    sign: str
    digits: str
    power: int
    unit: str

    @property
    def value(self) -> float:
        return float(f"{self.sign}{self.digits}e{self.power}")


_MISSING = re.compile(r"[-–—?.:*…]*|#?n[/.]?a\.?|-?nan|nat|null|none|<na>|\\n", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}([-/.]) ?\w{1,3}\1 ?\d{1,4}|\d{4}[-/]\d\d$|\d\d?:\d\d|\d+년 ?\d+월")
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₩₹\\])"  # Korean Windows saves ₩ as a backslash.
_LOOKALIKES = str.maketrans("−–‐‑’", "----'", "\u200b\u200e\u200f\ufeff")
_DIGIT = re.compile(r"\d")
_LONGEST_NUMBER = 400
_FIGURE = r"[-−]?[$€£]?\d[\d.,]{0,30}%?"
_COMPOUND = re.compile(
    rf"({_FIGURE}) ?(?:[±(\[~–-]|\+/?-|to ).{{0,40}}|\D{{1,20}}[=:] ?({_FIGURE})"
)


def _grammar(mark: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    return re.compile(
        rf"(?P<sign>[-+]?)(?:(?P<currency>{_CURRENCY}) ?(?P<late_sign>-?))?"
        rf"(?=[{mark}]?\d)(?P<whole>{grouped}|\d*)(?:[{mark}](?P<fraction>\d*))?"
        rf"(?:[eED](?P<exponent>[-+]?\d{{1,4}}))?"
        rf" ?(?P<unit>%|{_CURRENCY}|°[CF]?|(?!st|nd|rd|th)[^\W\d_]{{1,8}}(?:/[^\W\d_]{{1,3}})?)?"
    )


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}


def parse_number(cell: str, mark: str) -> WrittenNumber | None:
    """The number in a cell that is written with this decimal mark. It may be too large a float."""
    if not _DIGIT.search(cell) or len(cell) > _LONGEST_NUMBER:
        return None
    if cell.endswith(STORED):
        cell, mark = cell[:-1], "."
    if not cell.isascii():
        # Superscripts would become plain digits, and 10² would be read as 102.
        if any(character.isnumeric() and not character.isdecimal() for character in cell):
            return None
        cell = unicodedata.normalize("NFKC", cell).translate(_LOOKALIKES)
    if cell.startswith(('="', "'")):  # how a spreadsheet is told to keep digits as text
        cell = cell.removeprefix("=").strip("'\"")
    if cell.startswith("(") and cell.endswith(")"):
        cell = "-" + cell[1:-1]  # an accountant's negative
    elif cell.endswith("-"):
        # Ledgers put the minus last, but a price of 5,- is a round 5.
        cell = cell[:-1] if cell.endswith((",-", ".-")) else "-" + cell[:-1]
    if not (parts := _GRAMMARS[mark].fullmatch(cell)):
        return None
    sign, currency, late_sign, whole, fraction, exponent, unit = parts.groups("")
    power = int(exponent or 0) - len(fraction) - 2 * (unit == "%")
    return WrittenNumber(
        late_sign or sign, re.sub(r"\D", "", whole) + fraction, power, currency + unit
    )


def leading_figure(cell: str, mark: str) -> float:
    """The first number in a cell such as “6.4 ± 4.2”, “1–12” or “n = 6”. Otherwise NaN."""
    found = None if is_date(cell) else _COMPOUND.fullmatch(cell)
    first = found[1] or found[2] if found else ""
    # A column of whole numbers shows no decimal mark.
    number = parse_number(first, mark) or parse_number(first, ",")
    return number.value if number else math.nan


def is_number(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return bool(parse_number(cell, ".") or parse_number(cell, ","))


def is_truth(cell: str) -> bool:
    return cell.lower() in TRUTH


def is_figure(cell: str) -> bool:
    """Whether a cell is a number, TRUE or FALSE."""
    return is_number(cell) or is_truth(cell)


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell))


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def is_date(cell: str) -> bool:
    return bool(_DATE.match(cell))


def is_ambiguous(cell: str) -> bool:
    """Whether the cell's value depends on the decimal mark, as that of 1,234 does."""
    with_point, with_comma = parse_number(cell, "."), parse_number(cell, ",")
    return bool(with_point and with_comma) and with_point != with_comma


def cell_of(value: object) -> str:
    """A value from a workbook or from Python, as a cell."""
    if isinstance(value, float) and math.isfinite(value):
        text = str(value).removesuffix(".0")
        return text + STORED if "." in text else text
    return "" if value is None else str(value).replace("\0", "").strip()
