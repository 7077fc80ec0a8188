"""Builds sympy conditions, and reduces to True those that the signs of their parts prove."""

import operator

import sympy
from sympy import Basic, Expr, S

from gdviz.model.formula.symbolic.algebra import split_exponent
from gdviz.model.formula.symbolic.constants import constant_value
from gdviz.model.formula.symbolic.functions import Sigmoid, Softplus

_RELATIONS = {
    "<": (sympy.Lt, operator.lt),
    "<=": (sympy.Le, operator.le),
    ">": (sympy.Gt, operator.gt),
    ">=": (sympy.Ge, operator.ge),
    "==": (sympy.Eq, operator.eq),
    "!=": (sympy.Ne, operator.ne),
}

# What is known of a sign, from least to most.
_UNKNOWN, _NOT_NEGATIVE, _POSITIVE = range(3)


def compare(left: Expr, sign: str, right: Expr) -> Basic:
    """The condition `left sign right`, such as x < 0. True or False if both sides are constant."""
    relation, holds = _RELATIONS[sign]
    first, second = constant_value(left), constant_value(right)
    if first is None or second is None:
        return relation(left, right, evaluate=False)
    return S.true if holds(first, second) else S.false


def all_of(*conditions: Basic) -> Basic:
    return _combined(sympy.And, conditions)


def any_of(*conditions: Basic) -> Basic:
    return _combined(sympy.Or, conditions)


def opposite(condition: Basic) -> Basic:
    return sympy.Not(condition, evaluate=not condition.args)


def positive(value: Expr) -> Basic:
    return S.true if _sign(value) == _POSITIVE else compare(value, ">", S.Zero)


def not_negative(value: Expr) -> Basic:
    return S.true if _sign(value) >= _NOT_NEGATIVE else compare(value, ">=", S.Zero)


def not_zero(value: Expr) -> Basic:
    """The condition value ≠ 0. A product is tested factor by factor, since it can underflow."""
    if value.is_Mul:
        return all_of(*map(not_zero, value.args))
    base, exponent = split_exponent(value)
    if exponent is not S.One:
        return not_zero(base)
    return S.true if _sign(value) == _POSITIVE else compare(value, "!=", S.Zero)


def _combined(operation: type[Basic], conditions: tuple[Basic, ...]) -> Basic:
    parts = dict.fromkeys(
        part
        for condition in conditions
        for part in (condition.args if condition.func is operation else [condition])
        if part is not operation.identity
    )
    if operation.zero in parts:
        return operation.zero
    if len(parts) < 2:
        return next(iter(parts), operation.identity)
    return operation(*parts, evaluate=False)


def _sign(value: Expr) -> int:
    if value.is_Rational:
        return _POSITIVE if value.p > 0 else _UNKNOWN if value.p else _NOT_NEGATIVE
    if value.is_NumberSymbol or value.func in (sympy.exp, sympy.cosh, Sigmoid, Softplus):
        return _POSITIVE
    if value.is_Mul or value.func is sympy.Min:
        return min(map(_sign, value.args))
    if value.func is sympy.Max:
        return max(map(_sign, value.args))
    if value.is_Add:
        signs = [_sign(term) for term in value.args]
        return max(signs) if min(signs) else _UNKNOWN
    if value.func is sympy.Abs:
        return max(_NOT_NEGATIVE, _sign(value.args[0]))
    base, exponent = split_exponent(value)
    if exponent is not S.One:
        is_even = exponent.p % 2 == 0 or exponent.q % 2 == 0
        return max(_NOT_NEGATIVE if is_even else _UNKNOWN, _sign(base))
    return _sign(value.base) if value.is_Pow else _UNKNOWN
