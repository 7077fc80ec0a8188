"""A run's verdict in plain words, with what to do about it."""

import math
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.geometry import norms
from gdviz.model.base.messages import joined, point, tr
from gdviz.model.optimize import stopping
from gdviz.model.optimize.loops.task import Ending, Task
from gdviz.model.optimize.verdict import edges, wording
from gdviz.model.optimize.verdict.advice import Adviser, RateProbe, rounded_down
from gdviz.model.optimize.verdict.kind import is_within_rounding, kind_of
from gdviz.model.optimize.verdict.status import SIMPLEX_REACH, STATUSES, judge

_ENOUGH_SAMPLES = 4096


@dataclass(frozen=True, eq=False)
class Trace:
    """What was recorded of a run. `Run` describes the fields."""

    path: Floats
    curve: Floats
    sampled: Ints | None
    gradients: Floats
    rates: Floats
    memory: Floats


@dataclass(frozen=True)
class Verdict:
    status: str
    kind: str | None
    message: str
    rate_limit: float | None
    better_rate: float | None
    better_eps: float | None


def verdict_on(task: Task, ending: Ending, trace: Trace, adviser: Adviser) -> Verdict:
    status = STATUSES[judge(task, ending)[0]]
    case = _Case(task, ending, trace, adviser)
    explain = {
        "converged": case.converged,
        "step-limit": case.unfinished,
        "oscillating": case.oscillating,
        "diverged": case.diverged,
        "undefined": case.undefined,
    }[status]
    with np.errstate(all="ignore"):
        sentences = [sentence for sentence in explain() if sentence]
    message = sentences[0] if len(sentences) == 1 else joined(sentences)
    better_rate = case.trial.rate if case.trial else None
    return Verdict(status, case.kind, message, case.limit, better_rate, case.better_eps)


class _Case:
    """Each public method explains one status, and sets the kind, limit and trial that it finds."""

    def __init__(self, task: Task, ending: Ending, trace: Trace, adviser: Adviser) -> None:
        self.task, self.trace, self.adviser = task, trace, adviser
        self.stop, self.spreads = int(ending.stops[0]), ending.spreads
        self.objective, self.method = task.objective, task.method
        self.steps, self.end = len(trace.path) - 1, trace.path[-1]
        self.losses = task.sign * trace.curve
        self.recent = max(self.steps // 4, 1)
        self.late = self.losses[-self.recent :]
        self.earlier = self.losses[-2 * self.recent : -self.recent]
        self.kind: str | None = None
        self.limit: float | None = None
        self.trial: RateProbe | None = None
        self.better_eps: float | None = None
        self.has_no_minimum = not (self.objective.facts.has_minimum or task.ascend)

    def converged(self) -> list[str]:
        within = None if self.spreads is None else SIMPLEX_REACH * float(self.spreads[0])
        self.kind = kind_of(self.objective, self.end, within, self.task.sign)
        arrival = wording.arrival(self.kind, self.steps, self.task.ascend)
        if self.kind != "flat":
            self.limit = self.adviser.limit_at(self.end)
            return [arrival, edges.where_it_rests(self.task, self.end)]
        if short := edges.short_of_optimum(self.task, self.end):
            return [tr("Stopped after {steps}.", steps=wording.steps_text(self.steps)), short]
        if self.losses[-1] > self.losses[0]:
            self.trial = self.adviser.smaller_rate(math.inf)
        if self.trial:
            return [arrival, tr("Too large a rate threw it there.")]
        if self.has_no_minimum:
            return [arrival, wording.no_minimum()]
        slope = float(norms(self._residuals(slice(-1, None)))[0])
        if not 1e-290 < slope <= self.task.limits.eps:
            return [arrival]
        self.better_eps = rounded_down(1e-4 * slope)
        return [arrival if self.steps else tr("No step was taken."), wording.not_level(slope)]

    def _residuals(self, steps: slice) -> Floats:
        points, gradients = self.trace.path[steps], self.trace.gradients[steps]
        return self.objective.residuals(points, self.method.lr, self.task.sign, gradients)

    def undefined(self) -> list[str]:
        where = point(self.end)
        search = self.method.definition.search
        if not self.steps and (outside := edges.unusable_start(self.task, self.end)):
            return [outside]
        if self.stop == stopping.NO_STEP and search and search.needs_hessian:
            return [tr("The Hessian is singular at {point}, so Newton has no step.", point=where)]
        if self.stop == stopping.NO_STEP:
            return [tr("The rule gives no number for the step from {point}.", point=where)]
        if np.isfinite(self.losses[-1]):
            if self.objective.prox and np.isfinite(self.trace.gradients[-1]).all():
                return [tr("No nearest feasible point was found from {point}.", point=where)]
            return [tr("f has no gradient at {point}.", point=where)]
        if not self.steps:
            return [tr("f is not defined at the start, {point}.", point=where)]
        left = tr(
            "Step {step} landed at {point}, where f is not defined.", step=self.steps, point=where
        )
        self.trial = self.adviser.smaller_rate(self.losses[:-1].min())
        return [left, self._too_large() if self.trial else ""]

    def diverged(self) -> list[str]:
        if not self.steps and self.stop == stopping.NOT_FINITE:
            return [tr("f or its gradient is too large to compute at the start.")]
        self.trial = self.adviser.smaller_rate(math.inf)
        if not self.trial and (patient := self.adviser.prolonged()):
            self.trial = patient.smaller_rate(math.inf)
        known = self.losses[~np.isnan(self.losses)]
        if len(known) > 2 and known[-1] < known[-2] < known[0]:
            self.trial = self.trial if self.trial and self.trial.converged else None
            offer = tr("At a smaller rate it settles.") if self.trial else ""
            return [wording.ran_away(self.steps, self.task.ascend), offer]
        if self.stop == stopping.OUT_OF_STEPS:
            return [tr("Diverging: the steps keep growing."), self._too_large(self.end)]
        step = self.steps + (self.stop == stopping.NO_STEP)
        return [tr("Diverged: the numbers overflow at step {step}.", step=step), self._too_large()]

    def oscillating(self) -> list[str]:
        return [tr("Oscillating: it keeps jumping to and fro."), self._calming()]

    def unfinished(self) -> list[str]:
        if self.has_no_minimum and self.losses[-1] < self.losses[0]:
            return [wording.improving(self.steps), wording.no_minimum()]
        if self._is_unbounded():
            return [wording.unbounded(self.steps, self.task.ascend)]
        if self.adviser.active or not self.objective.noisy:
            self.limit = self.adviser.limit_at(self.end)
        if self.stop != stopping.OUT_OF_STEPS:
            rounded = is_within_rounding(self.objective, self.end, self.task.sign)
            return [(wording.at_rounding if rounded else wording.no_gain)(self.steps)]
        if not self.steps:
            return [tr("No step was taken: the step limit is 0.")]
        if (search := self.method.definition.search) and search.measure:
            left = edges.what_is_left(self.task, self.trace.memory[-1])
            return [wording.out_of_steps(self.steps), left]
        return self._noisy() if self.objective.noisy else self._exact()

    def _exact(self) -> list[str]:
        losses, slopes = self.losses, self._residuals(slice(-self.recent, None))
        steepest, eps = np.abs(slopes).max(), self.task.limits.eps
        gone = steepest <= 1e-11 * np.abs(self._residuals(slice(1))).max()
        wandering = np.ptp(self.trace.path[-self.recent - 1 :], axis=0).max()
        still = wandering <= 1e-9 * np.abs(self.end).max()
        if steepest < eps or (gone and (still or not eps)):
            return [wording.out_of_steps(self.steps), tr("The slope has all but gone.")]
        if held := edges.held_on_edge(self.task, self.trace.path, norms(slopes)):
            return [held]
        if self._has_come_to_rest(slopes, still):
            return self._at_rest(float(norms(slopes[-1])))
        if self.limit and self.trace.rates[-1] > self.limit and losses[-1] > losses[-2]:
            return [wording.out_of_steps(self.steps), self._calming()]
        if still:
            return [wording.barely_moving(self.steps), self._hastening()]
        # The worst values must be falling too, and by more than a lucky stretch would explain.
        best, worst_before = self.late.min(), self.earlier.max()
        steady = self.late.max() <= self.earlier.min()
        improving = best < self.earlier.min() and (
            steady or worst_before - self.late.max() > 0.2 * (worst_before - best)
        )
        if losses[-1] > losses[0]:
            return [wording.worse(self.steps), self._recovery(improving)]
        if improving:
            return [wording.improving(self.steps), self._hastening()]
        if self._is_overshooting():
            return [wording.swinging(self.steps), self._recovery(improving)]
        return [wording.hovering(self.steps), self._calming()]

    def _has_come_to_rest(self, slopes: Floats, still: bool) -> bool:
        """Whether the rule has reached a point where it stays, though the slope is not level."""
        path, recent = self.trace.path, self.recent
        if self.method.stability or self.steps < 4 or (path[0] == self.end).all():
            return False
        late, earlier = (
            np.ptp(path[end - recent : end + 1], axis=0).max()
            for end in (self.steps, self.steps - recent)
        )
        steady = np.ptp(slopes, axis=0).max() < 0.01 * np.abs(slopes[-1]).max()
        return bool(steady and (still or late <= 0.1 * earlier))

    def _at_rest(self, slope: float) -> list[str]:
        if self.method.values.get("weight_decay") and not self.method.definition.typed:
            return [tr("At rest where the pull of weight decay balances the slope.")]
        cause = ""
        if self.method.definition.typed:
            cause = tr("The rule's own equations give no step there, so check them.")
        elif self.objective.prox:
            cause = tr("This rule scales the axes unequally. Gradient descent does not.")
        return [wording.at_rest(self.steps, slope), cause]

    def _noisy(self) -> list[str]:
        gain = self.earlier.mean() - self.late.mean()
        gained = self.losses[0] - self.late.mean()
        noise = np.sqrt(self.late.var() + self.earlier.var())
        if gained > 0 and (self.steps < 8 or gain > max(1.5 * noise, 1e-4 * gained)):
            return [wording.improving(self.steps), self._hastening()]
        if self.steps < 8 or not self._is_near_level_place():
            return [wording.hovering(self.steps) if gained > 0 else wording.worse(self.steps)]
        suggestion = tr("A decaying rate would quieten the noise.")
        hovering = wording.hovering_near_best(self.steps, self.task.ascend)
        return [hovering, suggestion if self.method.schedule == "constant" else ""]

    def _is_near_level_place(self) -> bool:
        """Whether the full slope at the centre of the late wandering is small beside the noise."""
        late = slice(-self.recent, None, 1 + self.recent // _ENOUGH_SAMPLES)
        places = [self.trace.path[0], self.trace.path[late].mean(axis=0)]
        first, slope = np.abs(self.task.residuals(np.array(places))).max(axis=1)
        typical = np.abs(self.trace.gradients[late]).max(axis=1).mean()
        return bool(slope <= max(typical / 2, 1e-3 * first))

    def _recovery(self, improving: bool) -> str:
        if self._is_overshooting():
            return tr("The rate is stable here, so this overshoot should pass.")
        if not improving:
            return self._calming()
        step = int(np.diff(self.losses).argmax()) + 1
        self.trial = self.adviser.smaller_rate(self.losses[0])
        return wording.thrown(step, *self.trace.path[step - 1 : step + 1])

    def _is_overshooting(self) -> bool:
        """Whether momentum is carrying it to and fro, at a rate that is stable all along."""
        if not (self.trace.memory.size and self.limit and self.method.lr < self.limit):
            return False
        leap = int(np.diff(self.losses).argmax())
        limits = (self.adviser.limit_at(self.trace.path[step]) for step in (0, leap))
        stable = all(limit and self.method.lr < limit for limit in limits)
        return stable and not self.adviser.fails_later()

    def _hastening(self) -> str:
        # A larger rate must gain a visible share of what has been gained so far.
        wanted = self.losses[-1] - 0.01 * (self.losses[0] - self.losses[-1])
        self.trial = self.adviser.larger_rate(wanted, self.end)
        if self.trial and self.limit and self.trial.rate < self.limit < 20 * self.trial.rate:
            return wording.too_small(self.limit)
        return tr("A larger rate gets farther.") if self.trial else ""

    def _calming(self) -> str:
        """What to do about a run that jumps about."""
        if not self.method.definition.uses_rate:
            return ""
        self.trial = self.adviser.smaller_rate(self.losses[-2:].mean())
        places = [self.trace.path[-2:].mean(axis=0)] if self._is_smooth_between() else []
        if (self.trial or places) and (named := self._stable_range(*places)):
            return named
        if self.trial and self.trial.converged:
            return tr("At a smaller rate it settles.")
        if self.method.schedule != "constant":
            return ""
        return tr("A smaller or decaying rate makes the jumps smaller.")

    def _too_large(self, *places: Floats) -> str:
        if named := self._stable_range(*places):
            return named
        limit = self.adviser.limit_at(self.trace.path[0])
        if limit and limit <= self.method.lr:
            self.limit = limit
            return wording.too_large_at_start(limit)
        return tr("The rate is too large.") if self.trial else ""

    def _stable_range(self, *places: Floats) -> str:
        """Name the limit that the rate breaks, where a smaller rate ends up or else at `places`."""
        for place in (self.adviser.minimum_near(self.trial), *places) if self.trial else places:
            limit = self.adviser.limit_at(place)
            # A trial ends near the minimum and not on it, so its limit is a little off.
            if not limit or limit > self.method.lr * (1 + 1e-4):
                continue
            # What is stable there may still be too much for the steeper ground on the way.
            if self.adviser.is_stable_below(limit):
                self.limit = limit
                return wording.too_large(limit)
        return ""

    def _is_smooth_between(self) -> bool:
        """Whether the last step crossed a bowl, and not a kink or cusp, where no rate is stable."""
        before, after = self.trace.path[-2:]
        move, shares = after - before, np.linspace(0, 1, 33)[:, None]
        changes = np.abs(np.diff(self.objective.gradients(before + shares * move) @ move))
        return bool(changes.max() < 3 * changes.mean())

    def _is_unbounded(self) -> bool:
        """Whether f goes on improving, without levelling off, a million times farther on."""
        if not (self.steps and self.losses[-1] < self.losses[-2]):
            return False
        if self.losses[-1] < -1e100 * (1 + abs(self.losses[0])):
            return True  # Any farther on, it would overflow.
        move = self.end - self.trace.path[-2]
        reach = move / np.abs(move).max() * max(1.0, np.abs(self.end).max())
        ahead = self.objective.feasible(self.end + np.outer(2.0 ** np.arange(-10, 21), reach))
        losses = self.task.sign * self.objective.values(ahead)
        gains = -np.diff(losses[losses != -np.inf])
        return bool((gains > 0).all() and (len(gains) < 30 or gains[-1] > 0.9 * gains[-2]))
