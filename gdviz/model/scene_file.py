"""Documents as `.gdviz` files: TOML with a format number. Reading one runs nothing."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from gdviz.model.document import Document
from gdviz.model.labs import lab_named
from gdviz.model.messages import InputError, tr
from gdviz.model.scene_file_text import toml_pieces
from gdviz.model.scene_file_values import at_key, plain, plain_table, require_known, restored

T = TypeVar("T")
FORMAT = 1
SUFFIX = ".gdviz"
KEYS = ("format", "lab", "title", "note", "scene", "view")
MOST_GIGABYTES = 2


def document_from(values: Mapping[str, Any]) -> Document:
    """The document that plain values describe. What they leave out takes its default."""
    _check_format(restored(values.get("format", FORMAT), int, "format"))
    require_known(values, KEYS, "")
    name, title, note = (restored(values.get(key, ""), str, key) for key in KEYS[1:4])
    with at_key("lab"):
        lab = lab_named(name)
    scene = restored(values.get("scene", {}), lab.scene, "scene")
    if (home := getattr(scene, "lab", name)) != name:
        raise InputError(tr("lab must be “{lab}” for this formula.", lab=home))
    return Document(name, scene, restored(values.get("view", {}), lab.view, "view"), title, note)


def values_of(document: Document, tables: Callable[[Any], Any] = plain_table) -> dict[str, Any]:
    """Plain values that TOML can hold. Defaults are spelled out, since versions may change them."""
    about = {"title": document.title, "note": document.note}
    return {
        "format": FORMAT,
        "lab": document.lab,
        **{key: plain(text) for key, text in about.items() if text},
        "scene": plain(document.scene, tables),
        "view": plain(document.view),
    }


def for_sharing(document: Document) -> Document:
    """The document without any column of the user's own table that its fit does not use."""
    scene: Any = document.scene
    if not hasattr(scene, "source") or scene.source.sample:
        return document
    problem = scene.problem
    inputs, table = problem.definition.inputs, problem.table
    used = {name: table[name] for name in table.names if name in (*inputs, problem.target)}
    features = tuple(name for name in problem.features if name in used)
    trimmed = replace(problem, table=type(table)(used), features=features)
    return (
        document if len(used) == len(table.names) else document.changed({"scene.problem": trimmed})
    )


def pieces(document: Document) -> Iterator[str]:
    """A scene file's text, a little at a time."""
    yield from toml_pieces(values_of(document))


def dumps(document: Document) -> str:
    return "".join(pieces(document))


def loads(text: str) -> Document:
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(tr("This is not a scene file: {reason}", reason=str(error))) from None
    if "format" not in values:
        raise InputError(tr("This is not a scene file: it lacks the line format = 1."))
    return document_from(values)


def load(path: Path) -> Document:
    def not_text(line: int) -> str:
        return tr("This is not a scene file: line {line} is not UTF-8 text.", line=line)

    return read_whole(path, loads, _check_size, not_text)


def _check_size(size: int) -> None:
    if size > MOST_GIGABYTES << 30:
        raise InputError(tr("A scene file can have at most {most} GB.", most=MOST_GIGABYTES))


def read_whole(
    path: Path,
    read: Callable[[str], T],
    check_size: Callable[[int], None],
    not_text: Callable[[int], str],
) -> T:
    """What `read` makes of a file's text. Errors begin with the file's name.

    `not_text` words the error for a line that is not UTF-8.
    """
    try:
        check_size(path.stat().st_size)
        if not path.is_file():
            raise InputError(tr("This is not a file."))
        return read(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise no_such_file(path) from None
    except UnicodeDecodeError as error:
        reason = not_text(error.object.count(b"\n", 0, error.start) + 1)
    except InputError as error:
        reason = error.message
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
    raise InputError(tr("Cannot open “{name}”. {reason}", name=path.name, reason=reason))


def is_scene_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def no_such_file(path: Path) -> InputError:
    return InputError(tr("There is no file “{name}”.", name=str(path)))


def _check_format(number: int) -> None:
    if number > FORMAT:
        raise InputError(
            tr(
                "It has format = {found}, from a newer gdviz. This one reads format {known}: "
                "please update.",
                found=number,
                known=FORMAT,
            )
        )
    if number < 1:
        raise InputError(tr("format must be {known}, not {found}.", known=FORMAT, found=number))
