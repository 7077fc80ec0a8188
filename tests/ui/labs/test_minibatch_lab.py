import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import gdviz
from gdviz.model.base.messages import number
from gdviz.model.labs.minibatch.bias import experiment_at
from gdviz.render.marks import Dots, Note
from gdviz.ui.controls.bound import Control


@pytest.fixture
def lab(user):
    user.open_lab("minibatch")
    return user


def seek(user, step):
    user.editor.playback.seek(step)
    user.settle()


def show(user, pane, index):
    getattr(user.page, pane).tabs.bar.setCurrentIndex(index)
    user.settle()


def marks(user, chart, kind):
    return [
        each for each in user.canvas.chart_grid.plots[chart].chart.marks if isinstance(each, kind)
    ]


def workings(user):
    return user.page.panel.workings.readout.text()


def test_stepping_to_and_fro_lights_the_same_rows(lab):
    table, drawn = lab.scene.problem.table, gdviz.draw_batches(30, 4, count=10)
    for step in (3, 9, 3, 0):
        seek(lab, step)
        rows = drawn[step]
        assert (
            marks(lab, 0, Dots)[-1].points.tolist() == np.c_[table["x"], table["y"]][rows].tolist()
        )
        assert f"4 drawn: {' '.join(map(str, rows))}" in workings(lab)


def test_an_empty_batch_is_shown_as_such(lab):
    lab.open_example("minibatch", "empty")
    assert "empty" in marks(lab, 0, Note)[0].text
    assert "empty: no row was drawn" in workings(lab)


def test_samplers_are_buttons_and_a_menu_and_can_be_undone(lab):
    samplers = lab.page.panel.samplers
    samplers.buttons["bernoulli"].click()
    assert lab.scene.batching.sampler == "bernoulli"
    samplers.more.menu().actions()[1].trigger()
    assert lab.scene.batching.sampler == "shuffle"
    assert samplers.other.text().startswith("Shuffle each epoch")
    lab.editor.undo()
    lab.settle()
    assert samplers.buttons["bernoulli"].isChecked()
    assert not samplers.other.isVisible()


def test_the_slider_runs_from_one_to_every_row_and_more_is_refused(lab):
    lab.slide("scene.batching.size", 0)
    assert lab.scene.batching.size == 1
    lab.slide("scene.batching.size", 1)
    assert lab.result.path == pytest.approx(lab.result.full.shown_run.path)
    lab.type("scene.batching.size", "31")
    assert "from 1 to the number of rows, 30" in lab.control("scene.batching.size").problem.text()


def test_a_smaller_table_takes_the_batch_down_with_it(lab):
    lab.type("scene.batching.size", "20")
    lab.choose("scene.source.sample", "four-rows")
    assert (lab.scene.batching.size, lab.editor.error) == (4, None)


def test_only_optimizers_that_take_batches_are_offered(lab):
    choices = lab.control("scene.plan.method.optimizer").list
    assert choices.findData("newton") == choices.findData("bfgs") == -1
    lab.choose("scene.plan.method.optimizer", "adam")
    seek(lab, 0)
    # Adam's first step is the rate along each axis.
    assert "= (-0.96, -0.46)" in workings(lab)


def test_each_main_figure_brings_its_own_controls_and_side_figures(lab):
    def shown():
        paths = {each.path for each in lab.page.findChildren(Control) if each.isVisible()}
        own = paths & {"scene.plan.method.schedule", "view.draws", "view.runs"}
        return own, lab.page.side.canvas.chart_grid.plots[0].chart.title

    assert shown() == ({"scene.plan.method.schedule"}, "recent draws")
    show(lab, "main", 1)
    assert shown() == ({"view.draws"}, "‖running mean − full gradient‖")
    show(lab, "main", 2)
    assert shown() == ({"scene.plan.method.schedule", "view.runs"}, "mse loss")


def test_dragging_the_held_point_moves_the_experiment_and_not_the_run(lab):
    lab.open_example("minibatch", "unbiased")
    scene, table = lab.scene, lab.scene.problem.table
    lab.drag((0.8, 1), (2, 2))
    slope, intercept = lab.editor.value("view.held").values()
    assert (slope, intercept) == pytest.approx((2, 2), abs=0.02)
    assert lab.scene == scene
    mean = -2 * np.mean(table["y"] - slope * table["x"] - intercept)
    assert f"E ĝ₂\t{number(mean)}\t" in workings(lab)
    lab.canvas.setFocus()
    lab.key(Qt.Key.Key_Up, Qt.KeyboardModifier.ShiftModifier)
    assert lab.editor.value("view.held")["intercept"] > intercept
    lab.page.panel.release.click()
    assert not lab.editor.value("view.held")


@pytest.mark.parametrize("count", [1, 100_000])
def test_the_buttons_draw_that_many_batches(lab, count):
    lab.open_example("minibatch", "unbiased")
    lab.page.panel.counts.buttons[count].click()
    lab.settle()
    assert len(lab.editor.queries.latest(experiment_at).experiment.estimates) == count
    assert f"Draws: {count:,}." in workings(lab)
    assert "all listed: 220" in workings(lab)
    assert lab.page.panel.workings.formulas.lines


def test_the_cloud_has_a_point_for_each_run_and_the_share_that_escapes(lab):
    lab.open_example("minibatch", "escape")
    stuck, escaped = marks(lab, 1, Dots)[-2:]
    assert len(stuck.points) + len(escaped.points) == 500
    assert (escaped.points[:, 1] > 0).all()
    assert f"{len(escaped.points)} of 500 runs" in workings(lab)


def test_another_model_never_meets_the_last_ones_answers(lab):
    for name in ("noise-floor", "unbiased"):
        lab.open_example("minibatch", name)
        for model in ("a x", "a x^2 + b x + c"):
            lab.type("scene.problem.model", model)
            assert not lab.editor.error
            assert workings(lab)


def test_clicks_on_the_strip_and_on_rows_read_go_to_that_step(lab):
    side = lab.page.side.canvas
    lab.click((10, 5), canvas=side)
    assert lab.editor.playback.position == 5
    show(lab, "side", 1)
    lab.click((12, 2), canvas=side)
    assert lab.editor.playback.position == pytest.approx(12 * 30 / 4, abs=1)


def test_the_cost_panel(lab):
    panel = lab.page.panel
    panel.cost_heading.click()
    lab.settle()
    assert lab.page.side.canvas.chart_grid.plots[0].chart.title.startswith("bytes")
    assert "196.6 GB: too big" in panel.cost.text()
    assert f"Largest batch\t{16 * 10**9 // 196_608:,}" in panel.cost.text()
    lab.type("view.workload.shape", "28x28")
    assert "784 MB: fits" in panel.cost.text()
    lab.type("view.workload_batch", "2000000")
    assert "from 1 to" in lab.control("view.workload_batch").problem.text()
    lab.switch("view.cost_of_table")
    assert "13.3%" in panel.cost.text()


def test_the_table_of_steps_shows_and_copies_each_batch(lab):
    lab.type("scene.batching.size", "20")
    table, rows = lab.page.table, gdviz.draw_batches(30, 20, count=4)[3]
    lab.page.details.setCurrentWidget(table)
    cell = table.model().index(3, table.model().columnCount() - 1)
    assert cell.data() == " ".join(map(str, rows[:12])) + " …"
    table.selectRow(3)
    table.copy()
    assert QApplication.clipboard().text().split("\t")[-1].split() == list(map(str, rows))
