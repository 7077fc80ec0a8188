"""One lab's document, and the undo and redo of edits to it."""

import itertools
from dataclasses import dataclass, replace

from gdviz.model.documents.document import DataVersion, Document
from gdviz.model.documents.origin import Origin
from gdviz.model.documents.shared_data import shared_problem

MOST_UNDO_STEPS = 200
_version_numbers = itertools.count(1)


@dataclass(frozen=True)
class _UndoStep:
    """The state that one Undo or Redo restores."""

    document: Document
    origin: Origin
    restores_view: bool


class History:
    """A lab's current `document`, its `origin`, and the undo and redo stacks.

    One gesture, such as a drag, is one undo step. A change to the view makes none, unless it is to
    the labels. Each step keeps its origin, so a scene that Undo brings back is saved to its file.
    """

    def __init__(self, document: Document, origin: Origin | None = None) -> None:
        """Begin with what a lab holds before the user does anything: an example or an autosave."""
        # Labs that were left with the same data go on sharing it.
        lineage = None if document.title else shared_problem(document)
        self.document = replace(document, data_version=DataVersion(0, lineage))
        self.origin = origin or Origin(document)
        self._undo_stack: list[_UndoStep] = []
        self._redo_stack: list[_UndoStep] = []
        self._gesture: str | None = None

    @classmethod
    def opening(cls, document: Document, origin: Origin) -> "History":
        """A history whose first document the user chose, so that its data counts as the latest."""
        history = cls(document, origin)
        history.open(document, origin)
        history._undo_stack.clear()
        return history

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_stack)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo_stack)

    @property
    def unsaved(self) -> bool:
        return self.origin.has_unsaved_work(self.document)

    def edit(self, document: Document, gesture: str | None = None) -> None:
        """Replace the document. Consecutive edits with the same `gesture` are undone together."""
        if document.scene != self.document.scene:
            self._push_undo_step(document, gesture)
            if shared_problem(document) != shared_problem(self.document):
                document = self._with_new_version(document, self._lineage())
        elif document.view.labels != self.document.view.labels:
            self._push_undo_step(document, gesture)
        self.document = document

    def open(self, document: Document, origin: Origin) -> None:
        """Switch to a different piece of work, such as a file or an example, as one undo step."""
        self._push_undo_step(document, None)
        lineage = None if document.title else object() if origin.path else self._lineage()
        self.document, self.origin = self._with_new_version(document, lineage), origin

    def end_gesture(self) -> None:
        self._gesture = None

    def undo(self) -> None:
        self._restore_from(self._undo_stack, self._redo_stack)

    def redo(self) -> None:
        self._restore_from(self._redo_stack, self._undo_stack)

    def _push_undo_step(self, replacement: Document, gesture: str | None) -> None:
        if gesture is None or gesture != self._gesture:
            self._undo_stack.append(
                _UndoStep(self.document, self.origin, replacement.view != self.document.view)
            )
            del self._undo_stack[:-MOST_UNDO_STEPS]
        self._redo_stack.clear()
        self._gesture = gesture

    def _restore_from(self, source: list[_UndoStep], target: list[_UndoStep]) -> None:
        """Pop a step from `source` and restore it, pushing the current state onto `target`."""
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
        """The current data's lineage (see `DataVersion`), or a new one if it has none."""
        return self.document.data_version.lineage or object()

    def _with_new_version(self, document: Document, lineage: object) -> Document:
        if document.data_version.number > self.document.data_version.number:
            return document  # Data from another lab keeps the version that it has there.
        return replace(document, data_version=DataVersion(next(_version_numbers), lineage))

    def documents(self) -> list[Document]:
        """The current document, and all that Undo leads back to."""
        return [self.document, *(step.document for step in reversed(self._undo_stack))]
