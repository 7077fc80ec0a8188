import math

import numpy as np
import pytest

from gdviz.model.examples import examples
from gdviz.plots.chart import Frame, chosen
from gdviz.plots.labs.function import straight_line
from gdviz.plots.marks import Dots
from gdviz.plots.theme import LIGHT, Style
from gdviz.plots.viewport import Viewport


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
