"""The tables of numbers that a program's printed output could be meant as."""

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.number_lists import NUMBER_IN_TEXT, numbers_in

MOST_CHARACTERS = 2_000_000
# A step may print this many numbers that are not the point's, such as a loss and a time.
_MOST_OTHERS = 8
_MOST_KINDS = 6

_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
# What NumPy, PyTorch, pandas and R wrap round a number, or add to an array.
_WRAPPED = re.compile(r"(?:np\.)?float\d+\(([^()]*)\)")
_EXTRAS = re.compile(
    r"\b(?:dtype|device|grad_fn|requires_grad)=[^,)]*|\bshape=\([^()]*\)|(?<=\w)\[\d+\]"
    r"|\[\d+ rows x \d+ columns\]|\[,\d+\]|^ *\[\d+\](?= +[-\d\"])|^#+ .*",
    re.MULTILINE,
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
# MATLAB prints a common factor above an array, and a wide array in parts.
_SCALED = re.compile(r"^ *(1\.0e[-+]\d+) \*$((?:[-\d.\s]|Columns? \d.*)*)", re.MULTILINE)
_PART = re.compile(r"^ *Columns? \d+(?: (?:through|and) \d+)?:? *$", re.MULTILINE)
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A")
_FRACTION = re.compile(r"(?<![\w./])(\d{1,15})/(0*[1-9]\d{0,14})(?![\w/]|\.\d)")
_COUNT = re.compile(r"^([^\d\n]*\d+)/(\d+)\b(?=(.*))", re.MULTILINE)
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_GROUPED_COUNT = re.compile(r"(?<=[^\W\d] )[1-9]\d{0,2}(?:,\d{3})+(?=:)")
_LEFT_OUT = re.compile(r"(?<![\w.])\.\.\.")
_LABEL = re.compile(r"([^\W\d]\w*)[\s=:]*(?:is\s*)?$")


@dataclass(frozen=True, eq=False)
class Printout:
    """Numbers with a row for each printed step, and the word before each column, if any.

    A `doubtful` table cuts the text in a way that its lines and brackets do not suggest. One
    `with_gaps` has “...” in place of some rows.
    """

    numbers: Floats
    labels: tuple[str, ...] = ()
    doubtful: bool = False
    with_gaps: bool = False


@functools.lru_cache(maxsize=2)
def printouts(text: str, dimension: int) -> tuple[Printout, ...]:
    """The tables that have room for a point in each row, likeliest first."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(tr("That is too long. Paste the first few thousand steps."))
    text = _plain(text, dimension)
    kinds = _kinds_of_line(text)
    if not kinds:
        raise InputError(tr("There are no numbers here. Paste one point on each line."))
    tables = [
        replace(table, with_gaps=bool(_LEFT_OUT.search(text)))
        for table in _tables(kinds, dimension)
        if table.numbers.shape[1] >= dimension and len(table.numbers) > table.doubtful
    ]
    if not tables:
        counts = enumerate(map(len, map(numbers_in, text.splitlines())), 1)
        line = next((place for place, count in counts if 0 < count < dimension), 1)
        raise InputError(
            tr("Line {line} has too few numbers: a point has {count}.", line=line, count=dimension)
        )
    # Some number in a lone long row may well be on the run, whatever the others are.
    if len(tables) > 1:
        tables = [
            replace(each, doubtful=each.doubtful or len(each.numbers) == 1) for each in tables
        ]
    return tuple(sorted(tables, key=lambda table: (len(table.numbers) == 1, table.doubtful)))


def _plain(text: str, dimension: int) -> str:
    """The text with every number in decimals, and without numbers that are only notation."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("⁄", "/")
    text = _as_matlab_means(_COLOUR_CODE.sub("", text).replace("\r\n", "\n"))
    text = _EXTRAS.sub("", _WRAPPED.sub(r"\1", _SPREADSHEET_ERROR.sub("nan", text)))
    text = _GROUPED_COUNT.sub(lambda match: match[0].replace(",", ""), text)
    if not re.search(r"\d\.\d", text) and re.search(r"\d[\t;] *-?\d|\d,\d+ .*\d,\d", text):
        text = _DECIMAL_COMMA.sub(".", text)
    # Steps worked by hand hold fractions, but “Epoch 3/50” on every line only counts.
    counts = _COUNT.findall(text)
    if len(counts) > 1 and len({total for _, total, _ in counts}) == 1:
        alone = all(re.search(r"[^\W\d] \[?\d+$", before) for before, *_ in counts)
        if alone or all(len(numbers_in(rest)) >= dimension for *_, rest in counts):
            text = _COUNT.sub(r"\1", text)
    return _FRACTION.sub(lambda match: repr(int(match[1]) / int(match[2])), text)


def _as_matlab_means(text: str) -> str:
    """The text with an array's common factor applied, and its parts put side by side."""
    text = _SCALED.sub(lambda match: re.sub(r"(\.\d+)", rf"\g<1>{match[1][3:]}", match[2]), text)
    before, *parts = _PART.split(text)
    rows = [list(filter(str.strip, part.splitlines())) for part in parts]
    if len(set(map(len, rows))) != 1:
        return text
    return before + "\n".join(f"[{' '.join(row)}]" for row in zip(*rows, strict=True))


def _kinds_of_line(text: str) -> list[list[str]]:
    """The lines with numbers, grouped by their words, commonest first.

    A line goes on while a bracket is open, or if it ends in “=”.
    """
    kinds, parts, depth = defaultdict(list), [], 0
    for part in [*filter(str.strip, text.splitlines()), None]:
        if part is not None:
            parts.append(part)
            depth = max(depth + part.count("[") - part.count("]"), 0)
            if depth or part.rstrip().endswith("="):
                continue
        line, parts = " ".join(parts), []
        words, count = NUMBER_IN_TEXT.subn("", line)
        if count:
            kinds[re.sub(r"[\W\d]", "", words)].append(line)
    return sorted(kinds.values(), key=len, reverse=True)


def _tables(kinds: list[list[str]], dimension: int) -> Iterator[Printout]:
    most = len(kinds[0])
    # Lines of a kind that every step prints. The start may have one more or one fewer.
    usual = [lines for lines in kinds if len(lines) >= max(most - 1, min(most, 2))]
    if most == 1:
        # No kind recurs, so the lines may be steps in any words, or each a whole list.
        lines = [line for (line,) in kinds]
        yield from _in_brackets(lines, dimension)
        yield _by_line(lines, dimension)
        for line in sorted(lines, key=len, reverse=True)[:_MOST_KINDS]:
            yield from _folded([line], dimension, False)
        return
    tables = [_by_line(lines, dimension) for lines in usual[: dimension + _MOST_OTHERS]]
    if len(tables) > 1:
        rows = min(len(table.numbers) for table in tables)
        labels = sum((table.labels for table in tables), ())
        for kept in slice(-rows, None), slice(rows):
            yield Printout(np.hstack([table.numbers[kept] for table in tables]), labels)
    else:
        # Lists far longer than a point are each a coordinate's history.
        yield from _in_brackets(kinds[0], dimension)
        yield tables[0]
    widths = {len(numbers_in(line)) for line in kinds[0]}
    narrow = sum(table.numbers.shape[1] for table in tables) < dimension
    yield from _folded(kinds[0], dimension, not narrow and len(widths) == 1)
    for lines in kinds[len(usual) : _MOST_KINDS]:
        others = [_by_line(lines, dimension)] if len(lines) > 1 else _in_brackets(lines, dimension)
        yield from (replace(table, doubtful=True) for table in others)


def _by_line(lines: list[str], dimension: int) -> Printout:
    """A row for each line. A number that a line lacks at its end is NaN."""
    rows = [numbers_in(line) for line in lines]
    width = sorted(map(len, rows))[len(rows) // 2]
    if len(rows[-1]) < min(width, dimension) and len(rows) > 2:
        lines, rows = lines[:-1], rows[:-1]  # The paste was cut short.
    elif min(map(len, rows)) < dimension <= width:
        return Printout(np.empty((0, 0)))
    numbers = np.array([(row + [np.nan] * width)[:width] for row in rows])
    typical = next(line for line, row in zip(lines, rows, strict=True) if len(row) == width)
    words = (_LABEL.search(before[-40:]) for before in NUMBER_IN_TEXT.split(typical)[:-1])
    return Printout(numbers, tuple(word[1] if word else "" for word in words))


def _in_brackets(lines: list[str], dimension: int) -> Iterator[Printout]:
    """A list of points, or a list for each coordinate."""
    lists = [row for line in lines for row in map(numbers_in, _INNERMOST.findall(line)) if row]
    points = [row for row in lists if len(row) == dimension]
    if len(lines) < len(points) and len(lines) <= _MOST_KINDS:
        yield Printout(np.array(points), doubtful=len(points) <= 3 * len(lines) > 3)
    longest = max(map(len, lists), default=0)
    histories = [row for row in lists if len(row) == longest]
    if len(histories) > 1 and longest > 1:
        wide = len(histories) <= longest > dimension
        yield Printout(np.array(histories).T, doubtful=not wide)
        yield Printout(np.array(histories), doubtful=wide or len(histories) == len(lines))
    elif longest > dimension:
        yield _rows_of(histories[0], dimension, False)


def _folded(lines: list[str], dimension: int, doubtful: bool) -> Iterator[Printout]:
    """All the numbers in order, cut into rows of one point, or of a point and a few others."""
    numbers = [number for line in lines for number in numbers_in(line)]
    for others in range(4):
        if len(numbers) % (dimension + others) == 0:
            yield _rows_of(numbers, dimension + others, doubtful or others > 0)


def _rows_of(numbers: list[float], width: int, doubtful: bool) -> Printout:
    whole = len(numbers) // width * width
    return Printout(np.reshape(numbers[:whole], (-1, width)), doubtful=doubtful)
