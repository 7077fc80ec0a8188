"""One lab's document, and the undo and redo of edits to it."""

import itertools
from dataclasses import dataclass, replace

from gdviz.model.documents.document import DataVersion, Document
from gdviz.model.documents.origin import Origin
from gdviz.model.documents.shared_data import shared_problem

MOST_UNDO_STEPS = 200
_version_numbers = itertools.count(1)


@dataclass(frozen=True)
class _Step:
    """What undoing, or redoing, leads to."""

    document: Document
    origin: Origin
    restores_view: bool


class History:
    """One gesture is one undo step, and changes to the view alone are none.

    Each step remembers its `origin`, so a scene that Undo brings back is saved to its own file.
    """

    def __init__(self, document: Document, origin: Origin | None = None) -> None:
        """Begin with what a lab holds before the user does anything: an example or an autosave."""
        # Labs that were left with the same data go on sharing it.
        lineage = None if document.title else shared_problem(document)
        self.document = replace(document, data_version=DataVersion(0, lineage))
        self.origin = origin or Origin(document)
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._gesture: str | None = None

    @classmethod
    def opening(cls, document: Document, origin: Origin) -> "History":
        """Begin with a document that the user has just asked for."""
        history = cls(document, origin)
        history.open(document, origin)
        history._past.clear()
        return history

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def unsaved(self) -> bool:
        return self.origin.lacks(self.document)

    def edit(self, document: Document, gesture: str | None = None) -> None:
        """Change the work in hand. Edits in a row with the same `gesture` are undone together."""
        if document.scene != self.document.scene:
            self._remember(document, gesture)
            if shared_problem(document) != shared_problem(self.document):
                document = self._as_latest(document, self._lineage())
        self.document = document

    def open(self, document: Document, origin: Origin) -> None:
        """Put other work in its place, such as a file or an example, as one undo step."""
        self._remember(document, None)
        lineage = None if document.title else object() if origin.path else self._lineage()
        self.document, self.origin = self._as_latest(document, lineage), origin

    def end_gesture(self) -> None:
        self._gesture = None

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _remember(self, coming: Document, gesture: str | None) -> None:
        if gesture is None or gesture != self._gesture:
            self._past.append(_Step(self.document, self.origin, coming.view != self.document.view))
            del self._past[:-MOST_UNDO_STEPS]
        self._future.clear()
        self._gesture = gesture

    def _travel(self, source: list[_Step], target: list[_Step]) -> None:
        if not source:
            return
        step, current = source.pop(), self.document
        target.append(replace(step, document=current, origin=self.origin))
        # An example brings its own view, and undoing it must bring the old one back.
        view = step.document.view if step.restores_view else current.view
        version = current.data_version
        if shared_problem(step.document) != shared_problem(current):
            version = DataVersion(next(_version_numbers), step.document.data_version.lineage)
        self.document = replace(step.document, view=view, data_version=version)
        self.origin, self._gesture = step.origin, None

    def _lineage(self) -> object:
        return self.document.data_version.lineage or object()

    def _as_latest(self, document: Document, lineage: object) -> Document:
        if document.data_version.number > self.document.data_version.number:
            return document  # Data from another lab keeps the version that it has there.
        return replace(document, data_version=DataVersion(next(_version_numbers), lineage))

    def documents(self) -> list[Document]:
        """The current document, and all that Undo leads back to."""
        return [self.document, *(step.document for step in reversed(self._past))]
