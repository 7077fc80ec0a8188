"""Collecting garbage on the window's thread alone, where Qt's objects may safely be freed."""

import ctypes
import gc
import sys

import shiboken6
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from gdviz.ui.page.lab_page import LabPage

INTERVAL = 300  # milliseconds: often enough that each collection is short
ROUNDS_BETWEEN_FULL_COLLECTIONS = 10
# So many new modules mean that a library has been imported.
LIBRARY_MODULES = 40


class GarbageCollector(QObject):
    """Replaces Python's automatic collector, which runs on whichever thread happens to allocate.

    Full collections run on a timer, and wait for a drag to end. Python's own trigger counts
    objects, not bytes, and would keep closed pages and their arrays for minutes.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._modules = self._rounds = 0
        self._frozen_pages: list[QWidget] = []
        gc.disable()
        timer = QTimer(self, interval=INTERVAL)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        self._rounds += 1
        if len(sys.modules) > self._modules + LIBRARY_MODULES:
            # A library's objects are never freed. Freezing them keeps a full collection short.
            self._modules = len(sys.modules)
            self._freeze()
        elif self._rounds >= ROUNDS_BETWEEN_FULL_COLLECTIONS and not QApplication.mouseButtons():
            self._rounds = 0
            all_open = all(map(shiboken6.isValid, self._frozen_pages))
            found = gc.collect() if all_open else self._thaw()
            if found and sys.platform == "linux":
                # glibc keeps the holes that freed arrays leave, which add up over the hours.
                ctypes.CDLL(None).malloc_trim(0)
        else:
            gc.collect(generation=1)

    def _freeze(self) -> None:
        gc.freeze()
        widgets = QApplication.allWidgets()
        self._frozen_pages += [each for each in widgets if isinstance(each, LabPage)]

    def _thaw(self) -> int:
        """Free a page that was frozen with the libraries, and has since been closed.

        Returns how many objects were freed.
        """
        self._frozen_pages = []
        gc.unfreeze()
        found = gc.collect()
        self._freeze()
        return found
