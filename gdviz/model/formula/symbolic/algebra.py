"""Builds sympy expressions without sympy's own evaluation.

That evaluation is slow on kinks and conditions, can take for ever on large numbers, and brings in
complex parts. These constructors only collect like terms and powers, by rules that hold for real
numbers wherever the formula as typed has a value.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import sympy
from sympy import Abs, Add, Expr, Mul, Pow, Rational, S
from sympy.functions.elementary.piecewise import ExprCondPair

from gdviz.model.formula.symbolic.functions import RealPower

_MAX_EXACT_BITS = 4096
SYMPY_ORDER = functools.cmp_to_key(sympy.Basic.compare)


def add(*terms: Expr) -> Expr:
    """The sum, with like terms collected."""
    coefficients: dict[Expr, Rational] = defaultdict(lambda: S.Zero)
    for term in terms:
        for part in Add.make_args(term):
            coefficient, rest = split_coefficient(part)
            coefficients[rest] += coefficient
    constant = coefficients.pop(S.One, S.Zero)
    parts = [_scaled(factor, rest) for rest, factor in coefficients.items() if factor]
    if any(part.is_Add for part in parts):
        return add(constant, *parts)
    return _gather(Add, constant, parts)


def multiply(*factors: Expr) -> Expr:
    """The product, with powers of the same base combined."""
    coefficient = S.One
    exponents: dict[Expr, Rational] = defaultdict(lambda: S.Zero)
    for factor in factors:
        for part in Mul.make_args(factor):
            if part.is_Rational:
                coefficient *= part
            else:
                base, exponent = split_exponent(part)
                exponents[base] += exponent
    if not coefficient:
        return S.Zero
    for inner in {base.args[0] for base in exponents if base.func in (Abs, sympy.sign)}:
        _merge_signs(exponents, inner)
    parts = [power(base, exponent) for base, exponent in exponents.items() if exponent]
    if any(part.is_Mul or part.is_Rational for part in parts):
        return multiply(coefficient, *parts)
    return _gather(Mul, coefficient, parts)


def negate(value: Expr) -> Expr:
    return multiply(S.NegativeOne, value)


def subtract(left: Expr, right: Expr) -> Expr:
    return add(left, negate(right))


def divide(above: Expr, below: Expr) -> Expr:
    return multiply(above, power(below, S.NegativeOne))


def power(base: Expr, exponent: Expr) -> Expr:
    """`base` to a power, where odd roots of negative numbers are real."""
    if exponent is S.Zero or base is S.One:
        return S.One
    if exponent is S.One:
        return base
    if base is S.Exp1:
        return call(sympy.exp, exponent)
    if base.func is sympy.exp:
        return call(sympy.exp, multiply(base.args[0], exponent))
    if not exponent.is_Rational:
        return Pow(base, exponent, evaluate=False)
    if base.is_Rational and (exact := _rational_power(base, exponent)) is not None:
        return exact
    if base.is_Mul and exponent.is_Integer:
        return multiply(*(power(factor, exponent) for factor in base.args))
    if base.func is Abs and exponent.p % 2 == 0:
        return power(base.args[0], exponent)
    inner, first = split_exponent(base)
    if first is not S.One:
        loses_sign = first.p % 2 == 0 and exponent.q % 2 == 0
        return power(call(Abs, inner) if loses_sign else inner, first * exponent)
    is_odd_root = exponent.q > 1 and exponent.q % 2
    return (RealPower if is_odd_root else Pow)(base, exponent, evaluate=False)


def call(function: type[Expr], *arguments: Expr) -> Expr:
    """`function(*arguments)`, unevaluated but for exact values and exp and log cancelling."""
    first = arguments[0]
    if function is sympy.log and (first is S.Exp1 or first.func is sympy.exp):
        return first.args[0] if first.args else S.One
    if function is sympy.exp and first.func is sympy.log:
        return first.args[0]
    if function is sympy.exp and first is S.One:
        return S.Exp1
    if all(map(_is_simple_constant, arguments)) and (exact := function(*arguments)).is_Rational:
        return exact
    return function(*arguments, evaluate=False)


def choose(branches: Iterable[tuple[Expr, sympy.Basic]], otherwise: Expr) -> Expr:
    """The value of the first branch whose condition holds."""
    kept = []
    for value, condition in branches:
        if condition is S.true:
            otherwise = value
            break
        if condition is not S.false:
            kept.append((value, condition))
    while kept and kept[-1][0] == otherwise:
        kept.pop()
    if not kept:
        return otherwise
    # sympy's own constructors expand any choice inside a condition, exponentially.
    pairs = (sympy.Basic.__new__(ExprCondPair, *pair) for pair in [*kept, (otherwise, S.true)])
    return sympy.Basic.__new__(sympy.Piecewise, *pairs)


def split_coefficient(term: Expr) -> tuple[Rational, Expr]:
    """A term's rational coefficient and the rest: 3 and xy for 3xy."""
    if term.is_Rational:
        return term, S.One
    if term.is_Mul and term.args[0].is_Rational:
        return term.args[0], Mul(*term.args[1:], evaluate=False)
    return S.One, term


def split_exponent(factor: Expr) -> tuple[Expr, Rational]:
    """A factor's base and rational exponent, which is 1 if it has none."""
    if factor.func in (Pow, RealPower) and factor.args[1].is_Rational:
        return factor.args[0], factor.args[1]
    return factor, S.One


def _scaled(coefficient: Rational, rest: Expr) -> Expr:
    return rest if coefficient is S.One else Mul(coefficient, *Mul.make_args(rest), evaluate=False)


def _gather(operation: type[Expr], number: Rational, parts: Sequence[Expr]) -> Expr:
    leading = [] if number is operation.identity else [number]
    return operation(*leading, *sorted(parts, key=SYMPY_ORDER), evaluate=False)


def _merge_signs(exponents: dict[Expr, Rational], inner: Expr) -> None:
    """Write u·sign(u) as |u|, and u/√|u| as sign(u)·√|u|, which has a value at 0."""
    size, sign = Abs(inner, evaluate=False), sympy.sign(inner, evaluate=False)
    count = exponents[inner]
    if count.is_Integer and count > 0 and (exponents[size] < 0 or exponents[sign] > 0):
        exponents[size] += count
        exponents[sign] += exponents.pop(inner)
    if exponents[size] and exponents[sign].is_Integer:
        exponents[sign] %= 2
        if exponents[sign] and exponents[size] % 2 == 1:
            exponents[inner] += exponents.pop(size)
            del exponents[sign]


def _rational_power(base: Rational, exponent: Rational) -> Rational | None:
    """The power as a fraction, unless it is irrational, not real or beyond the range of floats."""
    if (base < 0 and exponent.q % 2 == 0) or (not base and exponent < 0):
        return None
    sign = -1 if base < 0 and exponent.p % 2 else 1
    bits = max(abs(base.p), base.q).bit_length()
    if bits * abs(exponent.p) > _MAX_EXACT_BITS:
        rounded = float(abs(base).evalf(40) ** exponent.evalf(40))
        return sign * Rational(rounded) if 0 < rounded < math.inf or not base else None
    if exponent.q > bits:
        return sign * abs(base) if abs(base) in (0, 1) else None
    above, above_exact = sympy.integer_nthroot(abs(base.p), exponent.q)
    below, below_exact = sympy.integer_nthroot(base.q, exponent.q)
    return sign * Rational(above, below) ** exponent.p if above_exact and below_exact else None


def _is_simple_constant(value: Expr) -> bool:
    """Whether it is a small fraction, or one times π: sympy is quick on those."""
    coefficient, rest = split_coefficient(value)
    return rest in (S.One, S.Pi) and abs(coefficient.p) < 1000 and coefficient.q <= 6
