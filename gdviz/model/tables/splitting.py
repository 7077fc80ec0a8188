"""Splits lines of text into rows of cells."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator

from gdviz.model.base.messages import InputError, tr
from gdviz.model.tables.cells import RawRow, RowBatch, is_word

_QUOTED = r'"((?:[^"]|"")*)"(?!\S)'
_SPACED_CELL = {
    " ": re.compile(rf"{_QUOTED}|(\S+)"),
    "  ": re.compile(rf"{_QUOTED}|(\S+(?:[^\S\t]\S+)*)"),
}


def split_rows(lines: Iterable[str], separator: str) -> Iterator[RawRow]:
    """The rows in some lines of text, numbered from 1."""
    for batch in split_batches(lines, separator, 1):
        yield from zip(*batch, strict=True)


def split_batches(lines: Iterable[str], separator: str, size: int) -> Iterator[RowBatch]:
    """The rows in some lines of text, `size` at a time, so that Python does little for each.

    Quotation marks work as in CSV. With spaces for the `separator`, tabs part cells too, and a
    quoted cell cannot run over lines.
    """
    split = _batches_at_spaces if separator in _SPACED_CELL else _batches_as_csv
    return split(iter(lines), separator, size)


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


def with_whole_labels(batch: RowBatch, columns: int) -> RowBatch:
    """The rows, with whatever stands before their last `columns` cells joined into one."""
    rows = [
        [" ".join(cells[:-columns]), *cells[-columns:]] if len(cells) > columns else cells
        for cells in batch.rows
    ]
    return RowBatch(batch.lines, rows)


def _split_at_spaces(line: str, separator: str) -> list[str]:
    if separator == " " and '"' not in line:
        return line.split()
    cells = _SPACED_CELL[separator].findall(line)
    return [bare or quoted.replace('""', '"') for quoted, bare in cells]


def _batches_at_spaces(lines: Iterator[str], separator: str, size: int) -> Iterator[RowBatch]:
    first = 1
    while rows := [_split_at_spaces(line, separator) for line in itertools.islice(lines, size)]:
        yield RowBatch(range(first, first + len(rows)), rows)
        first += len(rows)


def _batches_as_csv(lines: Iterator[str], separator: str, size: int) -> Iterator[RowBatch]:
    lines, again = itertools.tee(lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    while True:
        first, rows = reader.line_num + 1, list[list[str]]()
        try:
            rows.extend(itertools.islice(reader, size))
        except csv.Error as error:
            raise _never_closed(first + sum(map(_lines_spanned, rows))) from error
        if not (written := list(itertools.islice(again, reader.line_num + 1 - first))):
            return
        if len(written) == len(rows):
            yield RowBatch(range(first, first + len(rows)), rows)
            continue
        starts = list(itertools.accumulate(map(_lines_spanned, rows), initial=0))
        for start, end in itertools.pairwise(starts):
            if len(spanned := written[start:end]) > 1:
                _require_strict(spanned, separator, first + start)
        yield RowBatch([first + start for start in starts[:-1]], rows)


def _lines_spanned(cells: list[str]) -> int:
    return 1 + "".join(cells).count("\n")


def _require_strict(lines: list[str], separator: str, row: int) -> None:
    """A stray quotation mark swallows the rows below, so a row of several lines must be strict."""
    try:
        next(csv.reader((x.replace(" ", "") for x in lines), delimiter=separator, strict=True))
    except csv.Error as error:
        raise _never_closed(row) from error


def _never_closed(row: int) -> InputError:
    return InputError(
        tr("Row {row} has a quotation mark that is never closed, or a very long cell.", row=row)
    )
