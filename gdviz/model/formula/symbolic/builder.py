"""Converts a syntax tree to a sympy expression, and works out its domain."""

import itertools
import math
from collections.abc import Callable
from fractions import Fraction

import sympy
from sympy import Basic, Expr, Rational, S

from gdviz.model.base.messages import InputError, tr
from gdviz.model.formula.limits import MAX_EXPONENT, MAX_HESSIAN_SIZE, Sizes, sizes
from gdviz.model.formula.names import symbol
from gdviz.model.formula.symbolic import conditions
from gdviz.model.formula.symbolic.algebra import (
    add,
    call,
    choose,
    multiply,
    negate,
    power,
    subtract,
)
from gdviz.model.formula.symbolic.conditions import all_of, any_of, compare, not_negative, not_zero
from gdviz.model.formula.symbolic.constants import constant_value
from gdviz.model.formula.symbolic.functions import Sigmoid, Softplus
from gdviz.model.formula.tree import Node

_TOTAL_FUNCTIONS = {
    **{name: getattr(sympy, name) for name in ("sin", "cos", "sinh", "cosh", "tanh", "exp")},
    **{name: getattr(sympy, name) for name in ("sign", "floor", "atan2")},
    "arctan": sympy.atan,
    "arcsinh": sympy.asinh,
    "abs": sympy.Abs,
    "ceil": sympy.ceiling,
    "min": sympy.Min,
    "max": sympy.Max,
    "sigmoid": Sigmoid,
    "softplus": Softplus,
}
_POWERS = {"sqrt": S.Half, "cbrt": Rational(1, 3), "square": S(2)}
_RECIPROCALS = {"sec": "cos", "csc": "sin", "sech": "cosh", "csch": "sinh", "coth": "tanh"}


class ExpressionBuilder:
    """Builds a tree's sympy `expression`, and the condition, `domain`, under which it is real.

    With `stable`, 1/(1 + exp(-u)) and ln(1 + exp(u)) become Sigmoid and Softplus, which cannot
    overflow.
    """

    def __init__(self, tree: Node, stable: bool = True) -> None:
        self._stable = stable
        self._requirements: list[Basic] = []
        self._sizes: dict[Basic, Sizes] = {}
        self.expression = self._value(tree)
        self.domain = all_of(*self._requirements)

    def _value(self, node: Node) -> Expr:
        """A node's expression.

        Arithmetic that cannot be done becomes an InputError at that node.
        """
        try:
            value = self._convert(node)
            if max(sizes(value, self._sizes)) > MAX_HESSIAN_SIZE:
                problem = tr("The formula is too involved: its derivatives would be huge.")
                raise InputError(problem, node.span)
            for term in sympy.Add.make_args(value):
                _check_range(term)
            constant_value(value)
        except InputError:
            raise
        except ZeroDivisionError:
            problem = tr("This divides by zero.")
        except OverflowError:
            problem = tr("This number is too large to compute with.")
        except FloatingPointError:
            problem = tr("This number is too small to compute with.")
        except ValueError:
            problem = tr("This is not a real number.")
        else:
            return value
        raise InputError(problem, node.span)

    def _convert(self, node: Node) -> Expr:
        if node.is_condition:
            return choose([(S.One, self._condition(node))], S.Zero)
        match node.kind:
            case "number":
                return _number(node.text)
            case "constant":
                return S.Pi if node.text == "pi" else S.Exp1
            case "name":
                return symbol(node.text)
            case "cases":
                return self._cases(node.children)
        values = [self._value(child) for child in node.children]
        operations: dict[str, Callable[..., Expr]] = {
            "sum": add,
            "negative": negate,
            "product": multiply,
            "fraction": self._divide,
            "power": self._power,
        }
        return self._call(node.text, *values) if node.text else operations[node.kind](*values)

    def _require(self, condition: Basic, failure: type[Exception] = ValueError) -> None:
        """Add a condition to the domain, or raise `failure` if it can never hold."""
        if condition is S.false:
            raise failure
        self._requirements.append(condition)

    def _condition(self, node: Node) -> Basic:
        if not node.is_condition:
            raise InputError(tr("A condition is needed here, such as x < 0."), node.span)
        if node.kind == "compare":
            sides = itertools.pairwise([self._value(child) for child in node.children])
            signs = node.text.split()
            return all_of(*(compare(a, sign, b) for (a, b), sign in zip(sides, signs, strict=True)))
        if node.kind == "not":
            return conditions.opposite(self._condition(node.children[0]))
        # As in Python, a later part need not have a value once the answer is settled.
        parts: list[Basic] = []
        for child in node.children:
            settled = any_of(*parts) if node.kind == "or" else conditions.opposite(all_of(*parts))
            parts.append(self._read_unless(settled, self._condition, child))
        return any_of(*parts) if node.kind == "or" else all_of(*parts)

    def _read_unless(self, skipped: Basic, read: Callable[[Node], Basic], node: Node) -> Basic:
        """`read(node)`, for a branch whose domain does not matter where `skipped` holds."""
        outer, self._requirements = self._requirements, []
        result = read(node)
        self._requirements = [*outer, any_of(skipped, all_of(*self._requirements))]
        return result

    def _cases(self, parts: tuple[Node, ...]) -> Expr:
        branches, taken = [], S.false
        for test, value in zip(parts[::2], parts[1::2], strict=False):
            condition = self._read_unless(taken, self._condition, test)
            skipped = any_of(taken, conditions.opposite(condition))
            branches.append((self._read_unless(skipped, self._value, value), condition))
            taken = any_of(taken, condition)
        if len(parts) % 2:
            return choose(branches, self._read_unless(taken, self._value, parts[-1]))
        self._require(taken)
        return choose(branches[:-1], branches[-1][0])

    def _divide(self, above: Expr, below: Expr) -> Expr:
        if self._stable and _one_plus_exp(below) and below.args[1] in sympy.Mul.make_args(above):
            growth = below.args[1]
            rest = (factor for factor in sympy.Mul.make_args(above) if factor != growth)
            return multiply(*rest, call(Sigmoid, growth.args[0]))
        return multiply(above, self._power(below, S.NegativeOne))

    def _power(self, base: Expr, exponent: Expr) -> Expr:
        size = constant_value(exponent)
        if size is not None and abs(size) > MAX_EXPONENT:
            raise OverflowError
        if not exponent.is_Rational:
            whole = compare(call(sympy.floor, exponent), "==", exponent)
            self._require(any_of(not_negative(base), whole))
        elif exponent.q % 2 == 0:
            self._require(not_negative(base))
        self._require(any_of(not_zero(base), not_negative(exponent)), ZeroDivisionError)
        if self._stable and size is not None and size < 0 and (inner := _one_plus_exp(base)):
            return power(call(Sigmoid, negate(inner)), negate(exponent))
        return power(base, exponent)

    def _log(self, value: Expr) -> Expr:
        if self._stable:
            if inner := _one_plus_exp(value):
                return call(Softplus, inner)
            if value.func is Sigmoid:
                return negate(call(Softplus, negate(value.args[0])))
            if value.is_Add and (rest := add(S.One, *map(negate, value.args))).func is Sigmoid:
                return negate(call(Softplus, rest.args[0]))
        self._require(conditions.positive(value))
        return call(sympy.log, value)

    def _call(self, name: str, u: Expr, *others: Expr) -> Expr:
        if name in _TOTAL_FUNCTIONS:
            return call(_TOTAL_FUNCTIONS[name], u, *others)
        if name in _POWERS:
            return self._power(u, _POWERS[name])
        if name in _RECIPROCALS:
            return self._divide(S.One, self._call(_RECIPROCALS[name], u))
        if name.removeprefix("arc") in _RECIPROCALS:
            return self._call(f"arc{_RECIPROCALS[name[3:]]}", self._divide(S.One, u))
        match name, *others:
            case ["tan"]:
                self._require(S.false if call(sympy.cos, u) is S.Zero else S.true)
                return call(sympy.tan, u)
            case ["cot"]:
                return self._divide(call(sympy.cos, u), call(sympy.sin, u))
            case ["arccot"]:
                return subtract(multiply(S.Half, S.Pi), call(sympy.atan, u))
            case ["arcsin" | "arccos" | "arctanh"]:
                self._require(
                    compare(call(sympy.Abs, u), "<" if name == "arctanh" else "<=", S.One)
                )
                return call(getattr(sympy, f"a{name[3:]}"), u)
            case ["arccosh"]:
                self._require(compare(u, ">=", S.One))
                return call(sympy.acosh, u)
            case ["ln" | "log"]:
                return self._log(u)
            case ["log", base]:
                return self._divide(self._log(u), self._log(base))
            case ["lg"]:
                return self._call("log", u, S(10))
            case ["log1p"]:
                return self._log(add(S.One, u))
            case ["expm1"]:
                return subtract(call(sympy.exp, u), S.One)
            case ["exp2"]:
                return self._power(S(2), u)
            case ["pow", exponent]:
                return self._power(u, exponent)
            case ["root", degree]:
                return self._power(u, self._divide(S.One, degree))
            case ["hypot", v]:
                return power(add(power(u, S(2)), power(v, S(2))), S.Half)
            case ["mod", v]:
                return subtract(u, multiply(v, call(sympy.floor, self._divide(u, v))))
            case ["relu"]:
                return call(sympy.Max, u, S.Zero)
            case ["heaviside"]:
                return multiply(S.Half, add(S.One, call(sympy.sign, u)))
        least, most = others  # clip
        return call(sympy.Min, call(sympy.Max, u, least), most)


def _number(text: str) -> Rational:
    """A decimal as an exact fraction, so that x^0.2 is a fifth root.

    It goes through a float first, which refuses 1e999999999 quickly.
    """
    rounded = float(text)
    if math.isinf(rounded):
        raise OverflowError
    if not rounded and text.lower().partition("e")[0].strip("0."):
        raise FloatingPointError
    return Rational(*Fraction(repr(rounded)).as_integer_ratio())


def _check_range(term: Expr) -> None:
    for factor in sympy.Mul.make_args(term):
        if constant_value(factor) == 0 and factor and factor.func in (Rational, sympy.Pow):
            raise FloatingPointError
        if factor.is_Pow and factor.exp.is_Rational and abs(factor.exp) > MAX_EXPONENT:
            raise OverflowError


def _one_plus_exp(value: Expr) -> Expr | None:
    """The u of 1 + exp(u)."""
    match value.args:
        case (S.One, term) if value.is_Add and term.func is sympy.exp:
            return term.args[0]
    return None
