"""Any objective with random noise in its gradient: the simplest picture of stochastic descent."""

import functools
import math
from dataclasses import dataclass, replace
from typing import Any

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.model.base.arrays import Floats
from gdviz.model.jit.kernel import Kernel
from gdviz.model.jit.native import call_kernel, compiled_kernel
from gdviz.model.jit.random_bits import random_bits, random_fraction, run_key
from gdviz.model.objectives.composite import Composite
from gdviz.model.objectives.objective import Objective

# The kernel's data. The first four are read as integers.
_EXACT, _EXACT_DATA, _DIMENSION, _SEED, _SIZE, _FIELDS = range(6)


@dataclass(frozen=True)
class Noisy(Objective):
    """Steps see `exact`'s gradient plus an independent N(0, `size`²) in each partial.

    The noise depends only on the `seed`, the run's number and the step. All else is exact.
    """

    exact: Objective
    size: float
    seed: int

    def __post_init__(self) -> None:
        for name in ("cheap", "facts", "gradient_error"):
            object.__setattr__(self, name, getattr(self.exact, name))

    @property
    def dimension(self) -> int:
        return self.exact.dimension

    @property
    def noisy(self) -> bool:
        return True

    @functools.cached_property
    def kernel(self) -> Kernel:
        exact, data = self.exact.kernel, np.zeros(_FIELDS)
        whole = exact.address, exact.data.ctypes.data, self.dimension, self.seed
        data.view(np.int64)[:_SIZE], data[_SIZE] = whole, self.size
        return Kernel(_code().address, exact.outputs, data, exact, exact.in_python)

    @property
    def tolerant(self) -> Objective:
        exact = self.exact.tolerant
        return self if exact is self.exact else replace(self, exact=exact)

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        return self.exact.evaluate(points)

    def values(self, points: ArrayLike) -> Floats:
        return self.exact.values(points)

    def hessian(self, point: ArrayLike) -> Floats:
        return self.exact.hessian(point)

    def hessians(self, points: ArrayLike) -> Floats:
        return self.exact.hessians(points)

    def overflows(self, points: Floats) -> NDArray[np.bool_]:
        return self.exact.overflows(points)


def with_noise(objective: Objective, size: float, seed: int) -> Objective:
    return Noisy(objective, size, seed) if size else objective


def noise_in(objective: Objective) -> Noisy | None:
    """The part of an objective that adds noise to its gradient, if it has one."""
    if isinstance(objective, Composite):
        return noise_in(objective.smooth)
    return objective if isinstance(objective, Noisy) else None


def without_noise(objective: Objective) -> Objective:
    """The same problem, penalty or constraints included, with exact gradients."""
    if not (noise := noise_in(objective)):
        return objective
    if isinstance(objective, Composite):
        return replace(objective, smooth=without_noise(objective.smooth))
    return noise.exact


def _add_noise(
    count: int, stride: int, points: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    whole, size = (
        numba.carray(data, _FIELDS, np.int64),
        numba.carray(data, _FIELDS, np.float64)[_SIZE],
    )
    source, target = numba.carray(points, 1).ctypes.data, numba.carray(outputs, 1).ctypes.data
    numbers, dimension = numba.carray(runs, 1).ctypes.data, whole[_DIMENSION]
    call_kernel(whole[_EXACT], count, stride, source, target, whole[_EXACT_DATA], step, numbers)
    for lane in range(count):
        key = random_bits(run_key(whole[_SEED], runs[lane]), step)
        # Box and Muller's transform gives two normal numbers from two uniform ones.
        for axis in range(0, dimension, 2):
            length = size * math.sqrt(-2 * math.log(1 - random_fraction(key, axis)))
            angle = 2 * math.pi * random_fraction(key, axis + 1)
            outputs[(axis + 1) * stride + lane] += length * math.cos(angle)
            if axis + 1 < dimension:
                outputs[(axis + 2) * stride + lane] += length * math.sin(angle)


@functools.cache
def _code() -> Any:
    return compiled_kernel(_add_noise)
