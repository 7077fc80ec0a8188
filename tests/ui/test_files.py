import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from gdviz.model.documents.scene_file import load
from tests.export.reading import assert_trail_reaches, bowl, picture, write
from tests.ui.dialogs import answering, choose
from tests.user import LEFT, NO_KEYS

# Newer Qt prefers a drag event with a fractional place, which older Qt lacks.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")


def drop(user, path):
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(str(path))])
    place, target = user.canvas.mapTo(user.window, QPoint(99, 99)), user.window.windowHandle()
    QApplication.sendEvent(target, QDragEnterEvent(place, copy, data, LEFT, NO_KEYS))
    QApplication.sendEvent(target, QDropEvent(QPointF(place), copy, data, LEFT, NO_KEYS))
    user.settle()


def test_save_then_open_from_the_recent_files(user, tmp_path):
    window = user.window
    user.type("scene.formula", "x^2 + 3y^2")
    user.editor.playback.seek(5)
    assert window.isWindowModified()
    with answering(tmp_path / "lecture"):
        choose(window, "Save")
    assert not window.isWindowModified()
    assert window.windowTitle().startswith("lecture.gdviz")
    user.type("scene.runners.0.lr", "0.08")
    assert window.isWindowModified()
    choose(window, "Save")
    assert load(tmp_path / "lecture.gdviz").scene.runners[0].lr == 0.08

    user.open_example("surface", "saddle")
    assert "lecture" not in window.windowTitle()
    user.open_lab("curve")
    (menu,) = (each for each in window.findChildren(QMenu) if "recent" in each.title())
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    user.settle()
    assert (window.lab, user.scene.runners[0].lr, user.editor.playback.step) == ("surface", 0.08, 5)


def test_opening_asks_before_unsaved_work_is_lost(user, tmp_path):
    other = write(bowl(), tmp_path / "other.gdviz")
    user.type("scene.formula", "x^4 + y^2")
    with answering(other, "Cancel"):
        choose(user.window, "Open…")
    assert user.scene.formula == "x^4 + y^2"
    with answering(other, "Save", tmp_path / "mine.gdviz"):
        choose(user.window, "Open…")
    assert user.scene == bowl().scene
    assert load(tmp_path / "mine.gdviz").scene.formula == "x^4 + y^2"


def test_examples_and_looking_about_are_not_work(user, tmp_path):
    user.open_example("surface", "saddle")
    user.wheel(user.canvas, QPointF(300, 300), 2)
    user.editor.playback.seek(2)
    with answering():
        drop(user, write(bowl(), tmp_path / "other.gdviz"))
    assert user.editor.document == bowl()


def test_a_broken_file_leaves_the_work_alone(user, tmp_path):
    user.type("scene.formula", "x^4 + y^2")
    before, path = user.editor.document, tmp_path / "broken.gdviz"
    path.write_text('format = 1\nlab = "surface"\nscene.runners = [{lr = "fast"}]')
    with answering("Ok") as said:
        drop(user, path)
    assert "scene.runners.0.lr" in said[0]
    assert user.editor.document == before


def test_a_failed_save_says_so_and_the_work_stays_unsaved(user, tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    drop(user, write(bowl(), folder / "a.gdviz"))
    user.type("scene.formula", "x^4 + y^2")
    folder.rename(tmp_path / "pulled out")
    with answering("Ok") as said:
        choose(user.window, "Save")
    assert "folder does not exist" in said[0]
    assert user.window.isWindowModified()


def test_a_dropped_table_is_previewed(user, tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n1,2\n2,5\n3,7\n")
    drop(user, tmp_path / "a.csv")
    (dialog,) = (each for each in user.window.findChildren(QDialog) if each.isVisible())
    assert "a.csv" in dialog.windowTitle()
    dialog.reject()


def test_the_picture_is_saved_and_copied_alike_at_any_window_size(user, tmp_path):
    user.window.open(bowl(**{"view.step": 3}))
    with answering(tmp_path / "saved.png"):
        choose(user.window, "Save as PNG…")
    assert_trail_reaches(picture(tmp_path / "saved.png"), 3)
    user.window.resize(1000, 700)
    user.window.set_theme("dark")
    choose(user.window, "Copy the picture")
    QApplication.clipboard().image().save(str(tmp_path / "copied.png"))
    assert np.array_equal(picture(tmp_path / "copied.png"), picture(tmp_path / "saved.png"))
