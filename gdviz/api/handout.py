"""`gdviz.hand_out`, which writes a lesson in a form to give to students."""

import os

from gdviz.api import drawing
from gdviz.export import atomic, handout
from gdviz.export.writing import request
from gdviz.model.base.arrays import Progress
from gdviz.model.base.settings import checked, checked_progress
from gdviz.model.lessons import file as lesson_file


def hand_out(
    lesson: str | os.PathLike[str],
    path: str | os.PathLike[str],
    *,
    answers: bool = True,
    language: str = "en",
    plot: str = "main",
    theme: str = "light",
    progress: Progress | None = None,
) -> None:
    """Write a `.gdlesson` file as one web page (`.html`), or as a copy for students (`.gdlesson`).

    Without `answers`, the answers, the right choices and the answers' scenes are nowhere in it.
    A page is in one `language`, "en" or "ko". Its `plot` and `theme` are as for `save`.
    `progress` is called with the share done, and cancels by raising.
    """
    # `request` checks a path and its options. Naming a format keeps it from refusing .gdlesson.
    source, _ = request(lesson, {"format": "html"})
    target, options = request(path, {"format": "html", "plot": plot, "theme": theme})
    progress = checked_progress(progress)
    answers = checked(answers, bool, "answers")
    checked(language, str, "language", choices=dict.fromkeys(lesson_file.LANGUAGES))
    handout.require_handout_name(target)
    atomic.require_other_file(target, source)
    if lesson_file.is_lesson_file(target):
        handout.write_handout(lesson_file.load(source), target, answers, options, progress)
    else:
        arguments = language, source.absolute(), target.absolute(), answers, options
        drawing.call_with_qt(handout.write_page_in, *arguments, progress=progress)
