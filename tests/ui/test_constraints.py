"""Constraints in the window."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QClipboard
from PySide6.QtWidgets import QApplication, QPushButton

from gdviz.ui.controls.bound import Control

DISC = "x^2 + y^2 <= 1"


@pytest.fixture
def person(start):
    (person,) = start()
    person.open_example("surface", "bowl")
    return person


def ask_for_constraints(person):
    assert not person.page.findChild(Control, "scene.subject_to").isVisible()
    next(b for b in person.page.findChildren(QPushButton) if b.text() == "Subject to…").click()


def test_typing_a_region_and_sliding_it(person):
    person.type("scene.formula", "(x-2)^2 + (y-1)^2")
    ask_for_constraints(person)
    person.type("scene.subject_to", "x^2 + y^2 <= r^2")
    person.type("scene.parameters.r", "2")
    assert person.result.runs[0].path[-1] == pytest.approx(np.array([4, 2]) / 5**0.5, abs=1e-4)
    for handling in ("frank-wolfe", "penalty"):
        person.choose("scene.runners.0.handling", handling)
        assert person.result.runs[0].balance.multipliers == pytest.approx(
            [5**0.5 / 2 - 1], abs=1e-3
        )
    person.type("scene.subject_to", "")
    assert person.result.runs[0].path[-1] == pytest.approx((2, 1), abs=1e-4)


def test_pasting_a_whole_problem_fills_both_fields(person):
    QApplication.clipboard().setText(f"maximize x\nsubject to {DISC}")
    field = person.control("scene.formula").field
    field.setFocus()
    field.selectAll()
    person.key(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    person.settle()
    assert (field.text(), person.control("scene.subject_to").field.text()) == ("x", DISC)
    assert person.result.runs[0].path[-1] == pytest.approx((1, 0), abs=1e-4)


def test_typing_a_formula_does_not_wait_for_the_clipboard(person, monkeypatch):
    read = []
    monkeypatch.setattr(QClipboard, "text", lambda clipboard: read.append(clipboard) or "")
    person.type("scene.formula", "x^2 + 3y^2")
    assert not read
    person.type("scene.formula", f"x subject to {DISC}")
    assert read


def test_typing_a_whole_problem_ends_with_its_verdict(person):
    person.type("scene.formula", f"minimize x subject to {DISC}")
    assert person.control("scene.formula").field.text() == "x"
    assert "Reached a minimum" in person.page.verdict.message.text()


def test_a_formula_in_x_stays_here_once_its_constraint_has_y(person):
    person.type("scene.formula", "x", enter=False)
    ask_for_constraints(person)
    person.type("scene.subject_to", DISC)
    assert (person.scene.formula, person.scene.lab) == ("x", "surface")


def test_an_empty_region_is_explained_and_can_be_undone(person):
    ask_for_constraints(person)
    person.type("scene.subject_to", "1 <= x <= 0")
    assert "empty" in str(person.editor.error)
    person.type("scene.subject_to", "x >= 1")
    assert not person.editor.error


@pytest.mark.parametrize(("lab", "name"), [("surface", "handlings"), ("curve", "barrier")])
def test_every_figure_at_every_stage(person, lab, name):
    person.open_example(lab, name)
    person.editor.change({"scene.start": [3.0] * len(person.scene.start), "view.search": True})
    for focus in range(len(person.scene.runners)):
        for step in (0, 2, None):
            person.editor.change({"view.focus": focus, "view.step": step, "view.anatomy": not step})
            person.settle()
            assert not person.editor.error
    assert "strictly inside" in person.result.verdict(len(person.scene.runners) - 1)
