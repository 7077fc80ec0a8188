"""Conjugate gradients, (L-)BFGS and Nelder–Mead. SciPy chooses the steps, not when to stop."""

import functools
import threading

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.optimize.searches.search import Search
from gdviz.model.optimize.searches.walk import Walk

# SciPy's line search swaps the process's warning filters, which two threads must not do at once.
_LINE_SEARCH = threading.RLock()
# A line search that takes this many evaluations has reached SciPy's limit.
_FAILED_SEARCH = {"cg": 100, "bfgs": 100, "l-bfgs-b": 15}


def _follow_gradient(method: str, walk: Walk, **options: float) -> None:
    from scipy.optimize import minimize

    evaluations = 0

    def arrive(point: Floats) -> None:
        nonlocal evaluations
        spent, evaluations = walk.evaluations - evaluations, walk.evaluations
        walk.arrive(point)
        (before, after), size = walk.states[-2:], len(point)
        move = after[:size] - before[:size]
        as_steep = after[-size:] @ move <= 0.99 * before[-size:] @ move
        # The line has no bottom, as on a plane. SciPy would search it afresh at every step.
        if spent >= _FAILED_SEARCH[method] and as_steep:
            raise StopIteration

    walk.arrive(walk.start)
    options |= {"gtol": 0, "maxiter": walk.max_steps + 2}
    while not _LINE_SEARCH.acquire(timeout=0.02):
        walk.progress(0)
    try:
        minimize(
            functools.partial(_finite_loss, walk)
            if method == "l-bfgs-b"
            else walk.loss_and_gradient,
            walk.start,
            method=method,
            jac=True,
            callback=arrive,
            options=options,
        )
    finally:
        _LINE_SEARCH.release()


def _finite_loss(walk: Walk, point: Floats) -> tuple[float, Floats]:
    """L-BFGS-B gives up at ∞. So outside f's domain it is shown a rise, from which it backs off."""
    loss, gradient = walk.loss_and_gradient(point)
    if loss < np.inf:
        return loss, gradient
    last, size = walk.states[-1], len(point)
    return last[-size - 1] + abs(last[-size:] @ (point - last[:size])), -last[-size:]


class _Simplex:
    """SciPy does not show its simplex, so it is rebuilt from the points that each step tries."""

    def __init__(self, walk: Walk) -> None:
        self.walk, start = walk, walk.start
        # SciPy's own first simplex, unless that would be small enough to count as converged.
        least = max(0.00025, 10 * walk.eps)
        moved = np.where(np.abs(start) * 0.05 < least, start + least, 1.05 * start)
        self.corners = np.vstack([start, np.where(np.eye(len(moved), dtype=bool), moved, start)])
        self.tried: list[tuple[float, Floats]] = []

    def tumble(self) -> None:
        from scipy.optimize import minimize

        self._arrive(self.walk.start)
        options = {
            "initial_simplex": self.corners.copy(),
            "xatol": -1,
            "maxfev": np.inf,
            "maxiter": self.walk.max_steps + 2,
        }
        minimize(
            self._loss,
            self.walk.start,
            method="nelder-mead",
            callback=self._arrive,
            options=options,
        )

    def _loss(self, point: Floats) -> float:
        loss = self.walk.loss(point)
        if self.walk.evaluations > len(self.corners):
            self.tried.append((loss, point.copy()))
        return loss

    def _arrive(self, point: Floats) -> None:
        walk, size, tried = self.walk, len(point), self.tried
        if len(tried) > 2:  # It has shrunk towards the best corner.
            best = self.corners[np.argmin(walk.sign * walk.objective.values(self.corners))]
            kept = walk.states[-1][:size] if len(walk.states) > 1 else best
            self.corners = np.array([kept, *(at for _, at in tried[-size:])])
        elif tried:
            # The first point tried is the worst corner's reflection through the others' mean.
            worst = (2 * self.corners.sum(axis=0) - size * tried[0][1]) / (size + 2)
            corner = np.abs(self.corners - worst).sum(axis=1).argmin()
            # Of two equally good points, SciPy takes a contraction, but not an expansion.
            expanded = np.abs(tried[-1][1] - worst).sum() > np.abs(tried[0][1] - worst).sum()
            self.corners[corner] = min(tried if expanded else tried[::-1], key=lambda t: t[0])[1]
        self.tried = []
        spread = np.abs(self.corners - point).max()
        collapsed = spread <= 4e-16 * np.abs(point).max()
        walk.arrive(point, self.corners, np.array([0.0 if collapsed else spread]))


CONJUGATE_GRADIENTS = Search(walk=functools.partial(_follow_gradient, "cg"))
BFGS = Search(walk=functools.partial(_follow_gradient, "bfgs"))
L_BFGS = Search(walk=functools.partial(_follow_gradient, "l-bfgs-b", ftol=0, maxfun=np.inf))
NELDER_MEAD = Search(
    walk=lambda walk: _Simplex(walk).tumble(),
    memory=lambda size: size * (size + 1),
    needs_gradient=False,
)
