"""The part of a problem that is taken by a proximal step, and not by its gradient."""

import functools
from abc import ABC, abstractmethod
from typing import Any

import numba
import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats
from gdviz.model.jit.kernel import Kernel
from gdviz.model.jit.native import compiled_kernel


class Prox(ABC):
    """A term h(x), with its proximal map: from z to the x with the least h(x) + ‖x − z‖²/(2·rate).

    For a constraint, h is 0 on the region and the map is the projection, whatever the rate.
    A subclass gives `dimension` and `apply`. It may give a compiled `kernel` for speed.
    """

    @property
    @abstractmethod
    def dimension(self) -> int: ...

    @abstractmethod
    def apply(self, points: Floats, rates: Floats) -> Floats:
        """The map of points (n, d). `rates` is (n, d) too: a rule may have one for each axis."""

    def term(self, points: Floats) -> Floats:
        """h at points (n, d), which is added to the objective's values."""
        return np.zeros(len(points))

    def term_slopes(self, points: Floats) -> Floats:
        """The gradient of h, taken as 0 at a kink."""
        return np.zeros_like(points)

    @property
    def kernel(self) -> Kernel:
        """`apply` as a kernel: from d rows of coordinates and d of rates, to d of coordinates."""
        size = self.dimension
        return Kernel.of_python(
            lambda rows, *_: self.apply(rows[:size].T, rows[size:].T).T, 2 * size, size
        )


class L1(Prox):
    """h(x) = Σ weightᵢ·|xᵢ|. Its map is the soft threshold, sign(z)·max(|z| − rate·weight, 0)."""

    def __init__(self, weights: ArrayLike) -> None:
        self.weights = np.array(weights, dtype=float)

    @property
    def dimension(self) -> int:
        return len(self.weights)

    def apply(self, points: Floats, rates: Floats) -> Floats:
        return self.kernel(np.vstack([points.T, rates.T])).T

    def term(self, points: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return np.asarray((np.abs(points) * self.weights).sum(axis=1))

    def term_slopes(self, points: Floats) -> Floats:
        return np.asarray(np.sign(points) * self.weights)

    @property
    def kernel(self) -> Kernel:
        code = _soft_threshold_code()
        return Kernel(code.address, self.dimension, np.append(self.dimension, self.weights), code)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, L1) and np.array_equal(self.weights, other.weights)

    def __hash__(self) -> int:
        return hash(tuple(self.weights.tolist()))


@functools.cache
def _soft_threshold_code() -> Any:
    return compiled_kernel(_soft_threshold)


def _soft_threshold(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    size = int(numba.carray(data, 1, np.float64)[0])
    weights = numba.carray(data, 1 + size, np.float64)[1:]
    for axis in range(size):
        for lane in range(count):
            z = inputs[axis * stride + lane]
            threshold = weights[axis] * inputs[(size + axis) * stride + lane]
            outputs[axis * stride + lane] = z - min(max(z, -threshold), threshold)
