"""Domains and derivatives at the awkward points, evaluated in floats as the app does."""

import math

import numpy as np
import pytest
import sympy

import gdviz
from gdviz.model.formula import derivative, parse, symbol
from gdviz.model.jit.emitter import compile_kernel


def value_and_slopes(text, x, name="x", **others):
    """The value, the first and the second derivative; NaN outside the domain."""
    formula, point = parse(text), {"x": x, **others}
    first = derivative(formula.expression, name)
    outputs = [formula.expression, first, derivative(first, name)]
    kernel = compile_kernel([symbol(key) for key in point], [], outputs, formula.domain)
    return kernel(np.array([*point.values()])[:, None])[:, 0].tolist()


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("sqrt(x)^2", 0, -1),
        ("x/x", -1, 0),
        ("exp(ln x)", 1, 0),
        ("0 ln x + x", 1, -1),
        ("1/(1/x)", 1, 0),
        ("(x^2 - 1)/(x - 1)", -1, 1),
        ("x^(1/2) x^(1/2)", 1, -1),
        ("x^x", -2, -0.5),
        ("0 asin x", 1, 1.5),
        ("0 acosh x", 1, 0.5),
        ("if(x > 0, 0 ln x, 0 sqrt(x + 1))", -1, -2),
        ("if(ln x > 0, 1, 2)", 1, -1),
        ("if(x < -1 or ln x > 0, 1, 2)", -2, -0.5),
        (r"\begin{cases} 1 & x < 0 \\ x & x > 1 \end{cases}", 2, 0.5),
    ],
)
def test_the_domain_is_that_of_the_formula_as_typed(text, inside, outside):
    assert math.isfinite(value_and_slopes(text, inside)[0])
    assert math.isnan(value_and_slopes(text, outside)[0])


@pytest.mark.parametrize(
    "text", ["x^2/3", "sqrt(x^2 + y^2)", "1/(1 + x^2)", "ln(2 + e^x)", "2^x", "sqrt|x|", "cbrt x"]
)
def test_a_domain_that_is_plainly_everything_costs_nothing(text):
    assert parse(text).domain is sympy.true


@pytest.mark.parametrize(
    ("text", "x", "expected"),
    [
        ("|x|", 0, [0, 0, 0]),
        ("sqrt(x^2)", 0, [0, 0, 0]),
        ("sqrt(x^2)", -2, [2, -1, 0]),
        ("relu(x)", 0, [0, 0, 0]),
        ("max(0, x) + min(x, 0)", 0, [0, 0, 0]),
        ("max(x, -x)", 0, [0, 0, 0]),
        ("max(x, 3x)", 0, [0, 2, 0]),
        ("|x|^2", 0, [0, 0, 2]),
        ("x|x|", 0, [0, 0, 0]),
        ("x|x|", -3, [-9, 6, -2]),
        ("|x|^3", -2, [8, -12, 12]),
        ("x/|x|", -2, [-1, 0, 0]),
        ("|x|^(3/2)", 0, [0, 0]),
        ("x sqrt|x|", 0, [0, 0]),
        ("x sqrt(x)", 0, [0, 0]),
        ("x cbrt(x)", 0, [0, 0]),
        ("(x^2)^(3/2)", -2, [8, -12, 12]),
        ("x^(5/3)", -8, [-32, 20 / 3, -5 / 9]),
        ("if(x > 0, sqrt(x), x^2)", 0, [0, 0, 2]),
        ("sigmoid(x)", 1000, [1, 0, 0]),
        ("sigmoid(x)", -1000, [0, 0, 0]),
        ("1/(1 + e^-x)", -1000, [0, 0, 0]),
        ("e^x/(1 + e^x)", 1000, [1, 0, 0]),
        ("softplus(x)", 1000, [1000, 1, 0]),
        ("ln(1 + exp(-x))", -1000, [1000, -1, 0]),
        ("-ln(sigmoid(x))", -1000, [1000, -1, 0]),
        ("-ln(1 - 1/(1 + e^-x))", 1000, [1000, 1, 0]),
        ("tanh x", 1000, [1, 0, 0]),
        ("floor(x) + sign(x)", 0, [0, 0, 0]),
    ],
)
def test_kinks_and_extremes(text, x, expected):
    assert value_and_slopes(text, x)[: len(expected)] == pytest.approx(expected)


def test_a_power_law_can_be_fitted_through_zero():
    assert value_and_slopes("x^b", 0.0, "b", b=1.5) == [0, 0, 0]


@pytest.mark.parametrize("text", ["r", "sin r", "exp(-r)", "cos(r) + r/10", "(1 + x) r"])
def test_a_cone_has_no_gradient_at_its_tip(text):
    assert math.isnan(value_and_slopes(text.replace("r", "√(x^2 + y^2)"), 0.0, y=0.0)[1])


@pytest.mark.parametrize(
    ("text", "series"),
    [
        ("cos r", [1, 0, -1]),
        ("3x + cos(2r)", [1, 3, -4]),
        ("sin(r)^2", [0, 0, 2]),
        ("r tanh r", [0, 0, 2]),
        ("r^3", [0, 0, 0]),
        ("exp(-r^2)", [1, 0, -2]),
        ("(1 + r) exp(-r)", [1, 0, -1]),
        ("r - ln(1 + r)", [0, 0, 1]),
        ("-(1 + cos(12r))/(r^2/2 + 2)", [-1, 0, 72.5]),
    ],
)
def test_a_smooth_function_of_a_distance_has_its_derivatives_at_the_centre(text, series):
    text = text.replace("r", "(√(x^2 + y^2))")
    assert value_and_slopes(text, 0.0, y=0.0) == pytest.approx(series)
    assert value_and_slopes(text, 1e-6, y=-1e-6) == pytest.approx(series, abs=1e-3)


@pytest.mark.parametrize(("sign", "kind"), [("", "maximum"), ("-", "minimum")])
def test_a_run_from_the_centre_of_a_ripple_gets_its_verdict(sign, kind):
    assert gdviz.descend(f"{sign}cos(sqrt((x - 1)^2 + y^2))", (1, 0)).kind == kind
