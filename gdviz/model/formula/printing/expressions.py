"""Prints a sympy expression as LaTeX, with terms and factors in a textbook's order."""

from decimal import Decimal

import sympy
from sympy import Basic, Expr, Rational, S

from gdviz.model.formula.names import alphabetical
from gdviz.model.formula.printing.latex import tree_latex
from gdviz.model.formula.symbolic.algebra import negate, split_coefficient, split_exponent
from gdviz.model.formula.symbolic.functions import RealPower
from gdviz.model.formula.tree import Kind, Node

_LOGIC: dict[type, Kind] = {sympy.And: "and", sympy.Or: "or", sympy.Not: "not"}
_INVERSES = ("asin", "acos", "atan", "asinh", "acosh", "atanh")
_LONGEST_FRACTION = 1000


def expression_latex(expression: Basic, decimals: bool = False) -> str:
    """An expression as LaTeX. With `decimals`, a fifth is 0.2."""
    return tree_latex(_TreeBuilder(decimals).tree(expression))


class _TreeBuilder:
    """Turns a sympy expression back into a syntax tree, which `tree_latex` can print."""

    def __init__(self, decimals: bool) -> None:
        self._decimals = decimals

    def tree(self, value: Basic) -> Node:
        if value.is_Symbol:
            return Node("name", text=value.name)
        if value.is_NumberSymbol:
            return Node("constant", text="pi" if value is S.Pi else "e")
        if value.is_Add:
            terms = sorted(value.args, key=_term_order)
            if len(terms) == 2:
                terms.sort(key=_is_negative)
            return Node("sum", tuple(map(self.tree, terms)))
        if value.is_Rational or value.func in (sympy.Mul, sympy.Pow, RealPower):
            return self._quotient(value)
        if value.is_Piecewise:
            parts = [part for pair in value.args for part in pair.args[::-1] if part is not S.true]
            return Node("cases", tuple(map(self.tree, parts)))
        children = tuple(map(self.tree, value.args))
        if value.is_Relational:
            return Node("compare", children, value.rel_op)
        if value.func in _LOGIC:
            return Node(_LOGIC[value.func], children)
        if value.func in (sympy.Min, sympy.Max):
            children = tuple(sorted(children, key=lambda child: child.kind == "number"))
        name = value.func.__name__.lower().removesuffix("ing")
        return Node("call", children, f"arc{name[1:]}" if name in _INVERSES else name)

    def _quotient(self, value: Expr) -> Node:
        coefficient, rest = split_coefficient(value)
        if coefficient < 0:
            return Node("negative", (self.tree(negate(value)),))
        top, bottom = self._digits(coefficient)
        above = [] if top == "1" else [Node("number", text=top)]
        below = [] if bottom == "1" else [Node("number", text=bottom)]
        for factor in sorted(() if rest is S.One else sympy.Mul.make_args(rest), key=_factor_order):
            base, exponent = split_exponent(factor)
            (above if exponent > 0 else below).append(self._power(base, abs(exponent)))
        return Node("fraction", (_product(above), _product(below))) if below else _product(above)

    def _power(self, base: Expr, exponent: Rational) -> Node:
        is_symbolic = base.is_Pow and not base.exp.is_Rational
        node = Node("power", tuple(map(self.tree, base.args))) if is_symbolic else self.tree(base)
        if exponent is S.One:
            return node
        if exponent.p == 1 and exponent.q <= 3:
            return Node("call", (node,), "sqrt" if exponent.q == 2 else "cbrt")
        return Node("power", (node, self.tree(exponent)))

    def _digits(self, number: Rational) -> tuple[str, str]:
        """The numerator and the denominator to show; the latter is 1 for a decimal."""
        is_short = number.q < _LONGEST_FRACTION and number.p < 10**9
        if is_short and (number.q == 1 or not self._decimals or 10**9 % number.q):
            return str(number.p), str(number.q)
        rounded = Decimal(str(number.evalf(10))).normalize()
        return format(rounded, "f" if -5 < rounded.adjusted() < 9 else "e"), "1"


def _product(factors: list[Node]) -> Node:
    if len(factors) > 1:
        return Node("product", tuple(factors))
    return factors[0] if factors else Node("number", text="1")


def _is_negative(term: Expr) -> bool:
    return bool(split_coefficient(term)[0] < 0)


def _factor_order(factor: Expr) -> tuple[object, ...]:
    """Constants, names with x, y and z last, brackets, exponentials, and then other functions."""
    base = split_exponent(factor)[0]
    if base.is_Symbol:
        return 1, base.name[0] in "xyz", alphabetical(base.name)
    rank = 0 if base.is_Atom else 2 if base.is_Add else 3 if base.func is sympy.exp else 4
    return rank, base.is_Piecewise, _first_name(base), base.func is not sympy.sin


def _term_order(term: Expr) -> tuple[object, ...]:
    """Powers of names from the highest down, then everything else, then constants."""
    factors = [split_exponent(factor) for factor in sympy.Mul.make_args(term)]
    varying = sorted(
        (pair for pair in factors if pair[0].free_symbols), key=lambda pair: _factor_order(pair[0])
    )
    if not varying:
        return 2, term.is_Rational
    if not all(base.is_Symbol for base, _ in varying):
        return 1, _first_name(term)
    main = [(base, exponent) for base, exponent in varying if base.name[0] in "xyz"]
    powers = [(alphabetical(base.name), -exponent) for base, exponent in main or varying]
    return 0, -sum(exponent for _, exponent in main), sum(power for _, power in powers), powers


def _first_name(value: Expr) -> tuple[object, ...]:
    return min((alphabetical(name.name) for name in value.free_symbols), default=())
