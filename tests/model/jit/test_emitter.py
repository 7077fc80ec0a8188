import gc
import weakref

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from gdviz.model.formula.symbolic.functions import RealPower, Sigmoid, Softplus
from gdviz.model.jit.emitter import compile_kernel
from gdviz.model.jit.module import WIDE

x, y, a = sympy.symbols("x y a", real=True)
POINTS = np.random.default_rng(0).uniform(-2, 2, (2, WIDE))
A = 0.7

NAMES = "exp log sin cos tan cot sec csc asin acos atan acot asec acsc sinh cosh tanh coth sech"
NAMES += " csch asinh acosh atanh acoth asech acsch Abs sign floor ceiling sqrt"
SINGLES = [
    *(getattr(sympy, name)(x) for name in NAMES.split()),
    *(x ** sympy.S(power) for power in ("7", "-3", "5/2", "-1/2", "1/3", "100")),
    *(RealPower(x, sympy.S(power)) for power in ("1/3", "2/3", "-5/3")),
    *(Sigmoid(400 * x), Softplus(400 * x), sympy.atan2(y, x), a**x, sympy.pi / a / x / y),
    sympy.Piecewise((x, (x > y) & ~(y < -1)), (a, (x <= a - 1) | sympy.Eq(x, y)), (3, a >= 0)),
    sympy.Piecewise((1, sympy.ITE(x > 0, y > 0, sympy.Ne(x, y))), (2, True)),
]


def assert_matches_sympy(expression):
    narrow, wide = (
        compile_kernel([x, y], [a], [expression], width=width).bound([A])(POINTS)[0]
        for width in (1, WIDE)
    )
    np.testing.assert_array_equal(narrow, wide)
    for value, point in zip(narrow, POINTS.T, strict=True):
        numbers = [sympy.Float(number, 40) for number in (*point, A)]
        exact = complex(expression.xreplace(dict(zip((x, y, a), numbers, strict=True))).evalf(30))
        expected = np.nan if exact.imag else exact.real
        assert value == pytest.approx(expected, rel=1e-9, abs=1e-12, nan_ok=True)


@pytest.mark.parametrize("expression", SINGLES, ids=str)
def test_each_kind_of_node(expression):
    assert_matches_sympy(expression)


def grown(smaller):
    pairs = st.tuples(smaller, smaller)
    return st.one_of(
        pairs.map(lambda pair: pair[0] - pair[1]),
        pairs.map(lambda pair: pair[0] * pair[1]),
        pairs.map(lambda pair: pair[0] / (1 + pair[1] ** 2)),
        pairs.map(lambda pair: sympy.Min(*pair, evaluate=False)),
        pairs.map(lambda pair: sympy.Max(*pair, evaluate=False)),
        *(smaller.map(function) for function in (sympy.sin, sympy.atan, Sigmoid)),
    )


@settings(max_examples=40)
@given(st.recursive(st.sampled_from([x, y, a, sympy.Rational(-3, 7)]), grown, max_leaves=8))
def test_random_expressions(expression):
    assert_matches_sympy(expression)


def test_nan_is_not_lost_in_a_minimum_or_a_sign():
    kernel = compile_kernel([x], [], [sympy.Min(x, 1), sympy.Max(x, 1), sympy.sign(x)])
    assert np.isnan(kernel(np.array([[np.nan]]))).all()


def test_code_lives_exactly_as_long_as_a_kernel_holds_it():
    kernel = compile_kernel([x], [a], [a * x]).bound([2])
    code = weakref.ref(kernel.owner)
    gc.collect()
    assert kernel(np.array([[3.0]])) == 6
    del kernel
    assert code() is None
