"""What is to be fitted, and how to go about it. The Regression and Minibatch labs share both."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from numpy.typing import ArrayLike

from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import NO_NUMBERS, Numbers, Record, convert, fields_of, setting
from gdviz.model.fitting.design import Design
from gdviz.model.fitting.losses import LOSSES
from gdviz.model.fitting.model_names import check_spelling, check_target, named_target
from gdviz.model.fitting.models import Model, typed_model, weighted_sum
from gdviz.model.fitting.samples import Generator
from gdviz.model.formula import parse
from gdviz.model.optimize import Limits, Method
from gdviz.model.tables import RawTable, Selection, Table
from gdviz.model.tables.raw_table import ColumnKey
from gdviz.model.tables.table import no_such_column

_DEFAULT_TABLE = Generator().table


@dataclass(frozen=True)
class FitProblem(Record):
    """With none named, the target becomes the last column, and the features the others."""

    table: Table = setting(_DEFAULT_TABLE, tr("Data"))  # noqa: RUF009
    target: str = setting("", tr("Target"), tr("The column to predict."))
    features: tuple[str, ...] = setting((), tr("Features"), tr("The columns to predict it from."))
    model: str = setting(
        "",
        tr("Model"),
        tr("A formula such as a exp(b x). Leave it empty for a weighted sum of the features."),
    )
    intercept: bool = setting(
        True, tr("Intercept"), tr("Add a constant to the weighted sum of the features.")
    )
    loss: str = setting(
        "mse",
        tr("Loss"),
        tr("All have the same minimum, but one rate means something different for each."),
        choices={name: loss.label for name, loss in LOSSES.items()},
    )
    standardize: bool = setting(
        True,
        tr("Standardise"),
        tr("Descend on rescaled columns. Coefficients are still given in the data's units."),
    )
    textbook: bool = setting(
        False,
        tr("Textbook loop"),
        tr("Nothing automatic, so that the numbers match your own code."),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        target = self.target or self.table.names[-1]
        features = self.features or tuple(name for name in self.table.names if name != target)
        for name in (target, *features):
            if name not in self.table:
                raise no_such_column(name, self.table.names)
        if target in features:
            raise InputError(tr("“{name}” cannot be both the target and a feature.", name=target))
        object.__setattr__(self, "target", target)
        object.__setattr__(self, "features", tuple(dict.fromkeys(features)))

    @property
    def typed(self) -> bool:
        return bool(self.model.strip())

    @property
    def standardised(self) -> bool:
        """Whether descent works on rescaled columns, which the textbook loop never does."""
        return self.standardize and not self.textbook

    @property
    def definition(self) -> Model:
        if self.typed:
            return typed_model(self.model, self.table.names, self.target)
        return weighted_sum(self.features, self.intercept)

    @property
    def names(self) -> tuple[str, ...]:
        """The coefficients, with "intercept" last."""
        return self.definition.names

    @property
    def design(self) -> Design:
        return Design(self.table, self.target, self.definition)

    def on(self, selection: Selection) -> "FitProblem":
        """The same settings on other data."""
        return replace(
            self, table=selection.table, target=selection.target, features=selection.features
        )

    def named(self, start: Mapping[str, float] | ArrayLike) -> Numbers:
        """Coefficients by name, from either that or a list in the order of `names`."""
        if hasattr(start, "items"):  # A pandas series has names too, but is no mapping.
            start = dict(start.items())
        else:
            values = convert(start, tuple[float, ...], "start")
            if len(values) != len(self.names):
                raise InputError(
                    tr(
                        "The start needs one number for each of: {names}.",
                        names=", ".join(self.names),
                    )
                )
            start = dict(zip(self.names, values, strict=True))
        named: Numbers = convert(start, Numbers, "start")
        return named


def select_for(
    sheet: RawTable,
    target: ColumnKey | None = None,
    features: Iterable[ColumnKey] | ColumnKey | None = None,
    model: str = "",
) -> Selection:
    """The columns that a fit uses. A typed model names its own, and its head the target."""
    if not convert(model, str, "model").strip():
        return sheet.select(target, features)
    formula = parse(model, declared=sheet.names)
    check_spelling(formula, sheet.names)
    if target is None:
        target = named_target(formula, sheet.names)
    else:
        check_target(formula, sheet.names, sheet.column(target).name)
    used = [name for name in formula.names if name in sheet.names]
    # With no column in use, keep them all, so that the error can list them.
    return sheet.select(target, used or features)


def _optional(limit: str) -> Any:
    """A field of `Limits`, which may be left as None."""
    return field(default=None, metadata={"setting": fields_of(Limits)[limit][1]})


@dataclass(frozen=True)
class FitOptions(Record):
    """How to descend. What is left open comes from the data, except in the textbook loop."""

    start: Numbers = setting(  # noqa: RUF009
        NO_NUMBERS, tr("Start"), tr("The coefficients to begin from, in the data's units.")
    )
    method: Method = setting(Method(), tr("Optimizer"))  # noqa: RUF009
    automatic_rate: bool = setting(
        True, tr("Automatic rate"), tr("Take the rate from the curvature of the loss.")
    )
    eps: float | None = _optional("eps")
    max_steps: int | None = _optional("max_steps")

    def at_rate(self, lr: float) -> "FitOptions":
        return replace(self, method=replace(self.method, lr=lr), automatic_rate=False)

    def suited_to(self, problem: FitProblem) -> "FitOptions":
        """This plan without the start of any coefficient that the problem does not have."""
        kept = {name: value for name, value in self.start.items() if name in problem.names}
        return replace(self, start=Numbers(kept))
