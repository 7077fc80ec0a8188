"""The shared figures on a plane that follows no axes, and history on a logarithmic step axis."""

from dataclasses import dataclass

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from gdviz.figures.figure import Frame
from gdviz.figures.history import Series
from gdviz.figures.landscape import contour_chart, slice_charts
from gdviz.figures.solid.figure import solid_charts
from gdviz.figures.sweeps import sweeps
from gdviz.model.analysis.ellipses import ellipses
from gdviz.model.analysis.landscape import Slice
from gdviz.model.labs.landscape import LandscapeResult, LandscapeView
from gdviz.model.objectives.composite import Composite
from gdviz.model.objectives.prox import L1
from gdviz.model.objectives.quadratic import Quadratic
from gdviz.model.optimize import Method, descend
from gdviz.render.grid import ChartGrid
from gdviz.render.theme import LIGHT
from tests.drawing import assert_inked

BOWL = Quadratic(np.diag([1.0, 2.0, 3.0]), (0, 0, 0))  # (x² + 4y² + 9z²) / 2
PLANE = Slice.spanning(BOWL, (0, 0, 1), [(3, 4, 0), (3, 4, 2)])


@dataclass(frozen=True, eq=False)
class Tilted(LandscapeResult):
    """All that a lab needs to write to be drawn on a plane of its own choosing."""

    @property
    def landmarks(self):
        return self.runs[0].path

    def plane(self, view, through):
        return PLANE

    def axis_labels(self, plane):
        return "u", "v"

    def latex(self):
        return "bowl"


def test_a_plane_has_an_origin_and_two_directions():
    # Its directions are (0.6, 0.8, 0) and (0, 0, 1), so the place (5, 1) is (3, 4, 2).
    place = np.array([[5.0, 1.0]])
    np.testing.assert_allclose(PLANE.embed(place), [(3, 4, 2)])
    np.testing.assert_allclose(PLANE.project(np.array([[3.0 + 4, 4 - 3, 2]])), place)
    np.testing.assert_allclose(PLANE.values(place), (9 + 64 + 36) / 2)
    np.testing.assert_allclose(PLANE.gradients(place), [(0.6 * 3 + 0.8 * 16, 18)])
    np.testing.assert_allclose(PLANE.line(1, place[0]).embed(np.array([[3.0]])), [(3, 4, 4)])
    np.testing.assert_allclose(PLANE.moved(np.array([4.0, -3, 7]), (5, 1)), (7, 1, 2))


def test_a_tangent_follows_the_penalty_that_is_drawn():
    plane = Slice(Composite(BOWL, L1((0.5, 2, 0))))
    slopes = plane.gradients(np.array([(1.0, -1.0), (0.0, 2.0)]))
    np.testing.assert_allclose(slopes, [(1 + 0.5, -4 - 2), (0, 8 + 2)], atol=1e-6)


def test_exact_contours_lie_at_their_levels_on_a_tilted_plane():
    found = ellipses(PLANE, (-4, 4, -3, 1), 400, 300)
    ring = found.bands[0][np.isfinite(found.bands[0]).all(axis=1)]
    np.testing.assert_allclose(PLANE.values(ring), found.levels[0], rtol=1e-6)


@pytest.mark.parametrize(
    "draw", [lambda frame: [contour_chart(frame)], slice_charts, solid_charts, sweeps]
)
def test_the_figures_need_only_an_objective_and_runs(qapp, draw):
    runs = tuple(descend(BOWL, (3, 2, 2), Method(name, 0.1)) for name in ("gd", "momentum"))
    frame = Frame(Tilted(None, BOWL, runs, ("x", "y", "z")), LandscapeView(), 2.5, LIGHT)
    image, grid = QImage(640, 480, QImage.Format.Format_RGB32), ChartGrid(live=False)
    image.fill(QColor(LIGHT.paper))
    grid.show_charts(draw(frame), frame, QRectF(image.rect()))
    with QPainter(image) as qpainter:
        for plot in grid.plots:
            plot.paint(qpainter)
    assert_inked(image, grid.plots)


@pytest.mark.parametrize("count", [1, 511, 512, 513, 1024, 1_000_001])
def test_a_long_series_keeps_its_early_steps_and_its_spikes_on_a_log_axis(count):
    values = 1 / np.arange(1.0, count + 1)
    values[count * 7 // 10] = 5
    steps, heights = Series(values).log_outline.T
    assert steps[:500].tolist() == list(range(min(count, 500)))
    assert (steps[-1], heights.max()) == (count - 1, 5)
    assert (np.diff(steps) >= 0).all()
    assert len(steps) < 4000
