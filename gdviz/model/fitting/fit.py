"""Descent on a regression problem, beside its least-squares answer."""

import functools
from dataclasses import dataclass, field, replace

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.base.messages import tr
from gdviz.model.fitting.automatic import is_noisy, resolve
from gdviz.model.fitting.diagnosis import Case, FitSuggestion
from gdviz.model.fitting.notes import notes_on
from gdviz.model.fitting.objectives import Minibatch, row_kernel
from gdviz.model.fitting.preparation import prepare
from gdviz.model.fitting.prepared import Curvature, PreparedProblem, Score
from gdviz.model.fitting.problem import FitOptions, FitProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.scaling import Scaling
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Limits, Method, Run, descend

AUTOMATIC = FitOptions()


@dataclass(frozen=True, eq=False)
class ResolvedFit:
    """A descent with nothing left open. `start` is in `regression.working` units."""

    prepared: PreparedProblem = field(repr=False)
    plan: FitOptions
    batching: Batching | None
    start: Floats
    method: Method
    limits: Limits

    @classmethod
    def of(
        cls, problem: FitProblem, plan: FitOptions, batching: Batching | None, progress: Progress
    ) -> "ResolvedFit":
        if batching:
            batching.check(problem.table.rows)
        prepared, coefficients = prepare(problem, plan.start, progress)
        start = prepared.working.from_data(coefficients)
        method, limits = resolve(prepared, start, plan, batching, progress)
        return cls(prepared, plan, batching, start, method, limits)

    def descend(self, progress: Progress = no_progress) -> "Fit":
        prepared, batching, units = self.prepared, self.batching, self.prepared.working
        objective = prepared.objective(units)
        if is_noisy(prepared, batching):
            parts = prepared.design, units, prepared.loss, prepared.weight, batching
            objective = Minibatch(objective, functools.partial(row_kernel, *parts))
        run = descend(objective, self.start, self.method, self.limits, progress=progress)
        bounded = prepared.linear and prepared.loss.root and self.method.stability
        if bounded and run.status == "diverged" and np.isfinite(run.value(-1)):
            # An unsquared loss is nowhere steeper than its cone, so hops that grow level off.
            run = replace(run, status="oscillating", message=tr("It jumps to and fro."))
        diagnosis = Case(self, run, progress).diagnosis()
        return Fit(prepared, self.plan, batching, objective, run, *diagnosis)


@dataclass(frozen=True, eq=False)
class Fit:
    """`working_run` descended `descended`, in `regression.working` units; `run` is the same in the
    data's units, and `shown_run` in the picture's. With batches, a run's values are the full loss
    and its gradients the batches'.

    `reached` says whether descent ended at the answer, to six digits in standardised units.
    """

    prepared: PreparedProblem = field(repr=False)
    plan: FitOptions
    batching: Batching | None
    descended: Objective = field(repr=False)
    working_run: Run = field(repr=False)
    reached: bool
    message: str
    suggestions: tuple[FitSuggestion, ...] = ()

    @property
    def problem(self) -> FitProblem:
        return self.prepared.problem

    @property
    def names(self) -> tuple[str, ...]:
        return self.prepared.design.model.names

    @property
    def rows(self) -> int:
        return self.problem.table.rows

    @property
    def coefficients(self) -> dict[str, float]:
        """Where descent ended."""
        return self.prepared.by_name(self.point(-1))

    @property
    def exact(self) -> dict[str, float]:
        """The least-squares answer; for a nonlinear model, a local one."""
        return self.prepared.by_name(self.prepared.solution.coefficients)

    @property
    def notes(self) -> tuple[str, ...]:
        if (sampled := self.working_run.sampled) is None:
            return notes_on(self.prepared)
        drawn = tr(
            "The curves of the full loss and gradient join {count} of the steps.",
            count=len(sampled),
        )
        return (*notes_on(self.prepared), drawn)

    @property
    def curvature(self) -> Curvature:
        """κ and κ² of the loss that is descended."""
        return self.prepared.curvature

    @property
    def stable_rate(self) -> float | None:
        return self.prepared.stable_rate(self.working_run.method)

    @functools.cached_property
    def run(self) -> Run:
        run, prepared = self._run_in(self.prepared.data), self.prepared
        if run is not self.working_run:
            start = run.path[0]
            start[:] = [self.plan.start.get(*pair) for pair in zip(self.names, start, strict=True)]
        kind = "minimum" if self.reached and run.kind and prepared.linear else run.kind
        return replace(run, message=self.message, kind=kind, rate_limit=self.stable_rate)

    @functools.cached_property
    def shown_run(self) -> Run:
        units = self.prepared.shown
        return self.run if units is self.prepared.data else self._run_in(units)

    def _run_in(self, units: Scaling) -> Run:
        run, prepared = self.working_run, self.prepared
        if units is prepared.working:
            return run
        way, unit = prepared.way_to(units), prepared.loss_unit
        with np.errstate(over="ignore"):
            curve = run.curve * unit
        gradients = way.gradients_to_data(run.path, run.gradients, unit)
        path, objective = way.to_data(run.path), prepared.objective(units)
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
        return self.prepared.working.to_data(self.working_run.path[step])

    def score(self, step: int = -1) -> Score:
        """The fit after so many steps."""
        run = self.working_run
        return self.prepared.score(run.path[step], run.value(step))


def fit(
    problem: FitProblem,
    plan: FitOptions = AUTOMATIC,
    batching: Batching | None = None,
    progress: Progress = no_progress,
) -> Fit:
    return ResolvedFit.of(problem, plan, batching, progress).descend(progress)


def full_batch(result: Fit, progress: Progress = no_progress) -> Fit:
    """The same start, rate and step limit, on every row: the run to compare with."""
    run, prepared = result.working_run, result.prepared
    objective = prepared.objective(prepared.working)
    full = descend(objective, run.path[0], run.method, run.limits, progress=progress)
    # Its verdict is never shown, so it needs no diagnosis.
    return Fit(prepared, result.plan, None, objective, full, False, full.message)
