"""A smooth objective with a penalty or constraint that is taken by a proximal step."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.model.base.arrays import Floats
from gdviz.model.jit.kernel import Kernel
from gdviz.model.objectives.objective import Objective
from gdviz.model.objectives.prox import Prox


@dataclass(frozen=True)
class Composite(Objective):
    """f + h, where f is `smooth` and h is the term of `prox`; f − h if it is to be climbed.

    Its values include h. Its kernel, gradients and Hessian are those of f alone.
    """

    smooth: Objective
    prox: Prox = field()  # Required, though an objective has none by default.
    ascend: bool = False

    def __post_init__(self) -> None:
        for name in ("cheap", "facts", "gradient_error"):
            object.__setattr__(self, name, getattr(self.smooth, name))

    @property
    def dimension(self) -> int:
        return self.smooth.dimension

    @property
    def kernel(self) -> Kernel:
        return self.smooth.kernel

    @property
    def noisy(self) -> bool:
        return self.smooth.noisy

    @property
    def step_work(self) -> int:
        return self.smooth.step_work

    @property
    def affordable_points(self) -> int:
        return self.smooth.affordable_points

    @property
    def tolerant(self) -> Objective:
        smooth = self.smooth.tolerant
        return self if smooth is self.smooth else replace(self, smooth=smooth)

    def term(self, points: ArrayLike) -> Floats:
        return (-1 if self.ascend else 1) * self.prox.term(self.as_points(points))

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        values, gradients = self.smooth.evaluate(points)
        return values + self.term(points), gradients

    def values(self, points: ArrayLike) -> Floats:
        return self.smooth.values(points) + self.term(points)

    def slopes(self, points: ArrayLike) -> Floats:
        term_slopes = self.prox.term_slopes(self.as_points(points))
        return self.gradients(points) + (-1 if self.ascend else 1) * term_slopes

    def hessian(self, point: ArrayLike) -> Floats:
        return self.smooth.hessian(point)

    def hessians(self, points: ArrayLike) -> Floats:
        return self.smooth.hessians(points)

    def hessian_times(self, point: Floats, vectors: Floats) -> Floats:
        return self.smooth.hessian_times(point, vectors)

    def overflows(self, points: Floats) -> NDArray[np.bool_]:
        return self.smooth.overflows(points)


def smooth_part(objective: Objective) -> Objective:
    """The objective without its prox, if it has one."""
    return objective.smooth if isinstance(objective, Composite) else objective
