"""The lessons that ship with gdviz, in `resources/lessons/`."""

import functools
from dataclasses import dataclass

from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.documents.toml_files import shipped_files
from gdviz.model.documents.values import Values
from gdviz.model.lessons.file import SUFFIX, lesson_from, titles_from
from gdviz.model.lessons.lesson import Lesson, in_language


@dataclass(frozen=True)
class ShippedLesson:
    """One lesson file's parsed TOML, as `values`.

    `title` is quick enough for a menu. `lesson` builds the whole, which imports the labs it uses.
    """

    values: Values

    def title(self, language: str) -> str:
        return in_language(titles_from(self.values), language)

    def lesson(self, progress: Progress = no_progress) -> Lesson:
        return lesson_from(self.values, progress)


@functools.cache
def shipped() -> dict[str, ShippedLesson]:
    """The lessons by name, in the order of their files."""
    return {
        name: ShippedLesson(values) for name, values in shipped_files("lessons", SUFFIX).items()
    }
