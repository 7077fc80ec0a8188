"""Work off the window's thread, in lanes, so that slow work never holds up quick work."""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import InputError

# A job that a newer one waits on may finish if it is this quick, so that a drag shows each answer.
PATIENCE = 0.08
# Patience doubles with each job given up in a row, or a slow drag would show no answer at all.
MOST_PATIENCE = 0.64


class Cancelled(Exception):
    pass


@dataclass(eq=False)
class _Job:
    kind: Hashable
    work: Callable[[Progress], Any]
    done: Callable[[Any], None]
    failed: Callable[[InputError], None] | None
    queue: str
    patience: float = PATIENCE
    superseded: bool = False
    cancelled: bool = False

    @property
    def unwanted(self) -> bool:
        owner = self.kind[0] if isinstance(self.kind, tuple) else self.kind
        return self.cancelled or not shiboken6.isValid(owner)


class Jobs(QObject):
    """Each kind of job has at most one running and one waiting. Callbacks come on this thread."""

    progressed = Signal(object, float)  # a kind, and the share done; 1 when it ends
    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._queues = defaultdict[str, ThreadPoolExecutor](lambda: ThreadPoolExecutor(1, "gdviz"))
        self._running: dict[Hashable, _Job] = {}
        self._waiting: dict[Hashable, _Job] = {}
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._running

    def submit(
        self,
        kind: Hashable,
        work: Callable[[Progress], Any],
        done: Callable[[Any], None],
        failed: Callable[[InputError], None] | None = None,
        queue: str = "solving",
    ) -> None:
        """Jobs of one `queue` take turns on its thread.

        If `kind` is a Qt object, or a tuple that begins with one, deleting that cancels the job.
        """
        job = _Job(kind, work, done, failed, queue)
        if kind in self._running:
            self._running[kind].superseded = True
            self._waiting[kind] = job
        elif not self._closed:
            self._start(job)

    def cancel(self, kind: Hashable) -> None:
        self._waiting.pop(kind, None)
        if kind in self._running:
            self._running[kind].cancelled = True

    def close(self) -> None:
        self._closed = True
        for kind in list(self._running):
            self.cancel(kind)
        for queue in self._queues.values():
            queue.shutdown()

    def _start(self, job: _Job) -> None:
        self._running[job.kind] = job
        future = self._queues[job.queue].submit(self._work, job)
        future.add_done_callback(lambda finished: self._finished.emit(job, finished))

    def _work(self, job: _Job) -> Any:
        began = reported = time.perf_counter()

        def progress(share: float) -> None:
            nonlocal reported
            now = time.perf_counter()
            if job.unwanted or (job.superseded and now - began > job.patience):
                raise Cancelled
            if now - reported > 0.1:
                reported = now
                self.progressed.emit(job.kind, min(share, 0.999))

        progress(0)
        return job.work(progress)

    def _deliver(self, job: _Job, future: Future[Any]) -> None:
        del self._running[job.kind]
        error = future.exception()
        if waiting := self._waiting.pop(job.kind, None):
            if isinstance(error, Cancelled):
                waiting.patience = min(2 * job.patience, MOST_PATIENCE)
            self._start(waiting)
        self.progressed.emit(job.kind, 1.0)
        if job.unwanted or isinstance(error, Cancelled):
            return
        if job.failed and isinstance(error, InputError):
            if not job.superseded:
                job.failed(error)
        else:
            job.done(future.result())
