"""The one way in which compiled code is called.

    void kernel(int64 count, int64 stride, double *inputs, double *outputs,
                void *data, int64 step, int64 *runs)

A kernel works on `count` lanes. Both arrays hold one row for each quantity: lane `j` of row `i` is
at `[i * stride + j]`. `data` is the kernel's own, and read-only, since threads share it. `step`
counts from 0, and `runs[j]` is the number of the run in lane `j`; lanes move as runs finish.
"""

import ctypes
import threading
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

# ctypes would swallow an exception in a Python kernel, so it waits here for the calling thread.
_failure = threading.local()


def raise_from_kernel() -> None:
    """Raise what a Python kernel has raised. Call this after any compiled code that calls one."""
    if (error := vars(_failure).pop("error", None)) is not None:
        raise error


@dataclass(frozen=True, eq=False)
class Kernel:
    """Compiled code and its data. `owner` keeps alive the code and all that `data` points to."""

    address: int
    outputs: int
    data: NDArray[Any] = field(default_factory=lambda: np.zeros(0))
    owner: object = None
    in_python: bool = False

    @classmethod
    def of_python(
        cls, function: Callable[[Floats, int, Ints], Floats], inputs: int, outputs: int
    ) -> "Kernel":
        """A kernel that calls `function(rows of inputs, step, runs)` for its rows of outputs.

        Once that has raised, the outputs are NaN, which ends any run: see `raise_from_kernel`.
        """

        def call(
            count: int, stride: int, source: int, target: int, _: int, step: int, runs: int
        ) -> None:
            def view(address: int, rows: int, kind: type = float) -> NDArray[Any]:
                memory = (ctypes.c_double * (rows * stride)).from_address(address)
                return np.asarray(memory).view(kind).reshape(rows, stride)[:, :count]

            try:
                wanted = view(target, outputs)
                wanted[:] = np.nan
                if not vars(_failure):
                    numbers = view(runs, 1, np.int64)[0]
                    wanted[:] = function(view(source, inputs).copy(), step, numbers)
            except BaseException as error:  # Ctrl+C too.
                _failure.error = error

        code = _PROTOTYPE(call)
        return cls(ctypes.cast(code, _POINTER).value or 0, outputs, owner=code, in_python=True)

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
        raise_from_kernel()
        return outputs

    def with_each(self, constants: Floats, inputs: Floats) -> Floats:
        """What `bound` gives for each row of `constants`, stacked, at far less cost for each."""
        constants, inputs = (np.ascontiguousarray(each, float) for each in (constants, inputs))
        count = inputs.shape[1]
        runs, outputs = np.zeros(count, np.int64), np.empty((len(constants), self.outputs, count))
        source, target, data, numbers = (
            it.ctypes.data for it in (inputs, outputs, constants, runs)
        )
        call = _PROTOTYPE(self.address)
        for _ in range(len(constants)):
            call(count, count, source, target, data, 0, numbers)
            target, data = target + 8 * self.outputs * count, data + 8 * constants.shape[1]
        raise_from_kernel()
        return outputs
