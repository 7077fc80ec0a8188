"""Documents as `.gdviz` files: TOML with a format number."""

import tomllib
from collections.abc import Mapping
from typing import Any

from gdviz.model.document import Document
from gdviz.model.labs import lab_named
from gdviz.model.messages import InputError, tr
from gdviz.model.settings import convert

FORMAT = 1


def document_from(values: Mapping[str, Any]) -> Document:
    name = convert(values.get("lab", ""), str, "lab")
    lab = lab_named(name)
    return Document(
        name,
        convert(values.get("scene", {}), lab.scene, "scene"),
        convert(values.get("view", {}), lab.view, "view"),
        convert(values.get("title", ""), str, "title"),
        convert(values.get("note", ""), str, "note"),
    )


def loads(text: str) -> Document:
    try:
        return document_from(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(tr("This is not a scene file: {reason}", reason=str(error))) from None
