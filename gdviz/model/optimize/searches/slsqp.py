"""SciPy's sequential least-squares programming."""

from gdviz.model.base.arrays import Floats
from gdviz.model.optimize.searches.search import Search
from gdviz.model.optimize.searches.walk import Walk


def _follow(walk: Walk) -> None:
    from scipy.optimize import minimize

    def gradient(point: Floats) -> Floats:
        # SciPy's callback gives first trials. The points that it takes are where it asks for this.
        walk.arrive(point.copy())
        return walk.states[-1][-len(point) :].copy()

    options = {"ftol": 0, "maxiter": 10 * walk.max_steps + 10}
    minimize(walk.loss, walk.start, method="slsqp", jac=gradient, options=options)


SLSQP = Search(walk=_follow)
