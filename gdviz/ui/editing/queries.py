"""Computes slow queries, such as a basin map, in the background while a widget wants them."""

import functools
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from gdviz.model.base.drafts import Draft
from gdviz.ui.jobs import Jobs

Query = Callable[..., Any]
# A draft is refined once its arguments have not changed for this many milliseconds.
REFINE_DELAY = 120


@dataclass(eq=False)
class _QueryState:
    """What one query function was last asked, by whom, and how far its answer has got."""

    arguments: tuple[object, ...] | None = None
    answer: Any = None  # the latest, which may be to earlier arguments
    remaining: Query | None = None  # the work still to do for the final answer
    stopped: bool = False
    share: float | None = None  # how far the work is, once it has proved slow
    askers: set[Hashable] = field(default_factory=set)


class AsyncQueries(QObject):
    """Keeps the latest answer to each query function, and recomputes it when its arguments change.

    An asker is any object that wants an answer, such as a FigurePane. If a query returns a `Draft`,
    that is delivered at once and refined after a pause.
    """

    answered = Signal(object)  # the askers that have a new answer
    progressed = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs, self._owner = jobs, parent
        self._queries: dict[Query, _QueryState] = {}
        self._drafted: set[Query] = set()
        self._refine_timer = QTimer(self, singleShot=True, interval=REFINE_DELAY)
        self._refine_timer.timeout.connect(self._refine)
        jobs.progressed.connect(self._note_progress)

    @property
    def waiting(self) -> bool:
        return self._refine_timer.isActive()

    def ask(self, asker: Hashable, query: Query, *arguments: object) -> Any:
        """Start `query(*arguments)` if the arguments are new. Return the latest answer, or None."""
        state = self._queries.setdefault(query, _QueryState())
        state.askers.add(asker)
        if state.arguments != arguments:
            state.arguments, state.remaining = arguments, functools.partial(query, *arguments)
            self._submit(query)
        return state.answer

    def latest(self, query: Query) -> Any:
        return self._queries.get(query, _QueryState()).answer

    def share(self, asker: Hashable) -> float | None:
        """How far the slow work for an asker has got, if there is any."""
        shares = (state.share for state in self._states_of(asker).values() if not state.stopped)
        return min((share for share in shares if share is not None), default=None)

    def busy(self, asker: Hashable) -> bool:
        return any(state.remaining for state in self._states_of(asker).values())

    def stopped(self, asker: Hashable) -> bool:
        return any(state.stopped for state in self._states_of(asker).values())

    def stop(self, asker: Hashable) -> None:
        """Halt the asker's queries until their arguments change, or until `resume`."""
        for query, state in self._states_of(asker).items():
            state.stopped = state.remaining is not None
            self._cancel(query)
        self.progressed.emit()

    def resume(self, asker: Hashable) -> None:
        for query, state in self._states_of(asker).items():
            if state.stopped:
                self._submit(query)

    def leave(self, asker: Hashable) -> None:
        """The asker needs no more answers. Cancel unfinished work that no other asker wants."""
        for query, state in self._states_of(asker).items():
            state.askers.remove(asker)
            if not state.askers and state.remaining:
                state.arguments, state.stopped = None, False
                self._cancel(query)
        self.progressed.emit()

    def close(self) -> None:
        self._refine_timer.stop()

    def _states_of(self, asker: Hashable) -> dict[Query, _QueryState]:
        return {query: each for query, each in self._queries.items() if asker in each.askers}

    def _cancel(self, query: Query) -> None:
        self._drafted.discard(query)
        self._jobs.cancel((self._owner, query))

    def _submit(self, query: Query) -> None:
        state = self._queries[query]
        work = state.remaining
        assert work

        def keep(answer: Any) -> None:
            draft = answer if isinstance(answer, Draft) else None
            state.answer = draft.answer if draft else answer
            if state.remaining is work:
                state.remaining = draft.refine if draft else None
                if draft:
                    self._drafted.add(query)
                    self._refine_timer.start()
            self.answered.emit(state.askers)

        self._drafted.discard(query)
        self._jobs.submit(
            (self._owner, query),
            lambda progress: work(progress=progress),
            keep,
            lambda error: keep(None),
            queue="queries",
        )
        if state.stopped:
            state.stopped = False
            self.progressed.emit()

    def _refine(self) -> None:
        for query in list(self._drafted):
            self._submit(query)

    def _note_progress(self, key: Hashable, share: float) -> None:
        for query, state in self._queries.items():
            if key == (self._owner, query):
                state.share = share if share < 1 else None
                self.progressed.emit()
