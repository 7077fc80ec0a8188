"""Kernels that add up a loss over rows of data: a batch drawn for the step, or every row.

Their data is a `HEADER`. A row holds what the model reads, and then the target.
"""

import functools
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from gdviz.model.base.arrays import Floats
from gdviz.model.fitting.sampling.drawing import divisor, draw, room_for
from gdviz.model.jit.module import WIDE
from gdviz.model.jit.native import call_kernel, compiled, compiled_kernel, pointer

EVERY_ROW = -1
BLOCK = 64
HEADER = np.dtype(
    [
        *((name, np.int64) for name in ("rows", "n", "width", "dimension", "root")),
        *((name, np.int64) for name in ("sampler", "k", "seed", "model", "scales")),
        ("weight", np.float64),
    ]
)
# Kernels share their data between threads, so what they write meanwhile goes on the stack.
_SCRATCH = 4096
_BLOCK = np.uint64(BLOCK)
_CACHED_CELLS, _AHEAD = 2**18, 16


def _stack(context: Any) -> Any:
    """A pointer to `_SCRATCH` 8-byte cells, which last as long as the calling function."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cells = cgutils.alloca_once(builder, cgutils.intp_t, size=_SCRATCH)
        return builder.bitcast(cells, cgutils.voidptr_t)

    return numba.types.voidptr(), emit


def _prefetch(context: Any, address: Any) -> Any:
    """Ask the processor to begin fetching the memory at an integer address."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        place = builder.inttoptr(arguments[0], cgutils.voidptr_t)
        builder.call(function, [place, word(0), word(3), word(1)])
        return context.get_dummy_value()

    return numba.void(numba.int64), emit


stack = intrinsic(_stack)
prefetch = intrinsic(_prefetch)


@compiled
def _fetch(row: int, width: int) -> None:
    for cell in range(0, width + 7, 8):
        prefetch(row + 8 * min(cell, width - 1))


@compiled
def _four(values: Floats, index: int) -> Any:
    return numba.carray(pointer(values.ctypes.data + 32 * index), 4, np.float64)


@compiled
def _residual(row: Floats, point: Floats) -> float:
    """ŷ − y for a row of [X y]. The next step waits on this sum, so it takes four terms at once."""
    residual, fours = -row[len(point)], len(point) // 4
    for four in range(fours):
        x, w = _four(row, four), _four(point, four)
        residual += (x[0] * w[0] + x[1] * w[1]) + (x[2] * w[2] + x[3] * w[3])
    for axis in range(np.uint64(4 * fours), np.uint64(len(point))):
        residual += row[axis] * point[axis]
    return float(residual)


@compiled
def _finish(header: Any, size: int, total: float) -> tuple[float, float]:
    """The loss from Σr², and the factor that turns Σ r·∂r into its gradient."""
    weight = header.weight / divisor(header.sampler, header.k, size)
    if not header.root:
        return weight * total, 2 * weight
    value = np.sqrt(weight * total)
    return value, weight / value if value else 0.0


def _linear(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    """Rows are those of the design matrix, in the units of the point."""
    header = numba.carray(data, 1, HEADER)[0]
    n, k, dimension, width = header.n, header.k, header.dimension, header.width
    room = room_for(k)
    rows = numba.carray(stack(), room, np.int64) if room <= _SCRATCH else np.empty(room, np.int64)
    point = numba.carray(stack(), dimension, np.float64)
    slopes = numba.carray(stack(), dimension, np.float64)
    if count == 1 and k <= BLOCK and n * width > _CACHED_CELLS:
        # A lone run on a big table would spend most of its time waiting for each row.
        for place in range(draw(header.sampler, n, k, header.seed, runs[0], step + _AHEAD, rows)):
            _fetch(header.rows + 8 * width * rows[place], width)
    for lane in range(count):
        size = draw(header.sampler, n, k, header.seed, runs[lane], step, rows)
        total = 0.0
        for axis in range(dimension):
            point[axis], slopes[axis] = inputs[axis * stride + lane], 0.0
        for place in range(size):
            row = numba.carray(pointer(header.rows + 8 * width * rows[place]), width, np.float64)
            residual = _residual(row, point)
            total += residual * residual
            for axis in range(dimension):
                slopes[axis] += residual * row[axis]
        outputs[lane], factor = _finish(header, size, total)
        for axis in range(dimension):
            outputs[(1 + axis) * stride + lane] = factor * slopes[axis]


@numba.njit(fastmath={"reassoc"})  # type: ignore[untyped-decorator]
def _dot(first: Floats, second: Floats, count: int) -> float:
    total = 0.0
    for place in range(count):
        total += first[place] * second[place]
    return total


def _typed(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    """Rows are in the data's units, in blocks that `model`, the kernel of ŷ, reads as they lie."""
    header = numba.carray(data, 1, HEADER)[0]
    n, k, dimension, width = header.n, header.k, header.dimension, header.width
    table = numba.carray(pointer(header.rows), (n // BLOCK + 1, width, BLOCK), np.float64)
    scales = numba.carray(pointer(header.scales), (dimension, dimension), np.float64)
    every = header.sampler == EVERY_ROW
    room = room_for(k)
    rows = numba.carray(stack(), room, np.int64) if room <= _SCRATCH else np.empty(room, np.int64)
    coefficients = numba.carray(stack(), dimension, np.float64)
    slopes = numba.carray(stack(), dimension, np.float64)
    drawn = numba.carray(stack(), (width, BLOCK), np.float64)
    results = numba.carray(stack(), (dimension + 1, BLOCK), np.float64)
    residuals, addresses = results[dimension], (results.ctypes.data, coefficients.ctypes.data)
    for lane in range(count):
        size = n if every else draw(header.sampler, n, k, header.seed, runs[lane], step, rows)
        total = 0.0
        for axis in range(dimension):
            coefficients[axis], slopes[axis] = 0.0, 0.0
            for other in range(dimension):
                if scales[axis, other]:  # One coordinate's overflow must not spoil the rest.
                    coefficients[axis] += inputs[other * stride + lane] * scales[axis, other]
        for begin in range(0, size, BLOCK):
            block, cells = min(BLOCK, size - begin), table[begin // BLOCK] if every else drawn
            # The last row is repeated to fill a whole number of vectors.
            for place in range(0 if every else (block + WIDE - 1) // WIDE * WIDE):
                row = np.uint64(rows[min(begin + place, size - 1)])
                for column in range(width):
                    cells[column, place] = table[row // _BLOCK, column, row % _BLOCK]
            call_kernel(header.model, block, BLOCK, cells.ctypes.data, *addresses, 0, 0)
            for place in range(block):
                residuals[place] -= cells[width - 1, place]
            total += _dot(residuals, residuals, block)
            for axis in range(dimension):
                slopes[axis] += _dot(residuals, results[axis], block)
        outputs[lane], factor = _finish(header, size, total)
        for axis in range(dimension):
            total = 0.0
            for other in range(dimension):
                if scales[other, axis]:
                    total += slopes[other] * (factor * scales[other, axis])
            outputs[(1 + axis) * stride + lane] = total


@functools.cache
def row_code(linear: bool) -> Any:
    return compiled_kernel(_linear if linear else _typed)
