"""Documents as `.gdviz` files."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from gdviz.model.base.messages import InputError, tr
from gdviz.model.documents.document import Document
from gdviz.model.documents.migrations import FORMAT, migrated
from gdviz.model.documents.toml_files import TomlFormat, toml_pieces
from gdviz.model.documents.values import (
    Values,
    at_key,
    from_plain,
    require_known,
    table_to_plain,
    to_plain,
)
from gdviz.model.labs import lab_named

SUFFIX = ".gdviz"
KEYS = ("format", "lab", "title", "note", "scene", "view")
SCENE_FILE = TomlFormat(
    lambda reason: tr("This is not a scene file: {reason}", reason=reason),
    most_bytes=2 * 2**30,
    too_large=tr("A scene file can have at most {most} GB.", most=2),
)


def document_from(values: Values) -> Document:
    """The document that plain values describe. What they leave out takes its default."""
    values = migrated(values)
    require_known(values, KEYS, "")
    name, title, note = (from_plain(values.get(key, ""), str, key) for key in KEYS[1:4])
    with at_key("lab"):
        lab = lab_named(name)
    scene = from_plain(values.get("scene", {}), lab.scene, "scene")
    if (home := getattr(scene, "lab", name)) != name:
        raise InputError(tr("lab must be “{lab}” for this formula.", lab=home))
    return Document(name, scene, from_plain(values.get("view", {}), lab.view, "view"), title, note)


def values_of(document: Document, tables: Callable[[Any], Any] = table_to_plain) -> dict[str, Any]:
    """Plain values that TOML can hold. Defaults are spelled out, since versions may change them."""
    document.require_no_code()
    about = {"title": document.title, "note": document.note}
    return {
        "format": FORMAT,
        "lab": document.lab,
        **{key: to_plain(text) for key, text in about.items() if text},
        "scene": to_plain(document.scene, tables),
        "view": to_plain(document.view),
    }


def for_sharing(document: Document, keep: Collection[str] = ()) -> Document:
    """The document without the private columns that its fit does not use, except those to `keep`.

    A column is private if it came from the user's own table and has not been edited. One that came
    in a scene file or a lesson never is.
    """
    if not document.source:
        return document
    scene: Any = document.scene
    problem, table = scene.problem, scene.problem.table
    left_out = set(scene.source.private) - {*problem.definition.inputs, problem.target, *keep}
    if left_out.isdisjoint(table.names):
        return document
    columns = {name: table[name] for name in table.names if name not in left_out}
    features = tuple(name for name in problem.features if name in columns)
    trimmed = replace(problem, table=type(table)(columns), features=features)
    return document.changed({"scene.problem": trimmed})


def pieces(document: Document) -> Iterator[str]:
    """A scene file's text in chunks, so that a large table is never one huge string."""
    yield from toml_pieces(values_of(document))


def dumps(document: Document) -> str:
    return "".join(pieces(document))


def loads(text: str) -> Document:
    return document_from(SCENE_FILE.parse(text))


def load(path: Path) -> Document:
    return SCENE_FILE.load(path, document_from)


def is_scene_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX
