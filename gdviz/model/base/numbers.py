"""Numbers as people type them into a field or on the command line."""

import math
import re
import unicodedata

from gdviz.model.base.messages import InputError, tr

_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")


def read_number(text: str, whole: bool = False, doubted: str = ",") -> float:
    """Reads 0.01, 0,01, 1e-2 and 1/100 alike, in any locale; a count may be 10,000.

    A `doubted` mark before three digits may as well group thousands.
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
    """A number for a field: short, and within a part in 10¹² of the value."""
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.12g}")


def rounded(value: float, grain: float) -> float:
    """A dragged value, without the digits finer than `grain`, such as a pixel's width."""
    return round(float(value), -math.floor(math.log10(grain)))
