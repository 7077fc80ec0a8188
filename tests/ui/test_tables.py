import threading
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from gdviz.model.fitting.problem import FitProblem
from gdviz.ui.dialogs.tables.preview import TablePreview

TABLES = Path(__file__).parents[1] / "cases" / "tables"
# y = 2a + 1 = b − 4, with one gap in b.
CELLS = "name\ta\tb\ty\np\t1\t7\t3\nq\t2\tNA\t5\nr\t3\t11\t7\ns\t5\t15\t11\n"


def preview(user):
    user.settle()
    return user.window.findChild(TablePreview)


def pick(choices, text):
    choices.setCurrentText(text)
    choices.activated.emit(choices.currentIndex())


def accept(user):
    preview(user).use.click()
    user.settle()


def paste(user, text=CELLS):
    QApplication.clipboard().setText(text)
    user.window.files.paste_table()
    return preview(user)


def test_a_file_is_previewed_and_then_fitted(user):
    user.window.files.open(TABLES / "korean-excel.csv")
    dialog = preview(user)
    assert "Korean (CP949)" in dialog.notes.text()
    assert dialog.columns.cells.horizontalHeaderItem(0).text() == "공부시간\nfeature"
    assert user.window.lab == "surface"
    accept(user)
    assert user.window.lab == "regression"
    assert user.result.fit.coefficients["공부시간"] == pytest.approx(1.9800664451827246)
    assert user.control("scene.source.sample").list.currentText() == "korean-excel.csv"


def test_the_dropped_rows_follow_the_columns_in_use(user):
    dialog = paste(user)
    assert dialog.status.text() == "Rows: 3 used, 1 dropped for gaps."
    accept(user)
    controls = user.page.panel.data
    assert controls.rows.isVisible()
    assert "1 dropped" in controls.rows.text()
    controls.columns.click()
    preview(user).columns.boxes["b"].click()
    accept(user)
    assert controls.rows.text() == "Target: y. Columns left out: name (text), b. Rows: 4 used."
    assert user.result.fit.exact == pytest.approx({"a": 2, "intercept": 1})
    user.type("scene.problem.model", "p b + q")
    assert user.result.fit.exact == pytest.approx({"p": 1, "q": -4})
    assert "1 dropped" in controls.rows.text()


def test_a_feature_and_the_target_change_places(user):
    dialog = paste(user)
    pick(dialog.columns.targets, "a")
    assert dialog.columns.features == ("b", "y")
    dialog.columns.every.click()
    assert "at least one feature" in preview(user).status.text()
    assert not dialog.use.isEnabled()
    dialog.columns.boxes["y"].click()
    accept(user)
    assert user.result.fit.exact == pytest.approx({"y": 0.5, "intercept": -0.5})


def test_an_ambiguous_table_is_settled_in_the_preview(user):
    dialog = paste(user, "x;y\n1;1,500\n2;2,500\n")
    assert "decimal" in dialog.status.text()
    assert not dialog.use.isEnabled()
    pick(dialog.options.lists["decimal"], "comma (1,5)")
    accept(user)
    assert user.scene.problem.table["y"].tolist() == [1.5, 2.5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\n1,2\n2,oops\n3,6\n4,8\n", "Row 3"),
        ("just words", "no rows of numbers"),
        ("x\n1\n2\n", "only column"),
    ],
)
def test_a_faulty_table_names_its_cause_and_changes_nothing(user, text, cause):
    dialog = paste(user, text)
    assert cause in dialog.status.text()
    assert not dialog.use.isEnabled()
    dialog.cancel.click()
    assert preview(user) is None
    assert list(user.window.workspace.pages) == ["surface"]


def test_reading_shows_progress_and_can_be_cancelled(user):
    stopped = threading.Event()

    def endless(options, progress):
        try:
            while True:
                progress(0.5)
                stopped.wait(0.005)
        finally:
            stopped.set()

    dialog = TablePreview(user.window, user.window.jobs, "large", endless, FitProblem())
    dialog.open()
    dialog.read()
    user.wait(lambda: dialog.progress.value() == 500)
    assert dialog.progress.isVisible()
    dialog.cancel.click()
    assert stopped.wait(10)


def test_the_two_labs_share_a_table_and_its_edits(user):
    paste(user)
    accept(user)
    user.choose("scene.problem.loss", "sse")
    problem = user.scene.problem
    user.open_lab("minibatch")
    assert user.scene.problem == problem
    assert user.result.scene == user.scene
    user.type("scene.problem.model", "k a")
    user.open_lab("regression")
    assert (user.result.names, user.result.fit.rows) == (("k",), 4)
    user.editor.undo()
    assert user.scene.problem == problem


def test_an_example_in_one_lab_leaves_the_table_in_the_other(user):
    paste(user)
    accept(user)
    problem = user.scene.problem
    user.open_example("regression", "reference")
    user.open_lab("minibatch")
    assert user.scene.problem == problem
    user.open_lab("regression")
    assert user.scene.source.sample == "four-rows"
    user.editor.undo()
    assert user.scene.problem == problem


def test_a_yes_or_no_column_can_be_the_target_and_skipped_rows_are_named(user):
    dialog = paste(user, "who,hours,passed\np,1,no\nq,2,no\nr,3,yes\ns,4,yes\nAll,10,\n")
    pick(dialog.columns.targets, "passed")
    accept(user)
    assert user.window.lab == "classification"
    assert user.scene.problem.classes.labels == ("no", "yes")
    assert user.result.fit.score().accuracy == 1
    assert "Row 6 skipped as totals or notes." in user.page.panel.data.rows.text()
