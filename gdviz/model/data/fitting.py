"""Descent on a regression problem, beside its least-squares answer."""

import functools
from dataclasses import dataclass, field, replace

import numpy as np

from gdviz.model.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.batches import Batching
from gdviz.model.data.automatic import is_noisy, resolve
from gdviz.model.data.diagnosis import Cure, Diagnosis, diagnose
from gdviz.model.data.objectives import Minibatch, row_kernel
from gdviz.model.data.problem import Plan, Problem
from gdviz.model.data.regression import Curvature, Regression, prepare
from gdviz.model.data.units import Units
from gdviz.model.descent import Objective, Run, descend
from gdviz.model.messages import tr
from gdviz.model.settings import Numbers

AUTOMATIC = Plan()


@dataclass(frozen=True)
class Score:
    """How good some coefficients are, in the data's units. R² is NaN for a constant target.

    `gap` is the largest difference from the answer in standardised units: see `Regression.gap`.
    """

    coefficients: dict[str, float]
    loss: float
    rmse: float
    r_squared: float
    gap: float


@dataclass(frozen=True, eq=False)
class Fit:
    """`working_run` descended `descended`, in `regression.working` units; `run` is the same in the
    data's units. With batches, a run's values are the full loss and its gradients the batches'.
    """

    regression: Regression = field(repr=False)
    plan: Plan
    batching: Batching | None
    descended: Objective = field(repr=False)
    working_run: Run = field(repr=False)
    diagnosis: Diagnosis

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
        return self._by_name(self.point(-1))

    @property
    def exact(self) -> dict[str, float]:
        """The least-squares answer; for a nonlinear model, a local one."""
        return self._by_name(self.regression.solution.coefficients)

    @property
    def reached(self) -> bool:
        """Whether descent ended at the answer, to six digits in standardised units."""
        return self.diagnosis.reached

    @property
    def message(self) -> str:
        return self.diagnosis.message

    @property
    def cures(self) -> tuple[Cure, ...]:
        return self.diagnosis.cures

    @property
    def notes(self) -> tuple[str, ...]:
        return self.regression.notes

    @property
    def curvature(self) -> Curvature:
        """κ and κ² of the loss that is descended."""
        return self.regression.curvature

    @property
    def stable_rate(self) -> float | None:
        return self.regression.stable_rate(self.working_run.method)

    @functools.cached_property
    def run(self) -> Run:
        run, regression = self.working_run, self.regression
        kind = "minimum" if self.reached and run.kind and regression.linear else run.kind
        run = replace(run, message=self.message, kind=kind)
        units, unit = regression.working, regression.loss_unit
        if units is regression.data:
            return run
        path = units.to_data(run.path)
        path[0] = [self.plan.start.get(*pair) for pair in zip(self.names, path[0], strict=True)]
        with np.errstate(over="ignore"):
            values = run.values * unit
        gradients = units.gradients_to_data(run.gradients, unit)
        return replace(run, path=path, values=values, gradients=gradients)

    @functools.cached_property
    def rows_read(self) -> Ints:
        """How many rows had been read at each point of the path. Divide by `rows` for epochs."""
        steps = self.working_run.steps
        if self.batching:
            return self.batching.rows_read(self.rows, steps)
        return self.rows * np.arange(steps + 1)

    @property
    def settled_plan(self) -> Plan:
        """The plan with every automatic choice written in."""
        run, start = self.working_run, Numbers({**self._by_name(self.point(0)), **self.plan.start})
        return Plan(start, run.method, False, run.limits.eps, run.limits.max_steps)

    def point(self, step: int) -> Floats:
        """The coefficients after so many steps, in the order of `names`."""
        return self.regression.working.to_data(self.working_run.path[step])

    def run_in(self, units: Units) -> Run:
        """The run in `regression.data` or `regression.working` units."""
        return self.run if units is self.regression.data else self.working_run

    def score(self, step: int = -1) -> Score:
        """The fit after so many steps. For a linear model, its cost does not grow with the rows."""
        run, regression = self.working_run, self.regression
        loss = float(run.values[step]) * regression.loss_unit
        return self._score(self.point(step), loss, regression.gap(run.path[step]))

    @property
    def exact_score(self) -> Score:
        return self._score(self.regression.solution.coefficients, self.regression.least_loss, 0.0)

    def _score(self, coefficients: Floats, loss: float, gap: float) -> Score:
        mean_square = self.regression.loss.mean_square(loss, self.rows)
        variance = self.regression.target_variance
        r_squared = 1 - mean_square / variance if variance else np.nan
        return Score(self._by_name(coefficients), loss, mean_square**0.5, r_squared, gap)

    def _by_name(self, coefficients: Floats) -> dict[str, float]:
        return dict(zip(map(str, self.names), coefficients.tolist(), strict=True))


def fit(
    problem: Problem,
    plan: Plan = AUTOMATIC,
    batching: Batching | None = None,
    progress: Progress = no_progress,
) -> Fit:
    if batching:
        batching.check(problem.table.rows)
    return fit_from(*prepare(problem, plan.start, progress), plan, batching, progress)


def fit_from(
    regression: Regression,
    coefficients: Floats,
    plan: Plan,
    batching: Batching | None,
    progress: Progress,
) -> Fit:
    """As `fit`, where the answer is known already. `coefficients` are the start."""
    units = regression.working
    start, objective = units.from_data(coefficients), regression.objective(units)
    method, limits = resolve(regression, start, plan, batching, progress)
    if is_noisy(regression, batching):
        kernel = row_kernel(regression.design, units, regression.loss, regression.weight, batching)
        objective = Minibatch(objective, kernel)
    run = descend(objective, start, method, limits, progress=progress)
    bounded = regression.linear and regression.loss.root and method.stability
    if bounded and run.status == "diverged" and np.isfinite(run.values[-1]):
        # An unsquared loss is nowhere steeper than its cone, so hops that grow level off.
        run = replace(run, status="oscillating", message=tr("It jumps to and fro."))
    diagnosis = diagnose(regression, plan, batching, run, progress)
    return Fit(regression, plan, batching, objective, run, diagnosis)
