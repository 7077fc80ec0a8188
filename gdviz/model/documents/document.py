"""`Document`: all the state of one lab, as an immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Record, with_value
from gdviz.model.labs import lab_named
from gdviz.model.labs.base import Result, View


class DataVersion(NamedTuple):
    """How recent a document's data is, for the labs that share their data.

    Of two versions, the one with the higher `number` is the later. They have the same `lineage` if
    the user made one from the other. An example's data has no lineage, and is not shared.
    """

    number: int = 0
    lineage: object = None


@dataclass(frozen=True)
class Document:
    """A lab's name, the `scene` (the problem to solve) and the `view` (how it is shown).

    An example or a file may add a `title` and a `note`.
    """

    lab: str
    scene: Record
    view: View
    title: str = ""
    note: str = ""
    data_version: DataVersion = field(default=DataVersion(), compare=False, repr=False)

    @classmethod
    def of(cls, lab: str, scene: Record) -> "Document":
        """A document with the lab's default view."""
        return cls(lab, scene, lab_named(lab).view())

    @property
    def source(self) -> Any:
        """The `Source` of a fit's table, or None in a lab that has no table."""
        return getattr(self.scene, "source", None)

    @property
    def holds_code(self) -> bool:
        """Whether the scene is of a Python function, which no file can hold."""
        return getattr(self.scene, "python", None) is not None

    def require_no_code(self) -> None:
        if self.holds_code:
            raise InputError(
                tr(
                    "A Python function cannot be saved in a scene, lesson or script. "
                    "Save a picture or the numbers, or type the function as a formula."
                )
            )

    def changed(self, changes: Mapping[str, Any]) -> "Document":
        """A copy with new values at paths such as `scene.start` or `view.box`."""
        document = self
        for path, value in changes.items():
            document = with_value(document, path, value)
        return document

    def solve(self, progress: Progress = no_progress) -> Result:
        return lab_named(self.lab).solve(self.scene, progress)
