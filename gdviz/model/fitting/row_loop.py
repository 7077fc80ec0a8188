"""The one compiled loop over rows of data, which joins any model to any loss.

For each point it takes its rows a block at a time, through the model's forward pass, the loss and
the model's backward pass. It is a kernel whose data is a `HEADER`.
"""

from typing import Any

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

from gdviz.model.base.arrays import Floats
from gdviz.model.fitting.parts.passes import BLOCK, CALL, numbers
from gdviz.model.fitting.sampling.drawing import divisor, draw, room_for
from gdviz.model.jit.module import WIDE
from gdviz.model.jit.native import call_kernel, compiled, pointer

# In place of a sampler: the whole table, or for each lane the row that has its run's number.
EVERY_ROW, ONE_ROW = -1, -2
# `cells` are (n, width) with the target last, or for every row (blocks, width, BLOCK). `matrix`
# turns a point into coefficients, and `l2` weighs the penalty; either may be 0 for none. With no
# `backward` pass, the values are the kernel's only output.
_ADDRESSES = ("cells", "forward", "backward", "shape", "loss", "loss_data", "matrix", "l2")
_NUMBERS = ("n", "width", "dimension", "outputs", "own_rows", "root", "sampler", "k", "seed")
HEADER = np.dtype([*((name, np.int64) for name in _ADDRESSES + _NUMBERS), ("weight", np.float64)])
# Kernels share their data between threads, so what they write meanwhile goes on the stack.
_STACK_CELLS = 4096


def _stack(context: Any) -> Any:
    """A pointer to `_STACK_CELLS` 8-byte cells, which last as long as the calling function."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cells = cgutils.alloca_once(builder, cgutils.intp_t, size=_STACK_CELLS)
        cells.align = 64
        return builder.bitcast(cells, cgutils.voidptr_t)

    return numba.types.voidptr(), emit


stack = intrinsic(_stack)


@numba.njit(fastmath={"reassoc"})  # type: ignore[untyped-decorator]
def _sum(block: Floats, row: int, count: int) -> float:
    total = 0.0
    for lane in range(count):
        total += block[row, lane]
    return total


@compiled
def _product(matrix: int, along: int, across: int, vector: Floats, result: Floats) -> None:
    """A matrix times a vector, in which an overflow spoils only the results that depend on it."""
    entries = numbers(matrix, len(vector) ** 2)
    for row in range(len(vector)):
        result[row] = 0.0
        for column in range(len(vector)):
            entry = entries[row * along + column * across]
            if entry != 0:
                result[row] += entry * vector[column]


def row_loop(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    header = numba.carray(data, 1, HEADER)[0]
    n, k, size, width, last = header.n, header.k, header.dimension, header.width, header.outputs
    every, height, room = header.sampler == EVERY_ROW, 2 * last + 2 + header.own_rows, room_for(k)
    cells = (height + width) * BLOCK + 3 * size
    space = numba.carray(stack(), cells, np.float64) if cells <= _STACK_CELLS else np.empty(cells)
    rows = (
        numba.carray(stack(), room, np.int64) if room <= _STACK_CELLS else np.empty(room, np.int64)
    )
    at_work = space.ctypes.data
    at_drawn = at_work + 8 * height * BLOCK
    at_vectors = at_drawn + 8 * width * BLOCK
    work = numba.carray(pointer(at_work), (height, BLOCK), np.float64)
    # A lone point's coordinates and gradient lie side by side already, and are used in place.
    in_place = stride == 1 and header.backward != 0 and not header.matrix
    at_point: Any = np.int64(at_vectors)
    at_gradient = at_point + 8 * size
    if in_place:
        at_point = np.int64(numba.carray(inputs, 1).ctypes.data)
        at_gradient = np.int64(numba.carray(outputs, 1).ctypes.data) + 8
    coefficients, gradient = numbers(at_point, size), numbers(at_gradient, size)
    spare = numbers(at_vectors + 16 * size, size)
    calls = numba.carray(stack(), 1, CALL)
    call, at_call, at_losses = calls[0], calls.ctypes.data, at_work + 8 * (last + 1) * BLOCK
    call["coefficients"], call["gradient"] = at_point, at_gradient
    call["shape"], call["dimension"], call["outputs"] = header.shape, size, last
    filled = 0
    for lane in range(count):
        if header.sampler >= 0:
            drawn = draw(header.sampler, n, k, header.seed, runs[lane], step, rows)
        else:
            rows[0], drawn = (0, n) if every else (runs[lane], 1)
        for axis in range(0 if in_place else size):
            coefficients[axis] = spare[axis] = inputs[axis * stride + lane]
        for axis in range(size):
            gradient[axis] = 0.0
        if header.matrix:
            _product(header.matrix, size, 1, spare, coefficients)

        total = 0.0
        for begin in range(0, drawn, BLOCK):
            used = call["rows"] = min(BLOCK, drawn - begin)
            # Kernels read whole vectors, so lanes that hold no row yet get the last one again.
            lanes = used if used <= filled else (used + WIDE - 1) // WIDE * WIDE
            filled = max(filled, lanes)
            at_block = header.cells + 8 * width * begin if every else at_drawn
            block = numba.carray(pointer(at_block), (width, BLOCK), np.float64)
            for place in range(0 if every else lanes):
                row = numbers(header.cells + 8 * width * rows[min(begin + place, drawn - 1)], width)
                for column in range(width):
                    block[column, place] = row[column]
            for place in range(lanes):
                work[last, place] = block[width - 1, place]
            call_kernel(header.forward, lanes, BLOCK, at_block, at_work, at_call, 0, 0)
            call_kernel(header.loss, used, BLOCK, at_work, at_losses, header.loss_data, 0, 0)
            if header.backward:
                call_kernel(header.backward, used, BLOCK, at_block, at_work, at_call, 0, 0)
            total += _sum(work, last + 1, used)

        factor = header.weight / divisor(header.sampler, k, drawn)
        value = factor * total
        if header.root:
            value = np.sqrt(value)
            factor = factor / (2 * value) if value else 0.0
        for axis in range(size):
            gradient[axis] *= factor
        if header.matrix:
            for axis in range(size):
                spare[axis] = gradient[axis]
            _product(header.matrix, 1, size, spare, gradient)
        for axis in range(size if header.l2 else 0):
            coordinate = inputs[axis * stride + lane]
            pull = numbers(header.l2, size)[axis] * coordinate
            value += pull * coordinate / 2
            gradient[axis] += pull
        outputs[lane] = value
        for axis in range(size if header.backward and not in_place else 0):
            # Read through `space`, or numba would free it while its address is still in use.
            outputs[(1 + axis) * stride + lane] = space[cells - 2 * size + axis]
