import math

import numpy as np
import pytest

from gdviz.figures.figure import Frame, chosen, figures_of
from gdviz.figures.terrain import straight_line
from gdviz.model.documents.document import Document
from gdviz.model.documents.examples import examples
from gdviz.model.labs.function import FunctionScene
from gdviz.model.optimize import Limits
from gdviz.render.marks import Dots
from gdviz.render.theme import LIGHT, Style
from gdviz.render.viewport import Viewport


@pytest.mark.parametrize("slope", [math.nan, math.inf, -1e308])
def test_a_tangent_with_no_usable_slope_raises_nothing(slope):
    with pytest.raises(OverflowError):
        math.exp(1000)  # This leaves C's errno set, which some of Python's arithmetic misreads.
    (line,) = straight_line(Viewport((0, 1, 0, 1), 100, 100, LIGHT), 0.5, 0.5, slope, Style("red"))
    assert np.shape(line.points) == (2, 2)


def test_a_step_off_the_edge_ends_in_a_cross_where_it_landed(qapp):
    document = examples("curve")["domain"].document()
    result = document.solve()
    figure = chosen("curve", result, document.view, main=True)

    def crosses(step):
        (chart,) = figure.charts(Frame(result, document.view, step, LIGHT))
        dots = (mark for mark in chart.marks if isinstance(mark, Dots))
        return [mark.points[0] for mark in dots if mark.style.shape == "x"]

    x = 1.0
    for _ in range(3):
        x -= 0.3 / x
    assert crosses(2) == []
    assert crosses(3) == [pytest.approx(x)]


@pytest.mark.parametrize("size", [1e308, -1.7e308, 5e-324])
@pytest.mark.parametrize(("lab", "formula"), [("curve", "atan(x)"), ("surface", "atan(x) + y^2")])
def test_a_run_that_ends_at_the_edge_of_the_floats_gets_finite_charts(qapp, lab, formula, size):
    scene = FunctionScene(formula, start=(size, 1.0)[: 1 + (lab == "surface")], limits=Limits(2))
    document = Document.of(lab, scene)
    result = document.solve()
    assert result.runs[0].status == "converged"
    for figure in figures_of(lab):
        for chart in figure.charts(Frame(result, document.view, 0, LIGHT)):
            assert np.isfinite(chart.box).all()


@pytest.mark.parametrize(("ascend", "name"), [(False, "descent"), (True, "ascent")])
def test_the_legend_says_which_way_the_run_goes(qapp, ascend, name):
    document = Document.of("surface", FunctionScene("sin(x) cos(y)", ascend=ascend))
    result = document.solve()
    figure = chosen("surface", result, document.view, main=True)
    (chart,) = figure.charts(Frame(result, document.view, 0, LIGHT))
    assert f"Gradient {name}, rate 0.01" in [label for label, _ in chart.legend]
