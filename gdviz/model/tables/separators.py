"""Finds what separates the cells of a text table, and splits its lines into rows."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from gdviz.model.base.messages import InputError, tr
from gdviz.model.tables.cells import is_number, is_word, stripped
from gdviz.model.tables.layout import COMMENT
from gdviz.model.tables.options import SEPARATORS

_SPACED_CELL = {" ": re.compile(r'"[^"]*"|\S+'), "  ": re.compile(r'"[^"]*"|\S+(?: \S+)*')}
_DECLARED = re.compile(r'"?sep=([,;|\t])')
_LEAST_LINES = 40
_SAMPLE_CHARACTERS = 4_000


def split_rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number, from 1, and its cells, which may have padding round them."""
    if pattern := _SPACED_CELL.get(separator):
        for number, line in enumerate(lines, 1):
            if separator == " " and '"' not in line:
                yield number, line.split()
            else:
                yield number, [cell.strip('"') for cell in pattern.findall(line)]
        return
    lines, again = itertools.tee(lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        # `line` is the first of the record's lines. A quoted cell can run over several.
        for cells, line in zip(reader, again, strict=True):
            if more := reader.line_num - number:
                # An unclosed quote would swallow the rows below it.
                record = [each.replace(" ", "") for each in (line, *itertools.islice(again, more))]
                list(csv.reader(record, delimiter=separator, strict=True))
            yield number, cells
            number += 1 + more
    except csv.Error as error:
        raise InputError(
            tr(
                "Row {row} has a quotation mark that is never closed, or a very long cell.",
                row=number,
            )
        ) from error


def find_separator(text: str) -> str:
    """The separator that puts the most digits into numbers, in rows of one length."""
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = [line for line in text.split("\n") if line.strip()]
    lines = [line for line in lines if not COMMENT.match(line)] or lines
    lines = lines[: max(_LEAST_LINES, text.count("\n", 0, _SAMPLE_CHARACTERS))]
    lines = [line[:_SAMPLE_CHARACTERS] for line in lines]
    scores = {separator: _score(lines, separator) for separator in SEPARATORS}
    marked = max((mark for mark in SEPARATORS if mark not in _SPACED_CELL), key=scores.__getitem__)
    spaced = max(_SPACED_CELL, key=scores.__getitem__)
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
    """The digits in numbers, and the count of rows, among rows of the commonest length."""
    rows = [stripped(*row).cells for line in lines for row in split_rows([line], separator)]
    digits: Counter[int] = Counter()
    for cells in rows:
        if len(cells) > 1:
            digits[len(cells)] += sum(map(str.isdigit, "".join(filter(is_number, cells))))
    width, count = digits.most_common(1)[0] if digits else (0, 0)
    return count, sum(len(cells) == width for cells in rows)
