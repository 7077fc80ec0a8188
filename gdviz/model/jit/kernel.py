"""The one way in which compiled code is called.

    void kernel(int64 count, int64 stride, double *inputs, double *outputs,
                void *data, int64 step, int64 *runs)

A kernel works on `count` lanes. Both arrays hold one row for each quantity: lane `j` of row `i` is
at `[i * stride + j]`. `data` is the kernel's own, and read-only, since threads share it. `step`
counts from 0, and `runs[j]` is the number of the run in lane `j`; lanes move as runs finish.
"""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.model.base.arrays import Floats, Ints

# For `numba.cfunc(SIGNATURE, cache=True)`.
SIGNATURE = (
    "void(int64, int64, CPointer(float64), CPointer(float64), voidptr, int64, CPointer(int64))"
)
_INTEGER, _POINTER = ctypes.c_int64, ctypes.c_void_p
_PROTOTYPE = ctypes.CFUNCTYPE(
    None, _INTEGER, _INTEGER, _POINTER, _POINTER, _POINTER, _INTEGER, _POINTER
)


@dataclass(frozen=True, eq=False)
class Kernel:
    """Compiled code and its data. `owner` keeps alive the code and all that `data` points to."""

    address: int
    outputs: int
    data: NDArray[Any] = field(default_factory=lambda: np.zeros(0))
    owner: object = None

    @classmethod
    def of_python(cls, function: Callable[[Floats], Floats], inputs: int, outputs: int) -> "Kernel":
        """A kernel that calls back into Python for each lane."""
        return cls.of_blocks(
            lambda rows: np.transpose([function(lane) for lane in rows.T]), inputs, outputs
        )

    @classmethod
    def of_blocks(cls, function: Callable[[Floats], Floats], inputs: int, outputs: int) -> "Kernel":
        """A kernel that calls back into Python once, with the rows of inputs of all the lanes."""

        def call(count: int, stride: int, source: int, target: int, *_: object) -> None:
            given, wanted = (
                np.asarray((ctypes.c_double * (rows * stride)).from_address(address))
                for rows, address in ((inputs, source), (outputs, target))
            )
            if count:
                block = given.reshape(inputs, stride)[:, :count].copy()
                wanted.reshape(outputs, stride)[:, :count] = function(block)

        code = _PROTOTYPE(call)
        return cls(ctypes.cast(code, _POINTER).value or 0, outputs, owner=code)

    def bound(self, constants: ArrayLike) -> "Kernel":
        """The same code, with these numbers as its data."""
        return Kernel(self.address, self.outputs, np.array(constants, dtype=float), self.owner)

    def __call__(self, inputs: Floats, step: int = 0, runs: Ints | None = None) -> Floats:
        """The rows of outputs for these rows of inputs. Other threads run meanwhile."""
        inputs = np.ascontiguousarray(inputs, dtype=float)
        count = inputs.shape[1]
        runs = np.zeros(count, np.int64) if runs is None else np.ascontiguousarray(runs, np.int64)
        outputs = np.empty((self.outputs, count))
        addresses = inputs.ctypes.data, outputs.ctypes.data, self.data.ctypes.data
        _PROTOTYPE(self.address)(count, count, *addresses, step, runs.ctypes.data)
        return outputs
