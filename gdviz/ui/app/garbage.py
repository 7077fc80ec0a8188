"""Collecting garbage on the window's thread alone, where Qt's objects may safely be freed."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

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
        gc.disable()
        timer = QTimer(self, interval=INTERVAL)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        self._rounds += 1
        if len(sys.modules) > self._modules + LIBRARY_MODULES:
            # A library's objects are never freed. Freezing them keeps a full collection short.
            self._modules = len(sys.modules)
            gc.freeze()
        elif self._rounds >= ROUNDS_BETWEEN_FULL_COLLECTIONS and not QGuiApplication.mouseButtons():
            self._rounds = 0
            gc.collect()
        else:
            gc.collect(generation=1)
