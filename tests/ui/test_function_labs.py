import math

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

import gdviz
from gdviz.model.documents import scene_file
from gdviz.render.marks import Note
from gdviz.ui.controls.bound import Control
from gdviz.ui.views.readout import Readout

Key = Qt.Key
RATE = "scene.runners.0.lr"


def colour_at(user, point):
    return user.canvas.grab().toImage().pixelColor(user.canvas.place_of(point).toPoint())


def test_typing_a_function_start_and_rate_gives_the_textbook_run(user):
    user.open_example("surface", "himmelblau")
    user.type("scene.formula", "x^2 + 2y^2")
    user.type("scene.start.0", "1.029")
    user.type("scene.start.1", "1,6")
    user.type(RATE, "1e-2")
    assert user.page.verdict.message.text() == "Reached a minimum in 606 steps."
    assert len(user.page.panel.typeset.lines) == 3


def test_a_mistake_is_marked_and_the_last_good_picture_stays(user):
    before = user.result
    user.type("scene.formula", "x + sinn(y)", enter=False)
    field = user.control("scene.formula")
    assert "sin" in field.problem.text() and field.marked == (4, 8)
    assert user.result.names == before.names and user.canvas.chart_grid.plots


@pytest.mark.parametrize("text", ["x^2 + y^2 + sinn(y)", "x^2 + y^2 +", "x^2", ""])
def test_a_half_typed_formula_has_no_verdict(user, text):
    verdict = user.page.verdict.message
    user.type("scene.formula", text, enter=False)
    assert verdict.property("role") == "muted" and "not in use" in verdict.text()
    user.type("scene.formula", "x^2 + y^2")
    assert verdict.property("role") == "good"


def test_the_verdict_returns_when_a_half_typed_formula_is_given_up(user):
    user.type("scene.formula", "x^2 + y^2 +", enter=False)
    user.type(RATE, "0.1")
    assert user.control("scene.formula").field.text() == user.scene.formula
    assert user.page.verdict.message.property("role") == "good"


def test_other_letters_get_sliders(user):
    user.type("scene.formula", "(x - a)^2 + y^2")
    user.slide("scene.parameters.a", 0.75)
    assert user.result.runs[0].path[-1] == pytest.approx([2.5, 0], abs=0.03)
    user.type("scene.formula", "x^2 + y^2")
    assert not user.scene.parameters


def test_a_function_of_one_variable_goes_to_the_curve_lab_on_enter(user):
    user.type("scene.formula", "(x - 3)^2")
    assert user.editor.document.lab == "curve"
    assert user.result.runs[0].path[-1] == pytest.approx([3], abs=1e-4)


def test_the_path_follows_a_drag_which_is_one_undo_step(user):
    start = user.scene.start
    user.drag(start, (1.5, -1))
    assert user.result.runs[0].path[0] == pytest.approx([1.5, -1], abs=0.01)
    assert colour_at(user, (1.2, -0.6)) == QColor(user.editor.frame().theme.runs[0])
    user.key(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    user.settle()
    assert tuple(user.result.runs[0].path[0]) == start


def test_a_fitted_picture_holds_still_under_a_drag(user):
    user.type("scene.formula", "x^2 + y^2")
    box = user.canvas.chart_grid.plots[0].viewport.box
    user.drag(user.scene.start, (0.2, 0.3))
    assert user.canvas.chart_grid.plots[0].viewport.box == box


def test_the_keyboard_moves_the_start(user):
    x, y = user.scene.start
    user.key(Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert user.scene.start[0] > x and user.scene.start[1] == pytest.approx(y, abs=0.005)


def test_the_map_is_the_right_way_round_and_blank_where_undefined(user):
    user.type("scene.formula", "sqrt(x) + y/100")
    user.editor.change({"view.box": (-2, 2, -2, 2), "view.field": False})
    user.settle()
    assert colour_at(user, (-1.5, -1.5)) == QColor("white")
    assert colour_at(user, (0.1, -1.5)).lightness() < colour_at(user, (1.9, -1.5)).lightness()


def test_zooming_and_panning_change_the_view_and_not_the_run(user):
    result = user.result
    user.wheel(user.canvas, user.canvas.place_of((0, 0)), 3)
    user.settle()
    left, right, *_ = user.editor.document.view.box
    assert right - left < 4
    user.drag((0.5, -0.5), (0, -0.5))
    assert user.editor.document.view.box[0] == pytest.approx(left + 0.5, abs=0.02)
    assert user.result is result and not user.editor.history.can_undo


def test_the_pointer_reads_the_function(user):
    user.mouse("hover", user.canvas, user.canvas.place_of((1, -1)))
    assert user.canvas.chart_grid.plots[0].hint == "x = 1    y = -1    f = 3    ∇f = (2, -4)"


def test_a_rate_past_the_limit_is_cured_with_a_click(user):
    user.type(RATE, "0.6")
    assert user.result.runs[0].status == "diverged"
    assert "0.5" in user.page.verdict.message.text()
    QTest.mouseClick(user.page.verdict.buttons[0], Qt.MouseButton.LeftButton)
    user.settle()
    assert user.result.runs[0].status == "converged"


def test_a_bad_number_is_explained_and_changes_nothing(user):
    user.type(RATE, "-1")
    assert "above 0" in user.control(RATE).problem.text()
    assert user.scene.runners[0].lr == 0.1


def test_the_wheel_changes_no_value(user):
    slider = user.control(RATE).slider
    user.wheel(slider, QPointF(10, 10), 3)
    assert user.scene.runners[0].lr == 0.1


def test_everything_follows_the_current_step(user):
    for key in (Key.Key_Home, Key.Key_Right, Key.Key_Right, Key.Key_Left):
        user.key(key)
    user.settle()
    assert user.page.transport.scrubber.value() == 1
    # One step of 0.1 from (−1.9, 1.6) scales x by 0.8 and y by 0.6.
    assert "(-1.52, 0.96)" in user.page.details.findChild(Readout).text()


def test_a_run_plays_to_its_end_and_stops(user):
    user.type("scene.limits.max_steps", "2")
    user.canvas.setFocus()
    playback = user.editor.playback
    playback.set_speed(4)
    user.key(Key.Key_Space)
    assert playback.playing and playback.position == 0
    user.wait(lambda: not playback.playing)
    assert playback.position == 2


def test_the_table_copies_every_digit(user):
    user.page.details.setCurrentWidget(user.page.table)
    user.settle()
    user.page.table.copy()
    header, *rows = QApplication.clipboard().text().splitlines()
    assert header.split("\t")[:4] == ["step", "x", "y", "value"]
    copied = np.array([row.split("\t") for row in rows], dtype=float)
    assert np.array_equal(copied[:, 1:3], user.result.runs[0].path)


def test_the_slices_show_the_partial_derivatives(user):
    user.open_example("surface", "partial-derivatives")
    across, up = (plot.chart.title for plot in user.page.side.canvas.chart_grid.plots)
    assert across.endswith(f"{5 - np.sin(3.5):.4g}") and up.endswith(f"{3 - 2 * np.sin(3.5):.4g}")


def test_a_slice_of_three_variables_can_be_chosen_and_dragged_in(user):
    user.type("scene.formula", "x^2 + y^2 + z^2")
    user.choose("view.axes.1", 2)
    x, y, z = user.scene.start
    user.drag((x, z), (0.5, 0.25))
    assert user.scene.start == pytest.approx((0.5, y, 0.25), abs=0.02)


def test_the_secant_is_dragged_and_shows_both_slopes(user):
    user.open_example("curve", "secant")
    user.drag((2, 11), (1, 6))
    notes = [
        mark.text for mark in user.canvas.chart_grid.plots[0].chart.marks if isinstance(mark, Note)
    ]
    assert "secant slope 3 " in notes[0] and "tangent slope 2" in notes[0]


def test_a_slider_takes_the_largest_number(user):
    user.type("scene.formula", "a x^2 + y^2")
    user.type("scene.parameters.a", "-1e308")
    assert user.control("scene.parameters.a").slider.value() == 0


def test_the_sidebar_keeps_its_width_whether_or_not_it_scrolls(user):
    """Its formulas get shorter as it narrows, so a change of width could go round for ever."""
    user.open_example("surface", "camel")
    sidebar, widths, scrolls = user.page.sidebar, set(), set()
    for height in range(500, 900, 3):
        user.window.resize(1280, height)
        QApplication.processEvents()
        widths.add(sidebar.viewport().width())
        scrolls.add(sidebar.verticalScrollBar().maximum() > 0)
    assert scrolls == {True, False} and len(widths) == 1


def test_a_fold_is_built_when_opened_and_shows_the_values_of_that_time(user):
    path = "scene.limits.max_steps"
    assert not user.page.findChildren(Control, path)
    user.editor.change({path: 77})
    assert user.control(path).field.text() == "77"


def test_the_l1_slider_gives_exact_zeros(user):
    user.open_example("surface", "himmelblau")
    user.type("scene.formula", "(x-2)^2 + (y-1)^2")
    user.unfold()
    user.type("scene.l1", "3")
    run = user.result.runs[0]
    assert (run.kind, run.path[-1, 1]) == ("minimum", 0)
    assert run.values[-1] == pytest.approx(1.5**2 + 1 + 3 * 0.5)
    assert scene_file.loads(scene_file.dumps(user.editor.document)).scene.l1 == 3


def test_a_python_function_can_be_dragged_out_of_its_domain_and_typed_over(user):
    run = gdviz.descend(lambda x: x[0] - math.log(x[0]), 2, lr=0.1)
    user.open_lab("curve")
    user.editor.load(run._document)
    user.settle()
    assert "Python function" in user.control("scene.formula").field.placeholderText()
    user.type("scene.start.0", "-1")
    assert "not defined at the start" in user.page.verdict.message.text()
    user.type("scene.formula", "x^2")
    assert user.result.runs[0].path[-1] == pytest.approx([0], abs=1e-5)
    assert not user.editor.document.holds_code


def test_a_name_that_becomes_a_slider_shows_what_may_have_been_meant(user):
    def hints():
        labels = user.page.panel.findChildren(QLabel)
        return [each.text() for each in labels if each.isVisible() and "mean" in each.text()]

    user.type("scene.formula", "3x2 + a x + y^2")
    assert hints() == ["“x2” is read as a parameter. Did you mean x^2?"]
    user.editor.change({"scene.parameters.x2": 2})
    assert not hints()
