"""The lessons that ship with gdviz, in `resources/lessons/`."""

import functools
import tomllib
from dataclasses import dataclass
from importlib import resources

from gdviz.model.arrays import Progress, no_progress
from gdviz.model.lessons.file import SUFFIX, Values, lesson_from, titles_from
from gdviz.model.lessons.lesson import Lesson, in_language


@dataclass(frozen=True)
class Shipped:
    """Its title is known without loading the labs that its scenes need."""

    values: Values

    def title(self, language: str) -> str:
        return in_language(titles_from(self.values), language)

    def lesson(self, progress: Progress = no_progress) -> Lesson:
        return lesson_from(self.values, progress)


@functools.cache
def shipped() -> dict[str, Shipped]:
    """The lessons by name, in the order of their files."""
    folder = resources.files("gdviz") / "resources" / "lessons"
    return {
        file.name.removesuffix(SUFFIX).partition("-")[2]: Shipped(
            tomllib.loads(file.read_text(encoding="utf-8"))
        )
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(SUFFIX)
    }
