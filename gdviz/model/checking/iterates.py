"""Iterates as a program prints them: one to a line, or all in one list or array."""

import functools
import re
import statistics
import unicodedata

import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.messages import InputError, tr

MOST_CHARACTERS = 2_000_000

_NUMBER = re.compile(
    r"(?<![\w./])[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf)(?!\w)", re.IGNORECASE
)
_INNERMOST = re.compile(r"[\[(]([^\[\]()]*)[\])]")
# What NumPy, PyTorch and pandas wrap round a number, or add after an array.
_WRAPPED = re.compile(r"(?:np\.)?float\d+\(([^()]*)\)")
_EXTRAS = re.compile(
    r"\b(?:dtype|device|grad_fn|requires_grad)=[^,)]*|\bshape=\([^()]*\)|\w\[\d+\]"
    r"|\[\d+ rows x \d+ columns\]"
)
_FRACTION = re.compile(r"(?<![\w./])(\d{1,15})/(0*[1-9]\d{0,14})(?![\w/]|\.\d)")
_COUNT = re.compile(r"^([^\d\n]*\d+)/(\d+)\b(?=(.*))", re.MULTILINE)
_COMMENT = re.compile(r"^#+ .*", re.MULTILINE)
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")


@functools.lru_cache(maxsize=2)
def read_iterates(text: str, dimension: int) -> Floats:
    """Points (n, dimension). Remarks, labels, a counter and further columns are passed over."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(tr("That is too long. Paste the first few thousand steps."))
    if "..." in text or "…" in text:
        raise InputError(tr("The “...” stands for rows that were not printed. Print them all."))
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("⁄", "/")
    text = _EXTRAS.sub("", _WRAPPED.sub(r"\1", _COMMENT.sub("", text)))
    if "." not in text and re.search(r"\d[\t;]-?\d|\d,\d+ +-?\d+,\d", text):
        text = _DECIMAL_COMMA.sub(".", text)
    text = _without_fractions(text, dimension)
    rows = _in_brackets(text, dimension) or _by_line(text, dimension)
    return np.array(rows)


def _without_fractions(text: str, dimension: int) -> str:
    """Steps worked by hand hold fractions, but “Epoch 3/50” before a whole point only counts."""
    counts = _COUNT.findall(text)
    before_points = all(len(_numbers(rest)) >= dimension for *_, rest in counts)
    if before_points and len({total for _, total, _ in counts}) == 1 and len(counts) > 1:
        text = _COUNT.sub(r"\1", text)
    return _FRACTION.sub(lambda match: repr(int(match[1]) / int(match[2])), text)


def _numbers(text: str) -> list[float]:
    return [float(word) for word in _NUMBER.findall(text)]


def _in_brackets(text: str, dimension: int) -> list[list[float]]:
    """Points in brackets of their own. Where each line has several, the first is the point."""

    def points(part: str) -> list[list[float]]:
        return [
            found for found in map(_numbers, _INNERMOST.findall(part)) if len(found) == dimension
        ]

    by_line = [found for found in map(points, text.splitlines()) if found]
    if len(by_line) > 1 and not re.match(r"\s*(\w+\s*=\s*)?(\w+\()?\[\s*(\w+\(|[\[(])", text):
        return [found[0] for found in by_line]
    return points(text)


def _steps(text: str) -> dict[int, list[float]]:
    """Each line's numbers. Remarks above and below are told from steps by their words."""
    lines = {place: line for place, line in enumerate(text.splitlines(), 1) if _NUMBER.search(line)}
    if not lines:
        raise InputError(tr("There are no numbers here. Paste one point on each line."))
    words = {place: re.sub(r"[\W\d]", "", _NUMBER.sub("", line)) for place, line in lines.items()}
    usual = statistics.mode(words.values())
    alike = [place for place in lines if words[place] == usual]
    first, last = (alike[0], alike[-1]) if len(alike) > 1 else (1, max(lines))
    return {place: _numbers(line) for place, line in lines.items() if first <= place <= last}


def _by_line(text: str, dimension: int) -> list[list[float]]:
    lines = _steps(text)
    lists = [row for row in map(_numbers, _INNERMOST.findall(text)) if len(row) > 1]
    if dimension == 1 and len(whole := lists or [*lines.values()]) == 1:
        return [[value] for value in whole[0]]
    counter = np.array([row[0] for row in lines.values()])
    steps = np.diff(counter)
    counted = counter[0] in (0, 1) and (steps == 1).all()
    first = int(counted and any(len(row) > dimension for row in lines.values()))
    if not counted and len(steps) > 1 and steps[0] % 1 == 0 and 1 < steps[0] == steps.mean():
        raise InputError(
            tr("These seem to be every {count}th step. Paste every step.", count=int(steps[0]))
        )
    for place, row in lines.items():
        if len(row) < first + dimension:
            raise InputError(
                tr(
                    "Line {line} has too few numbers: a point has {count}.",
                    line=place,
                    count=dimension,
                )
            )
    return [row[first : first + dimension] for row in lines.values()]
