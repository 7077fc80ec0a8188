"""`Editor`, through which every edit to a lab goes, and from which every frame comes."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from gdviz.figures.figure import Frame
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import value_at
from gdviz.model.documents.document import Document
from gdviz.model.documents.history import History
from gdviz.model.documents.origin import Origin
from gdviz.model.labs.base import Result
from gdviz.model.optimize import Run
from gdviz.ui.editing.playback import Playback
from gdviz.ui.editing.queries import AsyncQueries
from gdviz.ui.jobs import Jobs
from gdviz.ui.widgets.look import current_theme

# Pictures are drafts until things have been still for this many milliseconds.
DRAFT_TIME = 160


class SolveStopped(InputError):
    """An editor's `error` once the user has stopped the solving of its scene."""


class Editor(QObject):
    """Holds one lab's history, latest result and playback position.

    An edit that changes the scene solves it again in the background. Controls listen to `changed`,
    and views to `framed`.
    """

    changed = Signal()  # the document is new
    solved = Signal()  # the result, or the error, is new
    framed = Signal(object)  # carries the Frame that views should now show
    answered = Signal()  # a slow query has come back
    unfinished_changed = Signal()  # `unfinished` is new
    dragging = Signal()  # a drag is about to change the scene
    prediction_changed = Signal()  # `predict_first` or `predicting` is new

    def __init__(self, history: History, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = jobs
        self.history, document = history, history.document
        self.playback = Playback(self)
        self.result: Result | None = None
        self.error: InputError | None = None
        self.unfinished: set[QWidget] = set()  # fields whose formula is not yet in the scene
        self.in_lesson = False  # it shows a lesson's scene, not the user's work
        # A lesson's or a presenter's say on Predict first. It overrides the scene's, unsaved.
        self.imposed_prediction: bool | None = None
        self._awaits_answer = False
        self._prediction = (False, False)  # as last announced
        self._announcing_change = False  # some controls may still be of the previous document
        # The view that goes with `result`, which may be a moment behind the document.
        self._view = document.view
        self.queries = AsyncQueries(jobs, self)
        self.queries.answered.connect(self._take_answer)
        self._redraw_timer = QTimer(self, singleShot=True, interval=0)
        self._redraw_timer.timeout.connect(self._emit_frame)
        self._draft_timer = QTimer(self, singleShot=True, interval=DRAFT_TIME)
        self._draft_timer.timeout.connect(self.redraw)
        self.playback.restore(document.view.step)
        self.playback.moved.connect(self._on_playback_moved)
        # Building a page is slow already, so solving waits for the next turn of the event loop.
        self._first_solve_timer = QTimer(self, singleShot=True, interval=0)
        self._first_solve_timer.timeout.connect(self._solve)
        self._first_solve_timer.start()

    @property
    def document(self) -> Document:
        return self.history.document

    @property
    def scene(self) -> Any:
        return self.document.scene

    @property
    def view(self) -> Any:
        return self.document.view

    @property
    def current_result(self) -> Result | None:
        """The result, unless it has yet to catch up with the scene."""
        return self.result if self.result and self.result.scene == self.scene else None

    @property
    def run(self) -> Run | None:
        """The run in focus."""
        return self.result.runs[self.result.focus(self.view)] if self.result else None

    @property
    def predict_first(self) -> bool:
        imposed = self.imposed_prediction
        return self.document.view.predict if imposed is None else imposed

    @property
    def predicting(self) -> bool:
        """Whether the way ahead and the outcome are hidden just now."""
        unplayed = self.playback.position < self.playback.steps
        return self.predict_first and (unplayed or self._awaits_answer)

    def impose_prediction(self, wanted: bool | None, awaits_answer: bool = False) -> None:
        """Turn Predict first on or off whatever the scene says, or with None leave it to that.

        A scene that `awaits_answer` hides its outcome even at its last step, until it is edited.
        """
        self.imposed_prediction, self._awaits_answer = wanted, awaits_answer
        self._announce_prediction()

    def toggle_prediction(self) -> None:
        """The user's switch. Turning it on takes a run that has ended back to its start."""
        wanted = not self.predict_first
        if self.imposed_prediction is None:
            self.change({"view.predict": wanted})
        else:
            self.impose_prediction(wanted)
        if wanted and self.playback.step is None:
            self.playback.restore(0)

    @property
    def settled(self) -> bool:
        """Whether the picture is final: nothing is being computed, drafted or waiting."""
        waiting = (
            self._redraw_timer.isActive() or self._draft_timer.isActive() or self.queries.waiting
        )
        return self.jobs.idle and not (waiting or self._first_solve_timer.isActive())

    @property
    def frame_is_due(self) -> bool:
        """Whether a drag's next frame is on its way, so that redrawing now would only delay it."""
        solving = self.result and not self.current_result and not self.error
        return self._redraw_timer.isActive() or bool(solving and self._draft_timer.isActive())

    def snapshot(self) -> Document:
        """The document with the current step in its view, to save or export."""
        document, step = self.document, self.playback.step
        return document if document.view.step == step else document.changed({"view.step": step})

    def value(self, path: str) -> Any:
        return value_at(self.document, path)

    def change(self, changes: Mapping[str, Any], gesture: str | None = None) -> None:
        """Set values by path, or raise InputError. Changes in one gesture are undone together."""
        self._apply(lambda: self.history.edit(self.document.changed(changes), gesture))

    def drag(self, changes: Mapping[str, Any]) -> None:
        """`change` for a mouse drag: one undo step, with the view frozen and draft pictures
        allowed.
        """
        if any(path.startswith("scene") for path in changes):
            self.dragging.emit()
        self._draft_timer.start()
        self.change(changes, " ".join(changes))

    def mark_unfinished(self, field: QWidget, unfinished: bool) -> None:
        """Say whether a field shows a formula other than the one that the result is of."""
        if unfinished != (field in self.unfinished):
            self.unfinished ^= {field}
            self.unfinished_changed.emit()

    def end_gesture(self) -> None:
        self.history.end_gesture()

    def load(self, document: Document) -> None:
        """Replace the document and the playback step, as an edit. The work keeps its file."""
        self._apply(lambda: self.history.edit(document))
        self.playback.restore(document.view.step)

    def open(self, document: Document, origin: Origin) -> None:
        """Switch to a different piece of work. Undo brings back both the old work and its file."""
        self._apply(lambda: self.history.open(document, origin))
        presenting = self.imposed_prediction and not self.in_lesson
        self.playback.restore(0 if presenting else document.view.step)

    def undo(self) -> None:
        self._apply(self.history.undo)

    def redo(self) -> None:
        self._apply(self.history.redo)

    def redraw(self) -> None:
        self._redraw_timer.start()

    def dismiss(self, widget: QWidget) -> None:
        """Delete a widget, first disconnecting it and its children from this editor's signals."""
        for part in (widget, *widget.findChildren(QWidget)):
            self.disconnect(part)
            self.mark_unfinished(part, False)
        widget.hide()
        widget.deleteLater()

    def stop(self) -> None:
        self.playback.pause()
        for timer in (self._first_solve_timer, self._redraw_timer, self._draft_timer):
            timer.stop()
        self.queries.close()

    def frame(self) -> Frame[Any, Any] | None:
        if self.result is None:
            return None
        position, draft = self.playback.position, self._draft_timer.isActive()
        theme = current_theme()
        return Frame(self.result, self._view, position, theme, draft, self.ask, self.predicting)

    def ask(self, query: Callable[..., Any], *arguments: object) -> Any:
        """The latest answer to a slow query, or None, while this one is worked out."""
        return self.queries.ask(self, query, *arguments)

    def _take_answer(self, askers: set[object]) -> None:
        self.answered.emit()
        # A FigurePane that asked for itself redraws itself, so the rest need no new frame.
        if self in askers and not self.frame_is_due:
            self.redraw()

    def _apply(self, edit: Callable[[], None]) -> None:
        """Make an edit to the history, then solve or redraw as it requires."""
        before = self.document
        edit()
        if new_scene := self.document.scene != before.scene:
            self._awaits_answer = False
            self._solve()
        elif self.document.view != before.view:
            self._view = self.document.view
            self.redraw()
        # Before any other signal, so that controls whose settings have gone are dismissed.
        self._announcing_change = True
        self.changed.emit()
        self._announcing_change = False
        if new_scene and self.predict_first and self.playback.step != 0:
            self.playback.restore(0)  # The new run has not been played.
        self._announce_prediction()

    def _announce_prediction(self) -> None:
        prediction = self.predict_first, self.predicting
        if prediction != self._prediction and not self._announcing_change:
            self._prediction = prediction
            self.prediction_changed.emit()
            self.redraw()

    def _solve(self) -> None:
        document = self.document

        def show(result: Result) -> None:
            current = document.scene == self.document.scene
            self._view = (self.document if current else document).view
            self.result, self.error = result, None
            self.playback.steps = result.steps
            self._announce_prediction()
            self.solved.emit()
            self._emit_frame()

        self.jobs.submit((self, "solve"), document.solve, show, self.report)

    def stop_solving(self) -> None:
        """Give up on a slow scene, until it is changed or `resume_solving` is called."""
        self.jobs.cancel((self, "solve"))
        self.report(SolveStopped(tr("Stopped. The picture is of the earlier settings.")))

    def resume_solving(self) -> None:
        self.error = None
        self._solve()
        self.solved.emit()

    def report(self, error: InputError) -> None:
        """Show an error in the verdict's place, until the next result."""
        self.error = error
        self.solved.emit()

    def _on_playback_moved(self) -> None:
        self._draft_timer.start()
        self._announce_prediction()
        self.redraw()

    def _emit_frame(self) -> None:
        self._redraw_timer.stop()
        if frame := self.frame():
            self.framed.emit(frame)
