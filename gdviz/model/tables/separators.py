"""Finds what separates the cells of a text table."""

import re
from collections import Counter

from gdviz.model.tables.cells import is_number, is_truth, is_word, parse_number, unpadded
from gdviz.model.tables.layout import COMMENT
from gdviz.model.tables.options import SEPARATORS
from gdviz.model.tables.splitting import split_rows

_SPACES = (" ", "  ")
_DECLARED = re.compile(r'"?sep=([,;|\t])')
_LEAST_LINES = 40
_SAMPLE_CHARACTERS = 4_000


def find_separator(text: str) -> str:
    """The separator that puts the most digits into numbers, in rows of one length."""
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = [line for line in text.split("\n") if line.strip()]
    lines = [line for line in lines if not COMMENT.match(line)] or lines
    lines = lines[: max(_LEAST_LINES, text.count("\n", 0, _SAMPLE_CHARACTERS))]
    lines = [line[:_SAMPLE_CHARACTERS] for line in lines]
    scores = {separator: _score(lines, separator) for separator in SEPARATORS}
    marked = max((mark for mark in SEPARATORS if mark not in _SPACES), key=scores.__getitem__)
    spaced = max(_SPACES, key=scores.__getitem__)
    digits, spaced_digits = scores[marked][0], scores[spaced][0]
    # Text has spaces too, so they must leave nothing but numbers, or have no serious rival.
    only_numbers = not any(is_word(cell) for line in lines[-1:] for cell in line.split())
    unrivalled = not digits or 2 * scores[marked][1] < len(lines)
    best = spaced if spaced_digits > digits and (only_numbers or unrivalled) else marked
    # A lone name above values such as 1,5 heads one column.
    names = [line for line in lines if not is_number(line.strip())]
    is_one_column = len(names) == 1 and names[0] == lines[0] and best not in names[0]
    return "\t" if is_one_column else best


def _score(lines: list[str], separator: str) -> tuple[int, int]:
    """The digits in numbers, and the count of rows, among rows of the commonest length.

    TRUE and FALSE count as a digit each.
    """
    rows = [unpadded(row).cells for line in lines for row in split_rows([line], separator)]
    units = {cell: _unit(cell) for cells in rows for cell in cells if is_number(cell)}
    uses = Counter(units.get(cell) for cells in rows for cell in cells)
    # In a printed table, “1 Ann” is a row's number and a name, and no number with a unit.
    numbers = {cell for cell, unit in units.items() if " " not in cell or uses[unit] > 1}
    digits: Counter[int] = Counter()
    for cells in rows:
        if len(cells) > 1:
            digits[len(cells)] += sum(map(str.isdigit, "".join(x for x in cells if x in numbers)))
            digits[len(cells)] += sum(map(is_truth, cells))
    width, count = digits.most_common(1)[0] if digits else (0, 0)
    return count, sum(len(cells) == width for cells in rows)


def _unit(cell: str) -> str:
    number = parse_number(cell, ".") or parse_number(cell, ",")
    return number.unit if number else ""
