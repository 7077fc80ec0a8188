"""Collecting garbage on the window's thread alone, where Qt's objects may safely be freed."""

import contextlib
import ctypes
import gc
import platform
import sys
import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

# Seconds between looks for garbage: often enough that each pass is short.
INTERVAL = 0.3
# The program is at rest while it uses less than this share of a processor.
RESTING_LOAD = 0.05
# Without a rest, a full search comes once so many new objects have outlived a short one.
MOST_SURVIVORS = 10_000
# So many new modules are a library. The large ones load within so many seconds of processor time.
LIBRARY, WARM_UP = 40, 5.0
_M_ARENA_MAX = -8


class Housekeeper(QObject):
    """For gdviz's own process. It searches all memory whenever the user pauses.

    Python counts objects, not bytes, and would leave closed pages and their arrays for minutes.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._modules = self._survivors = 0
        self._used, self._was_resting = time.process_time(), True
        # Unless told otherwise, this allocator holds on to the most that each thread ever used.
        self._glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
        if self._glibc:
            self._glibc.mallopt(_M_ARENA_MAX, 1)
        gc.disable()
        rounds = QTimer(self, interval=round(1000 * INTERVAL))
        rounds.timeout.connect(self._look)
        rounds.start()

    def _look(self) -> None:
        resting = time.process_time() - self._used < RESTING_LOAD * INTERVAL
        if self._used < WARM_UP and len(sys.modules) > self._modules + LIBRARY:
            # What libraries make need never be searched. Later, this would pin the user's work too.
            self._modules = len(sys.modules)
            gc.freeze()
        elif (resting and not self._was_resting) or self._survivors > MOST_SURVIVORS:
            self._survivors = 0
            gc.collect()
            if self._glibc:
                self._glibc.malloc_trim(0)
        elif not resting:
            self._survivors += max(gc.get_count()[0] - gc.collect(1), 0)
        self._used, self._was_resting = time.process_time(), resting


@contextlib.contextmanager
def collecting_here() -> Iterator[None]:
    """For a window in someone else's process, which is left as it was found."""
    from pyqtgraph.util.garbage_collector import GarbageCollector

    was_automatic, collector = gc.isenabled(), GarbageCollector(INTERVAL)
    try:
        yield
    finally:
        collector.timer.stop()
        if was_automatic:
            gc.enable()
