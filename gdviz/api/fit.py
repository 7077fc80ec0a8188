"""A model fitted to a table by descent, beside the reference optimum."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.api.descent import method_and_limits
from gdviz.api.outcome import Descent, Outcome
from gdviz.model.analysis.network import sharpness_at
from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import (
    NO_NUMBERS,
    checked,
    checked_progress,
    convert,
    fields_of,
    unknown,
)
from gdviz.model.documents.document import Document
from gdviz.model.fitting import fit as fitting
from gdviz.model.fitting.network.units import in_data_units
from gdviz.model.fitting.new_rows import outputs_for
from gdviz.model.fitting.notes import notes_on
from gdviz.model.fitting.parts.losses import LOSSES
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem, select_for
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.training.defaults import OPTIMIZER, suitable_batching
from gdviz.model.labs import lab_named, network, regression
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.model.labs.fitting.source import Source, rows_in_use
from gdviz.model.labs.fitting.summary import report
from gdviz.model.labs.fitting.targets import lab_for
from gdviz.model.labs.minibatch.result import MinibatchResult
from gdviz.model.labs.minibatch.scene import MinibatchScene
from gdviz.model.labs.network.scene import NetworkScene
from gdviz.model.tables import RawTable, ReadOptions, read
from gdviz.model.tables.raw_table import ColumnKey


class Fitted(Outcome[FittingResult]):
    """A finished fit. Figures that do not apply to it are None.

    Attributes:
        coefficients: Where descent ended, by name, in the data's units.
            A network's apply to its standardised inputs, as do the points of its `run`.
        weights: A network's (W, b) for each layer, in the data's units. W is (outputs, inputs).
        outcome: A network's verdict: "fitted", "improving", "stuck", "overfitted" or "diverged".
        exact: The reference optimum, or None where there is none.
        reached: Whether the two agree to six digits in standardised units.
        gap: Their largest difference in those units. For mae and hinge, that of their losses.
        loss_gap: How far the loss, with its penalty, ended above the reference's.
        message, notes: The verdict, and what else to know about the answer.
        rows, dropped: How many rows are in use, and how many were dropped for gaps.
        left_out, skipped: The columns not used, and the file's rows of titles, totals or notes.
        r_squared, rmse, accuracy: On the training rows. Accuracy is a share.
        classes: The target's classes, in sorted order.
        validation_rows: The positions, from 0, of the rows held out among those in use.
        validation_losses: Their loss at each step, also after an early stop.
        best_step: The step at which that is least.
        validation_accuracy: The share of them that `coefficients` classify rightly.
        kappa, kappa_squared: The condition numbers of the columns and of the Hessian.
        lr, stable_rate: The rate used, and one below which descent is stable at the answer.
        run: Every step, as from `descend`.
    """

    fields = (
        *("coefficients", "exact", "reached", "gap", "loss_gap", "message", "notes", "rows"),
        *("dropped", "target", "features", "left_out", "skipped", "loss", "r_squared", "rmse"),
        *("classes", "accuracy", "validation_rows", "validation_losses", "validation_accuracy"),
        *("weights", "outcome", "best_step", "kappa", "kappa_squared", "lr", "stable_rate", "run"),
    )

    def __init__(self, document: Document, result: FittingResult, raw: RawTable) -> None:
        super().__init__(document, result)
        self._fit = fit = result.fit
        problem, method, score = fit.problem, fit.run.method, fit.score()
        self.coefficients, self.exact = score.coefficients, fit.exact
        self.reached, self.message, self.notes = fit.reached, fit.message, notes_on(fit.prepared)
        self.gap = score.gap if fit.exact else None
        self.loss_gap = score.loss - fit.prepared.least_loss if fit.exact else None
        numeric = not problem.row_loss.loss.classifies
        self.r_squared = score.r_squared if numeric else None
        self.rmse = score.rmse if numeric else None
        self.rows, self.dropped = problem.table.rows, result.scene.source.dropped
        self.target, self.features = problem.target, problem.definition.inputs
        self.left_out, self.skipped = raw.left_out({self.target, *self.features}), raw.skipped
        self._reading = raw.report(self.target, self.features)
        self.loss, self.classes = problem.loss, _classes(problem)
        self.accuracy = score.accuracy if self.classes else None
        self.validation_rows = problem.validation_rows
        held_out = self.classes and problem.validation
        self.validation_accuracy = score.validation_accuracy if held_out else None
        self.best_step = fit.validation.best_step if fit.validation else None
        network, self.outcome = problem.network, fit.outcome
        self.weights = in_data_units(network, fit.point(-1)) if network else None
        self.kappa = None if network else fit.curvature.kappa
        self.kappa_squared = None if network else fit.curvature.kappa_squared
        self.lr = method.lr if method.definition.uses_rate else None
        self.stable_rate = fit.stable_rate
        self.run = Descent(document, result)

    @property
    def validation_losses(self) -> Floats | None:
        return self._fit.validation.losses if self._fit.validation else None

    def sharpness(self, step: int = -1) -> float:
        """The Hessian's largest eigenvalue after so many steps, or by default at the end.

        It is that of the training loss as it was descended, so it can be compared with 2/lr.
        """
        steps = self._fit.working_run.steps
        return sharpness_at(self._fit, checked(step, int, "step", least=-steps - 1, most=steps))

    def predict(self, rows: object) -> NDArray[Any]:
        """The predicted number or class for each of some rows, given as the table was.

        They need the fit's features, by name, and no gaps in them.
        """
        problem, outputs = self._fit.problem, self._outputs(rows)
        if not problem.classes:
            return outputs
        return np.array(self.classes)[problem.classes.predicted(outputs, problem.row_loss.loss)]

    def probabilities(self, rows: object) -> Floats:
        """Each row's probability of each of the `classes`. Only the log loss gives these."""
        problem = self._fit.problem
        if not (problem.classes and problem.row_loss.loss.softmax):
            raise InputError(tr("Only a fit with the log loss gives probabilities."))
        return problem.classes.probabilities(self._outputs(rows))

    def _outputs(self, rows: object) -> Floats:
        return outputs_for(self._fit.problem, self._fit.point(-1), read(rows, ReadOptions()))

    def __str__(self) -> str:
        return "\n".join([*report(self._fit), *self._reading, rows_in_use(self.rows, self.dropped)])

    def __repr__(self) -> str:
        return f"<gdviz fit: {self.message}>"


def _classes(problem: FitProblem) -> tuple[str, ...] | tuple[float, ...] | None:
    """Texts as text, and numbers as numbers."""
    if not (classes := problem.classes):
        return None
    if problem.levels_of(problem.target):
        return classes.labels
    return tuple(int(value) if value.is_integer() else value for value in classes.values)


def fit(
    data: object,
    target: ColumnKey | None = None,
    features: Iterable[ColumnKey] | ColumnKey | None = None,
    *,
    model: str | None = None,
    layers: Iterable[int] | int | None = None,
    activation: str | None = None,
    initial_scale: float | None = None,
    degree: int = 1,
    intercept: bool = True,
    loss: str | None = None,
    delta: float | None = None,
    l1: float = 0.0,
    l2: float = 0.0,
    validation: float = 0.0,
    early_stopping: bool = False,
    standardize: bool = True,
    textbook: bool = False,
    start: Mapping[str, float] | ArrayLike | Sequence[tuple[ArrayLike, ArrayLike]] | None = None,
    optimizer: str | None = None,
    lr: float | None = None,
    schedule: str | None = None,
    eps: float | None = None,
    max_steps: int | None = None,
    batch: int | None = None,
    sampler: str = "uniform",
    seed: int | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> Fitted:
    """Fit a model to a table by descent, and compare it with the reference optimum.

    Args:
        data: A file's path, a dictionary of columns or a data frame.
        target: The column to predict, by name or position. By default, the last numeric one.
        features: The columns to predict it from. By default, the other numeric ones. A column of
            text with K levels becomes K − 1 columns of 0 and 1.
        model: A formula such as "a exp(b x)", in place of a weighted sum of the features.
        layers: Fit a network, with this many neurons in each hidden layer, such as (4, 2). Given
            neither `optimizer` nor `lr`, it is trained by Adam, in batches if the table is large.
        activation: The network's: "tanh", which is the default, "relu", "sigmoid" or "linear".
        initial_scale: Multiplies the network's random first weights. By default, 1.
        degree: Use every product of the features up to this degree.
        intercept: Add a constant to the weighted sum.
        loss: "mse", which is the default for numbers, or "half-mse", "sse", "half-sse", "rmse",
            "norm", "mae" or "huber". To classify, "log", the default for text, or "hinge".
        delta: Where "huber" turns from a square to a line, in the target's units. By default, 1.
        l1, l2: Add l1·‖w‖₁ + (l2/2)·‖w‖², where w are the weights but not the intercept.
        validation: The share of the rows to hold out.
        early_stopping: End at the step with the least validation loss.
        standardize: Descend on rescaled columns, whose weights are then the ones penalised.
        textbook: Choose nothing automatically, so that the numbers match your own loop.
        start: The first coefficients, by name or as a list with the intercept last. For a
            network, a list of (W, b) as in `weights`.
        optimizer, schedule: As for `descend`. By default plain descent, or a quicker optimizer
            where that cannot reach the optimum.
        lr, eps, max_steps: As for `descend`, but by default they are chosen to suit the data.
        batch: How many rows a step reads. By default, all.
        sampler: How a batch is drawn: see `draw_batches`.
        seed: Decides the batches, the rows held out and a network's first weights. By default, 0.
        progress: Is called with the share done, and cancels by raising an exception.
        **keywords: The optimizer's own settings, such as `momentum`, and the reader's:
            `separator`, `decimal`, `header`, `first_row`, `encoding` and `worksheet`.
    """
    progress = checked_progress(progress)
    keywords |= {"optimizer": optimizer, "schedule": schedule, "lr": lr}
    keywords |= {"eps": eps, "max_steps": max_steps}
    given = {name: value for name, value in keywords.items() if value is not None}
    options = ReadOptions(**{name: given.pop(name, None) for name in fields_of(ReadOptions)})
    if convert(given.pop("ascend", False), bool, "ascend"):
        raise InputError(tr("A fit cannot ascend: its loss has no highest point."))
    if unsuited := sorted(given.keys() & {"subject_to", "gradient", "parameters"}):
        raise InputError(tr("{name} is a keyword of descend, not of fit.", name=unsuited[0]))
    if "standardise" in given:
        raise unknown(tr("There is no setting “standardise”."), "standardise", ["standardize"])
    if layers is None and (activation, initial_scale) != (None, None):
        raise InputError(tr("activation and initial_scale are a network's: give layers too."))
    automatic = layers is not None and not (textbook or given.keys() & {"optimizer", "lr", "rule"})
    method, limits = method_and_limits(given | {"optimizer": OPTIMIZER} if automatic else given)
    settings = FitProblem(
        model=convert(model, str | None, "model") or "",
        intercept=intercept,
        loss="mse" if loss is None else loss,
        standardize=standardize,
        textbook=textbook,
        delta=1.0 if delta is None else delta,
        degree=degree,
        l1=l1,
        l2=l2,
        validation=validation,
        seed=0 if seed is None else seed,
        layers=convert(layers, tuple[int, ...] | None, "layers"),
        activation=FitProblem.activation if activation is None else activation,
        initial_scale=FitProblem.initial_scale if initial_scale is None else initial_scale,
    )
    if delta is not None and not LOSSES[settings.loss].uses_delta:
        raise InputError(tr("This loss has no delta. Did you mean the loss huber?"))
    batching = Batching(convert(batch, int | None, "batch") or 0, sampler, settings.seed)
    if batch is None and sampler != "uniform":
        raise InputError(tr("A sampler draws batches: give a batch size too."))

    raw = read(data, options)
    selection = select_for(raw, target, features, settings.model)
    if loss is None and selection.target in selection.levels:
        settings = replace(settings, loss="log")
    problem = settings.on(selection)
    plan = FitOptions(
        NO_NUMBERS if start is None else problem.named(start),
        method,
        automatic_rate="lr" not in given,
        automatic_schedule=schedule is None,
        automatic_optimizer=optimizer is None,
        early_stopping=early_stopping,
        **{name: getattr(limits, name) for name in fields_of(type(limits)) if name in given},
    )
    source = Source.of(selection, os.fspath(data) if isinstance(data, str | os.PathLike) else "")
    if problem.network:
        usual = suitable_batching(problem) if automatic else None
        trained = network.solve(
            NetworkScene(problem, plan, source, usual if batch is None else batching), progress
        )
        return Fitted(Document.of("network", trained.scene), trained, raw)
    if batch is None:
        lab = lab_for(problem)
        scene_type: Any = lab_named(lab).scene
        whole = regression.solve(scene_type(problem, plan, source), progress)
        return Fitted(Document.of(lab, whole.scene), whole, raw)
    # The full-batch run to compare with is left until a picture wants it.
    scene = MinibatchScene(problem, plan, source, batching)
    result = MinibatchResult.of(scene, fitting.fit(problem, plan, batching, progress))
    return Fitted(Document.of("minibatch", scene), result, raw)
