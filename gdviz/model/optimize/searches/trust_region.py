"""SciPy's trust-region Newton method, with the radius of each step kept for drawing."""

import contextlib

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.optimize.searches.search import Search
from gdviz.model.optimize.searches.walk import Walk

# Its memory at a point: the radius of the step that arrived, that step's gain as a share of what
# the quadratic promised, and the radius that the next step tries first.
RADIUS_USED, AGREEMENT, RADIUS_NEXT = range(3)
# SciPy solves for a step only roughly until the gradient is small. On a loss this much smaller it
# takes Newton's step wherever that fits, as the textbooks do. A power of two changes no digit.
SCALE = 2.0**-40
# By this many refusals in a row, the radius has shrunk 10³⁶-fold.
_MOST_REFUSALS = 60
# A radius that has grown this far has found no bottom, and its square would soon overflow.
_WIDEST = 1e100


class _NoStep(Exception):
    """Leaves SciPy's loops, which would go on for ever with numbers that are not finite."""


class _Region:
    """SciPy does not show its radius, so it is worked out again from the points that it tries."""

    def __init__(self, walk: Walk) -> None:
        self.walk, self.radius, self.refusals = walk, walk.settings["radius"], 0
        self.tried = walk.start, 0.0

    def descend(self) -> None:
        from scipy.optimize import minimize

        self._arrive(self.walk.start, self.radius, np.nan)
        options = {
            "gtol": 0,
            "initial_trust_radius": self.radius,
            "max_trust_radius": np.inf,
            "maxiter": (self.walk.max_steps + 2) * _MOST_REFUSALS,
        }
        with contextlib.suppress(_NoStep):
            minimize(
                self._loss_and_gradient,
                self.walk.start,
                method="trust-ncg",
                jac=True,
                hessp=self._hessian_times,
                callback=self._after_trial,
                options=options,
            )

    def _arrive(self, point: Floats, radius: float, agreement: float) -> None:
        walk, size = self.walk, len(point)
        walk.arrive(point, np.array([radius, agreement, self.radius]))
        self.point, self.hessian = point.copy(), walk.sign * walk.objective.hessian(point)
        self.loss, self.gradient = walk.states[-1][-size - 1], walk.states[-1][-size:]

    def _loss_and_gradient(self, point: Floats) -> tuple[float, Floats]:
        if not np.isfinite(point).all():
            raise _NoStep
        loss, gradient = self.walk.loss_and_gradient(point)
        self.tried = point.copy(), loss
        return SCALE * loss, SCALE * gradient

    def _hessian_times(self, point: Floats, vector: Floats) -> Floats:
        product = SCALE * self.hessian @ vector
        if not np.isfinite(product).all():
            raise _NoStep
        return product

    def _after_trial(self, point: Floats) -> None:
        (trial, loss), radius = self.tried, self.radius
        move = trial - self.point
        agreement = (loss - self.loss) / (move @ (self.gradient + self.hessian @ move / 2))
        if agreement < 0.25:
            self.radius /= 4
        elif agreement > 0.75 and np.linalg.norm(move) > radius * (1 - 1e-9):
            self.radius *= 2
        self.refusals = self.refusals + 1 if (point == self.point).all() else 0
        if not self.refusals:
            self._arrive(point, radius, agreement)
        if self.refusals == _MOST_REFUSALS or self.radius > _WIDEST:
            raise _NoStep


TRUST_REGION = Search(
    walk=lambda walk: _Region(walk).descend(),
    settings=("radius",),
    memory=lambda size: 3,
    needs_hessian=True,
)
