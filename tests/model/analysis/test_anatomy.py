import numpy as np
import pytest

from gdviz.model.analysis.steps.anatomy import (
    curvature_ellipse,
    ground_shape,
    local_parabola,
    local_quadratic,
    parabola_vertex,
    step_on_show,
    step_parts,
)
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import Limits, Method, descend


def stepped(formula, start, method, step=0, ascend=False):
    function = Function(formula)
    run = descend(function, start, method, Limits(max_steps=20), ascend=ascend)
    return run, step_on_show(function, run, step)


@pytest.mark.parametrize(("formula", "ascend"), [("x^2 + 2y^2", False), ("-x^2 - 2y^2", True)])
def test_momentum_and_the_gradient_add_up_to_the_step(formula, ascend):
    # The first step is -0.1 (2, 4), which leads to (0.8, 0.6).
    parts = step_parts(*stepped(formula, (1, 1), Method("momentum", 0.1), 1, ascend))
    np.testing.assert_allclose(parts.momentum, (-0.18, -0.36))
    np.testing.assert_allclose(parts.push, (-0.16, -0.24))
    np.testing.assert_allclose(parts.move, (-0.34, -0.6))


def test_an_adaptive_rule_has_only_the_gradients_direction():
    parts = step_parts(*stepped("3x + 4y", (0, 0), Method("adam")))
    assert parts.push is None
    np.testing.assert_allclose(parts.downhill, (-0.6, -0.8))


def test_the_end_of_a_run_shows_its_last_step():
    run, details = stepped("x^2", (1,), Method(), 1000)
    assert details.point + details.move == pytest.approx(run.path[-1])


@pytest.mark.parametrize(
    ("formula", "shape"),
    [
        ("x^2 + 9y^2", "bowl"),
        ("-x^2 - y^2", "dome"),
        ("x y", "saddle"),
        ("(x + y)^2", "singular"),
        ("x + y", "singular"),
        ("sqrt(x - 2) + y", "unknown"),
    ],
)
def test_the_shape_of_the_ground(formula, shape):
    assert ground_shape(stepped(formula, (1, 1), Method())[1]) == shape


def test_the_curvature_ellipse_is_a_contour_of_the_hessian():
    _, details = stepped("x^2 + x y + 3y^2", (1, 1), Method())
    x, y = curvature_ellipse(details, (0, 1)).outline.T
    heights = x**2 + x * y + 3 * y**2
    np.testing.assert_allclose(heights, heights[0])


@pytest.mark.parametrize("formula", ["(x-1)^2 + (x-1)(y+2) + 3(y+2)^2", "(x-1)^2 - 2(y+2)^2"])
def test_a_quadratic_is_its_own_local_quadratic(formula):
    _, details = stepped(formula, (4, -1), Method("newton"))
    found = local_quadratic(details, (0, 1), least=0.1)
    np.testing.assert_allclose(found.centre, (1, -2))
    heights = Function(formula).values(found.contours[:60])
    np.testing.assert_allclose(np.abs(heights), abs(details.value))


def test_the_parabola_of_exp_at_zero():
    _, details = stepped("exp(x)", (0,), Method("newton"))
    x, y = local_parabola(details, 2).T
    np.testing.assert_allclose(y, 1 + x + x**2 / 2)
    assert parabola_vertex(details) == (-1, 0.5)
