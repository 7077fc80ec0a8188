"""Exact derivatives over the real numbers. A kink has slope 0 and adds no curvature."""

import functools
from collections.abc import Callable, Mapping

import sympy
from sympy import Expr, S

from gdviz.model.formula.limits import sizes
from gdviz.model.formula.names import symbol
from gdviz.model.formula.symbolic.algebra import (
    SYMPY_ORDER,
    add,
    call,
    choose,
    divide,
    multiply,
    negate,
    power,
    subtract,
)
from gdviz.model.formula.symbolic.conditions import any_of, compare, not_zero, opposite
from gdviz.model.formula.symbolic.functions import RealPower, Sigmoid, Softplus

# The limit at each root's zero takes two more derivatives, which a huge formula cannot afford.
_MAX_WORK_AT_ROOTS = 30_000


def _square(u: Expr) -> Expr:
    return power(u, S(2))


_DERIVATIVES: dict[type, Callable[[Expr], Expr]] = {
    sympy.exp: lambda u: call(sympy.exp, u),
    sympy.log: lambda u: divide(S.One, u),
    sympy.sin: lambda u: call(sympy.cos, u),
    sympy.cos: lambda u: negate(call(sympy.sin, u)),
    sympy.tan: lambda u: power(call(sympy.cos, u), S(-2)),
    sympy.asin: lambda u: power(subtract(S.One, _square(u)), -S.Half),
    sympy.acos: lambda u: negate(_DERIVATIVES[sympy.asin](u)),
    sympy.atan: lambda u: divide(S.One, add(S.One, _square(u))),
    sympy.sinh: lambda u: call(sympy.cosh, u),
    sympy.cosh: lambda u: call(sympy.sinh, u),
    sympy.tanh: lambda u: subtract(S.One, _square(call(sympy.tanh, u))),
    sympy.asinh: lambda u: power(add(_square(u), S.One), -S.Half),
    sympy.acosh: lambda u: power(subtract(_square(u), S.One), -S.Half),
    sympy.atanh: lambda u: divide(S.One, subtract(S.One, _square(u))),
    sympy.Abs: lambda u: call(sympy.sign, u),
    sympy.sign: lambda u: S.Zero,
    sympy.floor: lambda u: S.Zero,
    sympy.ceiling: lambda u: S.Zero,
    # Unlike σ(u)(1 - σ(u)), this keeps its digits for large u.
    Sigmoid: lambda u: multiply(call(Sigmoid, u), call(Sigmoid, negate(u))),
    Softplus: lambda u: call(Sigmoid, u),
}


def derivative(expression: Expr, name: str) -> Expr:
    """The partial derivative with respect to `name`."""
    variable = symbol(name)
    slope = Derivative({variable: S.One})(expression)
    roots = [part for part in expression.atoms(sympy.Pow) if _may_be_distance(part)]
    if roots and len(roots) * max(sizes(expression, {})) <= _MAX_WORK_AT_ROOTS:
        for root in sorted(roots, key=SYMPY_ORDER):
            slope = choose(_slope_at_zero_root(expression, variable, root), slope)
    return slope


def _may_be_distance(part: sympy.Pow) -> bool:
    return part.exp is S.Half and part.base.has(sympy.Pow)


def _slope_at_zero_root(
    expression: Expr, variable: Expr, root: Expr
) -> list[tuple[Expr, sympy.Basic]]:
    """A `choose` branch with the derivative where a root r = √s is 0 and ∂f/∂r is 0 too.

    An example is cos √(x² + y²) at the origin. The chain rule's f_r s′/2r is 0/0 there, and its
    limit is f_rr s′/2.
    """
    along, inside = Derivative({root: S.One}), Derivative({variable: S.One})(root.base)
    elsewhere = any_of(not_zero(root.base), not_zero(along(expression)))
    if inside is S.Zero or elsewhere is S.true:
        return []
    rest = Derivative({variable: S.One, root: S.Zero})(expression)
    return [(add(rest, multiply(S.Half, along(along(expression)), inside)), opposite(elsewhere))]


class Derivative:
    """Differentiates expressions by the chain rule, caching each subexpression's derivative.

    `slopes` seeds the cache: {x: 1} gives ∂/∂x. With `guarded`, the derivative of a^b is 0 and not
    NaN at a = 0; without it, the result is tidier to show.
    """

    def __init__(self, slopes: Mapping[Expr, Expr], guarded: bool = True) -> None:
        self._known = dict(slopes)
        self._guarded = guarded

    def __call__(self, expression: Expr) -> Expr:
        if expression not in self._known:
            self._known[expression] = self._compound(expression) if expression.args else S.Zero
        return self._known[expression]

    def _compound(self, expression: Expr) -> Expr:
        parts = expression.args
        if expression.is_Piecewise:
            return choose([(self(value), condition) for value, condition in parts], S.Zero)
        slopes = [self(part) for part in parts]
        if all(slope is S.Zero for slope in slopes):
            return S.Zero
        if expression.is_Add:
            return add(*slopes)
        if expression.is_Mul:
            return add(
                *(
                    multiply(*parts[:index], slope, *parts[index + 1 :])
                    for index, slope in enumerate(slopes)
                    if slope is not S.Zero
                )
            )
        if expression.func in (sympy.Pow, RealPower):
            return self._power(expression)
        if expression.func in (sympy.Min, sympy.Max):
            return self._extreme(expression)
        if expression.func is sympy.atan2:
            (y, x), (dy, dx) = parts, slopes
            return divide(subtract(multiply(x, dy), multiply(y, dx)), add(_square(x), _square(y)))
        if expression.func is sympy.log and parts[0].func is sympy.Abs:
            return divide(self(parts[0].args[0]), parts[0].args[0])
        return multiply(_DERIVATIVES[expression.func](parts[0]), slopes[0])

    def _power(self, expression: Expr) -> Expr:
        base, exponent = expression.args
        along_base = multiply(exponent, power(base, subtract(exponent, S.One)), self(base))
        if self(exponent) is S.Zero:
            return along_base
        if base == exponent:
            along_base = multiply(expression, self(base))
        logarithm = call(sympy.log, base)
        if self._guarded:
            # 0^b stays 0 as b moves, though 0·ln 0 is NaN. Data often holds a 0.
            logarithm = choose([(logarithm, not_zero(base))], S.Zero)
        return add(along_base, multiply(expression, logarithm, self(exponent)))

    def _extreme(self, expression: Expr) -> Expr:
        """The derivative of min or max.

        At a tie a constant wins, as in relu; else both are averaged.
        """
        parts = sorted(expression.args, key=lambda part: bool(part.is_number))
        half = len(parts) // 2
        whole = functools.partial(call, expression.func)
        left, right = (
            side[0] if len(side) == 1 else whole(*side) for side in (parts[:half], parts[half:])
        )
        wins, loses = "><" if expression.func is sympy.Max else "<>"
        branches = [(self(left), compare(left, wins, right))]
        if right.is_number:
            return choose(branches, S.Zero)
        branches.append((self(right), compare(left, loses, right)))
        return choose(branches, multiply(S.Half, add(self(left), self(right))))
