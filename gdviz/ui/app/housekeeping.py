"""Collecting garbage on the window's thread alone, where Qt's objects may safely be freed."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

INTERVAL = 300  # milliseconds: often enough that each search is short
ROUNDS_BETWEEN_FULL_SEARCHES = 10
# So many new modules mean that a library has been imported.
LIBRARY_MODULES = 40


class GarbageCollector(QObject):
    """Replaces Python's automatic collector, which runs on whichever thread happens to allocate.

    Full searches go by the clock, and wait for a drag to end. Python's own rule counts objects,
    not bytes, and would leave closed pages and their arrays for minutes.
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
            # A library's objects live for good. Leaving them out keeps a full search short.
            self._modules = len(sys.modules)
            gc.freeze()
        elif self._rounds >= ROUNDS_BETWEEN_FULL_SEARCHES and not QGuiApplication.mouseButtons():
            self._rounds = 0
            gc.collect()
        else:
            gc.collect(generation=1)
