"""Conjugate gradients, BFGS and Nelder–Mead, from SciPy, one start at a time."""

import functools
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.optimize.loops.layout import NO_GAIN, NOT_FINITE, OUT_OF_STEPS, RUNNING, SETTLED
from gdviz.model.optimize.loops.task import Ending, Task, settle_stalled
from gdviz.model.optimize.verdict.kind import kind_of

# SciPy's line search swaps the process's warning filters, which two threads must not do at once.
_LINE_SEARCH = threading.Lock()


def follow_scipy(task: Task, record: Floats, progress: Progress) -> Ending:
    """`record[step, run]` takes the point, then if it has room Nelder–Mead's simplex."""
    count = len(task.starts)
    (stops, steps, evaluations), ends = np.zeros((3, count), np.int64), task.starts.copy()
    kind = _SimplexSearch if task.method.optimizer == "nelder-mead" else _GradientSearch
    for run, start in enumerate(task.starts):
        with np.errstate(all="ignore"):
            search = kind(task, start, functools.partial(_report, progress, run, count))
            stops[run] = search.finish()
        trail = np.array(search.trail)
        steps[run], evaluations[run] = len(trail) - 1, search.evaluations
        ends[run] = trail[-1, : len(start)]
        if record.size:
            record[: len(trail), task.runs[run]] = trail[:, : record.shape[2]]
    return Ending(settle_stalled(task, stops, ends), steps, ends, evaluations=evaluations)


def _report(progress: Progress, run: int, count: int, share: float) -> None:
    progress((run + share) / count)


def simplex_reach(simplex: Floats) -> float:
    """How far from a collapsed simplex the place that it has found may be."""
    return 10 * float(np.ptp(simplex, axis=0).max())


class _GradientSearch:
    """One run. SciPy chooses the steps; when to stop is decided here, as for every optimizer."""

    def __init__(self, task: Task, start: Floats, progress: Progress) -> None:
        self.task, self.start, self.progress = task, start, progress
        self.kernel = task.objective.kernel
        self.trail: list[Floats] = []
        self.evaluations, self.stop = 0, RUNNING

    def finish(self) -> int:
        self._arrive(self.start)
        while not _LINE_SEARCH.acquire(timeout=0.02):
            self.progress(0)
        try:
            self._minimize(self._loss_and_gradient, jac=True, options={"gtol": 0})
        finally:
            _LINE_SEARCH.release()
        self.evaluations = max(self.evaluations, 1)
        return NO_GAIN if self.stop == RUNNING else self.stop

    def _minimize(self, loss: Callable[[Floats], Any], jac: bool, options: dict[str, Any]) -> None:
        from scipy.optimize import minimize

        if self.stop == RUNNING:
            options["maxiter"] = self.task.limits.max_steps + 2
            name = self.task.method.optimizer
            minimize(loss, self.start, method=name, jac=jac, callback=self._step, options=options)

    def _loss_and_gradient(self, point: Floats) -> tuple[float, Floats]:
        self.evaluations += 1
        outputs = self.task.sign * self.kernel(point[:, None])[:, 0]
        # A search backs away from ∞, but is led astray by NaN.
        return np.inf if np.isnan(outputs[0]) else outputs[0], outputs[1:]

    def _step(self, point: Floats) -> None:
        self._arrive(point)
        self.progress(len(self.trail) / (self.task.limits.max_steps + 1))
        if self.stop != RUNNING:
            raise StopIteration

    def _arrive(self, point: Floats) -> None:
        outputs = self.kernel(point[:, None])[:, 0]
        self._keep(point, np.isfinite(outputs).all(), np.hypot.reduce(np.abs(outputs[1:])))

    def _keep(self, entry: Floats, finite: np.bool_, unrest: float) -> None:
        self.trail.append(entry.copy())
        if not finite:
            self.stop = NOT_FINITE
        elif unrest <= self.task.limits.eps:
            self.stop = SETTLED
        elif len(self.trail) > self.task.limits.max_steps:
            self.stop = OUT_OF_STEPS


class _SimplexSearch(_GradientSearch):
    """SciPy does not show its simplex, so it is rebuilt from the points that each step tries."""

    def finish(self) -> int:
        # SciPy's own first simplex, unless that would be small enough to count as converged.
        least = max(0.00025, 10 * self.task.limits.eps)
        moved = np.where(np.abs(self.start) * 0.05 < least, self.start + least, 1.05 * self.start)
        corners = np.where(np.eye(len(moved), dtype=bool), moved, self.start)
        self.simplex = np.vstack([self.start, corners])
        self.tried: list[tuple[float, Floats]] = []
        self._arrive(self.start)
        options = {"initial_simplex": self.simplex.copy(), "xatol": -1, "maxfev": np.inf}
        self._minimize(self._loss, jac=False, options=options)
        gave_up = self.stop == RUNNING or (self.stop == SETTLED and self._is_stranded())
        return NO_GAIN if gave_up else self.stop

    def _is_stranded(self) -> bool:
        """Whether the simplex has collapsed on a hillside, or against the edge of the domain."""
        objective, best = self.task.objective, self.trail[-1][: len(self.start)]
        if np.abs(objective.gradient(best)).max() <= self.task.limits.eps:
            return False
        reach = simplex_reach(self.simplex)
        cross = best + reach * np.vstack([np.eye(len(best)), -np.eye(len(best))])
        at_edge = np.isnan(objective.values(cross)).any()
        return bool(at_edge) or kind_of(objective, best, reach) in ("saddle", "flat")

    def _loss(self, point: Floats) -> float:
        loss = self._loss_and_gradient(point)[0]
        if self.evaluations > len(self.simplex):
            self.tried.append((loss, point.copy()))
        return loss

    def _arrive(self, point: Floats) -> None:
        size, tried = len(point), self.tried
        if len(tried) > 2:
            best = self.simplex[
                np.argmin(self.task.sign * self.task.objective.values(self.simplex))
            ]
            kept = self.trail[-1][:size] if len(self.trail) > 1 else best
            self.simplex = np.array([kept, *(at for _, at in tried[-size:])])
        elif tried:
            # The first point tried is the worst corner's reflection through the others' mean.
            worst = (2 * self.simplex.sum(axis=0) - size * tried[0][1]) / (size + 2)
            corner = np.abs(self.simplex - worst).sum(axis=1).argmin()
            # Of two equally good points, SciPy takes a contraction, but not an expansion.
            expanded = np.abs(tried[-1][1] - worst).sum() > np.abs(tried[0][1] - worst).sum()
            self.simplex[corner] = min(tried if expanded else tried[::-1], key=lambda t: t[0])[1]
        self.tried = []
        spread = np.abs(self.simplex - point).max()
        if spread <= 4e-16 * np.abs(point).max():
            spread = 0.0
        finite = np.isfinite(self.kernel(point[:, None])[0, 0])
        self._keep(np.concatenate([point, self.simplex.ravel()]), finite, spread)
