"""Lessons as `.gdlesson` files."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import checked, fields_of
from gdviz.model.documents.document import Document
from gdviz.model.documents.migrations import FORMAT, format_of
from gdviz.model.documents.scene_file import document_from, for_sharing, values_of
from gdviz.model.documents.toml_files import TomlFormat, toml_pieces
from gdviz.model.documents.values import Values, at_key, from_plain, require_known, to_plain
from gdviz.model.lessons.lesson import (
    ANY_LANGUAGE,
    BESIDE,
    CONTROLS,
    MOST_PAGES,
    Lesson,
    Page,
    Wording,
    too_many_pages,
)

SUFFIX = ".gdlesson"
LANGUAGES = ("en", "ko")
SCENE_KEYS = ("lab", "scene", "view")
WORDING_KEYS = tuple(fields_of(Wording))
PAGE_KEYS = (*SCENE_KEYS, *WORDING_KEYS, *LANGUAGES, "then", "right", "beside")
LESSON_FILE = TomlFormat(
    lambda reason: tr("This is not a lesson: {reason}", reason=reason),
    most_bytes=1000 * 10**6,
    too_large=tr("A lesson can have at most {most} MB.", most=1000),
)


def is_lesson_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def load(path: Path, progress: Progress = no_progress) -> Lesson:
    return LESSON_FILE.load(path, lambda values: lesson_from(values, progress))


def loads(text: str) -> Lesson:
    return lesson_from(LESSON_FILE.parse(text))


def lesson_from(values: Values, progress: Progress = no_progress) -> Lesson:
    saved_in = format_of(values)
    listed = values.get("pages")
    if not isinstance(listed, list) or not listed:
        raise InputError(tr("This is not a lesson: it has no pages."))
    if len(listed) > MOST_PAGES:
        raise too_many_pages()
    require_known(values, ("format", "title", "pages", *LANGUAGES), "")
    pages = []
    for number, page in enumerate(listed, 1):
        progress((number - 1) / len(listed))
        try:
            pages.append(_page(_table(page, "pages", PAGE_KEYS), saved_in))
        except InputError as error:
            raise InputError(
                tr("Page {number}: {problem}", number=number, problem=error.message)
            ) from None
    return Lesson(titles_from(values), tuple(pages))


def titles_from(values: Values) -> dict[str, str]:
    return {language: each.title for language, each in _wordings(values, ("title",)).items()}


def pieces(lesson: Lesson) -> Iterator[bytes]:
    """A lesson's file in chunks. Raises InputError if it would be too large to open again."""
    titles = {language: Wording(title) for language, title in lesson.titles.items()}
    values = {
        "format": FORMAT,
        **_wording_values(titles),
        "pages": [*map(_page_values, lesson.pages)],
    }
    size = 0
    for piece in toml_pieces(values):
        encoded = piece.encode(errors="replace")
        size += len(encoded)
        LESSON_FILE.check_size(size)
        yield encoded


def _table(value: object, key: str, known: Collection[str]) -> Values:
    if not isinstance(value, Mapping):
        raise InputError(tr("{key} must be a set of named values.", key=key))
    require_known(value, known, f"{key}.")
    return value


def _wordings(values: Values, keys: Collection[str]) -> dict[str, Wording]:
    """The text by language: ANY_LANGUAGE from the TOML table's own keys, others from subtables."""
    own = {key: values[key] for key in keys if key in values}
    found = {name: _table(values[name], name, keys) for name in LANGUAGES if name in values}
    if own or not found:
        found = {ANY_LANGUAGE: own, **found}
    return {name: from_plain(each, Wording, name or "pages") for name, each in found.items()}


def _page(values: Values, saved_in: int) -> Page:
    scene = {"format": saved_in} | {key: values[key] for key in SCENE_KEYS if key in values}
    document, outcome = document_from(scene), None
    if "then" in values:
        then = {"format": saved_in, **_table(values["then"], "then", SCENE_KEYS)}
        with at_key("then"):
            outcome = document_from(then if "lab" in then else _merged(scene, then))
    beside = checked(values.get("beside", CONTROLS), str, "beside", choices=dict.fromkeys(BESIDE))
    right = from_plain(values.get("right", 0), int, "right")
    return Page(document, _wordings(values, WORDING_KEYS), outcome, right, beside)


def _merged(base: Any, changes: Any) -> Any:
    """`base` with `changes` applied, recursing into nested mappings."""
    if not (isinstance(base, Mapping) and isinstance(changes, Mapping)):
        return changes
    return {**base, **{key: _merged(base.get(key), value) for key, value in changes.items()}}


def _wording_values(wordings: Mapping[str, Wording]) -> dict[str, Any]:
    tables = {
        language: {key: value for key, value in to_plain(wording).items() if value}
        for language, wording in wordings.items()
    }
    return {**tables.pop(ANY_LANGUAGE, {}), **tables}


def _page_values(page: Page) -> dict[str, Any]:
    return {
        **_wording_values(page.wordings),
        **({"right": page.right} if page.right else {}),
        "beside": page.beside,
        **_scene_values(page.document),
        **({"then": _scene_values(page.outcome)} if page.outcome else {}),
    }


def _scene_values(document: Document) -> dict[str, Any]:
    values = values_of(for_sharing(document))
    return {key: values[key] for key in SCENE_KEYS}
