import pytest
from PySide6.QtCore import Qt

from gdviz.export.options import Options
from gdviz.model.documents import scene_file
from gdviz.model.labs import LAB_TITLES
from gdviz.model.lessons.library import shipped
from gdviz.render.marks import Note
from gdviz.ui.controls.bound import Control
from gdviz.ui.dialogs.exporting.form import ExportForm
from gdviz.ui.views.readout import Readout

Key = Qt.Key


def press(user, *keys):
    for key in keys:
        user.key(key)
        user.settle()
    return user.window.presenter.slide


def open_lesson(user, number, page=0):
    lessons = user.window.lessons
    lessons.start(list(shipped().values())[number - 1].lesson(lambda share: None), page)
    user.settle()
    return lessons.reader


def test_predict_first_hides_the_outcome_until_the_run_has_been_played(user):
    page, rate = user.page, user.control("scene.runners.0.lr").slider
    verdict = page.verdict.message.text()
    assert "minimum" in verdict and rate._marks
    press(user, Key.Key_P, Key.Key_Right)
    assert page.transport.counter.text() == "step 1 / ?"
    assert "minimum" not in page.verdict.message.text()
    assert not (rate._marks or page.details.isVisible())
    press(user, Key.Key_Period)
    assert page.verdict.message.text() == verdict and rate._marks and page.details.isVisible()
    user.type("scene.runners.0.lr", "0.6")
    assert user.editor.playback.position == 0
    assert not any(button.isVisible() for button in page.verdict.buttons)


def test_a_scene_keeps_predict_first(user):
    press(user, Key.Key_P)
    view = scene_file.loads("".join(scene_file.pieces(user.editor.snapshot()))).view
    assert (view.predict, view.step) == (True, 0)


def test_the_worked_step_stops_at_the_point_on_show(user):
    """From (-1.9, 1.6) on x² + 2y² at rate 0.1, each step multiplies by (0.8, 0.6)."""
    first, second = "(-1.52, 0.96)", "(-1.216, 0.576)"
    readout = press(user, Key.Key_F5, Key.Key_W).worked_step.findChild(Readout)
    assert "(-1.9, 1.6)" in readout.text() and first not in readout.text()
    press(user, Key.Key_Right)
    assert first in readout.text() and second not in readout.text()


def test_presenting_predicts_first_and_leaves_the_scene_as_it_was(user):
    before = user.editor.snapshot()
    press(user, Key.Key_F5)
    assert user.editor.predicting and user.editor.playback.position == 0
    press(user, Key.Key_Escape)
    assert user.editor.snapshot() == before and not user.editor.predict_first
    press(user, Key.Key_F5, Key.Key_Return)
    assert not user.editor.predicting


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_keys_bring_up_the_step_the_derivative_and_the_switch(user, lab):
    user.open_lab(lab)
    before, slide = user.scene, press(user, Key.Key_F5)
    assert not (slide.worked_step.isVisible() or slide.switch.isVisible())
    press(user, Key.Key_W, Key.Key_D, Key.Key_M)
    assert "gradient(" in slide.worked_step.findChild(Readout).text()
    assert len(slide.formula.lines) > 1
    assert isinstance(slide.switch, Control) and slide.switch.isVisible() and user.scene == before
    chosen = slide.switch.read()
    press(user, Key.Key_M)
    assert slide.switch.read() != chosen and user.scene != before
    press(user, Key.Key_R)
    value = slide.slider.read()
    press(user, Key.Key_Up)
    assert slide.slider.read() > value
    figure = user.editor.view.figure
    press(user, Key.Key_F)
    assert user.editor.view.figure != figure


def test_a_slide_asks_a_lessons_question_and_a_key_answers_it(user):
    def slopes():
        (plot,) = user.window.presenter.slide.main.canvas.chart_grid.plots
        return next(mark.text for mark in plot.chart.marks if isinstance(mark, Note))

    reader = open_lesson(user, 1)
    card = press(user, Key.Key_F5).question
    assert card.question.text == reader.wording.question
    assert [each.isVisible() for each in card.choices[:4]] == [True, True, True, False]
    assert not card.answer.isVisible()
    assert "secant slope 4" in slopes() and "tangent" not in slopes()
    card = press(user, Key.Key_Return).question
    user.wait(lambda: "2.001" in card.answer.text)
    assert card.answer.isVisible() and card.choices[1].sign.text() == "✓"
    assert "tangent slope 2" in slopes()


def test_a_lesson_keeps_the_stability_limit_until_its_answer(user):
    reader = open_lesson(user, 2, page=3)
    rate = user.control("scene.runners.0.lr").slider
    assert user.editor.playback.position == user.result.steps > 0 and not rate._marks
    reader.answer()
    user.settle()
    assert [label for _, label in rate._marks] == ["limit 0.5"]


def test_a_lesson_left_while_presenting_leaves_no_panel_behind(user):
    reader = open_lesson(user, 1)
    press(user, Key.Key_F5)
    user.open_lab("surface")
    press(user, Key.Key_Escape)
    assert not reader.panel.isVisible()


@pytest.mark.parametrize("optimizer", ["adam", "nadam"])
def test_the_editor_shows_all_of_a_rule(user, optimizer):
    method = user.scene.runners[0].with_optimizer(optimizer)
    user.editor.change({"scene.runners.0": method.with_rule(method.definition.equations)})
    user.settle()
    box = user.control("scene.runners.0.rule").field
    box.grab()
    assert box.verticalScrollBar().maximum() == 0


def test_ticking_predict_first_for_an_export_leaves_the_end_of_the_run(qapp):
    form = ExportForm(Options(), {"main": "Main"}, step=None)
    form.fields["predict"].click()
    assert (form.options().predict, form.options().step) == (True, 0)


def test_a_slide_has_no_rate_slider_for_a_method_without_a_rate(user):
    user.open_example("surface", "penalty")
    user.window.presenter.toggle()
    scene = user.scene
    assert press(user, Key.Key_Up).slider.isHidden()
    assert user.scene == scene


def test_other_work_with_other_sliders_opens_unplayed_under_a_slide(user):
    user.open_lab("network")
    user.unfold()
    plain = user.editor.document.changed({"scene.plan.method.optimizer": "gd"})
    assert user.scene.plan.method.optimizer == "adam"
    press(user, Key.Key_F5)
    user.window.open(plain)
    user.settle()
    assert user.scene == plain.scene and user.editor.predicting
