"""What the Regression and Minibatch labs of one window have in common."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gdviz.model.arrays import Progress
from gdviz.model.document import Document
from gdviz.model.examples import opening_document
from gdviz.model.labs.fitting import FittingScene, scene_changes
from gdviz.model.labs.fitting_source import Source
from gdviz.model.tables import ReadOptions, Sheet, read_columns
from gdviz.model.tables.options import AUTOMATIC
from gdviz.ui.editor import Editor

MOST_SHEETS = 4

Reader = Callable[[ReadOptions, Progress], Sheet]


@dataclass(frozen=True)
class Opened:
    """A table with all its columns and, if it can be read again, how it was."""

    sheet: Sheet
    reader: Reader | None = None
    options: ReadOptions = AUTOMATIC


class Shared(QObject):
    """The scene whose data, model or loss the user last changed, and the latest tables opened."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.latest: FittingScene | None = None
        self._opened: dict[str, Opened] = {}
        autosave = getattr(window, "autosave", None)
        self.left_last_time = set(autosave.dormant if autosave else ())

    @classmethod
    def of(cls, widget: QWidget) -> "Shared":
        return widget.window().findChild(cls) or cls(widget.window())

    def keep(self, source: Source, opened: Opened) -> None:
        self._opened.pop(source.digest, None)
        self._opened = dict([*self._opened.items(), (source.digest, opened)][-MOST_SHEETS:])

    def opened(self, scene: FittingScene) -> Opened:
        """A scene that came from no table in this window has only the columns that it holds."""
        return self._opened.get(scene.source.digest) or Opened(read_columns(scene.problem.table))


class Sharing(QObject):
    """Carries one lab's changes to the other, as an edit that can be undone there.

    An example belongs to its own lab, and is not carried over.
    """

    def __init__(self, editor: Editor, panel: QWidget) -> None:
        super().__init__(panel)
        self._editor, self._panel = editor, panel
        self._last = editor.document
        self._seen: FittingScene | None = None
        self._first: Document | None = editor.document
        self._chosen = False  # whether the lab is coming to the front to show a given document
        editor.changed.connect(self._publish)

    def catch_up(self) -> None:
        """Call this when the lab comes to the front."""
        if self._editor.on_loan:
            return
        shared, document = Shared.of(self._panel), self._editor.document
        unasked = (None, opening_document(document.lab))
        fresh = self._first not in unasked and document.lab not in shared.left_last_time
        chosen, self._chosen, self._first = self._chosen or fresh, False, None
        if chosen and not document.title:
            shared.latest = _scene(document)
        latest, seen, self._seen = shared.latest, self._seen, shared.latest
        if latest and latest is not seen and not chosen:
            scene = _scene(document)
            adopted = scene.with_problem(latest.problem, latest.source)
            if adopted != scene:
                self._editor.change(scene_changes(scene, adopted) | {"title": "", "note": ""})
                # Taking a change over is no new change, to be handed back.
                shared.latest = self._seen = latest

    def _publish(self) -> None:
        if self._editor.on_loan:
            return
        before, document = self._last, self._editor.document
        self._last, old, new = document, _scene(before), _scene(document)
        if not self._panel.isVisible():
            self._chosen |= new is not old
        elif old.problem != new.problem and document.title in ("", before.title):
            self._seen = Shared.of(self._panel).latest = new


def _scene(document: Document) -> FittingScene:
    assert isinstance(document.scene, FittingScene)
    return document.scene
