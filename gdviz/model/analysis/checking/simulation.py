"""Running a loop again with a change, to see whether that gives someone's path."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.analysis.checking.readings import Reading
from gdviz.model.base.arrays import Floats
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Limits, Run, descend

MOST_STEPS = 3000


@dataclass(frozen=True)
class Change:
    """How a loop differs from the true one: by another `gradient`, or a `factor` on its rate."""

    gradient: Callable[[Floats], Floats] | None = None
    factor: float = 1.0


@dataclass(frozen=True, eq=False)
class Loop:
    """The loop that made `run`, on an `objective` that is a loss over so many `rows`, if any."""

    objective: Objective
    run: Run
    rows: int

    @functools.cached_property
    def plain(self) -> bool:
        """Whether each of the run's steps is just the rate times the objective's gradient."""
        return self.run.method.definition.name == "gd" and self.repeatable

    @functools.cached_property
    def repeatable(self) -> bool:
        """Whether the optimizer on this objective gives the run: not so if it was standardised."""
        steps = min(self.run.steps, 3)
        if not (steps and self.run.method.definition.takes_schedule):
            return False
        again = self.path(Change(), steps)
        return len(again) > steps and np.allclose(
            again[: steps + 1], self.run.path[: steps + 1], 1e-9, 0
        )

    def rate(self, step: int) -> float:
        """The signed rate of a step of plain descent. Past the run's end it is the last one."""
        return float(self.run.rates[min(step, self.run.steps - 1)]) * (1 if self.run.ascend else -1)

    def path(self, change: Change, steps: int) -> Floats:
        """The points of so many steps of the changed loop."""
        run, method = self.run, self.run.method
        if method.optimizer == "gd" or not 1e-9 < abs(change.factor) < 1e9:
            gradient, points = change.gradient or self.objective.gradient, [run.path[0]]
            for step in range(steps):
                points.append(points[-1] + change.factor * self.rate(step) * gradient(points[-1]))
            return np.array(points)
        # A schedule is spread over the step limit, which must then stay as it was.
        limits = Limits(0, steps if method.schedule == "constant" else run.limits.max_steps)
        objective = _Altered(self.objective, change.gradient) if change.gradient else self.objective
        method = replace(method, lr=method.lr * abs(change.factor))
        ascend = run.ascend != (change.factor < 0)
        return descend(objective, run.path[0], method, limits, ascend=ascend).path[: steps + 1]

    def reproduces(self, change: Change, reading: Reading) -> bool:
        """Whether the changed loop gives every point of a reading."""
        last = int(reading.steps[-1])
        # Most changes fail at once, so the first few rows are tried before the rest.
        for steps in dict.fromkeys((int(reading.steps[:3][-1]), last)):
            path = self.path(change, steps)
            if not reading.agreement(path, loosened=2).all():
                return False
        return len(path) > int(reading.steps[:3][-1])


class _Altered(Objective):
    """An objective with another gradient."""

    def __init__(self, true: Objective, gradient: Callable[[Floats], Floats]) -> None:
        self._true, self._gradient = true, gradient

    @property
    def dimension(self) -> int:
        return self._true.dimension

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        points = self.as_points(points)
        gradients = [self._gradient(point) for point in points]
        return self._true.values(points), np.reshape(gradients, points.shape)

    def hessian(self, point: ArrayLike) -> Floats:
        return self._true.hessian(point)
