"""Splits lines of text into rows of cells."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator

from gdviz.model.base.messages import InputError, tr
from gdviz.model.tables.cells import RawRow, is_word

_QUOTED = r'"((?:[^"]|"")*)"(?!\S)'
_SPACED_CELL = {
    " ": re.compile(rf"{_QUOTED}|(\S+)"),
    "  ": re.compile(rf"{_QUOTED}|(\S+(?:[^\S\t]\S+)*)"),
}


def split_rows(lines: Iterable[str], separator: str) -> Iterator[RawRow]:
    """The rows in some lines of text, numbered from 1.

    Quotation marks work as in CSV. With spaces for the `separator`, tabs part cells too, and a
    quoted cell cannot run over lines.
    """
    if separator in _SPACED_CELL:
        return enumerate((_split_at_spaces(line, separator) for line in lines), 1)
    return _split_as_csv(lines, separator)


def printed_columns(text: str) -> int | None:
    """The count of named columns, if this is a table as R and pandas print one with row names.

    Its header is indented past the row names, which may have spaces, and its lines end together.
    """
    lines = [line.rstrip() for line in text.split("\n") if line.strip() and line[0] not in ">#["]
    if len(lines) < 3 or not lines[0].startswith("  ") or len(set(map(len, lines))) > 1:
        return None
    names, *rows = (line.split() for line in lines)
    indent = len(lines[0]) - len(lines[0].lstrip())
    labels = [" ".join(cells[: -len(names)]) for cells in rows]
    fit = all(is_word(label) and len(label) < indent for label in labels)
    return len(names) if fit else None


def with_whole_labels(rows: Iterable[RawRow], columns: int) -> Iterator[RawRow]:
    """The rows, with whatever stands before their last `columns` cells joined into one."""
    for line, cells in rows:
        label = " ".join(cells[:-columns])
        yield line, [label, *cells[-columns:]] if label else cells


def _split_at_spaces(line: str, separator: str) -> list[str]:
    if separator == " " and '"' not in line:
        return line.split()
    cells = _SPACED_CELL[separator].findall(line)
    return [bare or quoted.replace('""', '"') for quoted, bare in cells]


def _split_as_csv(lines: Iterable[str], separator: str) -> Iterator[RawRow]:
    lines, again = itertools.tee(lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells, first_line in zip(reader, again, strict=True):
            if more := reader.line_num - number:
                # A stray quotation mark would swallow the rows below it, so a row of several
                # lines must be strict CSV, spaces aside.
                written = [first_line, *itertools.islice(again, more)]
                unspaced = (line.replace(" ", "") for line in written)
                next(csv.reader(unspaced, delimiter=separator, strict=True))
            yield number, cells
            number += 1 + more
    except csv.Error as error:
        problem = tr(
            "Row {row} has a quotation mark that is never closed, or a very long cell.", row=number
        )
        raise InputError(problem) from error
