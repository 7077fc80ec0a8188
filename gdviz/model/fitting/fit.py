"""Descent on a fit problem, beside its reference answer."""

import functools
from dataclasses import dataclass, field, replace

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.base.suggestions import Suggestion
from gdviz.model.fitting.diagnosis import diagnose
from gdviz.model.fitting.notes import notes_on
from gdviz.model.fitting.parts.scaling import Scaling
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.preparation import prepare
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.scores import Score, Validation, reference_score, score, validation_loss
from gdviz.model.fitting.takeover import needs_quicker_optimizer, quicker_run, takeover_text
from gdviz.model.fitting.training.defaults import resolve_training
from gdviz.model.fitting.training.diagnosis import diagnose_training
from gdviz.model.fitting.tuning.advice import Advice
from gdviz.model.fitting.tuning.automatic import resolve
from gdviz.model.fitting.tuning.curvature import Curvature, curvature_in, stable_rate
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Limits, Method, Run, descend
from gdviz.model.optimize.checkpoints import first_rows

AUTOMATIC = FitOptions()


@dataclass(frozen=True, eq=False)
class ResolvedFit:
    """A descent with nothing left open. `start` is in the prepared problem's working units."""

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
            batching.check(problem.design.rows)
        if plan.early_stopping and not problem.validation:
            raise InputError(tr("Early stopping needs rows to judge by: set validation above 0."))
        prepared, coefficients = prepare(problem, plan.start, progress)
        start = prepared.working.from_data(coefficients)
        if problem.network:
            method, limits = resolve_training(prepared, start, plan, batching)
        else:
            method, limits = resolve(prepared, start, plan, batching, progress)
        return cls(prepared, plan, batching, start, method, limits)

    def descend(self, progress: Progress = no_progress) -> "Fit":
        prepared, plan, batching = self.prepared, self.plan, self.batching
        objective = prepared.descended(batching)
        # A linear model's rates follow from its curvature, where trial runs would read every row.
        # A network's diagnosis tries its own.
        network = bool(prepared.problem.network)
        advise = not network and (prepared.problem.least_squares or not prepared.linear)
        run = descend(
            objective,
            self.start,
            self.method,
            self.limits,
            advise=advise,
            checkpoints=network,
            progress=progress,
        )
        if needs_quicker_optimizer(prepared, plan, run):
            run = quicker_run(prepared, run, progress)
        validation = None
        if prepared.problem.validation:
            validation = Validation(validation_loss(prepared), run.path, prepared.loss_unit)
            if plan.early_stopping and validation.best_step < run.steps:
                run = _until(run, validation.best_step)
        if network:
            diagnosis = diagnose_training(
                Advice(prepared, plan, batching, run, progress), validation
            )
        else:
            diagnosis = diagnose(prepared, plan, batching, run, validation, progress)
        if run.method.optimizer != self.method.optimizer:
            diagnosis = diagnosis._replace(message=joined([diagnosis.message, takeover_text(run)]))
        return Fit(prepared, plan, batching, objective, run, *diagnosis, validation)


@dataclass(frozen=True, eq=False)
class Fit:
    """`working_run` is the descent on `descended`, in the prepared problem's working units.

    `run` is the same in the data's units, and `shown_run` in the picture's. With batches, a run's
    values are the full loss and its gradients the batches'. `reached` says whether descent ended
    at the answer, to six digits in standardised units. `validation` covers all the steps that
    were taken, also those that early stopping has cut from the run. A network's `outcome` is
    "fitted", "improving", "stuck", "overfitted" or "diverged".
    """

    prepared: PreparedProblem = field(repr=False)
    plan: FitOptions
    batching: Batching | None
    descended: Objective = field(repr=False)
    working_run: Run = field(repr=False)
    reached: bool
    message: str
    suggestions: tuple[Suggestion, ...] = ()
    outcome: str | None = None
    validation: Validation | None = field(default=None, repr=False)

    def following(self, suggestion: Suggestion) -> tuple[FitProblem, FitOptions]:
        """The problem and the options that one of the `suggestions` leads to."""
        changes = suggestion.changes
        return changes.get("problem", self.problem), changes.get("plan", self.plan)

    @property
    def problem(self) -> FitProblem:
        return self.prepared.problem

    @property
    def names(self) -> tuple[str, ...]:
        return self.prepared.design.model.names

    @property
    def rows(self) -> int:
        """How many rows are fitted: all but those held out."""
        return self.prepared.design.rows

    @property
    def coefficients(self) -> dict[str, float]:
        """Where descent ended."""
        return self.prepared.by_name(self.point(-1))

    @property
    def exact(self) -> dict[str, float] | None:
        """The reference answer, if there is one. A nonlinear model's is a local one."""
        reference = self.prepared.reference
        return self.prepared.by_name(reference.coefficients) if reference else None

    @property
    def exact_score(self) -> Score:
        return reference_score(self.prepared)

    @property
    def notes(self) -> tuple[str, ...]:
        notes, run = list(notes_on(self.prepared)), self.working_run
        if run.method.schedule != self.plan.method.schedule:
            notes.append(
                tr("The automatic rate decays by the cosine schedule, so that training settles.")
                if self.problem.network
                else tr("The automatic rate decays by the cosine schedule, to settle on a kink.")
            )
        if run.sampled is not None:
            count = len(run.sampled)
            notes.append(
                tr(
                    "The curves of the full loss and gradient join {count} of the steps.",
                    count=count,
                )
            )
        return tuple(notes)

    @property
    def curvature(self) -> Curvature:
        """κ and κ² of the loss that is descended, before any decorrelating makes them 1."""
        prepared = self.prepared
        return curvature_in(
            prepared, prepared.standard if prepared.decorrelated else prepared.working
        )

    @property
    def stopped_early(self) -> bool:
        return bool(self.validation and len(self.validation.path) > len(self.working_run.path))

    @property
    def noisy(self) -> bool:
        return self.descended.noisy

    @property
    def stable_rate(self) -> float | None:
        """A rate below which this optimizer, with these batches, is stable at the answer."""
        batching = self.batching if self.noisy else None
        return stable_rate(self.prepared, self.working_run.method, batching)

    @functools.cached_property
    def run(self) -> Run:
        run = self._run_in(self.prepared.data)
        if run.path is not self.working_run.path:
            start = run.path[0]
            start[:] = [self.plan.start.get(*pair) for pair in zip(self.names, start, strict=True)]
        return replace(run, message=self.message, rate_limit=self.stable_rate)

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
        path = run.path if self.problem.network else way.to_data(run.path)
        objective = prepared.objective(units)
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
        return score(self.prepared, run.path[step], run.value(step))


def fit(
    problem: FitProblem,
    plan: FitOptions = AUTOMATIC,
    batching: Batching | None = None,
    progress: Progress = no_progress,
) -> Fit:
    """Descend on every training row at each step or, with `batching`, on a batch of them."""
    return ResolvedFit.of(problem, plan, batching, progress).descend(progress)


def _until(run: Run, step: int) -> Run:
    """The first steps of a run, which at that step was still on its way."""
    points = step + 1
    return replace(
        run,
        path=first_rows(run.path, points),
        curve=run.curve[:points],
        sampled=None if run.sampled is None else np.append(run.sampled[run.sampled < step], step),
        gradients=first_rows(run.gradients, points),
        memory=first_rows(run.memory, points),
        rates=run.rates[:step],
        steps=step,
        status="step-limit",
        kind=None,
        better_rate=None,
        better_eps=None,
    )


def full_batch(result: Fit, progress: Progress = no_progress) -> Fit:
    """The same start, rate and step limit, on every row: the run to compare with."""
    run, prepared = result.working_run, result.prepared
    objective = prepared.objective(prepared.working)
    full = descend(
        objective,
        run.path[0],
        run.method,
        run.limits,
        advise=False,
        checkpoints=bool(result.problem.network),
        progress=progress,
    )
    # Its verdict is never shown, so it needs no diagnosis.
    return Fit(prepared, result.plan, None, objective, full, False, full.message)
