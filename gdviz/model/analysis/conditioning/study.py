"""Runs descent on a matrix problem, and computes what the theory predicts for the same run."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from gdviz.model.analysis.conditioning.problem import MatrixProblem
from gdviz.model.analysis.conditioning.theory import Spectrum
from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.caching import cached_while_used
from gdviz.model.base.geometry import norms
from gdviz.model.optimize import Limits, Method, Run, descend, rate_factors


@dataclass(frozen=True, eq=False)
class MeasuredRun:
    """A run with its `errors` y at each step, and the `ratios` ‖yₜ‖/‖y₀‖ (0 if it starts at θ*)."""

    run: Run
    errors: Floats
    ratios: Floats

    @property
    def overflowed(self) -> bool:
        return not (np.isfinite(self.run.values[-1]) and np.isfinite(self.run.gradients[-1]).all())

    def ratio(self, step: int) -> float:
        """‖yₜ‖/‖y₀‖ at any step.

        Past the run's end it is the last ratio, or ∞ after an overflow.
        """
        if step > self.run.steps and self.overflowed:
            return math.inf
        return float(self.ratios[min(step, self.run.steps)])


@dataclass(frozen=True, eq=False)
class Study:
    """A problem, a run of `plain` gradient descent on it, and perhaps one of tuned `momentum`."""

    problem: MatrixProblem
    plain: MeasuredRun
    momentum: MeasuredRun | None

    @classmethod
    @cached_while_used
    def of(
        cls,
        problem: MatrixProblem,
        start: tuple[float, ...],
        method: Method,
        steps: int,
        momentum: bool,
        progress: Progress,
    ) -> "Study":
        """Run the study.

        It is cached, as a slider changes only one of several shown side by side.
        """

        def measured_run(method: Method) -> MeasuredRun:
            run = descend(problem.objective, start, method, Limits(0, steps), progress=progress)
            errors = problem.errors(run.path)
            return MeasuredRun(run, errors, _relative(norms(errors)))

        tuned = measured_run(problem.spectrum.tuned_momentum) if momentum else None
        return cls(problem, measured_run(method), tuned)

    @property
    def spectrum(self) -> Spectrum:
        return self.problem.spectrum

    @property
    def tracks(self) -> tuple[MeasuredRun, ...]:
        return (self.plain, self.momentum) if self.momentum else (self.plain,)

    @property
    def start(self) -> Floats:
        return np.asarray(self.plain.run.path[0])

    @property
    def steps(self) -> int:
        return self.plain.run.limits.max_steps

    @property
    def eta(self) -> float:
        return self.plain.run.method.lr

    @property
    def scheduled(self) -> bool:
        return self.plain.run.method.schedule != "constant"

    @property
    def log_rho(self) -> float:
        return self.spectrum.log_rho(self.eta)

    @functools.cached_property
    def etas(self) -> Floats:
        """The step size at each step, under the schedule."""
        schedule = self.plain.run.method.schedule
        return self.eta * rate_factors(schedule, self.steps, 0, self.steps)

    def eta_at(self, step: int) -> float:
        return float(self.etas[min(step, self.steps - 1)]) if self.steps else self.eta

    @functools.cached_property
    def predicted(self) -> Floats:
        """‖yₜ‖/‖y₀‖ by the closed form."""
        return _relative(self.spectrum.predicted(self.plain.errors[0], self.etas))

    @functools.cached_property
    def bound(self) -> Floats:
        return self.spectrum.bound(self.etas)

    def steps_needed(self, accuracy: float) -> int | None:
        """The first step at which the bound is within `accuracy`, or None if there is none.

        With a schedule, only the run's own steps are searched.
        """
        if not self.scheduled:
            return self.spectrum.steps_needed(self.eta, accuracy)
        reached = self.bound <= accuracy
        return int(reached.argmax()) if reached.any() else None


def _relative(distances: Floats) -> Floats:
    if not distances[0]:
        return np.zeros_like(distances)
    with np.errstate(over="ignore"):
        return np.asarray(np.where(np.isnan(distances), np.inf, distances) / distances[0])
