"""The examples that ship with gdviz. Each is a scene file in `resources/examples/<lab>/`."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib import resources
from typing import Any

from gdviz.model.document import Document
from gdviz.model.messages import Message
from gdviz.model.scene_file import document_from


@dataclass(frozen=True)
class Example:
    name: str
    values: Mapping[str, Any]

    @property
    def title(self) -> str:
        return Message(self.values["title"], {})

    def document(self) -> Document:
        document = document_from(self.values)
        return replace(document, title=self.title, note=Message(document.note, {}))


@functools.cache
def examples(lab: str) -> dict[str, Example]:
    """A lab's examples by name, in the order of their files. The lab opens on the first."""
    folder = resources.files("gdviz") / "resources" / "examples" / lab
    found = [
        Example(
            file.name.removesuffix(".gdviz").partition("-")[2],
            tomllib.loads(file.read_text(encoding="utf-8")),
        )
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".gdviz")
    ]
    return {example.name: example for example in found}


def opening_document(lab: str) -> Document:
    return next(iter(examples(lab).values())).document()
