"""All that makes one picture, and the history of edits to it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from gdviz.model.arrays import Progress, no_progress
from gdviz.model.labs import lab_named
from gdviz.model.labs.base import Result, View
from gdviz.model.settings import Record, with_value

MOST_UNDO_STEPS = 200


@dataclass(frozen=True)
class Document:
    lab: str
    scene: Record
    view: View
    title: str = ""
    note: str = ""

    @classmethod
    def of(cls, lab: str, scene: Record) -> "Document":
        return cls(lab, scene, lab_named(lab).view())

    def changed(self, changes: Mapping[str, Any]) -> "Document":
        """A copy with new values at paths such as `scene.start` or `view.box`."""
        document = self
        for path, value in changes.items():
            document = with_value(document, path, value)
        return document

    def solve(self, progress: Progress = no_progress) -> Result:
        return lab_named(self.lab).solve(self.scene, progress)


@dataclass(frozen=True)
class _Edit:
    other: Document  # what undoing (or redoing) it leads to
    moved_view: bool


class History:
    """Undo and redo. One gesture is one step, and changes to the view alone are none."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._past: list[_Edit] = []
        self._future: list[_Edit] = []
        self._gesture: str | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def edit(self, document: Document, gesture: str | None = None) -> None:
        if document.scene != self.document.scene:
            if gesture is None or gesture != self._gesture:
                self._past.append(_Edit(self.document, document.view != self.document.view))
                del self._past[:-MOST_UNDO_STEPS]
            self._future.clear()
            self._gesture = gesture
        self.document = document

    def end_gesture(self) -> None:
        self._gesture = None

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: list[_Edit], target: list[_Edit]) -> None:
        if source:
            edit = source.pop()
            target.append(replace(edit, other=self.document))
            # An example brings its own view, and undoing it must bring the old one back.
            view = edit.other.view if edit.moved_view else self.document.view
            self.document, self._gesture = replace(edit.other, view=view), None
