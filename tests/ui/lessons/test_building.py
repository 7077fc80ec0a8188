import shutil

import pytest
from PySide6.QtCore import QModelIndex
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from gdviz.model.lessons import file
from gdviz.model.lessons.library import shipped

Buttons = QMessageBox.StandardButton


@pytest.fixture
def builder(student):
    """With three pages, whose formulas are x^2, x^4 and x^6."""
    student.window.show_lab("curve")
    for power in (2, 4, 6):
        student.editor.change({"scene.formula": f"x^{power}", "scene.start": (1,)})
        student.lessons.builder.add_scene()
    return student.lessons.builder


def powers(student):
    return [int(page.document.scene.formula[-1]) for page in student.lessons.draft.lesson.pages]


def copies(home):
    return list(home.glob("lesson-drafts/*.gdlesson"))


def test_a_lecturer_builds_a_lesson_and_a_student_follows_it(student, builder, dialogs, tmp_path):
    QTest.keyClicks(builder.title, "Week 3")
    builder.pages.setCurrentRow(0)
    form = builder.form
    form.title.selectAll()
    QTest.keyClicks(form.title, "Too fast")
    form.question.setPlainText("And at rate 1?")
    form.choices.setPlainText("It settles\n\nIt hops")
    form.right.setCurrentIndex(2)
    form.right.activated.emit(2)
    form.answer.insertPlainText("The rate is ")
    next(it for it in form.numbers.menu().actions() if it.text().endswith("\trate")).trigger()
    student.editor.change({"scene.formula": "x^2", "scene.runners.0.lr": 1})
    builder.buttons["outcome"].click()
    dialogs.path = tmp_path / "week"
    builder.buttons["save"].click()
    assert not builder.isWindowModified()

    student.lessons.open(tmp_path / "week.gdlesson")
    assert student.panel.contents.text() == "Week 3 · 1/3"
    assert student.panel.title.text() == "Too fast"
    student.panel.choices[1].click()
    student.wait(lambda: student.panel.answer.text == "The rate is 1")
    assert student.panel.judgement.text() == "That is right."
    assert student.result.runs[0].status == "oscillating"
    assert student.lessons.may_close()
    assert not dialogs.asked


def test_pages_are_reordered_removed_and_brought_back(student, builder):
    assert powers(student) == [2, 4, 6]
    builder.form.text.setPlainText("the sixth power")
    builder.buttons["up"].click()
    assert powers(student) == [2, 6, 4]
    assert builder.form.text.toPlainText() == "the sixth power"
    # A drop in the list moves a row of its model.
    builder.pages.model().moveRow(QModelIndex(), 0, QModelIndex(), 3)
    assert powers(student) == [6, 4, 2]
    builder.pages.setCurrentRow(0)
    assert builder.form.text.toPlainText() == "the sixth power"
    for _ in range(3):
        builder.buttons["remove"].click()
    assert not builder.form.isEnabled()
    for _ in range(3):
        builder.buttons["undo"].click()
    assert powers(student) == [6, 4, 2]
    assert builder.form.text.toPlainText() == "the sixth power"


def test_a_previewed_page_can_take_a_new_scene(student, builder):
    builder.pages.setCurrentRow(1)
    builder.buttons["preview"].click()
    assert (student.lessons.active, student.scene.formula) == (True, "x^4")
    student.type("scene.formula", "x^8")
    builder.buttons["scene"].click()
    assert powers(student) == [2, 8, 6]


def test_text_past_a_limit_is_refused_in_words(student, builder):
    builder.form.choices.setPlainText("a\nb")
    builder.form.choices.setPlainText("a\n" * 9)
    assert "at most 8 choices" in builder.form.hint.text()
    assert builder.form.choices.toPlainText() == "a\nb"


def test_an_unsaved_lesson_goes_only_by_choice(student, builder, dialogs, tmp_path):
    builder.close()
    dialogs.reply = Buttons.Cancel
    builder.buttons["new"].click()
    assert not student.lessons.may_close()
    dialogs.reply = Buttons.Save
    for dialogs.path in ("", tmp_path / "no such folder" / "a.gdlesson"):
        assert not student.lessons.may_close()
    assert powers(student) == [2, 4, 6]
    dialogs.path = tmp_path / "a.gdlesson"
    assert student.lessons.may_close()
    assert len(file.load(dialogs.path).pages) == 3


def test_a_discarded_lesson_leaves_no_copy(student, builder, gdviz_home):
    student.wait(lambda: copies(gdviz_home))
    assert student.lessons.may_close()
    student.window.close()
    assert not copies(gdviz_home)


def test_an_unsaved_lesson_outlives_a_crash(student, builder, new_student, gdviz_home):
    student.wait(lambda: copies(gdviz_home) and student.window.jobs.idle)
    assert powers(new_student()) == []
    # A crash leaves a copy that no window has locked.
    (copy,) = copies(gdviz_home)
    shutil.copy(copy, copy.with_stem("crashed"))
    later = new_student()
    assert powers(later) == [2, 4, 6]
    assert later.lessons.draft.unsaved
    assert "recovered" in later.window.notice.text()


def test_a_lesson_in_two_languages_is_not_saved_over_in_one(student, builder, dialogs, tmp_path):
    dialogs.path = both = tmp_path / "both.gdlesson"
    both.write_bytes(b"".join(file.pieces(shipped()["derivative"].lesson())))
    builder.buttons["open"].click()
    assert builder.title.text() == "The derivative"
    dialogs.path = tmp_path / "mine.gdlesson"
    builder.buttons["save"].click()
    assert set(file.load(both).titles) == {"en", "ko"}
    assert file.load(dialogs.path).title("ko") == "The derivative"


def test_a_lesson_changed_elsewhere_is_not_replaced_unasked(student, builder, dialogs, tmp_path):
    dialogs.path = path = tmp_path / "a.gdlesson"
    builder.buttons["save"].click()
    builder.buttons["save"].click()
    assert not dialogs.asked
    path.write_text(theirs := path.read_text("utf-8").replace("x^6", "x^8"), "utf-8")
    dialogs.reply = Buttons.Cancel
    builder.buttons["save"].click()
    assert "changed elsewhere" in dialogs.asked[0] and path.read_text("utf-8") == theirs


@pytest.mark.parametrize("lock", ["", "1\ngdviz\nanother-machine\nits-id\nits-boot\n"])
def test_a_lock_that_no_process_holds_hides_no_lesson(
    student, builder, new_student, gdviz_home, lock
):
    student.wait(lambda: copies(gdviz_home) and student.window.jobs.idle)
    (copy,) = copies(gdviz_home)
    shutil.copy(copy, copy.with_stem("crashed"))
    copy.with_name("crashed.gdlesson.lock").write_text(lock, "utf-8")
    assert powers(new_student()) == [2, 4, 6]
