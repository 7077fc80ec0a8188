"""A column's cells, packed into bytes and grouped by shape.

Cells have the same shape if they differ only in their digits, as $1,250.00 and $7,099.95 do. A
million numbers have a few dozen shapes, so the rules in `cells` are applied to one example of
each, and a compiled loop reads the digits of the rest.
"""

import functools
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.jit.native import compiled
from gdviz.model.tables.cells import PADDING, Number, parse_number

Bytes = NDArray[np.uint8]
Positions = NDArray[np.int32]
Mask = NDArray[np.bool_]

_END = "\0"
_ZERO, _NINE = b"09"
_EXPONENT_LETTERS, _SIGNS = tuple(b"eED"), tuple(b"+-")
_LARGEST_POWER = 250  # Beyond it, the parts of a product could overflow or underflow.


def pack(cells: Sequence[str]) -> bytearray:
    """Some cells as bytes. The bytes of several batches, joined, make a `PackedCells`."""
    text = _END.join(cells)
    if text.count(_END) >= len(cells):
        text = _END.join(cell.replace(_END, "") for cell in cells)
    return bytearray(text + _END, "utf-8", "replace")


class PackedCells:
    """`examples` has one cell of each shape, and `shapes` each row's position in that list."""

    def __init__(self, data: bytearray) -> None:
        self._data = data
        codes = np.frombuffer(self._data, np.uint8)
        count = len(codes) - int(np.count_nonzero(codes))
        self._starts, hashes = np.zeros(count + 1, np.int32), np.empty(count, np.int64)
        _hash_shapes(codes, self._starts, hashes)
        ordered = np.sort(hashes)
        distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
        self.shapes: Positions = np.searchsorted(distinct, hashes).astype(np.int32)
        rows = np.empty(len(distinct), np.int64)
        rows[self.shapes] = np.arange(count)
        self.examples = self.at(rows)

    def __len__(self) -> int:
        return len(self.shapes)

    def at(self, rows: Ints | Sequence[int]) -> list[str]:
        """The text of these rows, without padding."""
        starts, ends = self._starts[:-1][rows].tolist(), self._starts[1:][rows].tolist()
        spans = zip(starts, ends, strict=True)
        return [self._data[start:end].decode().strip(PADDING) for start, end in spans]

    def where(self, chosen: Sequence[bool]) -> Mask:
        """For each row, the answer that `chosen` has for its shape."""
        return np.array(chosen, bool)[self.shapes]

    def evident_mark(self) -> str | None:
        """The decimal mark with which more of the cells are numbers, if there is one."""
        counts = np.bincount(self.shapes).tolist()
        lead = sum(
            count * (bool(parse_number(cell, ".")) - bool(parse_number(cell, ",")))
            for cell, count in zip(self.examples, counts, strict=True)
            if "." in cell or "," in cell
        )
        return "." if lead > 0 else "," if lead < 0 else None

    def values(self, numbers: Sequence[Number | None], mark: str) -> Floats:
        """Each row's value, given what each example is. Rows with no number get NaN."""
        lengths, factors = np.zeros(len(numbers), np.int64), np.full((len(numbers), 2), np.nan)
        for shape, number in enumerate(numbers):
            if number and abs(number.power) <= _LARGEST_POWER:
                lengths[shape] = len(number.digits)
                factors[shape] = _factor(number.sign, number.power)
        values = np.empty(len(self))
        data = np.frombuffer(self._data, np.uint8)
        _read_digits(data, self._starts, self.shapes, lengths, factors, values)
        # The loop leaves what has over 19 digits, digits of another script or an extreme power.
        left = np.flatnonzero(np.isnan(values) & self.where([bool(each) for each in numbers]))
        parsed = (parse_number(cell, mark) for cell in self.at(left))
        values[left] = [number.value if number else np.nan for number in parsed]
        return values


@functools.cache
def _factor(sign: str, power: int) -> tuple[float, float]:
    """±10^power as the nearest float, and what that float lacks."""
    exact = Fraction(f"{sign}1e{power}")
    return float(exact), float(exact - Fraction(float(exact)))


@compiled
def _hash_shapes(data: Bytes, starts: Positions, hashes: Ints) -> None:
    """Digits count as alike, but for a leading zero (0,123 is no thousand) and an exponent's."""
    row, shape, after_digit, has_digits, in_exponent = 0, 0, False, False, False
    for at in range(len(data)):
        code = int(data[at])
        if code == 0:
            starts[row + 1], hashes[row] = at + 1, shape
            row, shape, after_digit, has_digits, in_exponent = row + 1, 0, False, False, False
            continue
        is_digit = _ZERO <= code <= _NINE
        if not is_digit:
            in_exponent = has_digits and (
                code in _EXPONENT_LETTERS or (in_exponent and code in _SIGNS)
            )
        elif not in_exponent and (after_digit or code != _ZERO):
            code = _NINE
        shape = (shape ^ code) * 0x2545F4914F6CDD1D
        shape ^= shape >> 29
        after_digit, has_digits = is_digit, has_digits or is_digit


@compiled
def _read_digits(
    data: Bytes,
    starts: Positions,
    shapes: Positions,
    lengths: Ints,
    factors: Floats,
    values: Floats,
) -> None:
    """Each cell's first `lengths[shape]` digits as a whole number, times `factors[shape]`."""
    for row in range(len(values)):
        shape = shapes[row]
        whole, wanted = np.uint64(0), lengths[shape]
        for at in range(starts[row], starts[row + 1]):
            if wanted and _ZERO <= data[at] <= _NINE and whole < np.uint64(10**18):
                whole = whole * np.uint64(10) + np.uint64(data[at] - _ZERO)
                wanted -= 1
        high = float(whole)
        low = float(np.int64(whole - np.uint64(high)))
        product = _product(high, low, factors[shape, 0], factors[shape, 1])
        values[row] = np.nan if wanted else product


@compiled
def _product(a: float, a_rest: float, b: float, b_rest: float) -> float:
    """(a + a_rest)(b + b_rest), worked to about 100 bits by Dekker's splitting and rounded once."""
    splitter = 2.0**27 + 1
    a_high, b_high = splitter * a - (splitter * a - a), splitter * b - (splitter * b - b)
    a_low, b_low = a - a_high, b - b_high
    error = (a_high * b_high - a * b) + a_high * b_low + a_low * b_high + a_low * b_low
    return a * b + (error + a * b_rest + a_rest * b)
