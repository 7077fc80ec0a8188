"""The examples that ship with gdviz. Each is a scene file in `resources/examples/<lab>/`."""

import functools
from dataclasses import dataclass, replace

from gdviz.model.base.messages import Message
from gdviz.model.base.settings import Record
from gdviz.model.documents.document import Document
from gdviz.model.documents.scene_file import SUFFIX, document_from
from gdviz.model.documents.toml_files import shipped_files
from gdviz.model.documents.values import Values


@dataclass(frozen=True)
class Example:
    """One example file's parsed TOML. The title is known without importing the example's lab."""

    values: Values

    @property
    def title(self) -> str:
        return Message(self.values["title"], {})

    @functools.cached_property
    def scene(self) -> Record:
        return self.document().scene

    def document(self) -> Document:
        return translatable(document_from(self.values))


@functools.cache
def examples(lab: str) -> dict[str, Example]:
    """A lab's examples by name, in the order of their files. The lab opens on the first."""
    files = shipped_files(f"examples/{lab}", SUFFIX)
    return {name: Example(values) for name, values in files.items()}


def opening_document(lab: str) -> Document:
    return next(iter(examples(lab).values())).document()


def translatable(document: Document) -> Document:
    """With an example's title and note as messages, which they are not when read from a file."""
    shipped = examples(document.lab).values()

    def wording(key: str, text: str) -> str:
        ours = any(text == example.values.get(key) for example in shipped)
        return Message(text, {}) if ours else text

    title, note = wording("title", document.title), wording("note", document.note)
    return replace(document, title=title, note=note)


def has_left_its_example(document: Document) -> bool:
    """Whether the document carries an example's note, but no longer that example's scene."""
    return any(
        document.note == example.values.get("note") and document.scene != example.scene
        for example in examples(document.lab).values()
    )
