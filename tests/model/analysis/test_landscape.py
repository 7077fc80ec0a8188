import numpy as np
import pytest

from gdviz.model.analysis.landscape import Slice, contour_levels, contours, graph, grid, height_span
from gdviz.model.labs.curve import secant
from gdviz.model.objectives.formula import Function

SQUARE = (-2, 2, -2, 2)


def heights(text, box=SQUARE):
    return Function(text).values(grid(box, 100, 102))


def test_the_lowest_band_of_an_uneven_bowl_is_its_ellipse():
    found = contours(Slice(Function("(x - 1)^2 + 4y^2")), SQUARE, 300, 200)
    x, y = found.bands[0].T
    assert (x - 1) ** 2 + 4 * y**2 == pytest.approx(found.levels[0], abs=2e-3)


def test_no_band_covers_where_the_function_has_no_value():
    found = contours(Slice(Function("ln x + y")), SQUARE, 100, 100)
    assert np.nanmin(np.concatenate(found.bands)[:, 0]) > 0


@pytest.mark.parametrize(
    "text", ["1/(x^2 + y^2)", "1/(x y)", "-1/(x^2 + y^2)", "tan(x) + y", "100(y - x^2)^2"]
)
def test_no_pole_or_wall_takes_most_of_the_colours(text):
    values = heights(text)
    shares = np.bincount(np.digitize(values, contour_levels(values))) / values.size
    assert shares.max() < 0.2


def test_a_small_well_in_a_wide_plateau_gets_contours():
    levels = contour_levels(heights("-exp(-x^2 - y^2)", (-8, 8, -8, 8)))
    assert (levels < -0.05).sum() >= 4


@pytest.mark.parametrize("text", ["3 + 0x + 0y", "sqrt(-1 - x^2) + y"])
def test_flat_or_empty_ground_has_no_levels(text):
    assert contour_levels(heights(text)).size == 0


def test_a_slice_holds_the_other_variables():
    plane = Slice.at(Function("x + 10y + 100z"), (2, 0), np.array([9, 3, 9]))
    assert plane.values(np.array([[1.0, 2.0]])) == pytest.approx([132])
    assert plane.gradients(np.array([[1.0, 2.0]])).tolist() == [[100, 1]]


@pytest.mark.parametrize(
    ("text", "breaks"), [("1/(x - 0.003)", 1), ("tan x", 2), ("x^3", 0), ("|x|", 0)]
)
def test_a_graph_breaks_at_poles_and_nowhere_else(text, breaks):
    points = graph(Slice(Function(text), (0,)), (-2, 2.1), 300)
    assert np.isnan(points[:, 0]).sum() == breaks


def test_a_pole_does_not_flatten_a_graph():
    low, high = height_span(graph(Slice(Function("1/x"), (0,)), (-2, 2.1), 300)[:, 1])
    assert -20 < low < -2 and 2 < high < 20


def test_a_secant_closes_onto_the_tangent_and_tests_convexity():
    parabola = Function("x^2")
    assert secant(parabola, 1, 0.5).slope == pytest.approx(2.5)
    assert secant(parabola, 1, 1e-4).slope == pytest.approx(2.0001)
    assert not secant(parabola, 1, -3).bulges
    assert secant(Function("x^4 - 3x^2"), -1.2, 2.4).bulges
