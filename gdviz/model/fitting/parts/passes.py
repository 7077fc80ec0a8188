"""A model's forward and backward pass over a block of rows, as the row loop calls them.

Both are kernels (see `gdviz.model.jit.kernel`) whose lanes are rows of data, `BLOCK` at most.
Their `inputs` are the table's cells that the model reads, and their `data` is a `CALL` record.
Their `outputs` are a work area, which keeps its contents from the forward pass to the backward one.
Both arrays are transposed: a row of either is one quantity, and a lane is one row of the table.
For a model with K outputs, the work area has:

    rows 0 to K − 1          the model's outputs, which the forward pass writes
    rows K and K + 1         the target and the loss, which are the row loop's
    rows K + 2 to 2K + 1     the loss's slope along each output, which the backward pass reads
    the rows after those     whatever the model keeps for its backward pass

The backward pass adds to the gradient. The lanes past `count` hold rows of data too, so a pass
may round `count` up to suit the processor's vector instructions.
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
    """A model's two passes, as Python functions for numba to compile.

    `shape` has any integers that they need, such as the sizes of a network's layers; they find it
    at `CALL`'s address of that name. `own_rows` is how many more rows of work area they need.
    """

    forward: Callable[..., None]
    backward: Callable[..., None]
    shape: tuple[int, ...] = ()
    own_rows: int = 0


# A function's compiled kernel, made once.
code_of = functools.cache(compiled_kernel)


@compiled
def numbers(address: int, count: int) -> Any:
    """The `count` floats at an address, as an array."""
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
    """Each output is an offset plus a weighted sum. The inputs are the terms, then the offset."""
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
    terms, first_slope_row = call.dimension // call.outputs, call.outputs + 2
    gradient = numbers(call.gradient, call.dimension)
    cells = numba.carray(inputs, (terms, BLOCK))
    work = numba.carray(outputs, (first_slope_row + call.outputs, BLOCK))
    for output in range(call.outputs):
        for term in range(terms):
            gradient[output * terms + term] += dot(
                work, first_slope_row + output, cells, term, count
            )


# A typed model is a formula that the user typed. With its one output, the loss's slope is in row 3.
# Its own rows follow: its slope along each coefficient, and then its value.
_LOSS_SLOPE_ROW = 3
_FIRST_OWN_ROW = 4


def typed_forward(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    """The inputs are the table's columns, and `shape` holds the address of the formula's kernel."""
    call = numba.carray(data, 1, CALL)[0]
    formula = numba.carray(pointer(call.shape), 1, np.int64)[0]
    work = numba.carray(outputs, (_FIRST_OWN_ROW + call.dimension + 1, BLOCK))
    cells_address = numba.carray(inputs, 1).ctypes.data
    own_address = work.ctypes.data + 8 * _FIRST_OWN_ROW * BLOCK  # A float has 8 bytes.
    call_kernel(formula, count, BLOCK, cells_address, own_address, call.coefficients, 0, 0)
    for lane in range(count):
        work[0, lane] = work[_FIRST_OWN_ROW + call.dimension, lane]


def typed_backward(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    call = numba.carray(data, 1, CALL)[0]
    gradient = numbers(call.gradient, call.dimension)
    work = numba.carray(outputs, (_FIRST_OWN_ROW + call.dimension, BLOCK))
    for axis in range(call.dimension):
        gradient[axis] += dot(work, _LOSS_SLOPE_ROW, work, _FIRST_OWN_ROW + axis, count)


LINEAR = Passes(linear_forward, linear_backward)
