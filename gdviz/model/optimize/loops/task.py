"""What is asked of an optimizer, and how its runs ended."""

from dataclasses import dataclass, field, replace

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.messages import InputError, number, tr
from gdviz.model.base.settings import convert
from gdviz.model.constraints.region import region_of
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize.method import Limits, Method
from gdviz.model.optimize.searches.search import Search

MOST_RECORDED = 250_000_000
NO_RECORD = np.empty((0, 0, 0))
# Enough steps to show what a run does in the end.
_LONG = 1000
_MOST_FOR_HESSIAN = 1000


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
        if search := self.method.definition.search:
            self._check_region(search)
            self._check_search(search)

    def _check_region(self, search: Search) -> None:
        region, name = region_of(self.objective), self.method.definition.label
        if region and not search.takes_prox:
            raise InputError(
                tr(
                    "{name} cannot be projected onto constraints. Choose an optimizer with a rate, "
                    "or SLSQP. Newton and line search also work with a penalty or a barrier.",
                    name=name,
                )
            )
        if region:
            search.check_region(region)
        elif self.method.handling != Method.handling:
            raise InputError(
                tr("{name} is a way to handle constraints, and there are none.", name=name)
            )

    def _check_search(self, search: Search) -> None:
        if self.objective.noisy:
            raise InputError(
                tr(
                    "{name} needs exact gradients, so it takes neither minibatches nor noise.",
                    name=self.method.definition.label,
                )
            )
        if self.objective.prox and not region_of(self.objective):
            raise InputError(
                tr(
                    "{name} cannot take the proximal step that an L1 penalty needs. Choose an "
                    "optimizer with a rate, such as gradient descent.",
                    name=self.method.definition.label,
                )
            )
        if search.needs_hessian and self.objective.dimension > _MOST_FOR_HESSIAN:
            raise InputError(
                tr(
                    "{name} needs the whole Hessian, so it takes at most {most:,} variables.",
                    name=self.method.definition.label,
                    most=_MOST_FOR_HESSIAN,
                )
            )

    @property
    def state_width(self) -> int:
        """How many numbers a run has at each step: the point, memory, value and gradient."""
        size, definition = self.objective.dimension, self.method.definition
        search = definition.search
        return 2 * size + 1 + (search.memory(size) if search else size * len(definition.rule.state))

    @property
    def sign(self) -> float:
        """Times this, the objective is always to be minimised."""
        return -1.0 if self.ascend else 1.0

    @property
    def quarter(self) -> int:
        """The number of steps in a quarter of a run that goes on to the limit."""
        return max((self.limits.max_steps + 1) // 4, 1)

    def residuals(self, points: Floats) -> Floats:
        """The objective's residuals, at the first run's rate."""
        return self.objective.residuals(points, self.rates[0], self.sign)

    def prolonged(self, steps: int = _LONG) -> "Task | None":
        """The same runs with more steps, if these are few and more would follow the same paths."""
        if not (self.objective.cheap and self.method.schedule == "constant"):
            return None
        short = self.limits.max_steps <= steps // 4
        return replace(self, limits=Limits(self.limits.eps, steps)) if short else None

    def for_verdict(self) -> "Task":
        """The same runs, for probing points and rates that the user never asked for."""
        tolerant = self.objective.tolerant
        return self if tolerant is self.objective else replace(self, objective=tolerant)

    def only(self, runs: Ints) -> "Task":
        """Some of these runs, which keep their places in the list as their numbers."""
        return replace(self, starts=self.starts.take(runs, 0), rates=self.rates[runs], runs=runs)


@dataclass(frozen=True, eq=False)
class Portion:
    """Which steps of a rule's run to take, and which of them to record.

    It starts at step `first`, from the `state` that was recorded there, and goes to `last` or else
    to its end. It records every `spacing`-th step, but fills any `values` at every step.
    """

    first: int = 0
    last: int | None = None
    spacing: int = 1
    state: Floats | None = None
    values: Floats = field(default_factory=lambda: np.empty(0))


WHOLE_RUN = Portion()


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
    """Where each run stopped, and why: `stops` holds codes from `stopping`."""

    stops: Ints
    steps: Ints
    ends: Floats
    tail: TailStats | None = None
    # Given where it is not one for each point of the path.
    evaluations: Ints | None = None
    # For a search without a gradient, the size of each run's last simplex.
    spreads: Floats | None = None


def first_points(objective: Objective, method: Method, starts: Floats) -> Floats:
    """Where runs begin: at the nearest feasible points, unless the method starts where it is."""
    search = method.definition.search
    if not np.isfinite(starts).all() or (search and not search.projects_start):
        return starts
    points = objective.feasible(starts)
    if np.isnan(points).any():
        raise InputError(tr("No nearest feasible point was found. Start closer to the region."))
    return points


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
