"""Nothing takes the place of the user's own work unasked, and playing with an example is none."""

import pytest
from PySide6.QtWidgets import QApplication

from gdviz.model.documents.examples import examples
from gdviz.model.documents.scene_file import load
from gdviz.model.labs import LAB_TITLES
from gdviz.render.text.language import translate_now
from gdviz.ui.dialogs.tables.preview import TablePreview
from tests.ui.dialogs import answering, choose


def pick_example(user, index=1):
    user.page.examples.menu().actions()[index].trigger()
    user.settle()


def paste(user, text):
    QApplication.clipboard().setText(text)
    choose(user.window, "Paste a table")
    dialog = user.window.findChild(TablePreview)
    user.wait(dialog.use.isEnabled)
    dialog.use.click()
    user.settle()


def targets(user):
    return user.scene.problem.table["y"].tolist()


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_no_example_counts_as_work(user, lab):
    for example in examples(lab).values():
        user.window.open(example.document())
        assert not user.window.isWindowModified(), example.title


def test_an_example_replaces_a_dragged_one_without_asking(user):
    before = user.scene
    user.drag(before.start, (0.5, 0.5))
    user.choose("scene.runners.0.optimizer", "adam")
    assert user.scene.start != before.start
    with answering():
        pick_example(user, 0)
    assert user.scene == before


@pytest.mark.parametrize(
    ("lab", "changes"),
    [
        ("curve", {"scene.formula": "x^6"}),
        ("curve", {"scene.runners.0": {"optimizer": "custom", "rule": "x = x - g/9"}}),
        ("surface", {"scene.runners": [{"lr": 0.1}, {"lr": 0.2}]}),
        ("conditioning", {"scene.matrix": "1 2\n3 4"}),
        ("regression", {"scene.problem.model": "a x^2"}),
    ],
)
def test_an_example_asks_before_it_replaces_work(user, lab, changes):
    user.open_lab(lab)
    user.editor.change(changes)
    mine = user.scene
    with answering("Cancel"):
        pick_example(user)
    assert user.scene == mine
    with answering("Discard"):
        pick_example(user)
    assert user.scene != mine


def test_a_formula_handed_over_asks_and_is_not_saved_over_the_file(user, tmp_path):
    user.type("scene.formula", "x^4 + y^2")
    user.open_lab("curve")
    with answering("Save", tmp_path / "first.gdviz"):
        user.type("scene.formula", "y^6 + x^2")
    with answering(tmp_path / "second.gdviz"):
        choose(user.window, "Save")
    saved = [load(tmp_path / name).scene.formula for name in ("first.gdviz", "second.gdviz")]
    assert saved == ["x^4 + y^2", "y^6 + x^2"]


def test_other_data_asks_before_it_replaces_a_table(user):
    with answering():
        paste(user, "x,y\n1,2\n2,5\n3,7")
    with answering("Cancel", "Cancel"):
        paste(user, "x,y\n1,9\n2,8\n3,1")
        user.choose("scene.source.sample", "wave")
    assert targets(user) == [2, 5, 7]


def test_the_other_lab_pushes_out_only_a_table_that_was_given_up(user):
    paste(user, "x,y\n1,2\n2,5\n3,7")
    user.open_lab("minibatch")
    user.window.set_language("en")
    user.open_lab("regression")
    with answering("Discard"):
        paste(user, "x,y\n1,9\n2,8\n3,1")
    user.window.set_language("en")
    user.open_lab("minibatch")
    assert targets(user) == [9, 8, 1]
    with answering("Discard"):
        pick_example(user)
    user.choose("scene.problem.loss", "sse")
    user.open_lab("regression")
    assert targets(user) == [9, 8, 1]


def test_a_change_of_language_keeps_work_its_history_and_the_builder(user):
    window, before = user.window, user.scene
    user.type("scene.formula", "x^4 + y^2")
    choose(window, "Add this scene to a lesson")
    window.set_language("en")
    user.settle()
    builder = window.lessons.builder
    assert builder.isVisible() and builder.pages.count() == 1
    assert window.isWindowModified() and user.scene.formula == "x^4 + y^2"
    user.editor.undo()
    assert user.scene == before


def test_a_hidden_lab_changes_language_when_shown_and_keeps_its_history(user, request):
    request.addfinalizer(lambda: user.window.set_language("en"))
    before = user.scene
    user.type("scene.formula", "x^4 + y^2")
    user.open_lab("curve")
    user.window.set_language("ko")
    user.open_lab("surface")
    assert user.page.examples.text() == translate_now("Examples") != "Examples"
    assert user.window.isWindowModified() and user.result.scene.formula == "x^4 + y^2"
    user.editor.undo()
    assert user.scene == before
