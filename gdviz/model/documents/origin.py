"""Tracks which file a lab's work belongs to, and whether any of the work is unsaved.

Without a file, only the user's own content counts as unsaved: typed formulas, rules and matrices,
the runners of a race, and their own table. A moved slider does not.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from gdviz.model.base.settings import Record
from gdviz.model.documents.document import Document
from gdviz.model.documents.examples import examples
from gdviz.model.documents.scene_file import for_sharing
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.source import SAMPLES
from gdviz.model.labs.race import RaceScene

TYPED_FIELDS = {"formula", "rule", "model", "matrix", "b"}


def file_digest(path: Path) -> str:
    """A hash of a file's contents, or "" if there is no such file to read."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


@dataclass(frozen=True)
class FileContents(Record):
    """A summary of a scene file as last read or written, so that Save can warn before a loss."""

    digest: str = ""
    title: str = ""
    note: str = ""
    columns: tuple[str, ...] = ()  # of the user's own table
    dropped: int = 0  # the rows of that table that were left out for gaps

    @classmethod
    def of(cls, document: Document, digest: str) -> "FileContents":
        contents, scene = cls(digest), document.scene
        if all(document.title != example.title for example in examples(document.lab).values()):
            contents = replace(contents, title=document.title, note=document.note)
        if isinstance(scene, FittingScene) and not scene.source.sample:
            columns, dropped = scene.problem.table.names, scene.source.dropped
            contents = replace(contents, columns=columns, dropped=dropped)
        return contents


@dataclass(eq=False)
class Origin:
    """The `path` of one piece of work's file, if it has one, and the last saved state.

    `recoverable` is the last document that can be had again, from the file or from an example. All
    the undo steps of one piece of work share one Origin, which saving updates in place.
    """

    recoverable: Document | None = None
    path: Path | None = None
    contents: FileContents = field(default_factory=FileContents)

    @classmethod
    def of_file(cls, document: Document, path: Path, digest: str) -> "Origin":
        return cls(document, path, FileContents.of(document, digest))

    def has_unsaved_work(self, document: Document) -> bool:
        """With a file, whether the scene has changed. Without, whether user content has."""
        if self.path:
            return not self.recoverable or _work(document) != _work(self.recoverable)
        return _has_content_not_in(document, self.recoverable)

    def would_lose(self, document: Document, replacement: Document) -> bool:
        """Whether putting `replacement` in place of `document` would lose unsaved user content."""
        return _has_content_not_in(document, self.recoverable, replacement)

    def to_write(self, document: Document) -> Document:
        """The document as Save writes it, with the columns, title and note that the file has."""
        if not (document.title or document.note):
            document = replace(document, title=self.contents.title, note=self.contents.note)
        return for_sharing(document, keep=self.contents.columns)

    def shrinks_table(self, written: Document) -> bool:
        """Whether `written` lacks columns or rows of the file's table, which gaps can cause."""
        old, new = self.contents, FileContents.of(written, "")
        return bool(old.columns) and (
            not set(old.columns) <= set(new.columns) or new.dropped > old.dropped
        )

    def record_save(self, document: Document, path: Path, digest: str) -> None:
        self.contents = FileContents.of(self.to_write(document), digest)
        self.recoverable, self.path = document, path

    def give_up(self, document: Document) -> None:
        """The user chose not to save `document`: detach it from its file, and count it as saved."""
        self.recoverable, self.path, self.contents = document, None, FileContents()


def drops_own_parts(document: Document, replacement: Document) -> bool:
    """Whether `replacement` lacks any of what the user typed or brought, saved or not."""
    return _has_content_not_in(document, replacement)


def _work(document: Document) -> tuple[Record, Record]:
    return document.scene, document.view.labels


def _has_content_not_in(document: Document, *others: Document | None) -> bool:
    known = [part for other in others if other for part in _user_content(other.scene)]
    labels = document.view.labels
    if (labels.figures or labels.run_names) and not any(
        other and other.view.labels == labels for other in others
    ):
        return True
    if document.source and document.source.sample:
        known.append(SAMPLES[document.source.sample].model)
    return any(part not in known for part in _user_content(document.scene))


def _user_content(record: Record) -> Iterator[object]:
    """The parts of a scene that take work to redo: typed text, a race, and the user's table."""
    if isinstance(record, FittingScene) and record.problem.table != record.source.table:
        yield record.problem.table
    if isinstance(record, RaceScene) and len(record.runners) > 1:
        yield len(record.runners)
    for each in fields(record):
        value = getattr(record, each.name)
        if each.name in TYPED_FIELDS and value:
            yield value
        for inner in value if isinstance(value, tuple) else (value,):
            if isinstance(inner, Record):
                yield from _user_content(inner)
