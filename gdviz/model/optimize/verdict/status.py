"""Which of the five verdicts each run gets. One run and many are judged by this same code."""

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats, Ints, no_progress
from gdviz.model.objectives.curvature import sharpness
from gdviz.model.optimize import stopping
from gdviz.model.optimize.loops.dispatch import run_loop
from gdviz.model.optimize.loops.task import NO_RECORD, Ending, TailStats, Task
from gdviz.model.optimize.schedules import rate_factors
from gdviz.model.optimize.verdict.kind import kind_of

STATUSES = ("converged", "step-limit", "oscillating", "diverged", "undefined")
CONVERGED, STEP_LIMIT, OSCILLATING, DIVERGED, UNDEFINED = range(5)

Mask = NDArray[np.bool_]
# Past this size, a NaN is put down to overflow inside the formula.
_HUGE = 1e50
# The place that a collapsed simplex has found may be this many times its size away.
SIMPLEX_REACH = 10


def judge(task: Task, ending: Ending) -> Ints:
    """Each run's index in STATUSES."""
    codes = np.where(ending.stops == stopping.SETTLED, CONVERGED, STEP_LIMIT)
    broken = (ending.stops == stopping.NOT_FINITE) | (ending.stops == stopping.NO_STEP)
    unfinished = ending.stops == stopping.OUT_OF_STEPS
    with np.errstate(all="ignore"):
        if broken.any():
            codes[broken] = np.where(_overflowed(task, ending, broken), DIVERGED, UNDEFINED)
        if ending.tail and unfinished.any() and task.limits.max_steps >= 3:
            motion = _Motion(task, ending.ends, ending.tail)
            diverging = motion.diverging(unfinished)
            # Where the slope has a bound, steps that grow must level off.
            levels_off = task.objective.facts.bounded_slope and task.method.stability
            codes[diverging] = OSCILLATING if levels_off else DIVERGED
            if not task.objective.noisy:
                codes[motion.oscillating(unfinished & ~diverging)] = OSCILLATING
                doubtful = unfinished & (codes != OSCILLATING) & motion.swinging
                codes[_oscillates_later(task, doubtful)] = OSCILLATING
        if ending.spreads is not None:
            for run in np.flatnonzero(codes == CONVERGED):
                if _is_stranded(task, ending.ends[run], SIMPLEX_REACH * ending.spreads[run]):
                    codes[run] = STEP_LIMIT
    return codes


def _is_stranded(task: Task, best: Floats, reach: float) -> bool:
    """Whether a simplex has collapsed on a hillside, at a pole or against the domain's edge."""
    if np.abs(task.objective.gradient(best)).max() <= task.limits.eps:
        return False
    cross = best + reach * np.vstack([np.eye(len(best)), -np.eye(len(best))])
    at_edge = np.isnan(task.objective.values(cross)).any()
    return bool(at_edge) or kind_of(task.objective, best, reach, task.sign) in ("saddle", "flat")


def _oscillates_later(task: Task, among: Mask) -> Ints:
    """A few steps cannot tell a cycle or chaos from divergence or overshoot, but more can."""
    runs = np.flatnonzero(among)
    if not (len(runs) and task.method.stability and (longer := task.only(runs).prolonged())):
        return runs[:0]
    return runs.compress(judge(longer, run_loop(longer, NO_RECORD, no_progress)) == OSCILLATING)


def _overflowed(task: Task, ending: Ending, among: Mask) -> Mask:
    ends = ending.ends[among]
    values, gradients = task.objective.evaluate(ends)
    slopes = np.abs(gradients).max(axis=1)
    moved = ending.steps[among] > 0
    result: Mask = (moved & (np.abs(ends).max(axis=1) > _HUGE)) | (np.abs(values) > _HUGE**2)
    result |= np.isfinite(values + slopes) & (slopes > _HUGE**3)
    if ending.tail:
        leapt = np.isinf(ending.tail.nexts[among]).any(axis=1)
        result |= leapt & (ending.stops[among] == stopping.NO_STEP)
    if (unknown := ~np.isfinite(values) & ~result).any():
        result[unknown] = task.objective.overflows(ends[unknown])
    return result


class _Motion:
    """Tests on runs that are out of steps. Each narrows a mask, with the costly checks last."""

    def __init__(self, task: Task, ends: Floats, tail: TailStats) -> None:
        self.task, self.ends, self.nexts = task, ends, tail.nexts
        self.early, self.middle, self.late = tail.peaks
        self.reversals = tail.reversals
        self.zigzag = tail.reversals > 0.99
        shrinking = (self.late < 0.95 * self.middle) & (self.middle < 0.95 * self.early)
        self.swinging = (self.reversals >= 0.25) & ~shrinking & (self.late > 0.2 * self.middle)
        self.total, self.stability = task.limits.max_steps, task.method.stability or 0.0
        factor = rate_factors(task.method.schedule, self.total, self.total, self.total + 1)
        self.rates = task.rates * factor

    def diverging(self, among: Mask) -> Mask:
        """Sustained worsening at a rate beyond the rule's limit."""
        early, middle, late = self.early, self.middle, self.late
        doubling = (late > 2 * middle) & (middle > 2 * early)
        definition = self.task.method.definition
        if self.task.objective.noisy or definition.typed or definition.search:
            return self._running_away(among & (late > 0), doubling)
        if not self.stability:
            return np.zeros_like(among)
        # Growth that slows down is settling into a cycle.
        steady = (late > middle * (1 + 1e-12)) & (late - middle >= 0.9 * (middle - early))
        found: Mask = among & self.zigzag & (doubling | steady & (middle > early))
        if found.any():
            longest = np.abs(self.nexts[found] - self.ends[found]).sum(axis=1) > middle[found]
            start, end, following = self._losses(found, self.task.starts, self.ends, self.nexts)
            worse = (end > start) | ~(following <= end)
            found[found] = longest & worse & ~(self._strain(found) <= 1)
        # It may also spiral out. No overshoot at a stable rate grows this fast for this long.
        soaring = among & (late > 10 * middle) & (middle > 10 * early)
        return found | self._running_away(soaring, doubling)

    def oscillating(self, among: Mask) -> Mask:
        """It keeps reversing without shrinking."""
        method = self.task.method
        memory = method.values.get("momentum", method.values.get("beta1", 0.5))
        # A rule with memory swings to and fro for a while even on its way in.
        patient = self.total * (1 - memory) >= 12
        brief = self.total < 11 and not (self.stability and not method.definition.rule.state)
        found: Mask = among & self.swinging & (self.zigzag & (not brief) | patient)
        if found.any():
            # Jitter in the last digits is rounding.
            scale = np.abs(self.ends[found]).sum(axis=1) + np.abs(self.task.starts[found]).sum(1)
            found[found] = self.late[found] > 1e-14 * scale
        if self.stability and (zigzag := found & self.zigzag).any():
            found[self._stable(zigzag)] = False
        return found

    def _running_away(self, found: Mask, doubling: Mask) -> Mask:
        """With no limit to go by, only worsening by orders of magnitude counts."""
        if found.any():
            start, end = self._losses(found, self.task.starts, self.ends)
            growing = doubling[found] & (end - start > 100 * np.abs(start)) & (self.total >= 15)
            found[found] = growing | ~(end - start < 1e8 * (1 + np.abs(start)))
        return found

    def _stable(self, found: Mask) -> Mask:
        """A zigzag at a rate within the limit all along its step will die down, however slowly."""
        within = 1 - 1e-14
        across = self._strain(found)
        found[found] = across < within
        if found.any():
            ends, moves = self.ends[found], self.nexts[found] - self.ends[found]
            objective, sign = self.task.objective, self.task.sign
            along = [sharpness(objective, ends + share * moves, sign) for share in (0, 0.5, 1)]
            curvature = np.max(along, axis=0)
            local = self.rates[found] * curvature / self.stability
            # If it curves more across the step than at these three points, they missed a bend.
            found[found] = (local < within) & (local > 0.99 * across[across < within])
        return found

    def _strain(self, among: Mask) -> Floats:
        """Rate × the curvature across the pending step, as a share of what the rule can bear."""
        ends, nexts, gradients = self.ends[among], self.nexts[among], self.task.objective.gradients
        change = np.abs(gradients(nexts) - gradients(ends))
        curvature = np.hypot.reduce(change, axis=1) / np.hypot.reduce(np.abs(nexts - ends), axis=1)
        return np.asarray(self.rates[among] * curvature / self.stability)

    def _losses(self, among: Mask, *places: Floats) -> list[Floats]:
        return [self.task.sign * self.task.objective.values(points[among]) for points in places]
