"""The File menu: the picture as a PNG file, or on the clipboard."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from gdviz.plots.language import tr

if TYPE_CHECKING:
    from gdviz.ui.window import Window


class Files(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window

    def fill(self, menu: QMenu) -> None:
        menu.addAction(tr("Save as &PNG…"), self._save_picture)
        menu.addAction(tr("&Quit"), QKeySequence.StandardKey.Quit, self._window.close)

    def copy_picture(self) -> None:
        QApplication.clipboard().setPixmap(self._window.page.main.canvas.grab())

    def _save_picture(self) -> None:
        path, _ = QFileDialog.getSaveFileName(self._window, "", "figure.png", "PNG (*.png)")
        if path:
            self._window.page.main.canvas.grab().save(path, "PNG")
