import sys

import pytest
import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QLayout,
    QLayoutItem,
    QTabBar,
    QWidget,
)

from gdviz.model.labs import LAB_TITLES
from gdviz.model.lessons.library import shipped
from gdviz.ui.app.faults import FaultReporter
from gdviz.ui.app.help import show_about, show_shortcuts
from gdviz.ui.controls.bound import Control
from tests.user import knob_at

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def present(user):
    user.key(Key.Key_F5)
    user.settle()
    return user.window.presenter.slide


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_a_slide_has_the_formula_a_working_slider_and_a_reset(user, lab):
    user.open_lab(lab)
    before, slide = user.scene, present(user)
    assert user.window.isFullScreen() and not user.page.isVisible()
    assert (
        slide.formula.lines
        and slide.main.canvas.chart_grid.plots
        and slide.side.canvas.chart_grid.plots
    )
    slider = slide.slider.slider
    user.stroke(slider, knob_at(slider, 0.5), knob_at(slider, 0.2))
    assert user.scene != before
    user.key(Key.Key_R)
    assert user.scene == before
    user.key(Key.Key_Home)
    user.key(Key.Key_Right)
    assert user.editor.playback.position == 1
    user.key(Key.Key_Escape)
    user.settle()
    assert user.page.isVisible() and not user.window.isFullScreen()


def test_the_mouse_alone_can_stop_presenting(user):
    QTest.mouseClick(present(user).leave, Qt.MouseButton.LeftButton)
    assert user.window.menuBar().isVisible() and not user.window.isFullScreen()


def test_page_keys_move_a_slide_through_a_lesson(user):
    lessons = user.window.lessons
    lessons.open_shipped(next(iter(shipped())))
    titles = [present(user).title.text()]
    for _ in range(3):
        user.key(Key.Key_PageDown)
        user.settle()
        titles.append(user.window.presenter.slide.title.text())
    assert titles[0] != titles[-1] == lessons.reader.wording.title
    for _ in range(3):
        user.key(Key.Key_PageUp)
    assert user.window.presenter.slide.title.text() == titles[0]


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_a_pasted_path_with_a_flipped_sign_is_named_and_drawn(user, lab):
    user.open_lab(lab)
    if lab == "network":  # Its other figures have no coefficient along an axis.
        user.editor.change({"view.figure": "landscape"})
    start, first = user.result.runs[0].path[:2]
    user.key(Key.Key_K, CONTROL)
    dialog = user.window.menus.check_dialog
    dialog.text.setPlainText(f"{start.tolist()}\n{(2 * start - first).tolist()}")
    user.settle()
    assert "step 1" in dialog.finding.text() and "sign is flipped" in dialog.finding.text()
    assert any("your path" in dict(plot.chart.legend) for plot in user.canvas.chart_grid.plots)


def test_a_path_printed_every_tenth_step_is_marked_where_it_departs(user):
    user.open_lab("surface")
    path = user.result.runs[0].path[:41:10].copy()
    path[3:] += 0.2
    user.key(Key.Key_K, CONTROL)
    dialog = user.window.menus.check_dialog
    dialog.text.setPlainText("\n".join(f"step {10 * n}: {point}" for n, point in enumerate(path)))
    user.settle()
    assert "departs at step 30" in dialog.finding.text()
    assert "your path" in dict(user.canvas.chart_grid.plots[-1].chart.legend)


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_tab_reaches_every_control_and_each_has_a_name_and_a_tooltip(user, lab):
    user.open_lab(lab)
    user.unfold()
    reached = []
    while not reached or user.window.focusWidget() is not reached[0]:
        reached.append(user.window.focusWidget())
        QTest.keyClick(reached[-1], Key.Key_Tab)
        assert len(reached) < 200
    for widget in user.page.findChildren(QWidget):
        stops = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if stops and widget.isVisible() and widget.isEnabled():
            grouped = isinstance(widget, QAbstractButton) and (
                widget.group() or widget.autoExclusive()
            )
            assert widget in reached or grouped, widget
            speaks = isinstance(widget, QTabBar) or (
                isinstance(widget, QAbstractButton) and widget.text()
            )
            assert widget.accessibleName() or speaks, widget
    assert [each.path for each in user.page.findChildren(Control) if not each.toolTip()] == []


def test_tab_leaves_no_wrapper_of_a_layout_item(user):
    """One that outlives its item makes PySide write to freed memory, at some later time."""

    def wrapped():
        items = (each for each in shiboken6.getAllValidWrappers() if isinstance(each, QLayoutItem))
        return sum(not isinstance(item, QLayout) for item in items)

    before = wrapped()
    user.page.focusNextPrevChild(True)
    assert wrapped() <= before


def test_the_shortcut_list_and_the_about_box(user):
    keys = [
        label.text()
        for label in show_shortcuts(user.window, user.window.menus.all).findChildren(QLabel)
    ]
    assert {"Space", "F5 or Ctrl+Shift+P", "Ctrl+E"} <= set(keys)
    assert any(key.startswith("Ctrl+Z") for key in keys)
    assert f"Python {sys.version.split()[0]}" in show_about(user.window).text()
    assert not user.window.windowIcon().pixmap(32).isNull()


def test_an_unexpected_error_is_shown_once_with_details_to_copy(user, capsys):
    user.type("scene.formula", "x^4 + y^4")
    reporter = FaultReporter()
    for _ in range(3):
        try:
            {}["missing"]
        except KeyError:
            reporter.report(*sys.exc_info())
    user.wait(lambda: reporter.box)
    next(button for button in reporter.box.buttons() if "Copy" in button.text()).click()
    assert "KeyError: 'missing'" in QApplication.clipboard().text()
    assert capsys.readouterr().err.count("KeyError") == 1
    assert user.scene.formula == "x^4 + y^4"
