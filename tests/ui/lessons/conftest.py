import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from gdviz.ui.app.window import Window
from gdviz.ui.saving.session import Session
from tests.user import User


class Student(User):
    """Someone at a small window that autosaves."""

    def __init__(self):
        self.session = Session()
        super().__init__(Window(session=self.session))
        self.lessons = self.window.lessons
        self.window.show()
        self.window.activateWindow()
        self.settle()
        self.window.resize(1280, 720)

    @property
    def panel(self):
        return self.lessons.reader.panel

    def read(self, name, number=1):
        self.lessons.open_shipped(name)
        self.lessons.reader.go_to(number - 1)
        self.settle()

    def close(self):
        self.window.close()
        self.window.deleteLater()
        self.wait(lambda: True)


class Dialogs:
    """Stands in for the person at the modal dialogs, and keeps the questions asked."""

    def __init__(self, monkeypatch):
        self.reply, self.path, self.asked = QMessageBox.StandardButton.Discard, "", []
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._ask(box))
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(self.path), ""))

    def _ask(self, box):
        self.asked.append(box.text())
        return self.reply


@pytest.fixture
def dialogs(monkeypatch):
    return Dialogs(monkeypatch)


@pytest.fixture
def new_student(qapp, dialogs):
    made = []
    yield lambda: made.append(Student()) or made[-1]
    dialogs.reply = QMessageBox.StandardButton.Discard
    for each in made:
        each.close()


@pytest.fixture
def student(new_student):
    return new_student()
