"""A model's forward and backward pass over a block of rows, as the row loop calls them.

Both are kernels (see `gdviz.model.jit.kernel`) whose lanes are rows of data, `BLOCK` at most.
Their inputs are the cells that the model reads, and their data is a `CALL`. Their outputs are a
work area, which keeps its contents from the forward pass to the backward one. With K outputs:

    rows 0 to K − 1          the model's outputs, which the forward pass writes
    rows K and K + 1         the target and the loss, which are the row loop's
    rows K + 2 to 2K + 1     the loss's slope along each output, which the backward pass reads
    the rows after those     the model's own

The backward pass adds to the gradient. Either may work on whole vectors: spare lanes hold rows too.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numba
import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.jit.native import call_kernel, compiled, compiled_kernel, pointer

BLOCK = 64
# The first three are addresses: of the coefficients, their gradient and the model's `shape`.
# `rows` counts the lanes whose losses are wanted, which the forward pass may be asked to exceed.
_CALL_FIELDS = ("coefficients", "gradient", "shape", "dimension", "outputs", "rows")
CALL = np.dtype([(name, np.int64) for name in _CALL_FIELDS])


@dataclass(frozen=True)
class Passes:
    """Two functions for numba to compile, the whole numbers that they need, and their own rows."""

    forward: Callable[..., None]
    backward: Callable[..., None]
    shape: tuple[int, ...] = ()
    own_rows: int = 0


code_of = functools.cache(compiled_kernel)


@compiled
def numbers(address: int, count: int) -> Any:
    return numba.carray(pointer(address), count, np.float64)


@numba.njit(fastmath={"reassoc"})  # type: ignore[untyped-decorator]
def dot(block: Floats, row: int, other_block: Floats, other_row: int, count: int) -> float:
    """The product of two rows' first lanes, summed in any order so that it can use vectors."""
    total = 0.0
    for lane in range(count):
        total += block[row, lane] * other_block[other_row, lane]
    return total


def linear_forward(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    """The cells are the terms that each output weighs, and then its value at zero weights."""
    call = numba.carray(data, 1, CALL)[0]
    terms = call.dimension // call.outputs
    weights = numbers(call.coefficients, call.dimension)
    cells = numba.carray(inputs, (terms + 1, BLOCK))
    work = numba.carray(outputs, (call.outputs, BLOCK))
    for output in range(call.outputs):
        for lane in range(count):
            work[output, lane] = cells[terms, lane]
        for term in range(terms):
            weight = weights[output * terms + term]
            for lane in range(count):
                work[output, lane] += weight * cells[term, lane]


def linear_backward(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    call = numba.carray(data, 1, CALL)[0]
    terms, slopes = call.dimension // call.outputs, call.outputs + 2
    gradient = numbers(call.gradient, call.dimension)
    cells = numba.carray(inputs, (terms, BLOCK))
    work = numba.carray(outputs, (slopes + call.outputs, BLOCK))
    for output in range(call.outputs):
        for term in range(terms):
            gradient[output * terms + term] += dot(work, slopes + output, cells, term, count)


# A typed model's own rows: its slope along each coefficient, and then its value.
_OWN = 4


def typed_forward(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    """The cells are the columns, and the shape is the address of the formula's kernel."""
    call = numba.carray(data, 1, CALL)[0]
    formula = numba.carray(pointer(call.shape), 1, np.int64)[0]
    work = numba.carray(outputs, (_OWN + call.dimension + 1, BLOCK))
    cells, own = numba.carray(inputs, 1).ctypes.data, work.ctypes.data + 8 * _OWN * BLOCK
    call_kernel(formula, count, BLOCK, cells, own, call.coefficients, 0, 0)
    for lane in range(count):
        work[0, lane] = work[_OWN + call.dimension, lane]


def typed_backward(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    call = numba.carray(data, 1, CALL)[0]
    gradient = numbers(call.gradient, call.dimension)
    work = numba.carray(outputs, (_OWN + call.dimension, BLOCK))
    for axis in range(call.dimension):
        gradient[axis] += dot(work, _OWN - 1, work, _OWN + axis, count)


LINEAR = Passes(linear_forward, linear_backward)
