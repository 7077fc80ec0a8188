"""Gradient flow, the bounding parabola, subgradients, and the other iterates."""

import numpy as np
import pytest

from gdviz.model.analysis.theory.bound import QuadraticBound, greatest_curvature
from gdviz.model.analysis.theory.flow import gradient_flow
from gdviz.model.analysis.theory.iterates import before_looking_ahead, running_average
from gdviz.model.analysis.theory.kinks import nearest_kink
from gdviz.model.objectives.composite import Composite
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.prox import L1
from gdviz.model.optimize import Limits, Method, descend

LINE = np.linspace(-3, 3, 401)[:, None]


def kink_of(formula, *point):
    spans = np.tile([-3.0, 3.1], (len(point), 1))
    return nearest_kink(Function(formula), np.array(point, float), (0, 1)[: len(point)], spans, 1)


@pytest.mark.parametrize("ascend", [False, True])
def test_the_flow_on_a_quadratic_decays_exponentially(ascend):
    flow = gradient_flow(Function("-" * ascend + "(x^2 + 50y^2)"), (3, 1), ascend)
    assert flow.rests
    assert flow.points == pytest.approx((3, 1) * np.exp(-np.outer(flow.times, (2, 100))), abs=1e-5)
    assert flow.at(0.5) == pytest.approx((3 / np.e, 0), abs=1e-3)


def test_the_flow_honours_a_penalty_and_ends_on_awkward_ground():
    lasso = Composite(Function("(x-2)^2 + (y-1)^2"), L1([3, 3]))
    assert gradient_flow(lasso, (0, 3), False).points[-1] == pytest.approx((0.5, 0), abs=1e-3)
    for formula in ("|x|", "x", "-(x - 2)^4", "sqrt(x)", "ln(x - 5)"):
        flow = gradient_flow(Function(formula), (1,), False)
        assert np.isfinite(flow.points).all() and flow.points[-1] <= 1


@pytest.mark.parametrize("sign", [1, -1])
def test_the_parabola_bounds_f_and_its_tip_is_the_step_of_rate_one_over_l(sign):
    f = Function("sin(2x)")
    bound = QuadraticBound(f, np.array([0.3]), greatest_curvature(f, LINE, sign), sign)
    assert bound.curvature == pytest.approx(4, rel=1e-3) and bound.holds_at(LINE)
    assert bound.bottom == pytest.approx(0.3 - sign * np.cos(0.6) / 2, rel=1e-3)


def test_no_parabola_bounds_a_kink():
    assert not QuadraticBound(Function("|x| + x^2"), np.array([1.0]), 2, 1).holds_at(LINE)


def test_subgradients_lie_between_the_slopes_on_the_two_sides():
    kink = kink_of("|x - 1| + |x + 2| + x^2", 0.5)
    assert kink.point == pytest.approx([1], abs=1e-3)
    assert kink.slopes.ravel().tolist() == [2, 4] and kink.convex and not kink.level
    assert kink_of("max(0, x)", 2).level
    assert not kink_of("-|x|", 1).convex


def test_at_a_corner_the_subgradients_fill_a_polygon():
    corner, crease = kink_of("|x| + 2|y|", 0.1, 0.05), kink_of("|x| + 2|y|", 2, 0.5)
    assert np.unique(corner.slopes, axis=0).tolist() == [[-1, -2], [-1, 2], [1, -2], [1, 2]]
    assert np.unique(crease.slopes, axis=0).tolist() == [[1, -2], [1, 2]]
    assert corner.level and not crease.level


@pytest.mark.parametrize(
    "formula", ["x^2", "sin(9x)", "sqrt(x^2 + 0.0001)", "1/x", "sqrt(|x|)", "ln(x)"]
)
def test_bends_poles_and_cusps_are_no_kinks(formula):
    assert kink_of(formula, 1) is None


def test_nesterovs_path_is_the_textbooks_look_ahead_points():
    f, y, velocity = Function("x^2 + 4y^2"), np.array([3.0, 1.0]), 0
    run = descend(f, y, Method("nesterov", 0.05, {"momentum": 0.8}), Limits(0, 10))
    for step in range(10):
        assert before_looking_ahead(run, step) == pytest.approx(y)
        assert run.path[step] == pytest.approx(y + 0.8 * velocity)
        velocity = 0.8 * velocity - 0.05 * f.gradient(y + 0.8 * velocity)
        y = y + velocity


def test_the_average_of_an_oscillation_settles():
    run = descend(Function("x^2"), 1, Method(lr=1), Limits(0, 4))
    assert running_average(run).ravel() == pytest.approx([1, 0, 1 / 3, 0, 1 / 5])
