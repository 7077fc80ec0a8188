"""Which rates are stable, and a better one to offer. No rate is offered untried."""

import dataclasses
import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.objectives.curvature import principal_axes, sharpest
from gdviz.model.optimize.loops.dispatch import run_loop
from gdviz.model.optimize.loops.task import NO_RECORD, Ending, Task
from gdviz.model.optimize.verdict.status import CONVERGED, DIVERGED, STEP_LIMIT, UNDEFINED, judge

# A shade over, so that half of a round limit is not rounded down again.
_HALF = 0.501
_NEWTON_STEPS = 12


@dataclass(frozen=True, eq=False)
class RateProbe:
    rate: float
    end: Floats
    converged: bool


def stable_below(task: Task, point: Floats) -> float | None:
    """The rule's limit on the rate for the curvature at `point`, if there is one."""
    if task.method.stability is None:
        return None
    curvature = float(sharpest(task.sign * task.objective.hessian(point)[None])[0])
    return task.method.stability / curvature if curvature > 1e-300 else None


def minimum_near(task: Task, trial: RateProbe) -> Floats:
    """Where a trial was heading, if Newton's method finds that; or else where it ended."""
    if trial.converged or not task.objective.cheap:
        return trial.end
    objective, point = task.objective, trial.end
    for _ in range(_NEWTON_STEPS):
        curvatures, axes = principal_axes(task.sign * objective.hessian(point))
        if not curvatures[0] > 0:
            break
        move = -task.sign * (axes @ objective.gradient(point) / curvatures) @ axes
        point = point + move
        if np.abs(move).max() <= 1e-8 * (1 + np.abs(point).max()):
            return point
    return trial.end


def smaller_rate(task: Task, loss: float, progress: Progress) -> RateProbe | None:
    """A smaller rate that converges, or is on its way and ends below `loss`."""
    first = _HALF * min(task.method.lr, stable_below(task, task.starts[0]) or math.inf)
    rates = [first * share for share in (1, 0.2, 0.02, 1e-3, 1e-5)]
    return _first_better(task, rates, loss, progress)


def larger_rate(task: Task, loss: float, end: Floats, progress: Progress) -> RateProbe | None:
    """A rate at least five times larger that converges, or ends below `loss`."""
    rate = task.method.lr
    limits = [limit for place in (task.starts[0], end) if (limit := stable_below(task, place))]
    first = _HALF * min(limits) if len(limits) == 2 else max(100 * rate, 0.1)
    rates = [first * share for share in (1, 0.1, 0.01) if first * share >= 5 * rate]
    return _first_better(task, rates, loss, progress)


def blows_up(task: Task, rate: float, progress: Progress) -> bool:
    """Whether the run fails at this rate too. One that is costly to try is taken not to."""
    return task.objective.cheap and _retry(task, rate, progress)[1] in (DIVERGED, UNDEFINED)


def _retry(task: Task, rate: float, progress: Progress) -> tuple[Ending, int]:
    retry = dataclasses.replace(task, rates=np.array([rate]))
    ending = run_loop(retry, NO_RECORD, lambda share: progress(1.0))
    return ending, judge(retry, ending)[0]


def _first_better(
    task: Task, rates: Iterable[float], loss: float, progress: Progress
) -> RateProbe | None:
    objective = task.objective
    if not task.method.definition.uses_rate:
        return None
    for wanted in [rate for rate in rates if 1e-300 < rate < 1e300][: 5 if objective.cheap else 2]:
        rate = _rounded_down(wanted)
        ending, status = _retry(task, rate, progress)
        values, gradients = objective.evaluate([task.starts[0], ending.ends[0]])
        (before, after), slopes = task.sign * values, np.abs(gradients).max(axis=1)
        # A run that stops at once, or on a plateau far above, has not been helped.
        converged = status == CONVERGED and after < before and after - loss < before - after
        # Creeping along so slowly that nothing has gone wrong yet is no help either.
        nearing = status == STEP_LIMIT and after < min(before, loss) and slopes[1] < slopes[0] / 2
        zigzag = ending.tail and task.method.stability and ending.tail.reversals[0] > 0.99
        if converged or (nearing and not zigzag):
            return RateProbe(rate, ending.ends[0], converged)
    return None


def _rounded_down(rate: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is no more than `rate`."""
    digits, exponent = f"{rate:.6e}".split("e")
    return float(f"{max(digit for digit in (1, 2, 5) if digit <= float(digits))}e{exponent}")
