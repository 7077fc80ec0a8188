"""Numbers as people type them into a field or on the command line."""

import math
import re
import unicodedata

from gdviz.model.base.messages import InputError, tr

_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")


def read_number(text: str, whole: bool = False, doubted: str = ",") -> float:
    """Parse a typed number: 0.01, 0,01, 1e-2 and 1/100 are the same in any locale.

    A separator in `doubted` before three digits, as in 10,000, is ambiguous. It groups thousands if
    a `whole` number is expected, and is refused otherwise.
    """
    # Superscripts would become plain digits, and 10² would be read as 102.
    raised = any(character.isdigit() and not character.isdecimal() for character in text)
    plain = text if raised else unicodedata.normalize("NFKC", text)
    plain = "".join(plain.split()).replace("−", "-")
    if (grouped := _THOUSANDS.fullmatch(plain)) and grouped[1] in doubted:
        large, small = plain.replace(grouped[1], ""), plain.replace(",", ".", 1)
        if not whole:
            raise InputError(
                tr(
                    "“{text}” could be {large} or {small}. Type the one that you mean.",
                    text=text,
                    large=large,
                    small=small,
                )
            )
        plain = large
    above, slash, below = plain.replace(",", ".").partition("/")
    try:
        value = float(above) / float(below) if slash else float(above)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not math.isfinite(value):
        raise InputError(tr("“{text}” is not a number.", text=text[:40]))
    return value


def typed(value: float) -> str:
    """A number as text for an input field, to 12 significant digits."""
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.12g}")


def rounded(value: float, grain: float) -> float:
    """Round to the power of ten at or below `grain`, such as one pixel's width in a drag."""
    return round(float(value), -math.floor(math.log10(grain)))
