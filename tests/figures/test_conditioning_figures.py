import pytest
from PySide6.QtCore import QRectF

from gdviz.figures.figure import Frame, figures_of
from gdviz.model.documents.document import Document
from gdviz.model.labs.conditioning import ConditioningScene
from gdviz.render.grid import ChartGrid
from gdviz.render.marks import Label, Layer
from gdviz.render.theme import LIGHT


def plots_of(name, scene, **view):
    document = Document.of("conditioning", scene)
    document = document.changed({f"view.{key}": value for key, value in view.items()})
    frame, grid = Frame(document.solve(), document.view, 1, LIGHT), ChartGrid(live=False)
    (figure,) = (each for each in figures_of("conditioning") if each.name == name)
    grid.show_charts(figure.charts(frame), frame, QRectF(0, 0, 900, 400))
    return grid.plots


@pytest.mark.parametrize(("kappa", "vanishes"), [(1, True), (3, False)])
def test_an_error_of_zero_lies_at_a_tick_that_says_so(qapp, kappa, vanishes):
    (plot,) = plots_of("error", ConditioningScene(kappa))
    assert (plot._layout.axes[1].ticks[0] == ("0", 0)) == vanishes


@pytest.mark.parametrize(("coordinates", "names"), [("theta", ["v₁", "v₂"]), ("y", ["y₁", "y₂"])])
def test_side_by_side_names_y_only_when_it_shows_y(qapp, coordinates, names):
    plot = plots_of("compare", ConditioningScene(angle=30), coordinates=coordinates)[-1]
    ground = next(mark for mark in plot.chart.backdrop if isinstance(mark, Layer))
    marks = ground.make(plot.viewport, *ground.arguments)
    assert [mark.text for mark in marks if isinstance(mark, Label)] == names
