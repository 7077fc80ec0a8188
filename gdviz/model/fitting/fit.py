"""Descent on a regression problem, beside its least-squares answer."""

import functools
from dataclasses import dataclass, field, replace

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.base.messages import tr
from gdviz.model.fitting.automatic import is_noisy, resolve
from gdviz.model.fitting.diagnosis import Case, Remedy
from gdviz.model.fitting.notes import notes_on
from gdviz.model.fitting.objectives import Minibatch, row_kernel
from gdviz.model.fitting.preparation import prepare
from gdviz.model.fitting.prepared import Curvature, Regression, Score
from gdviz.model.fitting.problem import Plan, Problem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.scaling import Units
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Limits, Method, Run, descend

AUTOMATIC = Plan()


@dataclass(frozen=True, eq=False)
class Setup:
    """A descent with nothing left open. `start` is in `regression.working` units."""

    regression: Regression = field(repr=False)
    plan: Plan
    batching: Batching | None
    start: Floats
    method: Method
    limits: Limits

    @classmethod
    def of(
        cls, problem: Problem, plan: Plan, batching: Batching | None, progress: Progress
    ) -> "Setup":
        if batching:
            batching.check(problem.table.rows)
        regression, coefficients = prepare(problem, plan.start, progress)
        start = regression.working.from_data(coefficients)
        method, limits = resolve(regression, start, plan, batching, progress)
        return cls(regression, plan, batching, start, method, limits)

    def descend(self, progress: Progress = no_progress) -> "Fit":
        regression, batching, units = self.regression, self.batching, self.regression.working
        objective = regression.objective(units)
        if is_noisy(regression, batching):
            parts = regression.design, units, regression.loss, regression.weight, batching
            objective = Minibatch(objective, functools.partial(row_kernel, *parts))
        run = descend(objective, self.start, self.method, self.limits, progress=progress)
        bounded = regression.linear and regression.loss.root and self.method.stability
        if bounded and run.status == "diverged" and np.isfinite(run.value(-1)):
            # An unsquared loss is nowhere steeper than its cone, so hops that grow level off.
            run = replace(run, status="oscillating", message=tr("It jumps to and fro."))
        diagnosis = Case(self, run, progress).diagnosis()
        return Fit(regression, self.plan, batching, objective, run, *diagnosis)


@dataclass(frozen=True, eq=False)
class Fit:
    """`working_run` descended `descended`, in `regression.working` units; `run` is the same in the
    data's units, and `shown_run` in the picture's. With batches, a run's values are the full loss
    and its gradients the batches'.

    `reached` says whether descent ended at the answer, to six digits in standardised units.
    """

    regression: Regression = field(repr=False)
    plan: Plan
    batching: Batching | None
    descended: Objective = field(repr=False)
    working_run: Run = field(repr=False)
    reached: bool
    message: str
    cures: tuple[Remedy, ...] = ()

    @property
    def problem(self) -> Problem:
        return self.regression.problem

    @property
    def names(self) -> tuple[str, ...]:
        return self.regression.design.model.names

    @property
    def rows(self) -> int:
        return self.problem.table.rows

    @property
    def coefficients(self) -> dict[str, float]:
        """Where descent ended."""
        return self.regression.by_name(self.point(-1))

    @property
    def exact(self) -> dict[str, float]:
        """The least-squares answer; for a nonlinear model, a local one."""
        return self.regression.by_name(self.regression.solution.coefficients)

    @property
    def notes(self) -> tuple[str, ...]:
        if (sampled := self.working_run.sampled) is None:
            return notes_on(self.regression)
        drawn = tr(
            "The curves of the full loss and gradient join {count} of the steps.",
            count=len(sampled),
        )
        return (*notes_on(self.regression), drawn)

    @property
    def curvature(self) -> Curvature:
        """κ and κ² of the loss that is descended."""
        return self.regression.curvature

    @property
    def stable_rate(self) -> float | None:
        return self.regression.stable_rate(self.working_run.method)

    @functools.cached_property
    def run(self) -> Run:
        run, regression = self._run_in(self.regression.data), self.regression
        if run is not self.working_run:
            start = run.path[0]
            start[:] = [self.plan.start.get(*pair) for pair in zip(self.names, start, strict=True)]
        kind = "minimum" if self.reached and run.kind and regression.linear else run.kind
        return replace(run, message=self.message, kind=kind, rate_limit=self.stable_rate)

    @functools.cached_property
    def shown_run(self) -> Run:
        units = self.regression.shown
        return self.run if units is self.regression.data else self._run_in(units)

    def _run_in(self, units: Units) -> Run:
        run, regression = self.working_run, self.regression
        if units is regression.working:
            return run
        way, unit = regression.way_to(units), regression.loss_unit
        with np.errstate(over="ignore"):
            curve = run.curve * unit
        gradients = way.gradients_to_data(run.path, run.gradients, unit)
        path, objective = way.to_data(run.path), regression.objective(units)
        return replace(run, objective=objective, path=path, curve=curve, gradients=gradients)

    @functools.cached_property
    def rows_read(self) -> Ints:
        """How many rows had been read at each point of the path. Divide by `rows` for epochs."""
        steps = self.working_run.steps
        if self.batching:
            return self.batching.rows_read(self.rows, steps)
        return self.rows * np.arange(steps + 1)

    def point(self, step: int) -> Floats:
        """The coefficients after so many steps, in the order of `names`."""
        return self.regression.working.to_data(self.working_run.path[step])

    def score(self, step: int = -1) -> Score:
        """The fit after so many steps."""
        run = self.working_run
        return self.regression.score(run.path[step], run.value(step))


def fit(
    problem: Problem,
    plan: Plan = AUTOMATIC,
    batching: Batching | None = None,
    progress: Progress = no_progress,
) -> Fit:
    return Setup.of(problem, plan, batching, progress).descend(progress)


def full_batch(result: Fit, progress: Progress = no_progress) -> Fit:
    """The same start, rate and step limit, on every row: the run to compare with."""
    run, regression = result.working_run, result.regression
    objective = regression.objective(regression.working)
    full = descend(objective, run.path[0], run.method, run.limits, progress=progress)
    # Its verdict is never shown, so it needs no diagnosis.
    return Fit(regression, result.plan, None, objective, full, False, full.message)
