from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMessageBox

from gdviz.export.web import scenes
from gdviz.model.lessons import file
from gdviz.model.lessons.lesson import Wording
from gdviz.ui.lessons.handout import HandoutDialog
from tests.export.web.visitor import tape_of
from tests.ui.dialogs import choose


@pytest.fixture
def original(student, dialogs, tmp_path):
    """The file of a lesson that is in the builder, with one question and its answer."""
    student.window.show_lab("curve")
    student.editor.change({"scene.limits.max_steps": 2})
    student.lessons.builder.add_scene()
    draft = student.lessons.draft
    page = draft.lesson.pages[0].with_wording(Wording("", "", "Which?", ("A", "B"), "Secret"))
    draft.edit(draft.lesson.spliced(0, 1, replace(page, right=2)))
    dialogs.path = tmp_path / "mine.gdlesson"
    student.lessons.builder.buttons["save"].click()
    return dialogs.path


def test_a_copy_without_answers_never_replaces_the_original(student, dialogs, original):
    student.lessons.builder.buttons["hand out"].click()
    dialog = student.window.findChild(HandoutDialog)
    dialog.kind.setCurrentIndex(dialog.kind.findData(file.SUFFIX))
    dialog.answers.click()
    dialog.button.click()
    complaint = dialog.findChild(QMessageBox)
    assert "would overwrite" in complaint.text()
    complaint.close()
    dialogs.path = original.with_stem("theirs")
    dialog.button.click()
    assert "Secret" in original.read_text("utf-8")
    assert file.load(dialogs.path).pages[0].wording("en") == Wording("", "", "Which?", ("A", "B"))
    assert student.lessons.draft.path == original


def test_a_lesson_that_is_being_followed_becomes_a_page(student, dialogs, original, monkeypatch):
    monkeypatch.setattr(scenes, "SLIDER_VALUES", 2)
    student.lessons.open(original)
    dialogs.path = original.with_suffix(".html")
    choose(student.window, "Hand out this lesson…")
    student.window.findChild(HandoutDialog).button.click()
    (page,) = tape_of(dialogs.path.read_text("utf-8"))[-1]["pages"]
    assert page["answer"]["right"] == 2
