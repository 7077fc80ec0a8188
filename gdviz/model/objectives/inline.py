"""An objective's expressions, to be compiled into a rule's kernel."""

import math
from dataclasses import dataclass

import sympy

from gdviz.model.formula.symbolic.functions import Softplus

# Variables and parameters up to this size cannot make a short polynomial overflow.
ORDINARY = 1e12
# Adding a number with so few digits cannot make another overflow.
_HARMLESS_DIGITS = 280


@dataclass(frozen=True, eq=False)
class Inline:
    """The expressions in an objective's `kernel`, whose data holds the values of `parameters`."""

    variables: list[sympy.Symbol]
    parameters: list[sympy.Symbol]
    value: sympy.Expr
    partials: tuple[sympy.Expr, ...]
    domain: sympy.Basic

    @property
    def alarm(self) -> sympy.Expr:
        """A cheaper expression which, for ORDINARY numbers, is finite only where `value` is.

        Runs need the gradient at every step, but the value only to know when to stop.
        """
        terms = []
        for term in sympy.Add.make_args(self.value):
            weight, factor = term.as_coeff_Mul()
            if isinstance(factor, Softplus):
                term = sympy.Mul(weight, factor.args[0], evaluate=False)
            elif isinstance(factor, sympy.log) and _digits(weight) < _HARMLESS_DIGITS:
                positive = sympy.Gt(factor.args[0], 0, evaluate=False)
                term = sympy.Piecewise((factor.args[0], positive), evaluate=False)
            if not _digits(term) < _HARMLESS_DIGITS:
                terms.append(term)
        return sympy.Add(*terms, evaluate=False)


def _digits(node: sympy.Expr) -> float:
    """A bound on the digits before the point, in `node` and on the way to it. ∞ if not known."""
    if node.is_Symbol:
        return math.log10(ORDINARY) + 1
    if node.is_Rational or node.is_Float or node.is_NumberSymbol:
        return math.log10(1 + abs(float(node)))
    if node.is_Add:
        return max(map(_digits, node.args)) + math.log10(len(node.args))
    if node.is_Mul:
        return sum(map(_digits, node.args))
    if node.is_Pow and node.exp.is_Integer and node.exp > 0:
        return float(node.exp) * _digits(node.base)
    if isinstance(node, sympy.sin | sympy.cos | sympy.tanh | sympy.atan):
        return 0 if _digits(node.args[0]) < _HARMLESS_DIGITS else math.inf
    return math.inf
