"""Slow queries, such as a basin map, worked out in the background for as long as someone looks."""

import functools
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from gdviz.model.base.drafts import Draft
from gdviz.ui.jobs import Jobs

Query = Callable[..., Any]
# A draft is refined once its question has stood for this many milliseconds.
PAUSE = 120


@dataclass(eq=False)
class _Question:
    arguments: tuple[object, ...] | None = None
    answer: Any = None  # the latest, which may be to earlier arguments
    rest: Query | None = None  # the work that stands between `answer` and the final one
    stopped: bool = False
    share: float | None = None  # how far the work is, once it has proved slow
    askers: set[Hashable] = field(default_factory=set)


class AsyncQueries(QObject):
    answered = Signal(object)  # the askers that have a new answer
    progressed = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs, self._owner = jobs, parent
        self._queries: dict[Query, _Question] = {}
        self._drafted: set[Query] = set()
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self._refine)
        jobs.progressed.connect(self._note_progress)

    @property
    def waiting(self) -> bool:
        return self._pause.isActive()

    def ask(self, asker: Hashable, query: Query, *arguments: object) -> Any:
        """The latest answer to a query, or None, while this one is worked out."""
        question = self._queries.setdefault(query, _Question())
        question.askers.add(asker)
        if question.arguments != arguments:
            question.arguments, question.rest = arguments, functools.partial(query, *arguments)
            self._work_on(query)
        return question.answer

    def latest(self, query: Query) -> Any:
        return self._queries.get(query, _Question()).answer

    def share(self, asker: Hashable) -> float | None:
        """How far the slow work for an asker has got, if there is any."""
        shares = (question.share for question in self._of(asker).values() if not question.stopped)
        return min((share for share in shares if share is not None), default=None)

    def busy(self, asker: Hashable) -> bool:
        return any(question.rest for question in self._of(asker).values())

    def stopped(self, asker: Hashable) -> bool:
        return any(question.stopped for question in self._of(asker).values())

    def stop(self, asker: Hashable) -> None:
        """Leave the asker's questions as they stand, until they change or are resumed."""
        for query, question in self._of(asker).items():
            question.stopped = question.rest is not None
            self._cancel(query)
        self.progressed.emit()

    def resume(self, asker: Hashable) -> None:
        for query, question in self._of(asker).items():
            if question.stopped:
                self._work_on(query)

    def leave(self, asker: Hashable) -> None:
        """The asker looks away. Unfinished work that nobody else wants is dropped."""
        for query, question in self._of(asker).items():
            question.askers.remove(asker)
            if not question.askers and question.rest:
                question.arguments, question.stopped = None, False
                self._cancel(query)
        self.progressed.emit()

    def close(self) -> None:
        self._pause.stop()

    def _of(self, asker: Hashable) -> dict[Query, _Question]:
        return {query: each for query, each in self._queries.items() if asker in each.askers}

    def _cancel(self, query: Query) -> None:
        self._drafted.discard(query)
        self._jobs.cancel((self._owner, query))

    def _work_on(self, query: Query) -> None:
        question = self._queries[query]
        work = question.rest
        assert work

        def keep(answer: Any) -> None:
            draft = answer if isinstance(answer, Draft) else None
            question.answer = draft.answer if draft else answer
            if question.rest is work:
                question.rest = draft.refine if draft else None
                if draft:
                    self._drafted.add(query)
                    self._pause.start()
            self.answered.emit(question.askers)

        self._drafted.discard(query)
        self._jobs.submit(
            (self._owner, query),
            lambda progress: work(progress=progress),
            keep,
            lambda error: keep(None),
            queue="queries",
        )
        if question.stopped:
            question.stopped = False
            self.progressed.emit()

    def _refine(self) -> None:
        for query in list(self._drafted):
            self._work_on(query)

    def _note_progress(self, kind: Hashable, share: float) -> None:
        for query, question in self._queries.items():
            if kind == (self._owner, query):
                question.share = share if share < 1 else None
                self.progressed.emit()
