"""Save never destroys what a file holds, and an autosave is found whatever lies round it."""

import json
import shutil

import pytest
from PySide6.QtCore import Qt

from gdviz.model.documents.scene_file import load
from tests.ui.dialogs import answering, choose


def scene_file(path, formula, heading=""):
    path.write_text(f'format = 1\nlab = "surface"\n{heading}scene.formula = "{formula}"\n')
    return path


def formula_in(path):
    return load(path).scene.formula


@pytest.fixture
def a(tmp_path):
    return scene_file(tmp_path / "a.gdviz", "x^2 + 2y^2")


@pytest.fixture
def b(tmp_path):
    return scene_file(tmp_path / "b.gdviz", "x^2 + 3y^2")


@pytest.fixture
def crashed(start, gdviz_home, a):
    """The folder of a window that died with an unsaved edit of a.gdviz, in no window's hands."""
    (user,) = start(str(a))
    user.type("scene.formula", "x^4 + 7y^2")
    user.wait(
        lambda: any("7y" in p.read_text("utf-8") for p in gdviz_home.glob("*/*/surface.json"))
    )
    user.wait(lambda: user.window.jobs.idle)
    (folder,) = (path for path in gdviz_home.glob("sessions/*") if path.is_dir())
    return shutil.copytree(folder, folder.with_name("crashed"))


def test_a_file_changed_between_sessions_reopens_as_it_now_is(start, a):
    start(str(a))[0].window.close()
    scene_file(a, "x^2 + 9y^2")
    (user,) = start()
    assert user.scene.formula == "x^2 + 9y^2"
    with answering():
        choose(user.window, "Save")
    assert formula_in(a) == "x^2 + 9y^2"


@pytest.mark.parametrize("text", ["format = 99", 'format = 1\nlab = "curve"\nscene.formula = "x"'])
def test_a_file_that_became_something_else_is_let_go(start, a, tmp_path, text):
    start(str(a))[0].window.close()
    a.write_text(text, "utf-8")
    (user,) = start()
    with answering(tmp_path / "new.gdviz"):
        choose(user.window, "Save")
    assert (a.read_text("utf-8"), formula_in(tmp_path / "new.gdviz")) == (text, "x^2 + 2y^2")


def test_recovered_work_does_not_replace_a_newer_file_unasked(start, crashed, a):
    scene_file(a, "x^2 + 9y^2")
    (user,) = start()
    with answering("Cancel") as said:
        choose(user.window, "Save")
    assert "changed elsewhere" in said[0]
    assert (user.scene.formula, formula_in(a)) == ("x^4 + 7y^2", "x^2 + 9y^2")


def test_two_windows_on_one_file(start, a, tmp_path):
    (first,), (second,) = start(str(a)), start(str(a))
    first.editor.change({"scene.formula": "x^4 + y^2"})
    choose(first.window, "Save")
    second.editor.change({"scene.formula": "x^6 + y^2"})
    with answering("Save", "Cancel"):
        assert not second.window.close()
    with answering("Save", tmp_path / "second.gdviz"):
        choose(second.window, "Save")
    assert (formula_in(a), formula_in(tmp_path / "second.gdviz")) == ("x^4 + y^2", "x^6 + y^2")
    scene_file(a, "x^8 + y^2")
    with answering("Yes"):
        choose(first.window, "Save")
        choose(first.window, "Save")
    assert formula_in(a) == "x^4 + y^2"


@pytest.mark.parametrize("alike", [False, True])
def test_undo_and_redo_bring_back_the_file_with_its_scene(user, a, b, alike):
    if alike:
        shutil.copy(a, b)
    before = b.read_text("utf-8")
    user.window.files.open(a)
    user.window.files.open(b)
    choose(user.window, "Undo")
    assert user.window.windowTitle().startswith("a.gdviz")
    user.type("scene.runners.0.lr", "0.03", enter=False)
    choose(user.window, "Save")
    assert (b.read_text("utf-8"), load(a).scene.runners[0].lr) == (before, 0.03)
    user.window.files.open(b)
    choose(user.window, "Undo")
    choose(user.window, "Redo")
    assert user.window.windowTitle().startswith("b.gdviz")


def test_work_that_undo_brings_back_is_unsaved_and_no_files(user, b, tmp_path):
    user.type("scene.formula", "x^4 + y^2")
    with answering("Discard"):
        user.window.files.open(b)
    choose(user.window, "Undo")
    assert user.window.isWindowModified()
    with answering(tmp_path / "mine.gdviz"):
        choose(user.window, "Save")
    assert formula_in(b) == "x^2 + 3y^2"


def test_resetting_a_slide_does_not_bring_another_files_scene(user, a, b):
    user.window.files.open(a)
    user.window.presenter.toggle()
    user.window.files.open(b)
    user.settle()
    user.key(Qt.Key.Key_R)
    choose(user.window, "Save")
    assert formula_in(b) == "x^2 + 3y^2"


def test_saving_on_the_way_to_opening_the_same_file(user, a):
    user.window.files.open(a)
    user.type("scene.formula", "x^4 + y^2")
    with answering("Save"):
        user.window.files.open(a)
    assert user.scene.formula == formula_in(a) == "x^4 + y^2"


def test_a_files_own_title_and_note_outlast_an_edit(user, tmp_path):
    path = scene_file(tmp_path / "a.gdviz", "x^2 + y^2", 'title = "Week 3"\nnote = "Try it."\n')
    user.window.files.open(path)
    user.type("scene.formula", "x^4 + y^2")
    choose(user.window, "Save")
    saved = load(path)
    assert (saved.title, saved.note, saved.scene.formula) == ("Week 3", "Try it.", "x^4 + y^2")


@pytest.mark.parametrize("text", [None, "", '{"front": ', "[]", "{}", '{"labs": 3}', "\0\0\0"])
def test_a_damaged_state_file_costs_no_work(start, crashed, text):
    state = crashed / "state.json"
    state.unlink() if text is None else state.write_text(text, "utf-8")
    (user,) = start()
    assert user.scene.formula == "x^4 + 7y^2"
    assert user.window.isWindowModified() and user.window.windowTitle().startswith("a.gdviz")


@pytest.mark.parametrize("intact", [True, False])
def test_an_older_gdvizs_autosave_is_recovered(start, gdviz_home, intact):
    folder = gdviz_home / "sessions" / "old"
    folder.mkdir(parents=True)
    scene = {"format": 1, "lab": "curve", "scene": {"formula": "x^6"}}
    (folder / "curve.json").write_text(json.dumps(scene), "utf-8")
    state = {"front": "curve", "labs": [{"lab": "curve", "path": "", "unsaved": True}]}
    (folder / "state.json").write_text(json.dumps(state) if intact else "{")
    (user,) = start()
    assert user.scene.formula == "x^6" and user.window.isWindowModified()


@pytest.mark.parametrize("lock", ["", "junk", "1\ngdviz\nanother-machine\nits-id\nits-boot\n"])
def test_a_lock_that_no_process_holds_hides_nothing(start, crashed, lock):
    crashed.with_suffix(".lock").write_text(lock, "utf-8")
    (user,) = start()
    assert user.scene.formula == "x^4 + 7y^2"
    (another,) = start()
    assert not another.window.isWindowModified()
