"""Edits to a table, and the columns of a saved one, outlast whatever is done next."""

import shutil

import pytest
from PySide6.QtWidgets import QApplication

from gdviz.export.options import Options
from gdviz.model.documents.scene_file import load
from gdviz.model.lessons import file as lesson_file
from gdviz.ui.dialogs.exporting.subject import Subject, export_to
from gdviz.ui.dialogs.tables.preview import TablePreview
from gdviz.ui.labs.fitting.rows import RowsTable
from tests.ui.dialogs import answering, choose

CELLS = "a,b,gappy,y\n1,10,7,3\n2,30,,5\n3,20,9,8\n5,50,8,11\n8,40,6,17\n"
THREE_COLUMNS = (
    'lab = "regression"\nscene.problem.table = {a = [1,2,4], b = [5,1,2], y = [1,3,9]}\n'
)


def tick(user, *features):
    """Accept the preview that is open, with just these features."""
    user.settle()
    dialog = user.window.findChild(TablePreview)
    for name, box in dialog.columns.boxes.items():
        if box.isChecked() != (name in features):
            box.click()
    user.wait(dialog.use.isEnabled)
    dialog.use.click()
    user.settle()


def paste(user, *features):
    QApplication.clipboard().setText(CELLS)
    choose(user.window, "Paste a table")
    tick(user, *features)


def choose_features(user, *features):
    user.page.panel.data.columns.click()
    tick(user, *features)


def rows(user):
    view = user.page.findChild(RowsTable)
    user.page.details.setCurrentWidget(view)
    return view


def correct(user, row, name, text):
    cells = rows(user).model()
    assert cells.setData(cells.index(row, user.scene.problem.table.names.index(name)), text)
    user.settle()


def act_on_row(user, row, label):
    view = rows(user)
    view.setCurrentIndex(view.model().index(row, 0))
    choose(view, label)
    user.settle()


def column(user, name):
    return user.scene.problem.table[name].tolist()


def columns_in(path):
    return set(load(path).scene.problem.table.names)


@pytest.fixture
def three(tmp_path):
    (tmp_path / "three.gdviz").write_text("format = 1\n" + THREE_COLUMNS)
    return tmp_path / "three.gdviz"


def test_a_correction_outlasts_other_features_and_models(user):
    paste(user, "a")
    correct(user, 1, "y", "6")
    correct(user, 4, "a", "9")
    choose_features(user, "a", "b")
    assert column(user, "y") == [3, 6, 8, 11, 17]
    user.type("scene.problem.model", "k gappy")
    assert column(user, "y") == [3, 8, 11, 17]
    correct(user, 1, "gappy", "4")
    with answering("Yes"):
        choose_features(user, "b")
    choose_features(user, "a")
    assert (column(user, "a"), column(user, "y")) == ([1, 2, 3, 5, 9], [3, 6, 8, 11, 17])
    choose_features(user, "gappy")
    assert column(user, "gappy") == [7, 4, 8, 6]


def test_added_and_deleted_rows_stay_in_line_with_the_other_columns(user):
    paste(user, "gappy")
    act_on_row(user, 1, "Delete this row")
    act_on_row(user, 1, "Add a copy of this row")
    correct(user, 3, "y", "12")
    choose_features(user, "b")
    assert (column(user, "b"), column(user, "y")) == ([10, 30, 50, 40, 50], [3, 5, 11, 17, 12])


def test_the_preview_shows_a_correction_and_reading_anew_asks(user):
    paste(user, "a")
    correct(user, 0, "y", "4")
    user.page.panel.data.columns.click()
    dialog = user.window.findChild(TablePreview)
    assert dialog.columns.cells.item(0, 3).text() == "4"
    dialog.read()
    with answering("Cancel"):
        tick(user, "a")
    assert column(user, "y")[0] == 4


def test_a_correction_made_in_one_lab_outlasts_a_choice_in_the_other(user):
    paste(user, "a")
    correct(user, 0, "y", "4")
    user.open_lab("minibatch")
    user.unfold()
    choose_features(user, "a", "b")
    user.open_lab("regression")
    assert (user.scene.problem.features, column(user, "y")[0]) == (("a", "b"), 4)


def test_a_scene_keeps_its_columns_whatever_the_fit_uses(user, three):
    user.window.files.open(three)
    user.type("scene.problem.model", "k a")
    choose(user.window, "Save")
    assert columns_in(three) == {"a", "b", "y"}
    with answering("Yes"):
        choose_features(user, "b")
    choose(user.window, "Save")
    assert columns_in(three) == {"a", "b", "y"}


def test_columns_stay_out_of_a_file_until_they_are_saved_in_use_or_edited(user, tmp_path):
    path = tmp_path / "mine.gdviz"
    paste(user, "a", "b")
    user.type("scene.problem.model", "k a")
    with answering(path):
        choose(user.window, "Save")
    assert columns_in(path) == {"a", "y"} and "gappy" not in path.read_text("utf-8")
    correct(user, 0, "b", "11")
    choose(user.window, "Save")
    assert columns_in(path) == {"a", "b", "y"}
    with answering("Yes"):
        choose_features(user, "b")
    choose(user.window, "Save")
    assert columns_in(path) == {"a", "b", "y"}


def test_which_columns_to_save_is_remembered_over_a_restart(start, tmp_path):
    (user,) = start()
    paste(user, "a")
    with answering(tmp_path / "mine.gdviz"):
        choose(user.window, "Save")
    choose_features(user, "b")
    user.type("scene.problem.model", "k a")
    choose(user.window, "Save")
    user.window.close()
    (user,) = start()
    choose(user.window, "Save")
    assert columns_in(tmp_path / "mine.gdviz") == {"a", "y"}


@pytest.mark.parametrize(("first", "then"), [("a", "gappy"), ("gappy", "a")])
def test_save_asks_before_gaps_take_rows_or_a_column_out_of_a_file(user, tmp_path, first, then):
    paste(user, first)
    with answering(path := tmp_path / "mine.gdviz"):
        choose(user.window, "Save")
    before = path.read_text("utf-8")
    choose_features(user, then)
    with answering("Cancel") as said:
        choose(user.window, "Save")
    assert "gaps" in said[0] and path.read_text("utf-8") == before


@pytest.mark.parametrize(("first", "name", "then"), [("a", "y", "gappy"), ("gappy", "gappy", "a")])
def test_save_asks_when_gaps_keep_a_correction_out_of_the_file(user, first, name, then):
    paste(user, first)
    correct(user, 2, "y", "7")
    act_on_row(user, 0, "Delete this row")
    correct(user, 0, name, "6")
    choose_features(user, then)
    with answering("No") as said:
        choose(user.window, "Save")
    assert "your edits" in said[0] and user.window.isWindowModified()
    choose_features(user, first)
    assert column(user, name)[0] == 6 and not user.scene.hides_edits


@pytest.mark.parametrize(("first", "name", "then"), [("a", "y", "gappy"), ("gappy", "gappy", "a")])
def test_a_correction_that_gaps_hide_is_autosaved(start, gdviz_home, first, name, then):
    (user,) = start()
    paste(user, first)
    correct(user, 1, name, "6")
    corrected = column(user, name)
    choose_features(user, then)
    user.window.autosave.backup.finish()
    user.wait(lambda: user.window.jobs.idle)
    (folder,) = (path for path in gdviz_home.glob("sessions/*") if path.is_dir())
    shutil.copytree(folder, folder.with_name("crashed"))
    (user,) = start()
    assert user.scene.hides_edits and "b" not in user.scene.all_columns.names
    choose_features(user, first)
    assert column(user, name) == corrected and corrected[1] == 6


def test_other_features_ask_before_they_replace_a_typed_model(user):
    paste(user, "a")
    user.type("scene.problem.model", "k a^2")
    with answering():
        choose_features(user, "a")
    with answering("No") as said:
        choose_features(user, "a", "b")
    assert "k a^2" in said[0] and user.scene.problem.model == "k a^2"
    with answering("Yes"):
        choose_features(user, "a", "b")
    assert user.scene.problem.names == ("a", "b", "intercept")


def test_one_labs_file_does_not_get_the_table_of_the_others(user, three, tmp_path):
    before, other = three.read_text("utf-8"), tmp_path / "other.gdviz"
    other.write_text(
        before.replace("regression", "minibatch").replace("[1,3,9]", "[7,7,8]"), "utf-8"
    )
    other.write_text(other.read_text("utf-8") + "scene.batching.size = 2\n", "utf-8")
    user.window.files.open(three)
    user.window.files.open(other)
    user.open_lab("regression")
    with answering(tmp_path / "new.gdviz"):
        choose(user.window, "Save")
    assert three.read_text("utf-8") == before


def test_a_lesson_keeps_its_columns(user, tmp_path):
    path = tmp_path / "a.gdlesson"
    path.write_text(f'format = 1\n[[pages]]\n{THREE_COLUMNS}scene.problem.model = "k a"\n')
    builder = user.window.lessons.builder
    with answering(path):
        builder.buttons["open"].click()
    builder.buttons["save"].click()
    assert lesson_file.load(path).pages[0].document.scene.problem.table.names == ("a", "b", "y")


@pytest.mark.parametrize(
    "act",
    [
        lambda user: user.choose("scene.source.sample", "wave"),
        lambda user: user.choose("scene.source.sample", "line"),
        lambda user: user.slide("scene.source.generator.noise", 0.9),
        lambda user: user.type("scene.source.generator.seed", "7"),
    ],
)
def test_other_built_in_data_asks_before_it_replaces_typed_values(user, act):
    user.open_lab("regression")
    correct(user, 0, "y", "99")
    with answering("Cancel"):
        act(user)
    assert column(user, "y")[0] == 99
    with answering("Discard"):
        act(user)
    assert column(user, "y")[0] != 99


def test_other_data_asks_about_a_typed_model_but_not_about_a_data_sets_own(user):
    user.open_lab("regression")
    with answering():
        for name in ("wave", "two-peaks", "line"):
            user.choose("scene.source.sample", name)
    user.type("scene.problem.model", "k x^3")
    with answering("Cancel"):
        user.choose("scene.source.sample", "wave")
    assert user.scene.problem.model == "k x^3"


@pytest.mark.parametrize("lab", ["regression", "minibatch"])
def test_other_data_is_not_saved_over_a_files_table(user, three, tmp_path, lab):
    before = three.read_text("utf-8")
    user.window.files.open(three)
    user.open_lab(lab)
    with answering(*["Discard"] * (lab == "minibatch")):
        user.choose("scene.source.sample", "wave")
    user.open_lab("regression")
    assert user.scene.source.sample == "wave"
    with answering(tmp_path / "wave.gdviz"):
        choose(user.window, "Save")
    assert three.read_text("utf-8") == before


def test_the_other_labs_data_does_not_push_out_typed_values(user, three):
    user.open_lab("minibatch")
    user.editor.change({"scene": user.scene.with_row_changed(0, {"y": 99})})
    user.window.files.open(three)
    user.open_lab("minibatch")
    assert column(user, "y")[0] == 99


def test_an_export_does_not_replace_the_table_in_use(user, tmp_path):
    (path := tmp_path / "t.csv").write_text(CELLS)
    user.window.files.open(path)
    tick(user, "a")
    with answering("Ok") as said:
        export_to(user.window, print, Subject.of(user.editor), path, Options(format="csv"))
    assert "overwrite" in said[0] and path.read_text("utf-8") == CELLS
