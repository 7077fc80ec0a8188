"""The application object. It is apart from `application`, which must load without Qt."""

import sys

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    """Passes on the files that a Mac opens with gdviz, which come as events and not arguments."""

    file_opened = Signal(str)

    def __init__(self, arguments: list[str]) -> None:
        # A Mac also sends Python's own arguments as files, such as the script and a formula. Qt
        # would drop them if it were given them, but PySide crashes on one that is not Unicode.
        self._own_arguments = sys.orig_argv[1:]
        super().__init__(arguments)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and (name := event.file()):
            if name in self._own_arguments:
                self._own_arguments.remove(name)
            else:
                self.file_opened.emit(name)
            return True
        return super().event(event)
