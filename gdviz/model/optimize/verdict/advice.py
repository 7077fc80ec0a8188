"""Which rates are stable, and a better one to offer. No rate is offered or promised untried."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress
from gdviz.model.objectives.curvature import curvatures_at, sharpness
from gdviz.model.optimize.loops.dispatch import run_loop
from gdviz.model.optimize.loops.task import NO_RECORD, Ending, Task
from gdviz.model.optimize.verdict.status import CONVERGED, DIVERGED, STEP_LIMIT, UNDEFINED, judge

# A shade over, so that half of a round limit is not rounded down again.
_HALF = 0.501
_NEWTON_STEPS = 12
# "Rates below the limit are stable" is said only once these shares of it have been, for this long.
_SHARES_TRIED, _STEPS_TRIED = np.array([0.99, 0.9, 0.6]), 10_000


@dataclass(frozen=True, eq=False)
class RateProbe:
    """The same run at another rate."""

    rate: float
    end: Floats
    converged: bool


@dataclass(frozen=True, eq=False)
class Adviser:
    """Tries a task's one run again at other rates. Unless `active`, it tries and finds nothing."""

    task: Task
    progress: Progress
    active: bool = True

    def prolonged(self) -> "Adviser | None":
        longer = self.task.prolonged()
        return replace(self, task=longer) if longer else None

    def limit_at(self, point: Floats) -> float | None:
        """The rule's limit on the rate for the curvature at this one point, if there is one."""
        task = self.task
        if task.method.stability is None:
            return None
        curvature = float(sharpness(task.objective, point[None], task.sign)[0])
        return task.method.stability / curvature if curvature > 1e-300 else None

    def minimum_near(self, trial: RateProbe) -> Floats:
        """Where a trial was heading, if Newton's method finds that; or else where it ended."""
        objective, point, sign = self.task.objective, trial.end, self.task.sign
        if trial.converged or objective.prox:
            return trial.end
        for _ in range(_NEWTON_STEPS):
            curvatures, axes = curvatures_at(objective, point)
            if not (sign * curvatures > 0).all():
                break
            move = -(axes @ objective.gradient(point) / curvatures) @ axes
            point = point + move
            if np.abs(move).max() <= 1e-8 * (1 + np.abs(point).max()):
                return point
        return trial.end

    def smaller_rate(self, loss: float) -> RateProbe | None:
        """A smaller rate that converges, or is on its way and ends below `loss`."""
        if not self.active:
            return None
        first = _HALF * min(self.task.method.lr, self.limit_at(self.task.starts[0]) or math.inf)
        return self._first_better([first * share for share in (1, 0.2, 0.02, 1e-3, 1e-5)], loss)

    def larger_rate(self, loss: float, end: Floats) -> RateProbe | None:
        """A rate at least five times larger that converges, or ends below `loss`."""
        if not self.active:
            return None
        rate = self.task.method.lr
        limits = [limit for place in (self.task.starts[0], end) if (limit := self.limit_at(place))]
        first = _HALF * min(limits) if len(limits) == 2 else max(100 * rate, 0.1)
        rates = [first * share for share in (1, 0.1, 0.01) if first * share >= 5 * rate]
        return self._first_better(rates, loss)

    def is_stable_below(self, limit: float) -> bool:
        """Whether runs from this start, at rates under `limit`, all settle or keep improving."""
        if not self.active:
            return False
        task = self.task.prolonged(_STEPS_TRIED) or self.task
        objective, sign = task.objective, task.sign
        rates = limit * _SHARES_TRIED[: None if objective.cheap else 1]
        ending, codes = self._retry(task, rates)
        if not np.isin(codes, (CONVERGED, STEP_LIMIT)).all():
            return False
        before, *after = sign * objective.values(np.vstack([task.starts, ending.ends]))
        # A run that rides the limit of ever steeper ground zigzags, however much it gains.
        strain = rates * sharpness(objective, ending.ends, sign) / (task.method.stability or np.inf)
        calm = (codes == CONVERGED) | (strain < 0.995)
        return bool(calm.all() and (objective.noisy or max(after) <= before))

    def fails_later(self) -> bool:
        """Whether a short run would diverge, or leave the domain, if it went on."""
        longer = self.task.prolonged() if self.active else None
        return longer is not None and self._retry(longer, longer.rates)[1][0] in (
            DIVERGED,
            UNDEFINED,
        )

    def _retry(self, task: Task, rates: Floats) -> tuple[Ending, Ints]:
        retry = replace(task.only(np.zeros(len(rates), np.int64)), rates=rates)
        ending = run_loop(retry, NO_RECORD, lambda share: self.progress(1.0))
        return ending, judge(retry, ending)

    def _first_better(self, rates: Iterable[float], loss: float) -> RateProbe | None:
        task, objective = self.task, self.task.objective
        if not (self.active and task.method.definition.uses_rate):
            return None
        usable = [rate for rate in rates if 1e-300 < rate < 1e300]
        for rate in map(rounded_down, usable[: 5 if objective.cheap else 2]):
            ending, (status,) = self._retry(task, np.array([rate]))
            places = np.vstack([task.starts, ending.ends])
            values, gradients = objective.evaluate(places)
            slopes = np.abs(objective.residuals(places, rate, task.sign, gradients)).max(axis=1)
            before, after = task.sign * values
            # A run that stops at once, or on a plateau far above, has not been helped.
            converged = status == CONVERGED and after < before and after - loss < before - after
            # Creeping along so slowly that nothing has gone wrong yet is no help either.
            nearing = after < min(before, loss) and slopes[1] < slopes[0] / 2
            zigzag = ending.tail and task.method.stability and ending.tail.reversals[0] > 0.99
            if converged or (status == STEP_LIMIT and nearing and not zigzag):
                return RateProbe(rate, ending.ends[0], converged)
        return None


def rounded_down(number: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is no more than `number`."""
    digits, exponent = f"{number:.6e}".split("e")
    return float(f"{max(digit for digit in (1, 2, 5) if digit <= float(digits))}e{exponent}")
