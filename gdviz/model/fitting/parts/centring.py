"""Standardising for a nonlinear model: a·exp(b·x) over calendar years is a·exp(b·(x − 2000)).

As typed, its loss is a narrow valley that bends through dozens of orders of magnitude of a, which
no rescaling straightens. Centred, it is the same family of curves over an ordinary bowl.
"""

import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import sympy
from sympy import Expr

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.fitting.parts.design import Design
from gdviz.model.fitting.parts.models import TypedModel
from gdviz.model.formula import derivative, symbol
from gdviz.model.jit.emitter import compile_kernel
from gdviz.model.jit.kernel import Kernel


class Substitution:
    """Coefficients as expressions in others of the same names. It takes one point or many."""

    def __init__(self, names: tuple[str, ...], changed: Mapping[Expr, Expr]) -> None:
        symbols, weights = [*map(symbol, names)], [sympy.Dummy() for _ in names]
        self.expressions = [changed.get(each, each) for each in symbols]
        slopes = sympy.Matrix([[derivative(e, name) for e in self.expressions] for name in names])
        self._inputs = [*symbols, *weights]
        self._results = [*self.expressions, *slopes @ sympy.Matrix(weights)]

    @functools.cached_property
    def _kernel(self) -> Kernel:
        return compile_kernel(self._inputs, [], self._results)

    def __call__(self, points: Floats) -> Floats:
        return self._outputs(points, points)[0]

    def chained(self, points: Floats, gradients: Floats) -> Floats:
        """Gradients along the results, as gradients along the `points`."""
        return self._outputs(points, gradients)[1]

    def _outputs(self, points: Floats, gradients: Floats) -> list[Floats]:
        inputs = np.hstack(np.broadcast_arrays(points, gradients))
        return np.hsplit(self._kernel(np.atleast_2d(inputs).T).T.reshape(inputs.shape), 2)


@dataclass(frozen=True, eq=False)
class Centring:
    """The centred `model`, and the ways between its coefficients and the typed model's."""

    model: TypedModel
    to_typed: Substitution
    from_typed: Substitution

    def holds(self, coefficients: Floats) -> bool:
        """Whether floats can hold the typed model's counterparts of these coefficients."""
        typed = self.to_typed(coefficients)
        error = np.abs(self.from_typed(typed) - coefficients)
        return bool((error <= 1e-6 * (np.abs(coefficients) + np.abs(typed).clip(0, 1e300))).all())

    def check(self, coefficients: Floats) -> None:
        """Refuse coefficients whose typed counterparts no float can hold."""
        if not self.holds(coefficients):
            raise InputError(
                tr(
                    "This fit needs a coefficient beyond the range 1e-308 to 1e308. Count from a "
                    "nearer origin, as in a exp(b (x - 2000))."
                )
            )


@dataclass(frozen=True)
class _Part:
    """Part of a sum, weight·data, or of a product, base^(weight·data).

    `data` holds no coefficient. One that stands alone in the `whole` can make up for a shift of it.
    """

    whole: Expr
    part: Expr
    coefficient: Expr
    base: Expr
    weight: Expr
    data: Expr


def centred(design: Design, centring: Centring | None) -> Design:
    return replace(design, model=centring.model) if centring else design


@functools.lru_cache(maxsize=2)
def centring_of(design: Design) -> Centring | None:
    """None unless some data lie far from 0, beside their spread, where centring can help."""
    model = design.model
    assert isinstance(model, TypedModel)
    parts, kernel = _parts(model)
    if not kernel:
        return None
    with np.errstate(all="ignore"):
        values = kernel(np.array(design.columns()))
        middle, spread = values.mean(axis=1), np.ptp(values, axis=1)
        # Round centres stay put while a point is dragged, so that nothing is compiled again.
        far = [
            (part, round(float(centre), -int(np.floor(np.log10(width)))))
            for part, centre, width in zip(parts, middle, spread, strict=True)
            if 0 < 2 * width < abs(centre) < 1e100
        ]
    return _centring(model, tuple(far)) if far else None


@functools.lru_cache(maxsize=8)
def _centring(model: TypedModel, centres: tuple[tuple[_Part, float], ...]) -> Centring:
    wholes: dict[Expr, list[Expr]] = {}
    to_typed: dict[Expr, Expr] = {}
    from_typed: dict[Expr, Expr] = {}
    for each, centre in centres:
        terms = wholes.setdefault(each.whole, list(each.whole.args))
        moved, summed = each.weight * (each.data - centre), each.whole.is_Add
        terms[terms.index(each.part)] = moved if summed else each.base**moved
        for changed, sign in (to_typed, -1), (from_typed, 1):
            old = changed.get(each.coefficient, each.coefficient)
            shift = sign * centre * each.weight
            scale = each.whole.coeff(each.coefficient)
            changed[each.coefficient] = old + shift / scale if summed else old * each.base**shift
    expression, domain = model.formula.expression, model.formula.domain.xreplace(to_typed)
    for whole, terms in wholes.items():  # Outermost first, which leaves the inner ones to be found.
        expression = expression.xreplace({whole: whole.func(*terms)})
    formula = replace(model.formula, expression=expression, domain=domain)
    return Centring(
        TypedModel(formula, model.inputs),
        Substitution(model.names, to_typed),
        Substitution(model.names, from_typed),
    )


@functools.lru_cache(maxsize=8)
def _parts(model: TypedModel) -> tuple[list[_Part], Kernel | None]:
    """The parts that could be centred, and a kernel from the columns to their `data`."""
    inputs = [*map(symbol, model.inputs)]
    parts = list(_find(model.formula.expression, {*map(symbol, model.names)}, inputs))
    return parts, compile_kernel(inputs, [], [each.data for each in parts]) if parts else None


def _find(expression: Expr, coefficients: set[Expr], inputs: list[Expr]) -> Iterator[_Part]:
    single = {name for name in coefficients if expression.count(name) == 1}
    for whole in sympy.preorder_traversal(expression):
        if not (whole.is_Add or whole.is_Mul):
            continue
        alone = [name for term in whole.args if (name := term.as_coeff_Mul()[1]) in single]
        for part in whole.args if alone else ():
            base, exponent = (sympy.E, part) if whole.is_Add else part.as_base_exp()
            if base.has(*inputs):
                base, exponent = sympy.E, exponent * sympy.log(base, evaluate=False)
            weight, data = exponent.as_independent(*inputs, as_Add=False)
            if data.has(*inputs) and part.has(*coefficients) and not data.has(*coefficients):
                yield _Part(whole, part, alone[0], base, weight, data)
