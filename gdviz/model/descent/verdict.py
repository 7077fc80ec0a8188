"""A run's verdict in plain words, with what to do about it."""

import math
from dataclasses import dataclass

import numpy as np

from gdviz.model.arrays import Floats, Progress
from gdviz.model.descent import stepper, wording
from gdviz.model.descent.advice import Trial, larger_rate, smaller_rate, stable_below
from gdviz.model.descent.kind import kind_of
from gdviz.model.descent.scipy_methods import simplex_reach
from gdviz.model.descent.status import STATUSES, judge
from gdviz.model.descent.task import Ending, Task
from gdviz.model.messages import joined, number, point, tr


@dataclass(frozen=True, eq=False)
class Trace:
    path: Floats
    values: Floats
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


def verdict_on(task: Task, ending: Ending, trace: Trace, progress: Progress) -> Verdict:
    status = STATUSES[judge(task, ending)[0]]
    case = _Case(task, trace, int(ending.stops[0]), progress)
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
    return Verdict(status, case.kind, message, case.limit, case.trial.rate if case.trial else None)


class _Case:
    """Each public method explains one status, and sets the kind, limit and trial that it finds."""

    def __init__(self, task: Task, trace: Trace, stop: int, progress: Progress) -> None:
        self.task, self.trace, self.stop, self.progress = task, trace, stop, progress
        self.objective, self.method = task.objective, task.method
        self.steps, self.end = len(trace.path) - 1, trace.path[-1]
        self.losses = task.sign * trace.values
        self.kind: str | None = None
        self.limit: float | None = None
        self.trial: Trial | None = None

    def converged(self) -> list[str]:
        within = None
        if self.method.optimizer == "nelder-mead":
            within = simplex_reach(self.trace.memory[-1].reshape(-1, len(self.end)))
        self.kind = kind_of(self.objective, self.end, within)
        if self.kind != "flat":
            self.limit = stable_below(self.task, self.end)
        thrown = ""
        if self.kind == "flat" and self.losses[-1] > self.losses[0]:
            self.trial = smaller_rate(self.task, math.inf, self.progress)
            thrown = tr("Too large a rate threw it there.") if self.trial else ""
        return [wording.arrival(self.kind, self.steps, self.task.ascend), thrown]

    def undefined(self) -> list[str]:
        where = point(self.end)
        if self.stop == stepper.NO_STEP and self.method.optimizer == "newton":
            return [tr("The Hessian is singular at {point}, so Newton has no step.", point=where)]
        if self.stop == stepper.NO_STEP:
            return [tr("The rule gives no number for the step from {point}.", point=where)]
        if np.isfinite(self.losses[-1]):
            return [tr("f has no gradient at {point}.", point=where)]
        if not self.steps:
            return [tr("f is not defined at the start, {point}.", point=where)]
        left = tr(
            "Step {step} landed at {point}, where f is not defined.", step=self.steps, point=where
        )
        self.trial = smaller_rate(self.task, self.losses[:-1].min(), self.progress) or None
        return [left, self._too_large() if self.trial else ""]

    def diverged(self) -> list[str]:
        if not self.steps and self.stop == stepper.NOT_FINITE:
            return [tr("f or its gradient is too large to compute at the start.")]
        known = self.losses[~np.isnan(self.losses)]
        if len(known) > 2 and known[-1] < known[-2] < known[0]:
            self.trial = smaller_rate(self.task, math.inf, self.progress)
            if self.trial and not self.trial.converged:
                self.trial = None
            offer = tr("A smaller rate stays near the start and settles.") if self.trial else ""
            return [wording.ran_away(self.steps, self.task.ascend), offer]
        self.trial = smaller_rate(self.task, math.inf, self.progress)
        if self.stop == stepper.OUT_OF_STEPS:
            return [tr("Diverging: the steps keep growing."), self._too_large(self.end)]
        return [
            tr("Diverged: the numbers overflow at step {step}.", step=self.steps),
            self._too_large(),
        ]

    def oscillating(self) -> list[str]:
        self.trial = smaller_rate(self.task, self.losses[-2:].mean(), self.progress)
        swinging = tr("Oscillating: it keeps jumping to and fro without settling.")
        if not self.method.definition.uses_rate:
            return [swinging]
        if not (self.trial and self.trial.converged):
            middle = self.trace.path[-2:].mean(axis=0)
            limit = stable_below(self.task, middle) if self._is_smooth_between() else None
            if limit is None or limit > self.trace.rates[-1] * (1 + 1e-9):
                return [swinging, tr("A smaller or decaying rate makes the jumps smaller.")]
            self.limit = limit
            return [swinging, wording.stable_here(limit)]
        return [swinging, self._too_large()]

    def unfinished(self) -> list[str]:
        self.limit = stable_below(self.task, self.end)
        if not self.steps and self.stop == stepper.OUT_OF_STEPS:
            return [tr("No step was taken: the step limit is 0.")]
        if self._is_unbounded():
            return [wording.unbounded(self.steps, self.task.ascend)]
        if self.stop == stepper.NO_GAIN:
            return [wording.no_gain(self.steps)]
        if self.objective.noisy:
            return self._noisy()
        losses, slopes = self.losses, np.abs(self.trace.gradients[[0, -1]]).max(axis=1)
        recent = max(self.steps // 4, 1)
        late, earlier = losses[-recent:], losses[-2 * recent : -recent]
        if slopes[1] <= 1e-11 * slopes[0] and not self.task.limits.eps:
            return [tr("Took all {steps} steps, and the slope has all but gone.", steps=self.steps)]
        if self.limit and self.trace.rates[-1] > self.limit and losses[-1] > losses[-2]:
            self.trial = smaller_rate(self.task, losses[-1], self.progress)
            return [wording.out_of_steps(self.steps), wording.stable_here(self.limit)]
        still = (
            np.ptp(self.trace.path[-recent - 1 :], axis=0).max() <= 1e-9 * np.abs(self.end).max()
        )
        if still and self._is_held_by_decay():
            return [tr("At rest where the pull of weight decay balances the slope.")]
        if losses[-1] <= losses[0] and (
            still or (late.max() < earlier.max() and late.min() < earlier.min())
        ):
            return self._improving(still)
        if losses[-1] > losses[0]:
            return [wording.worse(self.steps)]
        return [wording.hovering(self.steps)]

    def _improving(self, still: bool) -> list[str]:
        # A larger rate must gain a visible share of what has been gained so far.
        wanted = self.losses[-1] - 0.01 * (self.losses[0] - self.losses[-1])
        self.trial = larger_rate(self.task, wanted, self.limit, self.progress)
        state = wording.barely_moving(self.steps) if still else wording.improving(self.steps)
        if not self.trial:
            return [state]
        if self.limit and self.limit > self.trial.rate:
            limit = number(self.limit)
            return [
                state,
                tr("The rate is small: rates below {limit} are stable here.", limit=limit),
            ]
        return [state, tr("A larger rate gets there sooner.")]

    def _noisy(self) -> list[str]:
        recent = max(self.steps // 4, 1)
        late, earlier = self.losses[-recent:], self.losses[-2 * recent : -recent]
        gain, noise = earlier.mean() - late.mean(), np.sqrt(late.var() + earlier.var())
        gained = self.losses[0] - late.mean()
        if self.steps < 8 or gain > max(1.5 * noise, 1e-4 * gained):
            return self._improving(still=False) if gained > 0 else [wording.worse(self.steps)]
        hovering = wording.hovering_near_best(self.steps, self.task.ascend)
        if not self._is_near_level_place():
            return [wording.hovering(self.steps) if gained > 0 else wording.worse(self.steps)]
        if self.method.schedule != "constant":
            return [hovering]
        return [hovering, tr("A decaying rate would quieten the noise.")]

    def _is_near_level_place(self) -> bool:
        """Whether the full slope at the centre of the late wandering is small beside the noise."""
        recent = max(self.steps // 4, 1)
        slope = self.objective.gradient(self.trace.path[-recent:].mean(axis=0))
        first = self.objective.gradient(self.trace.path[0])
        typical = np.abs(self.trace.gradients[-recent:]).max(axis=1).mean()
        return bool(np.abs(slope).max() <= max(typical / 2, 1e-3 * np.abs(first).max()))

    def _too_large(self, *places: Floats) -> str:
        """Name the stable range: at the minimum that a smaller rate finds, or else nearby."""
        found = [self.trial.end] if self.trial and self.trial.converged else []
        for place in (*found, *places, self.trace.path[0]):
            limit = stable_below(self.task, place)
            if limit and limit <= self.method.lr * (1 + 1e-4):
                self.limit = limit
                return wording.stable_here(limit)
        return tr("The rate is too large.") if self.trial else ""

    def _is_smooth_between(self) -> bool:
        """Whether the last step crossed a bowl, and not a kink or cusp, where no rate is stable."""
        before, after = self.trace.path[-2:]
        move, shares = after - before, np.linspace(0, 1, 33)[:, None]
        changes = np.abs(np.diff(self.objective.gradients(before + shares * move) @ move))
        return bool(changes.max() < 3 * changes.mean())

    def _is_held_by_decay(self) -> bool:
        decays = self.method.values.get("weight_decay", 0) > 0
        return decays and self.losses[-1] != self.losses[0]

    def _is_unbounded(self) -> bool:
        """Whether f goes on improving, without levelling off, a million times farther on."""
        if not (self.objective.cheap and self.steps and self.losses[-1] < self.losses[-2]):
            return False
        move = self.end - self.trace.path[-2]
        reach = move / np.abs(move).max() * max(1.0, np.abs(self.end).max())
        ahead = self.end + np.outer(2.0 ** np.arange(-10, 21), reach)
        losses = self.task.sign * self.objective.values(ahead)
        gains = -np.diff(losses[losses != -np.inf])
        return bool((gains > 0).all() and (len(gains) < 30 or gains[-1] > 0.9 * gains[-2]))
