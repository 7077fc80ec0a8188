"""Whether a lab holds work that closing it, or putting something else in it, would lose."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path

from gdviz.model.document import Document
from gdviz.model.examples import examples
from gdviz.model.labs.fitting.lab import FittingScene
from gdviz.model.settings import Record

TYPED_FIELDS = {"formula", "rule", "model", "matrix", "b"}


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
        """An example that Undo has led back to is no edit of the file, and is not saved there."""
        return self.path if document.title in (self.title, "") else None

    def lacks(self, document: Document) -> bool:
        """Any change to a file's scene is work. Without a file, only what the user brought is."""
        if self.file_for(document):
            return not self.document or document.scene != self.document.scene
        safe = _example_parts(document.lab, document.title)
        if self.document:
            safe += tuple(_own_parts(self.document.scene))
        return any(part not in safe for part in _own_parts(document.scene))


def _own_parts(record: Record) -> Iterator[object]:
    """What a drag or a click would not bring back: typed text, a race, and a table of one's own."""
    if isinstance(record, FittingScene) and record.problem.table != record.source.table:
        yield record.problem.table
    for field in fields(record):
        value = getattr(record, field.name)
        if field.name in TYPED_FIELDS and value:
            yield value
        elif field.name == "runners" and len(value) > 1:
            yield len(value)
        for inner in value if isinstance(value, tuple) else (value,):
            if isinstance(inner, Record):
                yield from _own_parts(inner)


@functools.lru_cache(maxsize=8)
def _example_parts(lab: str, title: str) -> tuple[object, ...]:
    found = (example for example in examples(lab).values() if example.title == title)
    return tuple(part for example in found for part in _own_parts(example.document().scene))
