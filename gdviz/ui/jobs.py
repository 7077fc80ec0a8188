"""Runs work on background threads, one for each named queue, so slow work never delays quick."""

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

# Seconds that a superseded job may run before it is cancelled, so that a drag shows quick answers.
GRACE_PERIOD = 0.08
# It doubles with each job cancelled in a row, or a slow drag would show no answer at all.
LONGEST_GRACE_PERIOD = 0.64


class Cancelled(Exception):
    """Raised inside a job, by its progress callback, to stop it."""


@dataclass(eq=False)
class _Job:
    key: Hashable
    work: Callable[[Progress], Any]
    done: Callable[[Any], None]
    failed: Callable[[InputError], None] | None
    queue: str
    grace_period: float = GRACE_PERIOD
    superseded: bool = False
    cancelled: bool = False

    @property
    def unwanted(self) -> bool:
        owner = self.key[0] if isinstance(self.key, tuple) else self.key
        return self.cancelled or not shiboken6.isValid(owner)


class Jobs(QObject):
    """Runs functions in the background, and calls back on the GUI thread.

    Each job has a key. For one key, at most one job runs and one waits: a newer job replaces the
    waiting one, and cancels the running one once its grace period is over.
    """

    progressed = Signal(object, float)  # a job's key, and the share done; 1 when it ends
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
        key: Hashable,
        work: Callable[[Progress], Any],
        done: Callable[[Any], None],
        failed: Callable[[InputError], None] | None = None,
        queue: str = "solving",
    ) -> None:
        """Run `work(progress)` on the thread of `queue`, then call `done` with its result.

        An InputError goes to `failed`, if given. `key` is a QObject, or a tuple that begins with
        one; deleting that object cancels the job.
        """
        job = _Job(key, work, done, failed, queue)
        if key in self._running:
            self._running[key].superseded = True
            self._waiting[key] = job
        elif not self._closed:
            self._start(job)

    def cancel(self, key: Hashable) -> None:
        self._waiting.pop(key, None)
        if key in self._running:
            self._running[key].cancelled = True

    def close(self) -> None:
        self._closed = True
        for key in list(self._running):
            self.cancel(key)
        for queue in self._queues.values():
            queue.shutdown()

    def _start(self, job: _Job) -> None:
        self._running[job.key] = job
        future = self._queues[job.queue].submit(self._work, job)
        future.add_done_callback(lambda finished: self._finished.emit(job, finished))

    def _work(self, job: _Job) -> Any:
        began = reported = time.perf_counter()

        def progress(share: float) -> None:
            nonlocal reported
            now = time.perf_counter()
            if job.unwanted or (job.superseded and now - began > job.grace_period):
                raise Cancelled
            if now - reported > 0.1:
                reported = now
                self.progressed.emit(job.key, min(share, 0.999))

        progress(0)
        return job.work(progress)

    def _deliver(self, job: _Job, future: Future[Any]) -> None:
        del self._running[job.key]
        error = future.exception()
        if waiting := self._waiting.pop(job.key, None):
            if isinstance(error, Cancelled):
                waiting.grace_period = min(2 * job.grace_period, LONGEST_GRACE_PERIOD)
            self._start(waiting)
        self.progressed.emit(job.key, 1.0)
        if job.unwanted or isinstance(error, Cancelled):
            return
        if job.failed and isinstance(error, InputError):
            if not job.superseded:
                job.failed(error)
        else:
            job.done(future.result())
