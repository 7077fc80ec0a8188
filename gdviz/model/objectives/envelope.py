"""A smooth stand-in for an objective with a prox, for finding and judging its optima."""

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats
from gdviz.model.objectives.curvature import sharpness
from gdviz.model.objectives.objective import DIFFERENCE_STEP, Objective


class Envelope(Objective):
    """The forward–backward envelope: the least, over y, of f's parabola at x plus the term at y.

    Around the points `near`, it has the objective's local optima and their values. But it has a
    value everywhere and is level at each optimum, so what serves for a smooth function serves for
    penalties and constraints too. `sign` is −1 for ascent.
    """

    def __init__(self, objective: Objective, near: Floats, sign: float) -> None:
        self.objective, self.sign, self.cheap = objective, sign, objective.cheap
        self.gradient_error = objective.gradient_error
        # The rate must be well under 1/curvature, and should keep the step near the point.
        curvatures = np.abs([sharpness(objective, near, way) for way in (1, -1)])
        slopes = np.abs(objective.gradients(near)) / max(1.0, np.abs(near).max())
        stiffness = sum(
            np.max(each, where=np.isfinite(each), initial=0) for each in (curvatures, slopes)
        )
        self.rate = 0.25 / (float(stiffness) or 1.0)

    @property
    def dimension(self) -> int:
        return self.objective.dimension

    @property
    def affordable_points(self) -> int:
        return self.objective.affordable_points

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        objective, points = self.objective, self.as_points(points)
        values, gradients = objective.evaluate(points)
        residuals = objective.residuals(points, self.rate, self.sign, gradients)
        moves = -self.sign * self.rate * residuals
        values = values - objective.term(points) + objective.term(points + moves)
        values += ((gradients - residuals / 2) * moves).sum(axis=1)
        return values, residuals + objective.gradients(points + moves) - gradients

    def hessians(self, points: ArrayLike) -> Floats:
        """By differences, at all the points at once: a basin map asks for thousands."""
        points, size = self.as_points(points)[:, None], self.dimension
        steps = DIFFERENCE_STEP * np.maximum(np.abs(points), 1).swapaxes(1, 2)
        ahead, behind = (
            self.gradients((points + way * steps * np.eye(size)).reshape(-1, size))
            for way in (1, -1)
        )
        rows = (ahead - behind).reshape(-1, size, size) / (2 * steps)
        return np.asarray(rows + rows.swapaxes(1, 2)) / 2
