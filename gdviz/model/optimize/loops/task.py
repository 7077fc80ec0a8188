"""What is asked of an optimizer, and how its runs ended."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats, Ints, Progress
from gdviz.model.base.messages import InputError, number, tr
from gdviz.model.base.settings import convert
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize.loops.layout import LEAST_SLOPE, NO_GAIN, RUNNING, SETTLED, STALL
from gdviz.model.optimize.method import Limits, Method

MOST_RECORDED = 250_000_000
NO_RECORD = np.empty((0, 0, 0))
# Enough steps to show what a run does in the end.
_LONG = 1000


@dataclass(frozen=True, eq=False)
class Task:
    """Runs from `starts` (n, d), each with its own rate, and its number in `runs`."""

    objective: Objective
    starts: Floats
    rates: Floats
    method: Method
    limits: Limits
    ascend: bool
    runs: Ints = field(default_factory=lambda: np.zeros(1, np.int64))

    def __post_init__(self) -> None:
        convert(self.ascend, bool, "ascend")
        if not np.isfinite(self.starts).all():
            raise InputError(tr("The start must be made of finite numbers."))
        if self.objective.noisy and not self.method.definition.elementwise:
            raise InputError(tr("{name} cannot work from minibatches.", name=self.method.optimizer))
        if self.objective.prox and not self.method.definition.elementwise:
            raise InputError(
                tr(
                    "{name} cannot take the proximal step that an L1 penalty needs. Choose an "
                    "optimizer with a rate, such as gradient descent.",
                    name=self.method.definition.label,
                )
            )

    @property
    def sign(self) -> float:
        """Times this, the objective is always to be minimised."""
        return -1.0 if self.ascend else 1.0

    @property
    def quarter(self) -> int:
        """The number of steps in a quarter of a run that goes on to the limit."""
        return max((self.limits.max_steps + 1) // 4, 1)

    def residuals(self, points: Floats, rates: ArrayLike | None = None) -> Floats:
        """The objective's residuals, at the first run's rate unless `rates` are given."""
        return self.objective.residuals(
            points, self.rates[0] if rates is None else rates, self.sign
        )

    def prolonged(self) -> "Task | None":
        """The same runs with more steps, if these are few and more would follow the same paths."""
        if not (self.objective.cheap and self.method.schedule == "constant"):
            return None
        short = self.limits.max_steps <= _LONG // 4
        return replace(self, limits=Limits(self.limits.eps, _LONG)) if short else None

    def only(self, runs: Ints) -> "Task":
        """Some of these runs, which keep their places in the list as their numbers."""
        return replace(self, starts=self.starts.take(runs, 0), rates=self.rates[runs], runs=runs)


@dataclass(frozen=True, eq=False)
class TailStats:
    """How runs were moving when they ran out of steps: enough to judge them without their paths."""

    nexts: Floats
    # (3, n): the longest step in each of the last three quarters of the run.
    peaks: Floats
    # The share of the last quarter's steps that turned back.
    reversals: Floats


@dataclass(frozen=True, eq=False)
class Ending:
    """Where each run stopped, and why: `stops` holds codes from `layout`."""

    stops: Ints
    steps: Ints
    ends: Floats
    tail: TailStats | None = None
    # Given where it is not one for each point of the path.
    evaluations: Ints | None = None


def new_record(limits: Limits, runs: int, width: int) -> Floats:
    """Room for `width` numbers at each step of each run. Only what is written takes memory."""
    if (limits.max_steps + 1) * runs * width > MOST_RECORDED:
        raise InputError(
            tr(
                "These paths are too long to keep. Lower the step limit to {count} or less.",
                count=number(MOST_RECORDED // (runs * width) - 1, 9),
            )
        )
    return np.empty((limits.max_steps + 1, runs, width))


def in_slices(task: Task, stops: Ints, progress: Progress) -> Iterator[int]:
    """Steps at which to pause and report progress, for as long as any of `stops` is RUNNING."""
    count, size = task.starts.shape
    length = 1 + 2**18 // (count * size**3) if task.objective.cheap else 1
    for first in range(0, task.limits.max_steps + 1, length):
        yield first + length
        if (stops != RUNNING).all():
            return
        progress(first / task.limits.max_steps)


def settle_stalled(task: Task, stops: Ints, ends: Floats) -> Ints:
    """`stops`, with searches that could gain no more counted as converged where that is so."""
    stalled = np.flatnonzero(stops == NO_GAIN)
    if not task.limits.eps and len(stalled):
        last, first = (
            np.abs(task.objective.gradients(points[stalled])).max(axis=1)
            for points in (ends, task.starts)
        )
        stops[stalled[last <= STALL * (first + LEAST_SLOPE)]] = SETTLED
    return stops
