"""Choosing an optimizer, typing one's own, and seeing a step taken apart."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import gdviz
from gdviz.figures.figure import chosen
from gdviz.figures.steps.card import Card
from gdviz.figures.steps.theory import THEORY
from gdviz.model.documents import scene_file
from gdviz.model.documents.document import Document
from gdviz.model.labs.function import FunctionScene
from gdviz.model.optimize import OPTIMIZERS, Limits, Method
from gdviz.render.marks import Area, Arrows
from gdviz.ui.controls.method import RuleCard

RUNNER = "scene.runners.0"


def rule_card(user):
    return next(card for card in user.page.findChildren(RuleCard) if card.isVisible())


def type_rule(user, text):
    box = user.control(f"{RUNNER}.rule").field
    box.setFocus()
    box.selectAll()
    box.insertPlainText(text)
    user.settle()


def show(user, formula, start, method, **view):
    scene = FunctionScene(formula, start=start, runners=(method,), limits=Limits(max_steps=400))
    changes = {f"view.{name}": value for name, value in view.items()}
    user.window.open(Document.of(scene.lab, scene).changed(changes))
    user.settle()


@pytest.fixture
def painted(user, monkeypatch):
    """Repaints the main picture, and gives the marks of a kind that were drawn over it."""

    def marks_of(kind):
        seen, paint = [], kind.paint
        with monkeypatch.context() as patch:
            patch.setattr(
                kind, "paint", lambda mark, painter: (seen.append(mark), paint(mark, painter))
            )
            user.canvas.viewport().repaint()
        return seen

    return marks_of


def card_of(painted):
    (card,) = painted(Card)
    return {entry.label: entry.value for entry in card.entries}


def test_the_list_has_the_usual_ones_and_on_request_all_in_groups(user):
    choices = user.control(f"{RUNNER}.optimizer").list
    names = [choices.itemData(row) for row in range(choices.count())]
    assert names == ["gd", "momentum", "adam", "rmsprop", "newton", "custom", "…"]
    user.choose(f"{RUNNER}.optimizer", "lion")
    names = [choices.itemData(row) for row in range(choices.count())]
    assert names[:4] == ["gd", "momentum", "adam", None]
    assert [name for name in names if name] == list(OPTIMIZERS)
    user.choose(f"{RUNNER}.optimizer", "adam")
    QTest.keyClick(choices, Qt.Key.Key_Down)
    assert user.scene.runners[0].optimizer == "nesterov"


def test_each_optimizer_shows_its_rule_and_settings(user):
    user.open_example("surface", "bowl")
    for name, optimizer in OPTIMIZERS.items():
        user.choose(f"{RUNNER}.optimizer", name)
        for setting in optimizer.settings:
            assert user.control(f"{RUNNER}.settings.{setting}").field.text()
        user.control("scene.ascend")
        card = rule_card(user)
        assert len(card.equations.lines) == len(optimizer.latex)
        assert name == "custom" or card.about.text() == optimizer.about
        assert card.edit.isVisible() == (optimizer.elementwise and name != "custom")
        assert user.page.sidebar.horizontalScrollBar().maximum() == 0


def test_an_opened_rule_runs_as_before_and_can_be_changed(user):
    show(user, "x^2 + 2y^2", (1, 1), Method("momentum", 0.1, {"momentum": 0.5}))
    path = user.result.runs[0].path
    rule_card(user).edit.click()
    user.settle()
    assert user.window.focusWidget() is user.control(f"{RUNNER}.rule").field
    np.testing.assert_array_equal(user.result.runs[0].path, path)

    type_rule(user, "# Half way\nx = x - k g")
    user.type(f"{RUNNER}.settings.k", "0.25")
    assert user.result.runs[0].path[1].tolist() == [0.5, 0]
    assert user.canvas.chart_grid.plots[0].chart.legend[1][0] == "Half way, k 0.25"


@pytest.mark.parametrize("text", ["", "m = g", "x = x - lr (g", "x = x - 🙂 g", "import os"])
def test_a_mistake_is_explained_and_the_last_good_rule_stays(user, text):
    user.open_example("surface", "qhm")
    rule = user.scene.runners[0].rule
    type_rule(user, text)
    user.slide(f"{RUNNER}.lr", 0.5)
    control = user.control(f"{RUNNER}.rule")
    assert control.problem.isVisible()
    assert (control.field.toPlainText(), user.scene.runners[0].rule) == (text, rule)
    user.open_example("surface", "qhm")
    assert (control.field.toPlainText(), control.problem.isVisible()) == (rule, False)


def test_typing_is_one_undo_step(user):
    user.open_example("surface", "qhm")
    rule, box = user.scene.runners[0].rule, user.control(f"{RUNNER}.rule").field
    box.setFocus()
    QTest.keyClick(box, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClicks(box, " / 2")
    assert user.scene.runners[0].rule == rule + " / 2"
    user.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert box.toPlainText() == user.scene.runners[0].rule == rule


def test_qhm_at_nu_zero_is_plain_descent(user):
    user.open_example("surface", "qhm")
    user.type(f"{RUNNER}.lr", "0.01")
    user.type(f"{RUNNER}.settings.nu", "0")
    np.testing.assert_allclose(user.result.runs[0].path[9], (-2 * 0.98**9, 0.76**9))


def test_the_worked_step_has_the_rules_numbers(user):
    show(user, "x^2 + 2y^2", (1, 1), Method("momentum", 0.05), step=1)
    text = user.page.details.currentWidget().widget().text()
    assert "m = (2, 4)" in text
    assert "= (3.6, 6.8)" in text


def test_the_anatomy_of_a_momentum_step(user, painted):
    show(user, "x^2 + 2y^2", (1, 1), Method("momentum", 0.1), step=1)
    assert not painted(Card)
    user.switch("view.anatomy")
    step, momentum, push = (arrow.tips - arrow.tails for arrow in painted(Arrows))
    np.testing.assert_allclose(momentum + push, step)
    np.testing.assert_allclose(step / step[1], (0.34 / 0.6, 1))
    assert card_of(painted)["Hessian's condition κ²"] == "2"


def test_adams_rate_along_each_axis(user, painted):
    show(user, "x^2 + 2y^2", (1, 1), Method("adam", 0.1), step=0, anatomy=True)
    card = card_of(painted)
    assert (card["rate along x"], card["rate along y"]) == ("0.05", "0.025")


def test_searches_are_shown_until_switched_off(user, painted):
    show(user, "x^2 + 2y^2", (1, 1), Method("line-search"), step=0)
    assert card_of(painted)["trials refused"] == "2"
    user.choose(f"{RUNNER}.optimizer", "nelder-mead")
    assert "the simplex" in card_of(painted)
    user.choose(f"{RUNNER}.optimizer", "newton")
    assert "the local quadratic" in card_of(painted)
    user.type("scene.formula", "x^2 + y")
    assert "the Hessian is singular here" in card_of(painted)
    assert "singular" in user.page.verdict.message.text()
    user.switch("view.search")
    assert not painted(Card)


@pytest.mark.parametrize(
    ("formula", "start"),
    [
        ("x^4", (30,)),
        ("ln(x)", (-1,)),
        ("|x|", (0,)),
        ("x^4 + y^4", (30, 1e70)),
        ("sqrt(x^2 + y^2)", (0, 0)),
        ("x + y", (1, 1)),
        ("x y + z^2", (1, 2, 3)),
    ],
)
def test_awkward_runs_still_get_a_card(user, painted, formula, start):
    searches = [name for name, each in OPTIMIZERS.items() if each.search]
    shown = {f"view.{name}": True for name in ("anatomy", *THEORY)} | {"view.side": "line"}
    for name in ("gd", "nesterov", "adam", *searches):
        scene = FunctionScene(
            formula, start=start, runners=[Method(name, 1)], limits={"max_steps": 40}
        )
        user.window.open(Document.of(scene.lab, scene).changed(shown))
        user.wait(lambda scene=scene: user.result and user.result.scene == scene)
        for step in (0, user.result.steps - 1, user.result.steps):
            user.editor.playback.seek(step)
            user.wait(lambda: True)
            assert "the step" in card_of(painted)


def test_choosing_a_line_search_brings_its_constants_and_its_side_plot(user):
    show(user, "x^2", (1,), Method("line-search"), step=0, side="line")
    user.choose(f"{RUNNER}.search", "wolfe")
    user.type(f"{RUNNER}.settings.c2", "0.5")
    frame = user.editor.frame()
    (chart,) = chosen("curve", frame.result, frame.view, main=False).charts(frame)
    shaded = np.array(next(mark for mark in chart.marks if isinstance(mark, Area)).points)
    assert np.unique(shaded[:, 0]) == pytest.approx((0.25, 0.75), abs=0.01)
    user.choose(f"{RUNNER}.search", "exact")
    assert user.scene.runners[0] == Method("line-search", search="exact")
    user.choose(f"{RUNNER}.optimizer", "gd")
    assert user.scene.runners[0] == Method()


def test_theory_is_off_until_it_is_asked_for(user, painted):
    show(user, "x^2 + 2y^2 + |y|", (1, 1), Method("gd", 0.1), step=1)
    assert not painted(Card)
    for name in ("flow", "bound", "subgradients", "average"):
        user.switch(f"view.{name}")
    card = card_of(painted)
    assert card["the flow at time Σ rates"] == "0.1"
    assert card["the parabola of curvature L"] == "4"
    assert "steps along subgradients" in card
    # The mean of (1, 1) and (0.8, 0.5).
    assert card["f at the running average"] in ("2.68", "2.69")


def test_noise_is_set_in_the_window_as_from_python(user):
    show(user, "x^2", (1,), Method("gd", 0.1))
    user.type("scene.noise", "2")
    user.type("scene.seed", "4")
    theirs = gdviz.descend("x^2", 1, lr=0.1, noise=2, seed=4, max_steps=400)
    assert user.result.runs[0].path.tolist() == theirs.path.tolist()


def test_a_typed_rule_and_a_races_view_are_saved(user):
    user.open_example("surface", "qhm")
    type_rule(user, '# "Mine" \\ 1\nx = x - lr k g')
    user.editor.change({"view.hidden": [0, 40, -3], "view.focus": 7, "view.anatomy": True})
    user.settle()
    document = user.editor.snapshot()
    assert scene_file.loads(scene_file.dumps(document)) == document
    assert document.scene.runners[0].values == {"k": 0.9}


def test_another_optimizer_can_follow_a_prediction_that_was_played(user):
    show(user, "x^2 + 2y^2", (1, 1), Method("momentum", 0.1), predict=True)
    user.editor.playback.restore(None)
    assert not user.editor.predicting
    user.choose(f"{RUNNER}.optimizer", "gd")
    assert user.editor.predicting and user.editor.playback.step == 0
