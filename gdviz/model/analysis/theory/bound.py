"""The descent lemma: if f curves by at most L, it lies under its tangent plus (L/2)‖·‖²."""

from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.objectives.curvature import sharpness
from gdviz.model.objectives.objective import Objective


@dataclass(frozen=True, eq=False)
class QuadraticBound:
    """The parabola of this `curvature` that touches f at `point`. In ascent, `sign` is −1.

    A penalty that is taken by a prox is added to it as it is.
    """

    objective: Objective
    point: Floats
    curvature: float
    sign: float

    def values(self, points: Floats) -> Floats:
        objective, moves = self.objective, points - self.point
        smooth = objective.value(self.point) - objective.term(self.point[None])
        bend = self.sign * self.curvature / 2 * (moves**2).sum(axis=1)
        return np.asarray(
            smooth + moves @ objective.gradient(self.point) + bend + objective.term(points)
        )

    @property
    def bottom(self) -> Floats:
        """Its best point, which is where a step at the rate 1/L lands."""
        rate = 1 / self.curvature
        residual = self.objective.residuals(self.point[None], rate, self.sign)[0]
        return np.asarray(self.point - self.sign * rate * residual)

    def holds_at(self, points: Floats) -> bool:
        """Whether it bounds f wherever f has a value. Beyond a kink it may not."""
        values = self.objective.values(points)
        known = np.isfinite(values)
        excess = self.sign * (values - self.values(points))[known]
        # L comes from samples, and may be a shade under the true greatest curvature.
        slack = 0.01 * self.curvature * ((points - self.point) ** 2).sum(axis=1)[known]
        return bool((excess <= slack + 1e-9 * np.abs(values[known])).all())


def greatest_curvature(objective: Objective, points: Floats, sign: float) -> float:
    """L: the Hessian's largest eigenvalue at any of the points, or 0 if none is positive."""
    with np.errstate(all="ignore"):
        curvatures = sharpness(objective, points, sign)
    return float(np.max(curvatures, where=np.isfinite(curvatures), initial=0))
