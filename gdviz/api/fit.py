"""A model fitted to a table by descent, beside the exact answer."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from numpy.typing import ArrayLike

from gdviz.api.descent import method_and_limits
from gdviz.api.outcome import Descent, Outcome
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import NO_NUMBERS, convert, fields_of, unknown
from gdviz.model.documents.document import Document
from gdviz.model.fitting import fit as fitting
from gdviz.model.fitting.notes import notes_on
from gdviz.model.fitting.problem import FitOptions, FitProblem, select_for
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.labs import regression
from gdviz.model.labs.fitting.lab import FittingResult, FittingScene
from gdviz.model.labs.fitting.source import Source, rows_in_use
from gdviz.model.labs.fitting.summary import report
from gdviz.model.labs.minibatch.result import MinibatchResult
from gdviz.model.labs.minibatch.scene import MinibatchScene
from gdviz.model.tables import RawTable, ReadOptions, read
from gdviz.model.tables.raw_table import ColumnKey


class Fitted(Outcome[FittingResult]):
    """`coefficients` are where descent ended, and `exact` the least-squares answer.

    `reached` says whether they agree to six digits in standardised units, and `gap` is their
    largest difference in those units. `kappa`, `kappa_squared` (the Hessian's condition number),
    `lr` and `stable_rate` are of the loss that was descended. `left_out` names the columns that
    were not used, and `skipped` has the rows of the file that were titles, totals or notes.
    """

    fields = (
        *("coefficients", "exact", "reached", "gap", "message", "notes", "rows", "dropped"),
        *("target", "features", "left_out", "skipped", "loss", "r_squared", "rmse"),
        *("kappa", "kappa_squared", "lr", "stable_rate", "run"),
    )

    def __init__(self, document: Document, result: FittingResult, raw: RawTable) -> None:
        super().__init__(document, result)
        self._fit = fit = result.fit
        problem, method, score = fit.problem, fit.run.method, fit.score()
        self.coefficients, self.exact = score.coefficients, fit.exact
        self.reached, self.message, self.notes = fit.reached, fit.message, notes_on(fit.prepared)
        self.gap, self.r_squared, self.rmse = score.gap, score.r_squared, score.rmse
        self.rows, self.dropped = fit.rows, result.scene.source.dropped
        self.target, self.features = problem.target, problem.definition.inputs
        self.left_out, self.skipped = raw.left_out({self.target, *self.features}), raw.skipped
        self._reading = raw.report(self.target, self.features)
        self.loss = problem.loss
        self.kappa, self.kappa_squared = fit.curvature.kappa, fit.curvature.kappa_squared
        self.lr = method.lr if method.definition.uses_rate else None
        self.stable_rate = fit.stable_rate
        self.run = Descent(document, result)

    def __str__(self) -> str:
        return "\n".join([*report(self._fit), *self._reading, rows_in_use(self.rows, self.dropped)])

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
    settings = FitProblem(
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

    raw = read(data, options)
    selection = select_for(raw, target, features, settings.model)
    problem = settings.on(selection)
    plan = FitOptions(
        NO_NUMBERS if start is None else problem.named(start),
        method,
        automatic_rate="lr" not in given,
        **{name: getattr(limits, name) for name in fields_of(type(limits)) if name in given},
    )
    source = Source.of(selection, os.fspath(data) if isinstance(data, str | os.PathLike) else "")
    if batch is None:
        whole = regression.solve(FittingScene(problem, plan, source))
        return Fitted(Document.of("regression", whole.scene), whole, raw)
    # The full-batch run to compare with is left until a picture wants it.
    scene = MinibatchScene(problem, plan, source, batching)
    result = MinibatchResult.of(scene, fitting.fit(problem, plan, batching))
    return Fitted(Document.of("minibatch", scene), result, raw)
