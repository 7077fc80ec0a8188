"""The Network lab, under the mouse."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from gdviz.figures.figure import offered
from gdviz.figures.labs.network.diagram import Edges
from gdviz.model.analysis.sweeps import rate_sweep
from gdviz.model.fitting.samples import Generator
from gdviz.model.labs.fitting.source import Source
from gdviz.model.tables import read_columns


@pytest.fixture
def lab(user):
    user.open_lab("network")
    return user


def press(user, path, button):
    getattr(user.control(path), button).click()
    user.settle()


def edges(user):
    marks = user.canvas.chart_grid.plots[0].chart.marks
    return next(each for each in marks if isinstance(each, Edges)).values


def test_a_click_adds_a_layer_or_a_neuron_and_trains_afresh(lab):
    press(lab, "scene.problem.layers", "more")
    press(lab, "scene.problem.layers.2", "more")
    press(lab, "scene.problem.layers.0", "fewer")
    assert [each.shape for each in edges(lab)] == [(3, 2), (2, 3), (3, 2), (1, 3)]
    for _ in range(3):
        press(lab, "scene.problem.layers", "fewer")
    assert lab.result.network.sizes == (2, 1)
    assert not lab.control("scene.problem.layers").fewer.isEnabled()
    lab.editor.undo()
    lab.settle()
    assert lab.result.network.sizes == (2, 3, 1)


@pytest.mark.parametrize("text", ["0", "513", "2.5", "many"])
def test_a_bad_width_is_refused_beside_its_field(lab, text):
    lab.editor.change({"scene.plan.max_steps": 5})
    lab.type("scene.problem.layers.1", text)
    assert lab.control("scene.problem.layers.1").problem.isVisible()
    assert not lab.editor.error


def test_the_edges_follow_the_step_and_switch_to_gradients(lab):
    run = lab.result.runs[0]
    for step in (300, 0, 40):
        lab.editor.playback.seek(step)
        lab.settle()
        assert edges(lab)[0].ravel().tolist() == run.path[step, :8].tolist()
    lab.choose("view.edges", "gradients")
    assert edges(lab)[0].ravel() == pytest.approx(run.gradients[40, :8])


def test_a_point_can_be_flipped(lab):
    table = lab.scene.problem.table
    row = int(np.argmax(table["x1"]))
    lab.click((table["x1"][row], table["x2"][row]), chart=1)
    assert lab.scene.problem.table["class"][row] == 1 - table["class"][row]
    assert lab.scene.layers == (4, 2)


def test_the_landscape_turns_and_a_click_on_it_moves_no_start(user):
    user.open_example("regression", "selection")
    user.editor.change({"view.figure": "landscape"})
    user.switch("view.plane_in_3d")
    scene, turn = user.scene, user.editor.view.camera.turn
    user.click((0, 0))
    middle = user.canvas.place_of((0, 0))
    user.stroke(user.canvas, middle, middle + QPointF(40, 0))
    assert user.scene == scene
    assert user.editor.view.camera.turn != turn


def own_table(scene, **columns):
    names = [name for name in columns if name != "y"]
    return scene.with_table(read_columns(columns).select("y", names), "")


X = np.random.default_rng(0).normal(size=(40, 60))
WORDS = ["red", "green", "blue"] * 20
FEW_MOONS = Source("moons", Generator(rows=12, noise=0.1))
AWKWARD = {
    "no hidden layer": lambda scene: scene.with_depth(0),
    "8 layers of 32": lambda scene: scene.with_sample(FEW_MOONS).with_network(layers=(32,) * 8),
    "overflow": lambda scene: scene.with_sample(Source("wave")).with_rate(0, 1e200),
    "one feature": lambda scene: scene.with_sample(Source("one-feature")),
    "only text": lambda scene: own_table(scene, colour=WORDS, y=X[0]),
    "text and a number": lambda scene: own_table(scene, colour=WORDS, x=X[1], y=X[0]),
    "40 features": lambda scene: own_table(scene, **{f"x{at}": X[at] for at in range(40)}, y=WORDS),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_every_figure_draws(lab, case):
    lab.editor.change({"scene": AWKWARD[case](lab.scene), "scene.plan.max_steps": 3})
    lab.settle()
    for main in (True, False):
        for figure in offered("network", lab.result, main):
            if figure.name != "sweep":
                lab.editor.change({"view.figure" if main else "view.side": figure.name})
                lab.settle()
                pane = lab.page.main if main else lab.page.side
                assert all(plot.chart.marks for plot in pane.canvas.chart_grid.plots), figure.name
    assert not lab.editor.error


def test_the_sweeps_best_rate_ends_at_the_loss_that_it_promises(lab):
    lab.editor.change({"view.figure": "sweep"})
    lab.settle()
    sweep = rate_sweep(lab.result.sweep_spec(0))
    assert not sweep.counts_steps
    lab.click((sweep.best_rate, 0.01))
    run = lab.result.runs[0]
    assert run.method.lr == pytest.approx(sweep.best_rate, rel=0.1)
    lab.editor.change({"scene": lab.scene.with_rate(0, sweep.best_rate)})
    lab.settle()
    assert lab.result.runs[0].value(-1) == pytest.approx(
        *sweep.values[sweep.rates == sweep.best_rate]
    )


def test_a_table_too_small_to_hold_rows_out_of_opens_without_validation(lab):
    assert lab.scene.problem.validation
    selection = read_columns({"x": [1, 2, 3], "kind": ["a", "b", "c"]}).select("kind")
    problem = lab.scene.with_table(selection, "").problem
    assert (problem.validation, problem.classes.labels) == (0, ("a", "b", "c"))
