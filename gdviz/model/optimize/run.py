"""One run, whole: its path and its verdict."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.constraints.balance import Balance, balance_of
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize.checkpoints import (
    MOST_KEPT,
    Checkpoints,
    Replayed,
    measured,
    quick_to_read,
)
from gdviz.model.optimize.loops.dispatch import run_loop
from gdviz.model.optimize.loops.task import Ending, Task, first_points, new_record
from gdviz.model.optimize.method import Limits, Method
from gdviz.model.optimize.schedules import rate_factors
from gdviz.model.optimize.verdict.advice import Adviser
from gdviz.model.optimize.verdict.explanation import Trace, verdict_on

DEFAULT_METHOD, DEFAULT_LIMITS = Method(), Limits()


@dataclass(frozen=True, eq=False)
class Run:
    """`path`, `values` and `gradients` have a row for the start and one for each step.

    On a noisy objective, `values` are the full objective's and `gradients` are the estimates used.
    `rates` has the rate of each step: for an optimizer without one, step length ÷ gradient length.
    `rate_limit` is the largest stable rate where that matters, and `better_rate` a rate that was
    tried and did better. `better_eps` is one that would let a run on a flat spot go on.

    `curve` is `values` for drawing and for judging a trend. Where each value is costly, as is the
    full loss of a large table, it is exact at the `sampled` steps and a straight line between them.

    In a long run with checkpoints, `path`, `gradients` and `memory` are `Replayed`: index them.
    """

    objective: Objective = field(repr=False)
    path: Floats = field(repr=False)
    curve: Floats = field(repr=False)
    sampled: Ints | None = field(repr=False)
    gradients: Floats = field(repr=False)
    rates: Floats = field(repr=False)
    steps: int
    status: str
    kind: str | None
    message: str
    method: Method
    evaluations: int
    rate_limit: float | None
    better_rate: float | None
    better_eps: float | None
    limits: Limits
    ascend: bool
    # What the optimizer remembered at each point of the path, for `step_details`.
    memory: Floats = field(repr=False)

    @functools.cached_property
    def values(self) -> Floats:
        """The exact value at every step. To read only a few, use `value` or `values_at`."""
        return self.values_at(slice(None))

    @functools.cached_property
    def residuals(self) -> Floats:
        """What the stopping test measures at each step: the gradient, unless there is a prox."""
        if (search := self.method.definition.search) and search.measure:
            return self.memory[:, :1]
        sign = -1.0 if self.ascend else 1.0
        return self.objective.residuals(self.path[:], self.method.lr, sign, self.gradients[:])

    @functools.cached_property
    def balance(self) -> Balance | None:
        """The multipliers at the last point, if there are constraints."""
        return balance_of(self.objective, self.path[-1], -1.0 if self.ascend else 1.0)

    def values_at(self, steps: slice) -> Floats:
        if self.sampled is None:
            return self.curve[steps]
        return measured(self.objective.values, self.path, np.arange(*steps.indices(len(self.path))))

    def value(self, step: int) -> float:
        if self.sampled is None:
            return float(self.curve[step])
        return self.objective.value(self.path[step])

    def at_every_step(self, measure: Callable[[Floats], Floats]) -> Floats:
        """`measure` of the path's points, sampled as `curve` is."""
        return _interpolated(measure, self.path, self.sampled)


@functools.lru_cache(maxsize=4)
def spaced_steps(last: int, count: int) -> Ints:
    """Steps from 0 to `last`, close enough to draw on a linear or a logarithmic axis."""
    spaced = np.concatenate([np.linspace(0, last, count), np.geomspace(1, last + 1, count) - 1])
    return np.unique(spaced.round().astype(np.int64))


def steps_to_draw(path: Floats, count: int) -> Ints:
    """All of a short path's steps, or about `count` of a long one's that are quick to read."""
    if len(path) <= count:
        return np.arange(len(path))
    return quick_to_read(path, spaced_steps(len(path) - 1, count))


def _interpolated(
    measure: Callable[[Floats], Floats], path: Floats, sampled: Ints | None
) -> Floats:
    if sampled is None:
        return measure(path[:])
    return np.interp(np.arange(len(path)), sampled, measured(measure, path, sampled))


def descend(
    objective: Objective,
    start: ArrayLike,
    method: Method = DEFAULT_METHOD,
    limits: Limits = DEFAULT_LIMITS,
    *,
    ascend: bool = False,
    advise: bool = True,
    checkpoints: bool = False,
    progress: Progress = no_progress,
) -> Run:
    """Run from `start` and judge the run. Without `advise`, no other rate is tried or promised.

    With `checkpoints`, a rule's long run keeps only some of its steps, and replays the others.
    """
    starts = first_points(objective, method, objective.as_point(start)[None])
    task = Task(objective, starts, np.array([method.lr]), method, limits, ascend)
    too_long = (limits.max_steps + 1) * task.state_width > MOST_KEPT
    if checkpoints and too_long and method.definition.elementwise:
        ending, trace = _replayable(task, progress)
    else:
        ending, trace = _recorded(task, progress)
    steps, judged = int(ending.steps[0]), task.for_verdict()
    verdict = verdict_on(judged, ending, _thinned(trace), Adviser(judged, progress, advise))
    return Run(
        objective=judged.objective,
        **vars(trace),
        **vars(verdict),
        steps=steps,
        method=method,
        evaluations=steps + 1 if ending.evaluations is None else int(ending.evaluations[0]),
        limits=limits,
        ascend=bool(ascend),
    )


def _recorded(task: Task, progress: Progress) -> tuple[Ending, Trace]:
    record, size = new_record(task.limits, 1, task.state_width), task.objective.dimension
    ending = run_loop(task, record, progress)
    steps = int(ending.steps[0])
    # A run that ended early must not keep the whole record alive.
    states = record[: steps + 1, 0].copy() if steps < task.limits.max_steps else record[:, 0]
    states.flags.writeable = False
    path, memory, gradients = states[:, :size], states[:, size : -size - 1], states[:, -size:]
    return ending, _trace(task, path, memory, states[:, -size - 1], gradients)


def _replayable(task: Task, progress: Progress) -> tuple[Ending, Trace]:
    kept, size, every = (
        Checkpoints(task, progress),
        task.objective.dimension,
        range(task.state_width),
    )
    path, memory, gradients = (
        cast(Floats, Replayed(kept, columns, kept.steps + 1))
        for columns in (every[:size], every[size : -size - 1], every[-size:])
    )
    return kept.ending, _trace(task, path, memory, kept.values, gradients)


def _thinned(trace: Trace) -> Trace:
    """The trace for the verdict, which looks over long stretches but must not replay them."""
    parts: dict[str, Any] = {
        name: replace(rows, thinned=True)
        for name, rows in vars(trace).items()
        if isinstance(rows, Replayed)
    }
    return replace(trace, **parts)


def _trace(task: Task, path: Floats, memory: Floats, values: Floats, gradients: Floats) -> Trace:
    objective, method = task.objective, task.method
    sampled, search = None, method.definition.search
    if objective.noisy or (objective.prox and isinstance(path, Replayed)):
        if len(path) > objective.affordable_points:
            sampled = steps_to_draw(path, objective.affordable_points)
        values = _interpolated(objective.values, path, sampled)
    elif objective.prox and not method.definition.in_python:
        values = values + objective.term(path)
    if not search:
        rates = method.lr * rate_factors(method.schedule, task.limits.max_steps, 0, len(path) - 1)
    elif search.along_line:
        rates = memory[1:, 0]
    else:
        with np.errstate(all="ignore"):
            rates = np.divide(*np.linalg.norm([np.diff(path, axis=0), gradients[:-1]], axis=2))
    for array in (values, rates):
        array.flags.writeable = False
    return Trace(path, values, sampled, gradients, rates, memory)
