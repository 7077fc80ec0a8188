import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gdviz.figures.paths import Trails
from gdviz.ui.controls.race import AddRunner
from gdviz.ui.views.legend import legend_areas
from gdviz.ui.views.results_table import NAME, SHOWN, ResultsTable


def add_button(user):
    return next(each for each in user.page.findChildren(AddRunner) if each.isVisible())


def press(user, button):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    user.settle()


def opacities(user):
    """Of each trail in the main picture, by the index of its run."""
    marks = user.canvas.chart_grid.plots[0].chart.marks
    trails = next(mark for mark in marks if isinstance(mark, Trails)).trails
    colours = user.editor.frame().theme.runs
    return {colours.index(trail.style.colour): trail.style.opacity for trail in trails}


def click_legend(user, place, part):
    centre = legend_areas(user.canvas.chart_grid.plots[0])[place][part].center()
    for kind in ("press", "release"):
        user.mouse(kind, user.canvas, centre)
    user.settle()


def click_cell(user, row, column):
    table = user.page.findChild(ResultsTable)
    centre = table.visualItemRect(table.item(row, column)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=centre)
    user.settle()


@pytest.mark.parametrize("lab", ["curve", "surface"])
def test_a_race_grows_to_eight_and_fits_a_small_screen(user, lab):
    user.window.resize(1280, 720)
    user.open_lab(lab)
    table, sidebar = user.page.findChild(ResultsTable), user.page.sidebar
    assert not table.isVisible()
    assert not user.page.panel.race.isVisible()
    for _ in range(9):
        press(user, add_button(user))
    assert len(user.result.runs) == len(opacities(user)) == table.rowCount() == 8
    assert table.isVisible()
    bars = table.verticalScrollBar(), table.horizontalScrollBar(), sidebar.horizontalScrollBar()
    assert [bar.maximum() for bar in bars] == [0, 0, 0]


def test_the_same_optimizer_races_itself_at_another_rate(user):
    user.open_example("surface", "bowl")
    user.type("scene.formula", "x^2 + y^2")
    press(user, add_button(user))
    user.choose("scene.runners.1.optimizer", "gd")
    user.type("scene.runners.1.lr", "0.5")
    assert [method.lr for method in user.scene.runners] == [0.1, 0.5]
    # The gradient's length starts at 4.968 and shrinks by 0.8 a step, or else vanishes at once.
    slow, quick = user.page.findChild(ResultsTable).texts()
    assert slow[:3] == ["Gradient descent", "59", "60"]
    assert quick == ["Gradient descent", "1", "2", "0", "minimum"]


def test_the_legend_hides_and_highlights(user):
    user.open_example("surface", "race")
    scene = user.scene
    click_legend(user, 2, 0)
    assert opacities(user) == {0: 1, 2: 1, 3: 1}
    click_legend(user, 3, 1)
    assert {index for index, opacity in opacities(user).items() if opacity == 1} == {2}
    assert user.page.verdict.message.text().startswith("Adam")
    click_legend(user, 3, 1)
    click_legend(user, 2, 0)
    click_legend(user, 0, 0)
    assert opacities(user) == dict.fromkeys(range(4), 1)
    assert user.scene == scene


def test_the_table_does_the_same_by_mouse_and_keys(user):
    user.open_example("surface", "race")
    table = user.page.findChild(ResultsTable)
    click_cell(user, 0, SHOWN)
    click_cell(user, 1, NAME)
    assert table.item(0, SHOWN).checkState() == Qt.CheckState.Unchecked
    table.setFocus()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Down, Qt.Key.Key_Return):
        user.key(key)
    user.settle()
    assert opacities(user) == {1: 0.4, 3: 1}
    table.copy()
    assert QApplication.clipboard().text().splitlines()[3].startswith("3. Adam\t")


def test_removing_a_runner_keeps_the_others_as_they_were_and_is_undone(user):
    user.open_example("surface", "race")
    race, scene = user.page.panel.race, user.scene
    click_cell(user, 3, SHOWN)
    press(user, race.runners[1])
    press(user, race.remove)
    assert [method.optimizer for method in user.scene.runners] == ["gd", "adam", "nesterov"]
    assert set(opacities(user)) == {0, 1}
    user.editor.undo()
    user.settle()
    assert (user.scene, set(opacities(user))) == (scene, {0, 1, 2})
    for _ in range(3):
        press(user, race.remove)
    assert set(opacities(user)) == {0}
    assert not race.isVisible()
    assert user.page.details.currentIndex() == 0


def test_tune_gives_each_its_best_rate_in_one_undo_step(user):
    user.open_example("surface", "race")
    user.choose("scene.runners.0.optimizer", "gd")
    before = user.result
    press(user, user.page.panel.race.tune)
    assert all(
        new.steps <= old.steps for new, old in zip(user.result.runs, before.runs, strict=True)
    )
    best = 2 / np.trace(user.result.objective.hessian((0, 0)))
    assert user.scene.runners[0].lr == pytest.approx(best, rel=0.12)
    user.editor.undo()
    assert user.scene == before.scene


def test_an_edit_while_tuning_is_kept(user):
    user.open_example("surface", "race")
    user.page.panel.race.tune.click()
    user.editor.change({"scene.start": (1, 1)})
    user.settle()
    assert (user.scene.start, user.scene.runners[0].lr) == ((1, 1), 0.01)
    assert user.page.panel.race.tune.text() == "Tune"


def test_the_start_stays_in_view_whatever_the_optimizer(user):
    user.window.resize(1280, 720)
    user.open_example("surface", "race")
    user.choose("scene.runners.0.optimizer", "adamw")
    field, visible = user.control("scene.start.1").field, user.page.sidebar.viewport()
    assert visible.rect().contains(field.mapTo(visible, QPoint(0, field.height())))


def test_tab_goes_down_the_sidebar_after_its_controls_are_rebuilt(user):
    user.open_example("surface", "bowl")
    user.choose("scene.runners.0.optimizer", "momentum")
    add_button(user).setFocus()
    user.key(Qt.Key.Key_Tab)
    assert user.window.focusWidget() is user.control("scene.runners.0.settings.momentum").field
