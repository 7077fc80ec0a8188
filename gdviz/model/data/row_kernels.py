"""Kernels that add up a loss over rows of data: a batch drawn for the step, or every row.

Their data is a `HEADER`. A row holds what the model reads, and then the target.
"""

import functools
from typing import Any

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

from gdviz.model.batches.drawing import divisor, draw, room_for
from gdviz.model.kernels.module import WIDE
from gdviz.model.kernels.native import call_kernel, compiled, compiled_kernel, pointer

EVERY_ROW = -1
HEADER = np.dtype(
    [
        *((name, np.int64) for name in ("rows", "n", "width", "dimension", "root")),
        *((name, np.int64) for name in ("sampler", "k", "seed", "model", "scales")),
        ("weight", np.float64),
    ]
)
# Kernels share their data between threads, so what they write meanwhile goes on the stack.
_SCRATCH = 4096
_BLOCK = 32


def _stack(context: Any) -> Any:
    """A pointer to `_SCRATCH` 8-byte cells, which last as long as the calling function."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cells = cgutils.alloca_once(builder, cgutils.intp_t, size=_SCRATCH)
        return builder.bitcast(cells, cgutils.voidptr_t)

    return numba.types.voidptr(), emit


stack = intrinsic(_stack)


@compiled
def _finish(header: Any, size: int, total: float, outputs: Any, stride: int, lane: int) -> None:
    """Turn Σr², and Σ r·∂r in the gradient's rows, into the loss and its gradient."""
    weight = header.weight / divisor(header.sampler, header.k, size)
    value, slope = weight * total, 2 * weight
    if header.root:
        value = np.sqrt(value)
        slope = weight / value if value else 0.0
    outputs[lane] = value
    for axis in range(header.dimension):
        outputs[(1 + axis) * stride + lane] *= slope


def _linear(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    """Rows are those of the design matrix, in the units of the point."""
    header = numba.carray(data, 1, HEADER)[0]
    n, k, dimension = header.n, header.k, header.dimension
    table = numba.carray(pointer(header.rows), (n, header.width), np.float64)
    room = room_for(k)
    rows = numba.carray(stack(), room, np.int64) if room <= _SCRATCH else np.empty(room, np.int64)
    residuals = numba.carray(stack(), _BLOCK, np.float64)
    for lane in range(count):
        size = draw(header.sampler, n, k, header.seed, runs[lane], step, rows)
        total = 0.0
        for axis in range(dimension):
            outputs[(1 + axis) * stride + lane] = 0.0
        for begin in range(0, size, _BLOCK):
            block = min(_BLOCK, size - begin)
            for place in range(block):
                row = np.uint64(rows[np.uint64(begin + place)])
                residual = -table[row, np.uint64(dimension)]
                for axis in range(dimension):
                    residual += table[row, np.uint64(axis)] * inputs[axis * stride + lane]
                residuals[place] = residual
                total += residual * residual
            for axis in range(dimension):
                slope = 0.0
                for place in range(block):
                    row = np.uint64(rows[np.uint64(begin + place)])
                    slope += table[row, np.uint64(axis)] * residuals[place]
                outputs[(1 + axis) * stride + lane] += slope
        _finish(header, size, total, outputs, stride, lane)


def _typed(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    """Rows are in the data's units. `model` is the kernel for predictions and their slopes."""
    header = numba.carray(data, 1, HEADER)[0]
    n, k, dimension, width = header.n, header.k, header.dimension, header.width
    table = numba.carray(pointer(header.rows), (n, width), np.float64)
    scales = numba.carray(pointer(header.scales), dimension, np.float64)
    every = header.sampler == EVERY_ROW
    room = room_for(k)
    rows = numba.carray(stack(), room, np.int64) if room <= _SCRATCH else np.empty(room, np.int64)
    coefficients = numba.carray(stack(), dimension, np.float64)
    cells = numba.carray(stack(), (width, _BLOCK), np.float64)
    results = numba.carray(stack(), (1 + dimension, _BLOCK), np.float64)
    addresses = cells.ctypes.data, results.ctypes.data, coefficients.ctypes.data
    for lane in range(count):
        size = n if every else draw(header.sampler, n, k, header.seed, runs[lane], step, rows)
        total = 0.0
        for axis in range(dimension):
            coefficients[axis] = inputs[axis * stride + lane] * scales[axis]
            outputs[(1 + axis) * stride + lane] = 0.0
        for begin in range(0, size, _BLOCK):
            block = min(_BLOCK, size - begin)
            # The last row is repeated to fill a whole number of vectors.
            for place in range((block + WIDE - 1) // WIDE * WIDE):
                row = min(begin + place, size - 1)
                row = row if every else rows[row]
                for column in range(width):
                    cells[column, place] = table[np.uint64(row), column]
            call_kernel(header.model, block, _BLOCK, addresses[0], addresses[1], addresses[2], 0, 0)
            for place in range(block):
                results[0, place] -= cells[width - 1, place]
                total += results[0, place] ** 2
            for axis in range(dimension):
                slope = 0.0
                for place in range(block):
                    slope += results[0, place] * results[1 + axis, place]
                outputs[(1 + axis) * stride + lane] += slope * scales[axis]
        _finish(header, size, total, outputs, stride, lane)


@functools.cache
def row_code(linear: bool) -> Any:
    return compiled_kernel(_linear if linear else _typed)
