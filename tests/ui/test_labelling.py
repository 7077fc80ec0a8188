import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from gdviz.export.composition import Composition
from gdviz.export.options import Options
from gdviz.model.base.arrays import no_progress
from gdviz.model.documents import scene_file
from gdviz.ui.dialogs.exporting.dialog import ExportDialog
from gdviz.ui.dialogs.labels import LabelsDialog


@pytest.fixture
def dialog(user):
    user.open_lab("surface")
    user.window.files.label()
    user.settle()
    return user.window.findChild(LabelsDialog)


def type_in(user, dialog, name, text):
    fields = dialog.findChildren(QWidget, f"view.labels.{name}")
    (control,) = (each for each in fields if each.isVisible())
    control.field.selectAll()
    QTest.keyClicks(control.field, text)
    QTest.keyClick(control.field, Qt.Key.Key_Return)
    user.settle()
    return control


def plot_of(user):
    return user.canvas.chart_grid.plots[0]


def test_labels_show_are_saved_and_can_be_undone(user, dialog):
    type_in(user, dialog, "title", "A $x^2$ bowl")
    type_in(user, dialog, "run_name_0", "mine")
    assert dialog.isVisible()
    assert plot_of(user).chart.title == "A $x^2$ bowl"
    assert plot_of(user).chart.legend[1][0] == "mine"
    assert user.editor.history.unsaved
    document = user.editor.document
    assert scene_file.loads(scene_file.dumps(document)).view == document.view
    user.editor.undo()
    user.editor.undo()
    user.settle()
    assert plot_of(user).chart.title == ""


def test_bad_latex_is_named(user, dialog):
    control = type_in(user, dialog, "x_label", r"$\frac{$")
    assert "not valid LaTeX" in control.problem.text()


def test_limits_hold_until_the_user_zooms_or_fits(user, dialog):
    type_in(user, dialog, "limits", "-3, 3, -1, 1")
    assert plot_of(user).viewport.box == (-3, 3, -1, 1)
    user.wheel(user.canvas.viewport(), user.canvas.place_of((0, 0)), 1)
    user.settle()
    assert plot_of(user).viewport.box[1] < 3
    type_in(user, dialog, "limits", "-30, 30, -10, 10")
    user.page.fit_view()
    user.settle()
    assert plot_of(user).viewport.box[1] < 10


def test_an_arrow_is_dragged_without_moving_the_start(user, dialog):
    start = user.scene.start
    dialog.form._inside.add_arrow.click()
    user.settle()

    def arrow():
        return user.editor.view.labels.of("contours").panel(0).annotations[0]

    tail = arrow().at
    user.drag(arrow().to, (-1, -1))
    user.settle()
    assert arrow().to == pytest.approx((-1, -1), abs=0.03)
    assert (arrow().at, user.scene.start) == (tail, start)
    type_in(user, dialog, "annotations_0_text", "look")
    assert arrow().text == "look"


def test_the_dialog_follows_the_lab(user, dialog):
    user.open_lab("regression")
    type_in(user, dialog, "y_label", "height")
    assert plot_of(user).chart.y_label == "height"


def test_an_export_shows_the_windows_region_and_its_page_is_kept(user):
    user.open_lab("surface")
    user.wheel(user.canvas.viewport(), QPointF(200, 200), 1)
    user.settle()
    user.window.files.export()
    export = user.window.findChild(ExportDialog)
    subject = export._subject
    composition = Composition(subject.document, subject.result, Options(), no_progress)
    composition.image(0, (320, 180))
    assert composition._grids[0].plots[0].viewport.box == pytest.approx(plot_of(user).viewport.box)
    export.form.fields["size"].setEditText("8.5 × 6.5 cm")
    export.reject()
    assert user.editor.view.page.size == "8.5x6.5cm"
