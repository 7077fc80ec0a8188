"""Answering the dialogs that the window puts up."""

import contextlib

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

# The system's own file dialogs, as on Windows, have no widgets to type into.
QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)


def choose(window, label):
    """Pick a menu item."""
    (action,) = (a for a in window.findChildren(QAction) if a.text().replace("&", "") == label)
    action.trigger()


@contextlib.contextmanager
def answering(*answers):
    """Give each dialog the next answer: a path, or a button's name. Yields what the boxes said."""
    left, said = list(answers), []

    def answer():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(left.pop(0)))
            dialog.accept()
        elif isinstance(dialog, QMessageBox):
            said.append(dialog.text())
            if left:
                dialog.button(QMessageBox.StandardButton[left.pop(0)]).click()
            else:
                left.append(f"nothing for: {dialog.text()}")
                dialog.reject()

    timer = QTimer(interval=1)
    timer.timeout.connect(answer)
    timer.start()
    try:
        yield said
        answer()
    finally:
        timer.stop()
    assert not left
