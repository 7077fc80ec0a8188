"""The loss as something to descend: a bowl, a sum over rows, or a batch's estimate of either."""

import functools
import sys
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats
from gdviz.model.fitting.centring import centred
from gdviz.model.fitting.design import Design
from gdviz.model.fitting.least_squares.linear import Solution, design_rows
from gdviz.model.fitting.losses import Loss
from gdviz.model.fitting.models import TypedModel
from gdviz.model.fitting.row_kernels import BLOCK, EVERY_ROW, HEADER, row_code
from gdviz.model.fitting.sampling.samplers import SAMPLERS, Batching
from gdviz.model.fitting.scaling import Scaling
from gdviz.model.jit.kernel import Kernel
from gdviz.model.objectives.objective import Objective
from gdviz.model.objectives.quadratic import Quadratic

# A picture needs the loss at some 10⁵ points, so a nonlinear model's uses this many rows at most.
PICTURE_ROWS = 300
# Under a root, a floor of exactly 0 would leave the gradient undefined at the answer itself.
_LEAST_FLOOR = 1e-300
_FEW_COEFFICIENTS = 30
_MOST_READ, _LEAST_POINTS = 20_000_000, 64


def quadratic_loss(solution: Solution, units: Scaling, loss: Loss, weight: float) -> Quadratic:
    """A linear model's loss, which costs the same to evaluate for any number of rows."""
    quadratic = Quadratic(
        np.sqrt(2 * weight) * solution.factor_in(units),
        solution.centre_in(units),
        max(weight * solution.floor_in(units), _LEAST_FLOOR * loss.root),
        loss.root,
    )
    quadratic.cheap = quadratic.dimension <= _FEW_COEFFICIENTS
    return quadratic


class RowSum(Objective):
    """A nonlinear model's loss, which reads every row. Its units may not shift."""

    def __init__(self, design: Design, units: Scaling, loss: Loss, weight: float) -> None:
        self.design = centred(design, units.centring)
        self._units, self._loss, self._weight = units, loss, weight

    @property
    def dimension(self) -> int:
        return self.design.dimension

    @property
    def affordable_points(self) -> int:
        if self.design.rows <= PICTURE_ROWS:
            return sys.maxsize
        return max(_MOST_READ // self.design.rows, _LEAST_POINTS)

    @functools.cached_property
    def kernel(self) -> Kernel:
        return row_kernel(self.design, self._units, self._loss, self._weight, None)

    def hessian(self, point: ArrayLike) -> Floats:
        design, units = self.design, self._units
        assert isinstance(design.model, TypedModel)
        coefficients = units.unscaled(self.as_point(point))
        total = np.zeros((self.dimension, self.dimension))
        with np.errstate(all="ignore"):
            for part in design.parts():
                outputs = design.jacobian(coefficients, part)
                total += outputs[:-1] @ outputs[:-1].T
                total -= design.model.bend(coefficients, design.columns(part), outputs[-1])
            scales = units.matrix / units.target_scale
            hessian = 2 * self._weight / design.rows * (scales.T @ total @ scales)
            if not self._loss.root:
                return hessian
            gradient = self.gradient(point)
            return (hessian / 2 - np.outer(gradient, gradient)) / self.value(point)


class Minibatch(Objective):
    """Descends by the batch that each step draws, and is judged by the full loss."""

    def __init__(self, full: Objective, make_kernel: Callable[[], Kernel]) -> None:
        self._full, self._make_kernel = full, make_kernel

    @property
    def dimension(self) -> int:
        return self._full.dimension

    @functools.cached_property
    def kernel(self) -> Kernel:
        return self._make_kernel()

    @property
    def noisy(self) -> bool:
        return True

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        return self._full.evaluate(points)

    @property
    def affordable_points(self) -> int:
        return self._full.affordable_points

    def values(self, points: ArrayLike) -> Floats:
        return self._full.values(points)

    def hessian(self, point: ArrayLike) -> Floats:
        return self._full.hessian(point)


def row_kernel(
    design: Design, units: Scaling, loss: Loss, weight: float, batching: Batching | None
) -> Kernel:
    """The loss on each step's batch, or without `batching` a nonlinear model's on every row."""
    header, model = np.zeros(1, HEADER), centred(design, units.centring).model
    scales = np.ascontiguousarray(units.matrix)
    if isinstance(model, TypedModel) and not model.linear:
        rows, weight = _data_blocks(design), weight / units.target_scale**2
        header["model"], header["scales"] = model.kernel.address, scales.ctypes.data
    else:
        rows = design_rows(design, units)
    header["rows"], header["n"], header["width"] = rows.ctypes.data, design.rows, rows.shape[1]
    header["dimension"], header["root"], header["weight"] = design.dimension, loss.root, weight
    header["sampler"] = SAMPLERS[batching.sampler].code if batching else EVERY_ROW
    if batching:
        header["k"], header["seed"] = batching.size, batching.seed
    code = row_code(model.linear)
    return Kernel(code.address, 1 + design.dimension, header, (code, model, rows, scales))


@functools.lru_cache(maxsize=3)
def _data_blocks(design: Design) -> Floats:
    """(blocks, columns, BLOCK), with the target last and the last row repeated to fill."""
    columns = [*design.columns(), design.table[design.target]]
    rows = np.minimum(np.arange(0, design.rows, BLOCK)[:, None] + np.arange(BLOCK), design.rows - 1)
    return np.stack([column[rows] for column in columns], axis=1)
