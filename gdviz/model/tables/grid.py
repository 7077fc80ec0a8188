"""A block of rows with their cells in bytes, and the splitting of text into such blocks.

Python's csv module makes a string of every cell, which alone takes seconds for a million rows.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from gdviz.model.base.arrays import Ints
from gdviz.model.base.messages import InputError, tr
from gdviz.model.jit.native import compiled
from gdviz.model.tables.cells import PADDING, Row
from gdviz.model.tables.packed import Bytes, Mask, pack

_LONGEST_CELL = 2**17
_LONGEST_ROW = 2**20
_NEWLINE, _TAB, _SPACE, _QUOTE = b'\n\t "'


@dataclass(frozen=True, eq=False)
class Grid:
    """Cell c starts at `data[starts[c]]` and ends in a zero. Row r starts with cell `firsts[r]`.

    Both arrays have one more entry, for the end. `lines` has each row's number in the file.
    """

    data: Bytes
    starts: Ints
    firsts: Ints
    lines: Ints

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Self:
        data = np.frombuffer(pack([cell for row in rows for cell in row.cells]), np.uint8)
        starts = np.append(0, np.flatnonzero(data == 0) + 1)
        firsts = np.cumsum([0, *(len(row.cells) for row in rows)])
        return cls(data, starts, firsts, np.array([row.line for row in rows], np.int64))

    def row(self, at: int) -> Row:
        """One row as text, without the padding round its cells."""
        start, end = self.starts[self.firsts[at]], self.starts[self.firsts[at + 1]]
        cells = self.data[start:end].tobytes().decode().split("\0")[:-1]
        return Row(int(self.lines[at]), [cell.strip(PADDING) for cell in cells])

    def __iter__(self) -> Iterator[Row]:
        return map(self.row, range(len(self.lines)))

    def column(self, at: int, rows: Ints) -> bytes:
        """The cell at one position in each of `rows`, as `pack` gives it. Short rows have gaps."""
        out = np.empty(len(self.data) + len(rows), np.uint8)
        return out[: _gather(self.data, self.starts, self.firsts, rows, at, out)].tobytes()

    def has_cells_beyond(self, width: int) -> Mask:
        """For each row, whether anything is written after its first `width` cells."""
        ends = self.firsts[1:]
        extras = np.minimum(self.firsts[:-1] + width, ends)
        return self.starts[ends] - self.starts[extras] > ends - extras


def split_rows(blocks: Iterable[str], separator: str) -> Iterator[Grid]:
    """The rows of text that comes in blocks of whole lines.

    Quotation marks work as in CSV. With spaces for the `separator`, tabs part cells too, and a
    quoted cell cannot run over lines.
    """
    mark, least_spaces = ord(separator[0]), separator.count(" ")
    rest, line = b"", 1
    for block, following in itertools.pairwise(itertools.chain(blocks, [""])):
        if least_spaces:
            block = block.replace("\xa0", " ").replace("\u3000", " ")
        text = rest + (block.replace("\0", "").removesuffix("\n") + "\n").encode(errors="replace")
        data, size = np.empty(len(text), np.uint8), len(text) + 1
        starts, firsts, lines = np.empty((3, size), np.int64)
        rows, done, line, is_broken = _split(
            np.frombuffer(text, np.uint8),
            mark,
            least_spaces,
            line,
            not following,
            data,
            starts,
            firsts,
            lines,
        )
        rest, starts = text[done:], starts[: firsts[rows] + 1]
        if is_broken or len(rest) > _LONGEST_ROW:
            raise InputError(
                tr(
                    "Row {row} has a quotation mark that is never closed, or a very long cell.",
                    row=line,
                )
            )
        yield Grid(data[: starts[-1]], starts, firsts[: rows + 1], lines[:rows])


@compiled
def _split(
    text: Bytes,
    mark: int,
    least_spaces: int,
    line: int,
    is_last: bool,
    data: Bytes,
    starts: Ints,
    firsts: Ints,
    lines: Ints,
) -> tuple[int, int, int, bool]:
    """Fill in a grid from lines of text, stopping before a row whose quotes are still open.

    Gives the count of rows, the place and line reached, and whether the row there is faulty.
    """
    at = size = cells = rows = row_start = breaks = 0
    starts[0] = firsts[0] = 0
    while at < len(text):
        while text[at] == _SPACE or (least_spaces and text[at] == _TAB):
            at += 1
        if not (least_spaces and text[at] == _NEWLINE):
            end, inside = _closing_quote(text, at) if text[at] == _QUOTE else (0, 0)
            if end == len(text) and not least_spaces and not (is_last and inside == 1):
                return rows, row_start, line, is_last
            if 0 < end < len(text) and not (least_spaces and inside):
                at, breaks = at + 1, breaks + inside
                while at < end:
                    data[size] = text[at]
                    at, size = at + 1 + (text[at] == _QUOTE), size + 1
                at += 1
                # Text after a mark that closes lines later shows that it opens another cell.
                if inside and text[at] != mark and text[at] > _SPACE:
                    return rows, row_start, line, True
            while text[at] != _NEWLINE and not (least_spaces and text[at] == _TAB):
                if text[at] == mark and (least_spaces < 2 or text[at + 1] <= _SPACE):
                    break
                data[size] = text[at]
                at, size = at + 1, size + 1
            if size - starts[cells] > _LONGEST_CELL:
                return rows, row_start, line, True
            data[size] = 0
            size, cells = size + 1, cells + 1
            starts[cells] = size
        if text[at] == _NEWLINE:
            lines[rows], firsts[rows + 1] = line, cells
            rows, row_start, line, breaks = rows + 1, at + 1, line + 1 + breaks, 0
        at += 1
    return rows, at, line, False


@compiled
def _closing_quote(text: Bytes, opening: int) -> tuple[int, int]:
    """The place of the closing mark, or else the text's length, and the line breaks before it."""
    at, breaks = opening + 1, 0
    while at < len(text) and (text[at] != _QUOTE or text[at + 1] == _QUOTE):
        breaks += text[at] == _NEWLINE
        at += 1 + (text[at] == _QUOTE)
    return at, breaks


@compiled
def _gather(data: Bytes, starts: Ints, firsts: Ints, rows: Ints, column: int, out: Bytes) -> int:
    size = 0
    for row in rows:
        cell = firsts[row] + column
        if cell < firsts[row + 1]:
            for at in range(starts[cell], starts[cell + 1] - 1):
                out[size] = data[at]
                size += 1
        out[size] = 0
        size += 1
    return size
