"""What is fitted: a weighted sum of features, one such sum for each class, or a typed formula."""

import functools
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import sympy

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.fitting.parts.features import Features
from gdviz.model.fitting.parts.model_names import check_target
from gdviz.model.fitting.parts.passes import LINEAR, Passes, typed_backward, typed_forward
from gdviz.model.fitting.parts.row_loss import in_vectors
from gdviz.model.formula import Formula, derivative, name_latex, parse, symbol
from gdviz.model.jit.emitter import compile_kernel
from gdviz.model.jit.kernel import Kernel
from gdviz.model.jit.module import WIDE

INTERCEPT = tr("intercept")
MOST_TYPED_NAMES = 60
MOST_CLASS_WEIGHTS = 1000


class Model(ABC):
    """A function from the columns named in `inputs` to so many `outputs` for each row.

    `names` are its coefficients. A penalty falls on those that are `penalised`: all but intercepts.
    """

    names: tuple[str, ...]
    inputs: tuple[str, ...]
    penalised: tuple[bool, ...]
    outputs: int = 1
    linear: bool
    latex: str

    @property
    @abstractmethod
    def passes(self) -> Passes:
        """Its forward and backward pass, which are all that descent needs of it."""

    def cells(self, columns: Sequence[Floats]) -> Floats:
        """What a nonlinear model's passes read, (width, rows), given its inputs' columns."""
        return np.array(columns)

    def predict(self, coefficients: Floats, columns: Sequence[Floats], rows: int) -> Floats:
        """The output for each row. Several outputs come as (outputs, rows)."""
        return np.asarray(self.evaluate(coefficients, columns, rows)[-1])

    def evaluate(self, coefficients: Floats, columns: Sequence[Floats], rows: int) -> Floats:
        """An output's slope along each of its coefficients, and then itself: (d + 1, rows).

        Only reference answers and Hessians need this. A model without it overrides `predict`.
        """
        raise NotImplementedError


class WeightedSum(Model):
    linear = True

    def __init__(self, features: Features, intercept: bool) -> None:
        if not features.terms and not intercept:
            raise InputError(tr("There is nothing to fit: choose a feature or an intercept."))
        self.features, self.inputs = features, features.inputs
        last = (INTERCEPT,) * intercept
        self.names = (*_distinct(features.names, taken=last), *last)
        self.penalised = (True,) * len(features.terms) + (False,) * intercept
        terms = [
            rf"\beta_{{{at}}}\,"
            + r"\,".join(
                name_latex(factor.name) + (f"^{{{power}}}" if power > 1 else "")
                for factor, power in Counter(term).items()
            )
            for at, term in enumerate(features.terms, 1)
        ]
        if len(terms) > 3:
            terms[1:-1] = [r"\cdots"]
        self.latex = " + ".join(terms + [r"\beta_0"] * intercept)

    @property
    def passes(self) -> Passes:
        return LINEAR

    def evaluate(self, coefficients: Floats, columns: Sequence[Floats], rows: int) -> Floats:
        outputs = np.ones((1 + len(self.names), rows))
        self.features.fill(outputs, columns)
        with np.errstate(all="ignore"):
            outputs[-1] = coefficients @ outputs[:-1]
        return outputs


def _distinct(names: Iterable[str], taken: Iterable[str] = ()) -> tuple[str, ...]:
    """The names, with "_" added to any that is taken or has come before."""
    used, found = set(taken), []
    for name in names:
        while name in used:
            name += "_"
        used.add(name)
        found.append(name)
    return tuple(found)


class ClassScores(Model):
    """A weighted sum for each of three or more classes. The coefficients go class by class."""

    linear = True

    def __init__(self, score: WeightedSum, classes: tuple[str, ...]) -> None:
        if len(classes) * len(score.names) > MOST_CLASS_WEIGHTS:
            raise InputError(
                tr(
                    "{classes} classes with {count} coefficients each are more than the {limit:,} "
                    "that a fit can have.",
                    classes=len(classes),
                    count=len(score.names),
                    limit=MOST_CLASS_WEIGHTS,
                )
            )
        self.score, self.inputs, self.outputs = score, score.inputs, len(classes)
        self.names = _distinct(f"{label}: {name}" for label in classes for name in score.names)
        self.penalised = score.penalised * len(classes)
        self.latex = re.sub(r"\\beta_\{?(\d+)\}?", r"\\beta_{k,\1}", score.latex)

    @property
    def passes(self) -> Passes:
        return LINEAR

    def evaluate(self, coefficients: Floats, columns: Sequence[Floats], rows: int) -> Floats:
        return self.score.evaluate(coefficients, columns, rows)

    def predict(self, coefficients: Floats, columns: Sequence[Floats], rows: int) -> Floats:
        weights = coefficients.reshape(self.outputs, -1)
        with np.errstate(all="ignore"):
            return weights @ self.evaluate(weights[0], columns, rows)[:-1]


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
        # An intercept is a coefficient that is simply added, as c is in a·exp(b·x) + c.
        self.penalised = tuple(not slope.is_number for slope in self._slopes)

    @property
    def passes(self) -> Passes:
        if self.linear:
            return LINEAR
        return Passes(typed_forward, typed_backward, (self.kernel.address,), len(self.names) + 1)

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
        return in_vectors(self.kernel.bound(coefficients), [*columns])

    def evaluate_each(self, points: Floats, columns: Sequence[Floats]) -> Floats:
        """What `evaluate` gives for each row of `points`, stacked."""
        return in_vectors(functools.partial(self.kernel.with_each, points), [*columns])

    def bend(self, coefficients: Floats, columns: Sequence[Floats], weights: Floats) -> Floats:
        """The weighted sum of the rows' Hessians of the prediction."""
        sums = in_vectors(self._bends.bound(coefficients), [*columns]) @ weights
        return sums.reshape(len(self.names), -1)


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
class_scores = functools.lru_cache(maxsize=32)(ClassScores)
