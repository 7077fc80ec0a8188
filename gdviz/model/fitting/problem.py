"""What is to be fitted: the rows, the model, the loss and the penalty."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Ints
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Numbers, Record, convert, setting
from gdviz.model.fitting.network.activations import ACTIVATIONS
from gdviz.model.fitting.network.model import Network, network_of
from gdviz.model.fitting.network.units import from_data_units, no_standardising, standardising_of
from gdviz.model.fitting.parts.classes import Classes, classes_of
from gdviz.model.fitting.parts.design import Design
from gdviz.model.fitting.parts.features import Features, Levels, factors_of
from gdviz.model.fitting.parts.losses import LOSSES
from gdviz.model.fitting.parts.model_names import check_spelling, check_target, named_target
from gdviz.model.fitting.parts.models import Model, class_scores, typed_model, weighted_sum
from gdviz.model.fitting.parts.row_loss import RowLoss
from gdviz.model.fitting.samples import Generator
from gdviz.model.formula import parse
from gdviz.model.tables import RawTable, Selection, Table
from gdviz.model.tables.raw_table import ColumnKey
from gdviz.model.tables.table import no_such_column

_DEFAULT_TABLE = Generator().table
# Products and levels multiply the table's width, and descent keeps a copy of them all.
MOST_TERM_CELLS = 100_000_000


@dataclass(frozen=True)
class FitProblem(Record):
    """Rows, a model, a loss and a penalty.

    With none named, the target becomes the last column, and the features the others. `levels`
    has the texts behind the table's columns of text. With `layers`, even none, the model is a
    network.
    """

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
        tr("How a prediction's error is counted. One rate means something different for each."),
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
    delta: float = setting(
        1.0,
        tr("Delta"),
        tr("Where the Huber loss turns from a square to a line, in the target's units."),
        above=0,
        slider=(1e-2, 100),
        log=True,
    )
    degree: int = setting(
        1,
        tr("Degree"),
        tr("Use every product of the features up to this degree."),
        least=1,
        most=30,
        slider=(1, 12),
    )
    l1: float = setting(
        0.0,
        tr("L1 penalty"),
        tr("Add this times the sum of the weights' sizes, which makes some exactly 0."),
        least=0,
        most=1e100,
        slider=(1e-5, 10),
        log=True,
    )
    l2: float = setting(
        0.0,
        tr("L2 penalty"),
        tr("Add this times half the sum of the weights' squares, which shrinks them all."),
        least=0,
        most=1e100,
        slider=(1e-5, 10),
        log=True,
    )
    validation: float = setting(
        0.0,
        tr("Validation"),
        tr("The share of the rows that is held out of the fit, to judge it by."),
        least=0,
        below=1,
        slider=(0, 0.5),
    )
    seed: int = setting(
        0,
        tr("Seed"),
        tr("The same seed holds out the same rows, and gives a network the same first weights."),
        least=0,
        most=2**63 - 1,
    )
    levels: tuple[Levels, ...] = ()
    layers: tuple[int, ...] | None = setting(
        None, tr("Layers"), tr("Fit a network with this many neurons in each hidden layer.")
    )
    activation: str = setting(
        "tanh",
        tr("Activation"),
        tr("The function that each hidden neuron applies to its weighted sum."),
        choices={name: each.label for name, each in ACTIVATIONS.items()},
    )
    initial_scale: float = setting(
        1.0,
        tr("Initial scale"),
        tr("Multiplies a network's first weights. At 1, signals keep their size through it."),
        least=0,
        most=1e6,
        slider=(0.01, 10),
        log=True,
    )
    # Format 1 ran a model that rounding spoils, so a scene that was saved with one still does.
    allow_rounding: bool = False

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
        levels = tuple(each for each in self.levels if each.column in self.table)
        object.__setattr__(self, "levels", levels)
        for each in levels:
            if not np.isin(self.table[each.column], np.arange(len(each.names))).all():
                raise InputError(
                    tr(
                        "Column “{name}” holds text, so its cells must count its levels from 0.",
                        name=each.column,
                    )
                )

    @property
    def typed(self) -> bool:
        return bool(self.model.strip())

    @property
    def standardised(self) -> bool:
        """Whether descent works on rescaled columns, which the textbook loop never does."""
        return self.standardize and not self.textbook

    def levels_of(self, column: str) -> Levels | None:
        """The texts of a column, or None if it holds numbers."""
        return next((each for each in self.levels if each.column == column), None)

    @property
    def validation_count(self) -> int:
        """How many rows are held out."""
        count = max(round(self.validation * self.table.rows), 1) if self.validation else 0
        if count == self.table.rows:
            raise InputError(tr("Validation would leave no rows to fit. Lower its share."))
        return count

    @functools.cached_property
    def validation_rows(self) -> Ints:
        """The rows that are held out, in rising order."""
        if not (count := self.validation_count):
            return np.empty(0, np.int64)
        # Each row keeps its own number, so one more row changes the side of one other at most.
        numbers = np.random.default_rng(self.seed).random(self.table.rows)
        return np.sort(np.argpartition(numbers, count)[:count])

    @functools.cached_property
    def training_rows(self) -> Ints:
        """The rows that are fitted. A batch's rows are positions among these."""
        return np.delete(np.arange(self.table.rows), self.validation_rows)

    @functools.cached_property
    def classes(self) -> Classes | None:
        """The target's classes, if it is text or the loss classifies."""
        levels, loss = self.levels_of(self.target), LOSSES[self.loss]
        if not (levels or loss.classifies):
            return None
        classes = classes_of(self.target, self.table[self.target], levels, self.training_rows)
        if len(classes.labels) > 2 and (self.typed or not loss.softmax):
            raise InputError(
                tr(
                    "“{name}” has {count} classes. More than two need the log loss, and no typed "
                    "model.",
                    name=self.target,
                    count=len(classes.labels),
                )
            )
        return classes

    @functools.cached_property
    def definition(self) -> Model:
        """The model."""
        if self.network:
            return self.network
        if self.typed:
            return self._typed_definition()
        classes, score = self.classes, weighted_sum(self.terms, self.intercept)
        return class_scores(score, classes.labels) if classes and classes.outputs > 1 else score

    @functools.cached_property
    def network(self) -> Network | None:
        """The model, if it is a network."""
        if self.layers is None:
            return None
        if self.typed or not self.intercept:
            raise InputError(tr("A network takes no typed model, and always has its biases."))
        classes, rows, units = self.classes, self.training_rows, no_standardising(self.terms)
        if self.standardised:
            columns = [self.table[name][rows] for name in self.features]
            target = None if classes else self.table[self.target][rows]
            units = standardising_of(self.terms, columns, target)
        outputs = classes.outputs if classes else 1
        return network_of(self.terms, self.layers, outputs, self.activation, units)

    @functools.cached_property
    def terms(self) -> Features:
        """The features as a model weighs them. Only the training rows' levels count."""
        factors = []
        for place, name in enumerate(self.features):
            levels = self.levels_of(name)
            values = self.table[name][self.training_rows if levels else slice(0)]
            factors += factors_of(place, name, values, levels)
        features = _features(self.features, tuple(factors), self.degree)
        if not features.plain and len(features.terms) * self.table.rows > MOST_TERM_CELLS:
            raise InputError(
                tr(
                    "{count} features on {rows:,} rows are too many to keep. Lower the degree, or "
                    "use fewer columns.",
                    count=len(features.terms),
                    rows=self.table.rows,
                )
            )
        return features

    def _typed_definition(self) -> Model:
        model = typed_model(self.model, self.table.names, self.target)
        if self.degree > 1:
            raise InputError(
                tr("A typed model has no degree. Type its powers, or set degree to 1.")
            )
        if text := next(filter(self.levels_of, model.inputs), None):
            raise InputError(tr("A typed model cannot use “{name}”, which holds text.", name=text))
        return model

    @property
    def names(self) -> tuple[str, ...]:
        """The coefficients, with "intercept" last."""
        return self.definition.names

    @functools.cached_property
    def row_loss(self) -> RowLoss:
        loss = LOSSES[self.loss]
        return RowLoss(loss, self.delta if loss.uses_delta else 1.0, self.definition.outputs)

    @property
    def least_squares(self) -> bool:
        """Whether the loss is a squared one, with no penalty."""
        return self.row_loss.squared and not (self.l1 or self.l2)

    @functools.cached_property
    def whole_design(self) -> Design:
        """The model with every row, whether fitted or held out."""
        table = self.table
        if self.classes:
            positions = self.classes.positions(table[self.target])
            table = Table({name: table[name] for name in table.names} | {self.target: positions})
        return Design(table, self.target, self.definition)

    @functools.cached_property
    def design(self) -> Design:
        """The model with the training rows."""
        whole = self.whole_design
        return whole.subset(self.training_rows) if self.validation else whole

    def on(self, selection: Selection) -> "FitProblem":
        """The same settings on other data."""
        kept = self.levels if selection.table is self.table else ()
        names = {each.column: each.names for each in kept} | dict(selection.levels)
        return replace(
            self,
            table=selection.table,
            target=selection.target,
            features=selection.features,
            levels=tuple(Levels(*pair) for pair in names.items()),
        )

    def named(self, start: Any) -> Numbers:
        """Coefficients by name, from that, a list in their order, or a network's (W, b)."""
        listed = isinstance(start, list | tuple)
        if self.network and listed and all(isinstance(each, list | tuple) for each in start):
            start = from_data_units(self.network, start)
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


_features = functools.lru_cache(maxsize=32)(Features)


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
