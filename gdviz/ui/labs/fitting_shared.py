"""What the Regression and Minibatch labs of one window have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gdviz.model.arrays import Progress
from gdviz.model.document import Document
from gdviz.model.examples import opening_document
from gdviz.model.labs.fitting.lab import FittingScene, scene_changes
from gdviz.model.labs.fitting.source import Source
from gdviz.model.tables import RawTable, ReadOptions, read_columns
from gdviz.model.tables.options import AUTOMATIC
from gdviz.ui.editor import Editor

if TYPE_CHECKING:
    from gdviz.ui.window import Window

MOST_SHEETS = 4

Reader = Callable[[ReadOptions, Progress], RawTable]


@dataclass(frozen=True)
class Opened:
    """A table with all its columns and, if it can be read again, how it was."""

    sheet: RawTable
    reader: Reader | None = None
    options: ReadOptions = AUTOMATIC


class Shared(QObject):
    """The scene whose data, model or loss the user last changed, and the latest tables opened."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.latest: FittingScene | None = None
        self._opened: dict[str, Opened] = {}
        autosave = getattr(window, "autosave", None)
        # What `latest` was when each lab last looked. It outlasts the panels, which may be rebuilt.
        self.seen: dict[str, FittingScene | None] = dict.fromkeys(
            autosave.dormant if autosave else ()
        )
        self.given_up: set[str] = set()  # the digests of tables that the user has replaced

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
        self._first = self._last = editor.document
        self._chosen = False  # whether the lab is coming to the front to show a given document
        editor.changed.connect(self._publish)

    def catch_up(self) -> None:
        """Call this when the lab comes to the front."""
        if self._editor.on_loan:
            return
        shared, document = Shared.of(self._panel), self._editor.document
        lab, scene = document.lab, _scene(document)
        fresh = lab not in shared.seen and self._first != opening_document(lab)
        chosen, self._chosen = self._chosen or fresh, False
        if chosen and not document.title:
            shared.latest = scene
        latest, seen = shared.latest, shared.seen.get(lab)
        shared.seen[lab] = latest
        if latest and latest is not seen and not chosen and not self._would_lose(latest):
            adopted = scene.with_problem(latest.problem, latest.source)
            if adopted != scene:
                self._editor.change(scene_changes(scene, adopted) | {"title": "", "note": ""})
                # Taking a change over is no new change, to be handed back.
                shared.latest = shared.seen[lab] = latest

    def _would_lose(self, other: FittingScene) -> bool:
        """Whether other data would push out an unsaved table that the user has not given up."""
        document, window = self._editor.document, cast("Window", self._panel.window())
        source = _scene(document).source
        spared = source.sample or source.digest in Shared.of(window).given_up
        return not (spared or source.same_as(other.source)) and window.files.unsaved(document.lab)

    def _publish(self) -> None:
        if self._editor.on_loan:
            return
        before, document = self._last, self._editor.document
        self._last, old, new = document, _scene(before), _scene(document)
        if not self._panel.isVisible():
            self._chosen |= new is not old
        elif old.problem != new.problem and document.title in ("", before.title):
            shared = Shared.of(self._panel)
            shared.seen[document.lab] = shared.latest = new
            shared.given_up = (shared.given_up | {old.source.digest}) - {new.source.digest}


def _scene(document: Document) -> FittingScene:
    assert isinstance(document.scene, FittingScene)
    return document.scene
