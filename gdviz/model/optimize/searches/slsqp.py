"""SciPy's sequential least-squares programming, which takes constraints by itself."""

import contextlib

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.constraints.region import region_of
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize.searches.search import Search
from gdviz.model.optimize.searches.walk import Walk

# Under constraints it stops by projection's test, on a step no longer than this. A long one could
# be projected onto a far part of a region that is not convex.
_TEST_STEP = 0.01
# Back at one of its last so many points, it is going round in rounding errors.
_CYCLE = 8


class _Stalled(Exception):
    """Leaves SciPy's loop, which at a tolerance of 0 can stay on one point for ever."""


def loss_scale(objective: Objective, start: Floats) -> float:
    """SLSQP stalls on a loss far steeper than its constraints, so it is given this share of it."""
    slope = float(np.abs(objective.gradient(start)).max()) if region_of(objective) else 1.0
    return 1 / slope if 1 < slope < np.inf else 1.0


def _residual(walk: Walk, point: Floats) -> Floats:
    """For each axis, how far the point is outside the region plus the slope that it can follow."""
    objective, inside = walk.objective, walk.objective.feasible(point[None])
    slopes = objective.gradients(point[None])
    rate = _TEST_STEP / max(1.0, np.abs(slopes).max())
    free = objective.residuals(inside, rate, walk.sign, slopes)
    return np.asarray(np.abs(point - inside[0]) + np.abs(free[0]))


def _follow(walk: Walk) -> None:
    from scipy.optimize import minimize

    objective, region, size = walk.objective, region_of(walk.objective), len(walk.start)
    scale = loss_scale(objective, walk.start)

    def gradient(point: Floats) -> Floats:
        # SciPy's callback gives first trials. The points that it takes are where it asks for this.
        if any(np.array_equal(point, state[:size]) for state in walk.states[-_CYCLE:]):
            raise _Stalled
        walk.arrive(point.copy(), residual=_residual(walk, point) if region else None)
        return scale * walk.states[-1][-size:]

    with contextlib.suppress(_Stalled):
        minimize(
            lambda point: scale * walk.loss(point),
            walk.start,
            method="slsqp",
            jac=gradient,
            constraints=region.for_scipy() if region else (),
            options={"ftol": 0, "maxiter": 10 * walk.max_steps + 10},
        )


SLSQP = Search(walk=_follow, takes_prox=True)
