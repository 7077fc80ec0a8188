"""A column's cells, packed into bytes to save memory and grouped by shape.

Cells have the same shape if they differ only in their digits, as $1,250.00 and $7,099.95 do. A
million numbers have a few dozen shapes, so the rules in `cells` are applied to one example of each.
"""

import itertools
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.tables.cells import PADDING, WrittenNumber, parse_number

Mask = NDArray[np.bool_]

_END = "\0"
_BLOCK_ROWS = 10_000  # so that other threads never wait long
_ZERO, _NINE = b"09"
_NOT_DIGITS = bytes(set(range(256)) - set(b"\x000123456789"))


def pack(cells: Sequence[str]) -> bytes:
    """Some cells, none with a zero in it, as bytes. Several batches, joined, are `PackedCells`."""
    return (_END.join(cells) + _END).encode(errors="replace")


class PackedCells:
    """One column's cells, as UTF-8 with a zero byte after each.

    `examples` has one cell of each shape, and `shapes` each row's position in that list.
    """

    def __init__(self, data: bytes | bytearray) -> None:
        self._data = bytes(data)
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == 0)
        self._starts = np.zeros(len(ends) + 1, np.uint32)
        np.add(ends, 1, out=self._starts[1:], casting="unsafe")
        self.shapes = np.empty(len(ends), np.int32)
        # Each new shape gets the next number.
        shape_numbers: defaultdict[bytes, int] = defaultdict(itertools.count().__next__)
        for rows, block in self._blocks():
            shapes = _with_digits_alike(block).split(b"\0")
            self.shapes[rows] = np.fromiter(map(shape_numbers.__getitem__, shapes), np.int32)
        self._example_rows = np.empty(len(shape_numbers), np.int64)
        self._example_rows[self.shapes] = np.arange(len(self))
        self.examples = self.at(self._example_rows)

    def __len__(self) -> int:
        return len(self.shapes)

    def at(self, rows: Ints | Sequence[int]) -> list[str]:
        """The text of these rows, without padding."""
        starts, ends = self._starts[:-1][rows].tolist(), self._starts[1:][rows].tolist()
        spans = zip(starts, ends, strict=True)
        return [self._data[start:end].decode().strip(PADDING) for start, end in spans]

    def where(self, chosen: Sequence[bool]) -> Mask:
        """A mask of the rows, from `chosen`, which has a flag for each shape."""
        return np.array(chosen, bool)[self.shapes]

    def set_apart(self, rows: Ints) -> int:
        """Give these rows a new shape of their own, and return it."""
        self.shapes[rows] = shape = len(self.examples)
        self.examples += self.at(rows[:1])
        return shape

    def evident_mark(self) -> str | None:
        """The decimal mark with which more of the cells are numbers, if there is one."""
        counts = np.bincount(self.shapes).tolist()
        lead = sum(
            count * (bool(parse_number(cell, ".")) - bool(parse_number(cell, ",")))
            for cell, count in zip(self.examples, counts, strict=True)
            if "." in cell or "," in cell
        )
        return "." if lead > 0 else "," if lead < 0 else None

    def values(self, numbers: Sequence[WrittenNumber | None], mark: str) -> Floats:
        """Each row's value, given the number that each example is. Other rows get NaN.

        `mark` is the decimal mark. A cell is read in the quickest of three ways that suits its
        shape. The digits of a short number such as ($1,250.00) are read as a whole number, and
        divided by the shape's signed power of ten. `float` reads those with many digits or an
        exponent. `parse_number` reads the rest, one at a time.
        """
        values = np.full(len(self), np.nan)
        mark_to_point = bytes.maketrans(mark.encode(), b".")
        divisors, float_shapes = np.full(len(numbers), np.nan), [False] * len(numbers)
        for shape, number in enumerate(numbers):
            row = self._example_rows[shape]
            cell = self._data[self._starts[row] : self._starts[row + 1] - 1]
            if number and _is_short(cell, number):
                divisors[shape] = float(f"{number.sign}1e{-number.power}")
            elif number:
                float_shapes[shape] = _reads_as(cell.translate(mark_to_point), number.value)
        float_rows, row_divisors = self.where(float_shapes), divisors[self.shapes]
        for rows, block in self._blocks():
            if not np.isnan(row_divisors[rows]).all():
                # The added zeros give every cell a digit.
                digits = b"0" + block.translate(None, _NOT_DIGITS).replace(b"\0", b" 0")
                values[rows] = np.fromstring(digits, np.int64, sep=" ") / row_divisors[rows]
            if (chosen := float_rows[rows]).any():
                cells = itertools.compress(
                    block.translate(mark_to_point).split(b"\0"), chosen.tolist()
                )
                values[rows][chosen] = np.fromiter(map(float, cells), float)
        # What is left is rare: digits of another script, say, or a unit after an exponent.
        left = np.flatnonzero(np.isnan(values) & self.where([bool(each) for each in numbers]))
        parsed = (parse_number(cell, mark) for cell in self.at(left))
        values[left] = [number.value if number else np.nan for number in parsed]
        return values

    def _blocks(self) -> Iterator[tuple[slice, bytes]]:
        """Blocks of rows, each with its cells and the zero bytes between them."""
        for first in range(0, len(self), _BLOCK_ROWS):
            end = min(first + _BLOCK_ROWS, len(self))
            yield slice(first, end), self._data[self._starts[first] : self._starts[end] - 1]


def _with_digits_alike(text: bytes) -> bytes:
    """The cells' shapes: the text with a 9 for every digit.

    A leading zero stays, since the comma may group thousands in 1,123 but not in 0,123.
    """
    codes = np.frombuffer(text, np.uint8)
    is_digit = (codes >= _ZERO) & (codes <= _NINE)
    is_replaced = is_digit & (codes != _ZERO)
    is_replaced[1:] |= is_digit[1:] & is_digit[:-1]
    return bytes(np.maximum(codes, is_replaced * np.uint8(_NINE)))


def _is_short(cell: bytes, number: WrittenNumber) -> bool:
    """Whether a cell has no exponent, and so few digits that one division rounds it rightly."""
    digits = cell.translate(None, _NOT_DIGITS).decode()
    return digits == number.digits and len(digits) <= sys.float_info.dig


def _reads_as(text: bytes, value: float) -> bool:
    try:
        return float(text) == value
    except ValueError:
        return False
