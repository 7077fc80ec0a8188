"""One entry of a list: a number, or a formula with no letter left to give a value to."""

import contextlib
import math
import re

from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.numbers import read_number
from gdviz.model.formula import parse

LONGEST_ENTRY = 100

# A number as a program prints it, unless it is part of a word such as x1.
NUMBER_IN_TEXT = re.compile(
    r"(?<![\w./])[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf(?:inity)?)(?!\w)",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[-+]? ?[0-9.,]+(?:[eE][-+]?[0-9]+)?(?: ?/ ?[-+]?[0-9.,]+)?")
# Thousands marks are beyond doubt where the other sign marks the decimals.
_GROUPED = re.compile(r"[-+]?\d{1,3}([,.])\d{3}(?:\1\d{3})*(?!\1)[,.]\d*")
# These only look like arithmetic: a date, an accountant's (5), 1 200, 50% and a cut-off 1e.
_NO_FORMULA = re.compile(r"^\d+([-/])\d+\1\d+$|^\([\d.]+\)$|\d \d|%|\d[eE]$|[=~]")


def read_entry(text: str, doubted: str = ",") -> float:
    """Reads 0.5, 1/2 and sqrt(2)/2. A `doubted` mark before three digits may group thousands."""
    if not text:
        raise InputError(tr("The entry is missing."))
    if len(text) <= LONGEST_ENTRY:
        if grouped := _GROUPED.fullmatch(text):
            return read_number(text.replace(grouped[1], "").replace(",", "."))
        if _NUMBER.fullmatch(text):
            return read_number(text, doubted=doubted)
        if not _NO_FORMULA.search(text):
            with contextlib.suppress(InputError, TypeError, OverflowError):
                formula = parse(text)
                if not formula.names and formula.domain and math.isfinite(formula.expression):
                    return float(formula.expression)
    raise InputError(tr("“{text}” is not a number.", text=text[:40]))


def numbers_in(text: str) -> list[float]:
    """The numbers that stand among other words, as in a program's output."""
    return [float(word) for word in NUMBER_IN_TEXT.findall(text)]


def read_named_numbers(text: str) -> dict[str, float]:
    """`a=1,b=-2` as numbers by name."""
    pairs = [part.partition("=") for part in re.split(r"[,;](?=[^,;]*=)", text)]
    if not all(name.strip() and equals for name, equals, _ in pairs):
        raise InputError(tr("Write names with their values, as in a=1,b=2."))
    return {name.strip(): read_entry(value.strip()) for name, _, value in pairs}
