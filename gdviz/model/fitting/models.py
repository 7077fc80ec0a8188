"""What is fitted: a weighted sum of features, or a formula that the user typed."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
import sympy

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.fitting.model_names import check_target
from gdviz.model.formula import Formula, derivative, name_latex, parse, symbol
from gdviz.model.jit.emitter import compile_kernel
from gdviz.model.jit.kernel import Kernel
from gdviz.model.jit.module import WIDE

INTERCEPT = tr("intercept")
MOST_FEATURES = 500
MOST_TYPED_NAMES = 60


class Model(ABC):
    """`names` are the coefficients, and `inputs` the columns that it reads."""

    names: tuple[str, ...]
    inputs: tuple[str, ...]
    linear: bool
    latex: str

    @abstractmethod
    def evaluate(self, coefficients: Floats, columns: Sequence[Floats], rows: int) -> Floats:
        """The predictions' slope along each coefficient, and then themselves: (d + 1, rows)."""

    def predict(self, coefficients: Floats, columns: Sequence[Floats], rows: int) -> Floats:
        return np.asarray(self.evaluate(coefficients, columns, rows)[-1])


class WeightedSum(Model):
    linear = True

    def __init__(self, features: tuple[str, ...], intercept: bool) -> None:
        if not features and not intercept:
            raise InputError(tr("There is nothing to fit: choose a feature or an intercept."))
        if len(features) > MOST_FEATURES:
            raise InputError(tr("A fit can use at most {limit} features.", limit=MOST_FEATURES))
        self.inputs = self.names = features
        if intercept:
            self.names = (*(_apart(name, features) for name in features), INTERCEPT)
        terms = [rf"\beta_{{{at + 1}}}\,{name_latex(name)}" for at, name in enumerate(features)]
        if len(terms) > 3:
            terms[1:-1] = [r"\cdots"]
        self.latex = " + ".join(terms + [r"\beta_0"] * intercept)

    def evaluate(self, coefficients: Floats, columns: Sequence[Floats], rows: int) -> Floats:
        outputs = np.ones((1 + len(self.names), rows))
        for place, column in enumerate(columns):
            outputs[place] = column
        with np.errstate(all="ignore"):
            outputs[-1] = coefficients @ outputs[:-1]
        return outputs


def _apart(name: str, features: tuple[str, ...]) -> str:
    """A feature's name, kept distinct from the intercept's."""
    if name == INTERCEPT:
        while name in features:
            name += "_"
    return name


class TypedModel(Model):
    """Names that are columns are data, and the rest are fitted."""

    def __init__(self, formula: Formula, columns: tuple[str, ...]) -> None:
        self.formula, self.latex = formula, formula.latex
        self.inputs = tuple(name for name in formula.names if name in columns)
        fitted = [name for name in formula.names if name not in columns]
        self.names = tuple(sorted(fitted, key=lambda name: name == INTERCEPT))
        self._symbols = [symbol(name) for name in self.names]
        self._slopes = [derivative(formula.expression, name) for name in self.names]
        moving = formula.domain.free_symbols & set(self._symbols)
        # The coefficients that bend the model, as b does in a·exp(b·x), where a only scales it.
        self.bending = tuple(
            name in moving or slope.has(name)
            for name, slope in zip(self._symbols, self._slopes, strict=True)
        )
        self.linear = not moving and not any(slope.has(*self._symbols) for slope in self._slopes)

    def _compiled(self, outputs: Sequence[sympy.Expr]) -> Kernel:
        inputs = [symbol(name) for name in self.inputs]
        return compile_kernel(inputs, self._symbols, outputs, self.formula.domain, WIDE)

    @functools.cached_property
    def kernel(self) -> Kernel:
        """From columns to the rows of `evaluate`, with the coefficients as its data."""
        return self._compiled([*self._slopes, self.formula.expression])

    @functools.cached_property
    def _bends(self) -> Kernel:
        pairs = [sorted(pair) for pair in np.ndindex(len(self.names), len(self.names))]
        bend = functools.cache(derivative)
        return self._compiled([bend(self._slopes[i], self.names[j]) for i, j in pairs])

    def evaluate(self, coefficients: Floats, columns: Sequence[Floats], rows: int) -> Floats:
        return _run(self.kernel, coefficients, columns, rows)

    def bend(self, coefficients: Floats, columns: Sequence[Floats], weights: Floats) -> Floats:
        """The weighted sum of the rows' Hessians of the prediction."""
        sums = _run(self._bends, coefficients, columns, len(weights)) @ weights
        return sums.reshape(len(self.names), -1)


def _run(kernel: Kernel, coefficients: Floats, columns: Sequence[Floats], rows: int) -> Floats:
    inputs = np.ones((len(columns), -(-rows // WIDE) * WIDE))
    inputs[:, :rows] = columns
    return kernel.bound(coefficients)(inputs)[:, :rows]


@functools.lru_cache(maxsize=32)
def typed_model(text: str, columns: tuple[str, ...], target: str) -> TypedModel:
    formula = parse(text, declared=columns)
    names = set(formula.names)
    check_target(formula, columns, target)
    if target in names:
        raise InputError(
            tr("The model cannot use “{target}”, which it is to predict.", target=target)
        )
    if names.isdisjoint(columns):
        raise InputError(
            tr(
                "The model uses no column of the table. Its columns are: {names}.",
                names=", ".join([name for name in columns if name != target][:30]),
            )
        )
    if names.issubset(columns):
        problem = tr("The model has nothing to fit: every name in it is a column.")
        advice = tr("Give each term a coefficient, as in a x + b.")
        raise InputError(joined([problem, advice]))
    if len(names) > MOST_TYPED_NAMES:
        raise InputError(tr("A model can use at most {limit} names.", limit=MOST_TYPED_NAMES))
    return TypedModel(formula, columns)


weighted_sum = functools.lru_cache(maxsize=32)(WeightedSum)
