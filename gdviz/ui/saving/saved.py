"""Whether a lab holds work that closing it would lose."""

import functools
from dataclasses import dataclass
from pathlib import Path

from gdviz.model.document import Document
from gdviz.model.examples import examples
from gdviz.model.settings import Record


@dataclass(frozen=True)
class Saved:
    """The last `document` of a lab that was safe, if any was, and the file that it belongs to."""

    document: Document | None = None
    path: Path | None = None
    title: str = ""

    @classmethod
    def of(cls, document: Document, path: Path | None = None) -> "Saved":
        return cls(document, path, document.title)

    def file_for(self, document: Document) -> Path | None:
        """An example opened since then is no edit of the file, and Save must not put it there."""
        return self.path if document.title in (self.title, "") else None

    def lacks(self, document: Document) -> bool:
        """Looking about is no work, so only the scene counts."""
        if self.document and document.scene == self.document.scene:
            return False
        if self.file_for(document):
            return True
        return document.scene != _example_scene(document.lab, document.title)


@functools.lru_cache(maxsize=8)
def _example_scene(lab: str, title: str) -> Record | None:
    found = (example for example in examples(lab).values() if example.title == title)
    return next((example.document().scene for example in found), None)
