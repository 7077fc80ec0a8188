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
# A change of the loss by less than this share of it may be rounding.
_ROUNDING = 1e-11


class _NoStep(Exception):
    """Leaves SciPy's loops, which would go on for ever with numbers that are not finite."""


class _Region:
    """SciPy does not show its radius, so it is worked out again from the points that it tries.

    It is asked for one trial at a time, and told only how the loss changes. A change that is lost
    in the loss's rounding is estimated from the two slopes, so that the last digits are found too.
    """

    def __init__(self, walk: Walk) -> None:
        self.walk, self.radius = walk, walk.settings["radius"]

    def descend(self) -> None:
        self.walk.loss_and_gradient(self.walk.start)
        self._arrive(self.walk.start, self.radius, np.nan)
        refusals = 0
        with contextlib.suppress(_NoStep):
            while refusals < _MOST_REFUSALS and 0 < self.radius <= _WIDEST:
                refusals = 0 if self._try_a_step() else refusals + 1

    def _arrive(self, point: Floats, radius: float, agreement: float) -> None:
        walk, size = self.walk, len(point)
        walk.arrive(point, np.array([radius, agreement, self.radius]))
        self.point, self.hessian = point.copy(), walk.sign * walk.objective.hessian(point)
        self.loss, self.gradient = walk.states[-1][-size - 1], walk.states[-1][-size:]

    def _change_and_gradient(self, point: Floats) -> tuple[float, Floats]:
        if not np.isfinite(point).all():
            raise _NoStep
        move, change, gradient = point - self.point, 0.0, self.gradient
        if move.any():
            loss, gradient = self.walk.loss_and_gradient(point)
            change, estimate = loss - self.loss, float(move @ (self.gradient + gradient)) / 2
            if max(abs(change), abs(estimate)) <= _ROUNDING * abs(self.loss):
                change = estimate
        self.tried = move, change
        return SCALE * change, SCALE * gradient

    def _hessian_times(self, point: Floats, vector: Floats) -> Floats:
        product = SCALE * self.hessian @ vector
        if not np.isfinite(product).all():
            raise _NoStep
        return product

    def _try_a_step(self) -> bool:
        from scipy.optimize import minimize

        radius = self.radius
        end = minimize(
            self._change_and_gradient,
            self.point,
            method="trust-ncg",
            jac=True,
            hessp=self._hessian_times,
            options={
                "gtol": 0,
                "initial_trust_radius": radius,
                "max_trust_radius": np.inf,
                "maxiter": 1,
            },
        ).x
        move, change = self.tried
        if not move.any():
            raise _NoStep
        agreement = float(change / (move @ (self.gradient + self.hessian @ move / 2)))
        if agreement < 0.25:
            self.radius /= 4
        elif agreement > 0.75 and np.linalg.norm(move) > radius * (1 - 1e-9):
            self.radius *= 2
        if moved := bool((end != self.point).any()):
            self._arrive(end, radius, agreement)
        return moved


TRUST_REGION = Search(
    walk=lambda walk: _Region(walk).descend(),
    settings=("radius",),
    memory=lambda size: 3,
    needs_hessian=True,
)
