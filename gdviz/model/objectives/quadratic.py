"""A quadratic bowl in any dimension, for conditioning and for linear least squares."""

import functools
from typing import Any

import numba
import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats
from gdviz.model.jit.kernel import Kernel
from gdviz.model.jit.native import compiled_kernel
from gdviz.model.objectives.objective import Facts, Objective, as_numbers


class Quadratic(Objective):
    """½‖factor · (x − centre)‖² + floor, or with `root` the square root of that.

    The Hessian is factorᵀ · factor. Measuring from the minimum keeps every digit near it.
    """

    cheap = True

    def __init__(
        self, factor: ArrayLike, centre: ArrayLike, floor: float = 0.0, root: bool = False
    ) -> None:
        self.centre = as_numbers(centre).ravel()
        self.factor = self.as_points(factor)
        self.floor, self.root = floor, root
        self.facts = Facts(convex=True, bounded_slope=root)

    @property
    def dimension(self) -> int:
        return len(self.centre)

    @functools.cached_property
    def kernel(self) -> Kernel:
        header = [*self.factor.shape, self.floor, self.root]
        data = np.concatenate([header, self.centre, self.factor.ravel()])
        code = _code()
        return Kernel(code.address, 1 + self.dimension, data, code)

    def hessian(self, point: ArrayLike) -> Floats:
        with np.errstate(all="ignore"):
            hessian = self.factor.T @ self.factor
            if not self.root:
                return hessian
            gradient = self.gradient(point)
            return (hessian / 2 - np.outer(gradient, gradient)) / self.value(point)


@functools.cache
def _code() -> Any:
    return compiled_kernel(_evaluate)


def _evaluate(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    header = numba.carray(data, 4, np.float64)
    rows, size, floor, root = int(header[0]), int(header[1]), header[2], header[3]
    numbers = numba.carray(data, 4 + size + rows * size, np.float64)
    for lane in range(count):
        total = floor
        for axis in range(size):
            outputs[(1 + axis) * stride + lane] = 0.0
        for row in range(rows):
            first = 4 + size + row * size
            residual = 0.0
            for axis in range(size):
                offset = inputs[axis * stride + lane] - numbers[4 + axis]
                residual += numbers[first + axis] * offset
            total += 0.5 * residual * residual
            for axis in range(size):
                outputs[(1 + axis) * stride + lane] += numbers[first + axis] * residual
        if root:
            total = np.sqrt(total)
            for axis in range(size):
                outputs[(1 + axis) * stride + lane] /= 2 * total
        outputs[lane] = total
