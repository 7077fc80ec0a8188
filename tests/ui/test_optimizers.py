"""Choosing an optimizer, typing one's own, and seeing a step taken apart."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gdviz.figures.steps.card import Card
from gdviz.model.documents import scene_file
from gdviz.model.documents.document import Document
from gdviz.model.labs.function import FunctionScene
from gdviz.model.optimize import OPTIMIZERS, Limits, Method
from gdviz.render.marks import Arrows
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
    for name in ("momentum", "adam", "newton", "line-search", "cg", "bfgs", "nelder-mead"):
        scene = FunctionScene(
            formula, start=start, runners=[Method(name, 1)], limits={"max_steps": 40}
        )
        user.window.open(Document.of(scene.lab, scene).changed({"view.anatomy": True}))
        user.wait(lambda scene=scene: user.result and user.result.scene == scene)
        for step in (0, user.result.steps - 1, user.result.steps):
            user.editor.playback.seek(step)
            user.wait(lambda: True)
            assert "the step" in card_of(painted)


def test_a_typed_rule_and_a_races_view_are_saved(user):
    user.open_example("surface", "qhm")
    type_rule(user, '# "Mine" \\ 1\nx = x - lr k g')
    user.editor.change({"view.hidden": [0, 40, -3], "view.focus": 7, "view.anatomy": True})
    user.settle()
    document = user.editor.snapshot()
    assert scene_file.loads(scene_file.dumps(document)) == document
    assert document.scene.runners[0].values == {"k": 0.9}
