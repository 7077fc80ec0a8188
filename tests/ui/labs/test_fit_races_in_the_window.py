"""Races, 3D, sweeps and the logarithmic step axis in the fitting labs."""

import numpy as np
import pytest

from gdviz.model.labs import LAB_TITLES
from gdviz.ui.controls.race import AddRunner
from gdviz.ui.views.results_table import ResultsTable
from tests.drawing import assert_canvas_drawn
from tests.ui.test_races import click_legend, opacities, press


def show(user, **view):
    user.editor.change({f"view.{name}": value for name, value in view.items()})
    user.settle()


def add_buttons(user):
    return [each for each in user.page.findChildren(AddRunner) if each.isVisible()]


def test_a_regression_race_is_built_edited_and_taken_apart(user):
    user.open_example("regression", "line")
    lone = user.scene
    user.unfold()
    press(user, *add_buttons(user))
    user.choose("scene.rivals.0.method.optimizer", "adam")
    user.type("scene.plan.method.lr", "0.3")
    assert [(run.method.optimizer, run.method.lr) for run in user.result.runs] == [
        ("gd", 0.04),
        ("adam", 0.3),
    ]
    names = [row[0] for row in user.page.findChild(ResultsTable).texts()]
    assert names == ["Gradient descent", "Adam"]
    show(user, figure="contours")
    click_legend(user, 1, 0)
    assert opacities(user) == {1: 1}
    race = user.page.panel.race
    press(user, race.runners[0])
    press(user, race.remove)
    assert (user.scene.plan.method.optimizer, user.scene.rivals) == ("adam", ())
    for _ in range(4):
        user.editor.undo()
    assert user.scene == lone


def test_batch_sizes_race_up_to_eight_on_a_small_screen(user):
    user.window.resize(1280, 720)
    user.open_example("minibatch", "line")
    for _ in range(8):
        press(user, *add_buttons(user))
    assert len({runner.batching.size for runner in user.scene.runners}) == 8
    sidebar, table = user.page.sidebar, user.page.findChild(ResultsTable)
    assert [sidebar.horizontalScrollBar().maximum(), table.horizontalScrollBar().maximum()] == [
        0,
        0,
    ]
    press(user, user.page.panel.race.runners[1])
    user.type("scene.batching.size", "15")
    assert user.scene.batching.size == 4
    assert table.texts()[1][:3] == ["k = 15", "200", "100"]


def test_a_suggestion_changes_only_the_runner_in_focus(user):
    user.open_example("minibatch", "race")
    show(user, focus=1)
    before = user.scene.runners
    press(user, user.page.verdict.buttons[0])
    assert [old == new for old, new in zip(before, user.scene.runners, strict=True)] == [1, 0, 1]


@pytest.mark.parametrize("lab", ["regression", "minibatch"])
def test_a_click_sets_the_rate_on_a_sweep_and_the_start_in_3d(user, lab):
    user.open_example(lab, "race")
    show(user, figure="sweep", focus=1)
    assert_canvas_drawn(user.canvas)
    _, _, bottom, top = user.canvas.chart_grid.plots[0].chart.box
    user.click((0.01, (bottom * top) ** 0.5))
    assert user.result.runs[1].method.lr == pytest.approx(0.01, rel=0.1)
    assert user.result.runs[0].method.lr >= 0.02
    show(user, figure="3d", side="slices")
    assert_canvas_drawn(user.canvas)
    assert_canvas_drawn(user.page.side.canvas)
    start = user.result.path[0]
    user.click((0, 0))
    starts = np.array([run.path[0] for run in user.result.runs])
    assert (starts == starts[0]).all()
    assert (starts[0] != start).all()


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_every_lab_has_a_logarithmic_step_axis(user, lab):
    user.open_lab(lab)
    if lab == "classification":  # It opens with the confusion matrix where the switch would be.
        user.editor.change({"view.side": "loss"})
        user.settle()
    side = user.page.side
    assert not user.page.main.log_switch.isVisible()
    assert side.log_switch.isVisible()
    side.log_switch.click()
    user.settle()
    charts = [plot.chart for plot in side.canvas.chart_grid.plots]
    assert charts[-1].log[0]
    assert_canvas_drawn(side.canvas)
    _, _, bottom, top = charts[-1].box
    height = (bottom * top) ** 0.5 if charts[-1].log[1] else (bottom + top) / 2
    user.click((7, height), len(charts) - 1, side.canvas)
    assert user.editor.playback.step == 7
