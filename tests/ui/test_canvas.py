import gc

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from gdviz.figures.terrain import FilledContours
from gdviz.render.pixel_buffer import PixelBuffer
from gdviz.ui.views.zoomer import NOTCH
from tests.fresh_picture import assert_fresh


def test_a_fixed_chart_is_neither_panned_nor_zoomed(user):
    before, side = user.editor.document, user.page.side.canvas
    middle = side.chart_grid.plots[0].area.center()
    user.wheel(side, middle, 2)
    user.stroke(side, middle, middle + QPointF(30, 30))
    assert user.editor.document == before


@pytest.mark.parametrize("magnification", [1, 1.5])
def test_the_point_under_the_pointer_stays_under_it(user, magnification):
    canvas, point = user.canvas, (-0.5, -0.25)
    canvas.magnify(magnification)
    place, left = canvas.place_of(point), canvas.place_of((-1, 0)).x()
    for _ in range(2):
        user.wheel(canvas, place, 1)
    user.settle()
    assert canvas.place_of(point).toTuple() == pytest.approx(place.toTuple(), abs=1)
    spread = (place.x() - canvas.place_of((-1, 0)).x()) / (place.x() - left)
    assert spread == pytest.approx(1 / NOTCH**2, rel=0.02)
    moved = place + QPointF(60, -40)
    user.stroke(canvas, place, moved)
    assert canvas.place_of(point).toTuple() == pytest.approx(moved.toTuple(), abs=1)


def test_the_wheel_over_an_axis_zooms_that_axis_alone(user):
    user.open_example("curve", "double-well")
    plot = user.canvas.chart_grid.plots[0]
    below = QPointF(plot.area.center().x(), plot.area.bottom() + 10)
    beside = QPointF(plot.area.left() - 10, plot.area.center().y())
    for place, factors in ((below, (NOTCH, 1)), (beside, (1, NOTCH))):
        before = np.diff(plot.viewport.box)[::2]
        user.wheel(user.canvas, place, 1)
        user.settle()
        assert np.diff(plot.viewport.box)[::2] / before == pytest.approx(factors)


@pytest.mark.parametrize("notches", [60, -60])
def test_turns_of_the_wheel_between_two_frames_leave_a_box_that_can_be_drawn(user, notches):
    middle = user.canvas.chart_grid.plots[0].area.center()
    for _ in range(50):
        user.wheel(user.canvas, middle, notches)
    left, right, bottom, top = user.editor.view.box
    assert -1e100 <= left < right <= 1e100 and -1e100 <= bottom < top <= 1e100


def test_a_hidden_page_gives_up_its_bitmaps(user):
    def sheets():
        gc.collect()
        return sum(isinstance(each, PixelBuffer) for each in gc.get_objects())

    on_show = sheets()
    for lab in ("curve", "conditioning", "surface"):
        user.open_lab(lab)
    assert sheets() <= on_show


def test_a_new_rate_changes_the_legend_and_leaves_the_contours_unpainted(user, monkeypatch):
    user.open_example("surface", "rosenbrock")

    def legend():
        top = user.canvas.chart_grid.plots[0].area.top()
        return user.canvas.grab().toImage().copy(0, 0, user.canvas.width(), int(top) - 2)

    before, painted = legend(), []
    monkeypatch.setattr(FilledContours, "paint", lambda mark, painter: painted.append(mark))
    user.editor.change({"scene.runners.0.lr": 0.0015})
    user.settle()
    assert legend() != before
    assert not painted
    user.stroke(user.canvas, QPointF(400, 100), QPointF(420, 120))
    assert painted


@pytest.mark.parametrize(
    ("figure", "magnification"), [("overview", 1), ("contours", 1.25), ("overview", 1.7)]
)
def test_what_is_kept_from_earlier_frames_is_what_would_be_painted(user, figure, magnification):
    user.open_example("conditioning", "momentum")
    user.editor.change({"view.figure": figure})
    panes = user.page.main, user.page.side
    for pane in panes:
        pane.canvas.magnify(magnification)
    user.slide("scene.kappa", 0.6)
    user.slide("scene.angle", 0.7)
    user.editor.playback.seek(3)
    user.settle()
    for pane in panes:
        assert_fresh(pane.canvas, user.editor, main=pane is panes[0])
