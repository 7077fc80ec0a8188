import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton

from gdviz.export.options import Options
from gdviz.export.web import scenes
from gdviz.ui.dialogs.exporting.dialog import ExportDialog
from gdviz.ui.dialogs.exporting.subject import Subject, export_to
from tests.export.reading import assert_trail_reaches, bowl, frames, picture
from tests.export.web.visitor import tape_of
from tests.ui.dialogs import answering


@pytest.fixture
def dialog(user):
    user.window.open(bowl(**{"view.step": 3}))
    user.settle()
    user.window.export.click()
    user.settle()
    return user.window.findChild(ExportDialog)


def fill(user, dialog, **values):
    for name, value in values.items():
        field = dialog.form.fields[name]
        assert field.isVisible()
        if name in ("size", "seconds", "fps"):
            field = field.lineEdit() if name == "size" else field
            field.selectAll()
            QTest.keyClicks(field, value)
        else:
            field.setCurrentIndex(field.findData(value))
    user.settle()


def previewed(dialog):
    (image,) = dialog.picture.images
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 2::-1]


def test_the_preview_follows_the_choices_and_the_file_matches(user, dialog, tmp_path):
    assert_trail_reaches(previewed(dialog), 3)
    fill(user, dialog, format="pdf", step="end")
    assert_trail_reaches(previewed(dialog), 99)
    with answering(tmp_path / "figure"):
        dialog.button.click()
    assert_trail_reaches(picture(tmp_path / "figure.pdf"), 99)
    assert user.window.notice.text() == "Saved figure.pdf"
    user.settle()
    user.window.export.click()
    assert user.window.findChild(ExportDialog).options.format == "pdf"


def test_an_animation(user, dialog, tmp_path):
    fill(user, dialog, format="mp4", size="320x200", seconds="0,5", fps="12")
    assert not dialog.form.fields["step"].isVisible()
    assert len(dialog.picture.images) == 6
    with answering(tmp_path / "run.mp4"):
        dialog.button.click()
    assert len(frames(tmp_path / "run.mp4", (320, 200))) == 6


def test_frames_replace_no_file_unasked_even_before_the_run_is_solved(user, tmp_path):
    (tmp_path / "run-0002.png").write_bytes(b"before")
    window, options = user.window, Options("frames", size=(320, 200), seconds=0.2)
    with answering("No") as said:
        assert not export_to(window, window, Subject(bowl(), None), tmp_path / "run.png", options)
    assert "run-0002.png" in said[0]
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"before"]


def test_text_is_previewed(user, dialog):
    fill(user, dialog, format="csv")
    assert dialog.text.isVisible()
    assert dialog.text.toPlainText().splitlines()[1].startswith("0,-3.0,1.0,10.0,")


def test_a_mistake_is_explained_in_place(user, dialog):
    fill(user, dialog, size="5x5")
    assert ("at least 16" in dialog.summary.text(), dialog.button.isEnabled()) == (True, False)
    fill(user, dialog, size="500x500")
    assert dialog.button.isEnabled()


def test_cancelling_keeps_the_file_that_was_there(user, dialog, tmp_path):
    (tmp_path / "run.gif").write_bytes(b"before")
    fill(user, dialog, format="gif", seconds="3000")

    def cancel():
        bar = QApplication.activeModalWidget()
        if isinstance(bar, QProgressDialog) and bar.maximum():
            bar.findChild(QPushButton).click()

    timer = QTimer(interval=5)
    timer.timeout.connect(cancel)
    timer.start()
    with answering(tmp_path / "run", "Yes"):
        dialog.button.click()
    timer.stop()
    assert "was not written" in dialog.summary.text()
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"before"]


def test_a_web_page_opens_on_the_step_on_show(user, dialog, tmp_path, monkeypatch):
    monkeypatch.setattr(scenes, "SLIDER_VALUES", 2)
    fill(user, dialog, format="html")
    assert not dialog.form.fields["size"].isVisible()
    with answering(tmp_path / "page"):
        dialog.button.click()
    scene = tape_of((tmp_path / "page.html").read_text("utf-8"))[-1]["pages"][0]["scene"]
    assert (scene["step"], scene["slider"]) == (3, "Rate")
