"""A model fitted to a table by descent, beside the exact answer."""

import functools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from gdviz.api.descent import method_and_limits
from gdviz.api.outcome import Descent, Outcome
from gdviz.model.arrays import no_progress
from gdviz.model.batches.samplers import Batching
from gdviz.model.data.fitting import Fit, Setup
from gdviz.model.data.notes import notes_on
from gdviz.model.data.problem import Plan, Problem, select_for
from gdviz.model.document import Document
from gdviz.model.labs.fitting.lab import FittingResult, FittingScene
from gdviz.model.labs.fitting.source import Source, rows_in_use
from gdviz.model.labs.fitting.summary import report
from gdviz.model.labs.minibatch.result import MinibatchResult
from gdviz.model.labs.minibatch.scene import MinibatchScene
from gdviz.model.messages import InputError, tr
from gdviz.model.settings import NO_NUMBERS, convert, fields_of, unknown
from gdviz.model.tables import ReadOptions, Selection, read
from gdviz.model.tables.raw_table import ColumnKey


class Fitted(Outcome[FittingResult]):
    """`coefficients` are where descent ended, and `exact` the least-squares answer.

    `reached` says whether they agree to six digits in standardised units, and `gap` is their
    largest difference in those units. `kappa`, `kappa_squared` (the Hessian's condition number),
    `lr` and `stable_rate` are of the loss that was descended.
    """

    fields = (
        *("coefficients", "exact", "reached", "gap", "message", "notes", "rows", "dropped"),
        *("target", "features", "loss", "r_squared", "rmse"),
        *("kappa", "kappa_squared", "lr", "stable_rate", "run"),
    )

    def __init__(self, setup: Setup, selection: Selection, name: str) -> None:
        self._setup, self._selection, self._name = setup, selection, name
        regression, method = setup.regression, setup.method
        problem, curvature = regression.problem, regression.curvature
        # A descent is repeatable, so its record and its verdict can wait until they are wanted.
        if (end := setup.unrecorded_end()) is None:
            score = self._fit.score()
        else:
            score = regression.score(end, regression.objective(regression.working).value(end))
        self.coefficients, self.exact = score.coefficients, regression.exact_score.coefficients
        self.gap, self.r_squared, self.rmse = score.gap, score.r_squared, score.rmse
        self.rows, self.dropped = problem.table.rows, selection.dropped
        self.target, self.features = problem.target, problem.definition.inputs
        self.loss, self.notes = problem.loss, notes_on(regression)
        self.kappa, self.kappa_squared = curvature.kappa, curvature.kappa_squared
        self.lr = method.lr if method.definition.uses_rate else None
        self.stable_rate = regression.stable_rate(method)

    @property
    def reached(self) -> bool:
        return self._fit.reached

    @property
    def message(self) -> str:
        return self._fit.message

    @functools.cached_property
    def run(self) -> Descent:
        return Descent(self._document, self._result)

    @functools.cached_property
    def _fit(self) -> Fit:
        return self._setup.descend()

    @functools.cached_property
    def _result(self) -> FittingResult:  # type: ignore[override]
        fit = self._fit
        parts = fit.problem, fit.plan, Source.of(self._selection, self._name)
        if fit.batching:
            return MinibatchResult.of(MinibatchScene(*parts, fit.batching), fit)
        return FittingResult.of(FittingScene(*parts), fit)

    @functools.cached_property
    def _document(self) -> Document:  # type: ignore[override]
        return Document.of("minibatch" if self._fit.batching else "regression", self._result.scene)

    def __str__(self) -> str:
        return "\n".join([*report(self._fit), rows_in_use(self.rows, self.dropped)])

    def __repr__(self) -> str:
        return f"<gdviz fit: {self.message}>"


def fit(
    data: object,
    target: ColumnKey | None = None,
    features: Iterable[ColumnKey] | ColumnKey | None = None,
    *,
    model: str | None = None,
    start: Mapping[str, float] | ArrayLike | None = None,
    loss: str = "mse",
    standardize: bool = True,
    intercept: bool = True,
    textbook: bool = False,
    batch: int | None = None,
    sampler: str = "uniform",
    seed: int | None = None,
    **keywords: Any,
) -> Fitted:
    """Fit a file, a dictionary of columns or a data frame, on every row or on a `batch` a step.

    The other keywords are those of `descend`, where `lr`, `eps` and `max_steps` default to values
    from the data, and the reader's: `separator`, `decimal`, `header`, `first_row`, `encoding` and
    `worksheet`.
    """
    given = {name: value for name, value in keywords.items() if value is not None}
    options = ReadOptions(**{name: given.pop(name, None) for name in fields_of(ReadOptions)})
    if convert(given.pop("ascend", False), bool, "ascend"):
        raise InputError(tr("A fit cannot ascend: its loss has no highest point."))
    if "standardise" in given:
        raise unknown(tr("There is no setting “standardise”."), "standardise", ["standardize"])
    method, limits = method_and_limits(given)
    settings = Problem(
        model=convert(model, str | None, "model") or "",
        intercept=intercept,
        loss=loss,
        standardize=standardize,
        textbook=textbook,
    )
    batching = Batching(
        convert(batch, int | None, "batch") or 0, sampler, 0 if seed is None else seed
    )
    if batch is None and sampler != "uniform":
        raise InputError(tr("A sampler draws batches: give a batch size too."))

    selection = select_for(read(data, options), target, features, settings.model)
    problem = settings.on(selection)
    plan = Plan(
        NO_NUMBERS if start is None else problem.named(start),
        method,
        automatic_rate="lr" not in given,
        **{name: getattr(limits, name) for name in fields_of(type(limits)) if name in given},
    )
    setup = Setup.of(problem, plan, None if batch is None else batching, no_progress)
    return Fitted(setup, selection, Path(data).name if isinstance(data, str | os.PathLike) else "")
