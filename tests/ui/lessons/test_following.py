import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from gdviz.model.documents import scene_file
from gdviz.model.lessons import file
from gdviz.model.lessons.library import shipped
from gdviz.model.lessons.markup import LatexSpan, formulas_in
from gdviz.render.text.lesson_formulas import picture_of
from gdviz.render.theme import DARK, LIGHT
from gdviz.ui.lessons import reader
from gdviz.ui.lessons.flow import PENDING
from gdviz.ui.page.lab_page import LabPage
from gdviz.ui.saving.session import Session

CONTROL = Qt.KeyboardModifier.ControlModifier


def answer_text(student):
    student.wait(lambda: PENDING not in student.panel.answer.text and student.window.jobs.idle)
    return student.panel.answer.text


def follow_text(student, text):
    page = f'format = 1\n[[pages]]\nlab = "curve"\nscene.formula = "x^2"\ntext = """{text}"""'
    student.lessons.start(file.loads(page))
    student.settle()


def test_a_walk_through_every_page_of_every_lesson(student, monkeypatch, dialogs):
    monkeypatch.setattr(reader, "REFRESH_INTERVAL", 0)
    student.lessons.open_shipped(next(iter(shipped())))
    panel = student.panel
    for each in shipped().values():
        for page in each.lesson().pages:
            assert panel.title.text() == page.wording("en").title
            assert student.lessons.active and student.scene == page.document.scene
            assert not panel.answer.isVisible()
            (panel.choices[page.right - 1] if page.right else panel.reveal).click()
            assert "—" not in answer_text(student)
            assert panel.answer.isVisible()
            assert panel.judgement.text() == ("That is right." if page.right else "Answer")
            assert student.result.scene == page.shown(answered=True).scene
            assert student.window.size().toTuple() == (1280, 720)
            assert student.page.main.width() > 1.25 * max(panel.width(), 340)
            assert panel.scroller.widget().width() <= panel.scroller.viewport().width()
            panel.next.click()
    assert not student.lessons.active
    assert not dialogs.asked


def test_every_formula_can_be_typeset():
    for each in shipped().values():
        for page in each.lesson().pages:
            for wording in page.wordings.values():
                for formula in formulas_in(*wording.passages):
                    assert picture_of(formula), formula


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{",
        r"\left(" * 40 + "x" + r"\right)" * 40,
        r"\frac{1}{" * 40 + "x" + "}" * 40,
        r"\phantom{" * 40 + "x" + "}" * 40,
        r"\def\a{\a\a}\a",
        r"\newcommand{\a}{xx}\a",
        r"x\hspace{99999999em}x",
    ],
)
def test_a_faulty_or_costly_formula_is_not_typeset(latex):
    assert picture_of(LatexSpan(latex)) is None


def test_the_learn_menu_opens_a_lesson(student):
    menu = student.window.menus.all[3]
    for _ in range(2):
        menu.aboutToShow.emit()
    assert [action.text()[:2] for action in menu.actions()[:10]] == [
        *(f"&{number}" for number in range(1, 10)),
        "10",
    ]
    menu.actions()[7].trigger()
    assert (student.window.lab, student.window.tabs.currentIndex()) == ("conditioning", 2)


def test_an_answer_keeps_the_numbers_of_its_own_scene(student):
    student.read("descent", 2)
    student.panel.choices[0].click()
    assert "It takes 636 steps" in answer_text(student)
    assert [choice.sign.text() for choice in student.panel.choices[:3]] == ["✗", "B", "✓"]
    assert not student.panel.edited_warning.isVisible()
    student.type("scene.runners.0.lr", "0.25")
    student.wait(student.panel.edited_warning.isVisible)
    assert student.result.steps == 19 and "It takes 636 steps" in answer_text(student)
    student.lessons.reset()
    student.wait(lambda: "It takes 636 steps" in student.panel.answer.text)
    student.type("scene.runners.0.lr", "0.25")
    student.panel.reset.click()
    assert student.scene.runners[0].lr == 0.01
    assert not student.panel.answer.isVisible()
    assert not student.editor.history.can_undo


def test_the_numbers_in_a_pages_text_follow_the_run(student):
    follow_text(student, "It takes {steps} steps.")
    student.type("scene.runners.0.lr", "0.25")
    # From 1, the slope is 2 × 0.5ⁿ, which is first below 1e-5 at n = 18.
    student.wait(lambda: student.panel.text.text == "It takes 18 steps.")


def test_the_verdict_does_not_give_the_answer_away(student):
    student.read("minibatches", 4)
    assert not student.page.verdict.isVisible()
    student.key(Qt.Key.Key_Return, CONTROL)
    assert student.page.verdict.isVisible()


def test_page_keys_move_through_the_scenes(student):
    student.read("descent", 3)
    rates = []
    for key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageDown, Qt.Key.Key_PageUp, Qt.Key.Key_PageUp):
        student.key(key)
        rates.append(student.scene.runners[0].lr)
    assert rates == [1, 0.55, 1, 0.8]
    student.lessons.turn(99)
    assert student.scene.formula == "ln x"
    student.lessons.turn(-99)
    assert (student.lessons.reader.index, student.lessons.reader.answered) == (0, False)


def test_a_page_is_shown_in_korean(student, monkeypatch):
    monkeypatch.setattr(reader, "current_language", lambda: "ko")
    student.read("descent", 2)
    student.lessons.answer()
    assert student.panel.title.text() == "언제 멈출까요"
    assert answer_text(student).startswith("636스텝")


def test_leaving_brings_back_the_work_in_every_lab(student):
    edits = {
        "curve": {"scene.formula": "x^4"},
        "surface": {"scene.start": (0.3, 0.4)},
        "conditioning": {"scene.kappa": 7},
        "regression": {"scene.problem.loss": "half-mse"},
        "minibatch": {"scene.batching.size": 3},
    }
    earlier, own = {}, {}
    for lab, changes in edits.items():
        student.window.show_lab(lab)
        earlier[lab] = student.scene
        student.editor.change(changes)
        own[lab] = student.editor.snapshot()
    for name in ("descent", "gradient", "conditioning", "regression", "unbiased"):
        student.lessons.open_shipped(name)
        assert student.scene == student.lessons.reader.page.document.scene
        student.lessons.turn(3)
        student.editor.undo()
    state = student.session.folder / "state.json"
    student.wait(lambda: student.window.jobs.idle)
    state.unlink(missing_ok=True)
    student.window.autosave.backup.soon()
    student.wait(state.exists)
    for lab in edits:
        assert Session(student.session.folder).document(lab).scene == own[lab].scene

    student.panel.leave.click()
    assert (student.lessons.active, student.window.lab) == (False, "minibatch")
    for lab in edits:
        student.window.show_lab(lab)
        assert student.editor.snapshot() == own[lab]
    for lab in ("curve", "surface", "conditioning", "minibatch"):
        student.window.show_lab(lab)
        student.editor.undo()
        assert student.scene == earlier[lab]


def test_a_lessons_data_does_not_reach_the_labs(student):
    student.read("regression", 6)
    student.switch("scene.problem.standardize")
    student.lessons.open_shipped("unbiased")
    student.lessons.leave()
    for lab in ("regression", "minibatch"):
        student.window.show_lab(lab)
        assert student.scene.source.sample == "line"
        assert not student.window.workspace.unsaved(lab)


def test_save_cannot_put_a_lessons_scene_in_the_users_file(student, dialogs, tmp_path):
    dialogs.path = tmp_path / "mine.gdviz"
    student.key(Qt.Key.Key_S, CONTROL)
    mine, before = dialogs.path, dialogs.path.read_bytes()
    student.read("gradient")
    dialogs.path = tmp_path / "copy.gdviz"
    student.key(Qt.Key.Key_S, CONTROL)
    assert mine.read_bytes() == before
    assert scene_file.load(dialogs.path).scene == student.scene
    student.lessons.leave()
    assert student.window.windowTitle().startswith("mine.gdviz")
    student.type("scene.formula", "x^4 + y^4")
    student.key(Qt.Key.Key_S, CONTROL)
    assert scene_file.load(mine).scene.formula == "x^4 + y^4"


def test_a_labs_tab_leaves_the_lesson_and_the_place_is_kept(student):
    own, tabs = student.scene, student.window.tabs
    student.read("gradient", 5)
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(1).center())
    assert (student.lessons.active, student.scene) == (False, own)
    assert not student.panel.isVisible()
    student.lessons.resume()
    assert student.panel.title.text() == "A saddle"


def test_a_formula_for_another_lab_stays_in_the_lesson(student):
    own = student.scene
    student.read("descent")
    student.type("scene.formula", "x^2 + y^4")
    assert (student.lessons.active, student.window.lab) == (True, "surface")
    student.lessons.leave()
    assert student.scene == own


def test_a_narrow_window_has_controls_or_plots_and_a_wide_one_both(student):
    def showing():
        student.wait(lambda: True)
        return student.page.sidebar.isVisible(), student.page.side.isVisible()

    student.read("gradient")
    assert showing() == (False, True)
    student.panel.beside.setCurrentIndex(0)
    assert showing() == (True, False)
    student.window.resize(1920, 1080)
    assert showing() == (True, True)
    assert not student.panel.beside.isVisible()


def test_mathematics_and_the_picture_take_the_themes_colours(student):
    follow_text(student, "$$\\\\blacksquare$$")
    prose = student.panel.text
    try:
        for theme in (DARK, LIGHT):
            student.window.set_theme(theme.name)
            student.settle()
            ((_, place),) = prose.flow(prose.width()).formulas
            assert prose.grab().toImage().pixelColor(place.center().toPoint()) == QColor(theme.ink)
            assert student.canvas.grab().toImage().pixelColor(QPoint(3, 3)) == QColor(theme.paper)
    finally:
        student.window.set_theme("")


def test_text_stays_text(student):
    typed = "<h1>Big</h1> <img src='a.png' height=500> $x^$ 🙂"
    follow_text(student, typed)
    assert student.panel.text.text == typed
    assert student.panel.text.height() < 50


def test_a_faulty_file_changes_nothing(student, tmp_path):
    (tmp_path / "bad.gdlesson").write_text("format = 7")
    student.read("descent", 2)
    student.lessons.open(tmp_path / "bad.gdlesson")
    box = student.window.findChild(QMessageBox)
    assert "bad.gdlesson" in box.text()
    box.close()
    QApplication.processEvents()
    assert student.panel.title.text() == "When to stop"


def test_leaving_frees_the_lessons_pages_and_returning_makes_them_again(student):
    window = student.window
    window.lessons.open_shipped("conditioning")
    window.lessons.leave()
    student.settle()
    assert window.findChildren(LabPage) == [student.page]
    window.lessons.resume()
    student.settle()
    assert student.panel.isVisible() and student.result.scene == student.scene
