"""A lesson for students: one web page or a `.gdlesson` file, with or without its answers."""

from pathlib import Path

from gdviz.export import atomic
from gdviz.export.options import FORMATS, Options
from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.lessons import file
from gdviz.model.lessons.lesson import Lesson
from gdviz.render.application import application

PAGE_SUFFIX = FORMATS["html"].suffix


def require_handout_name(target: Path) -> None:
    if target.suffix.lower() not in (PAGE_SUFFIX, file.SUFFIX):
        raise InputError(tr("A lesson can be written as .html or .gdlesson."))


def write_handout(
    lesson: Lesson, target: Path, answers: bool, options: Options, progress: Progress = no_progress
) -> None:
    """The suffix picks the format. A page is in the current language, and a file keeps them all."""
    require_handout_name(target)
    if file.is_lesson_file(target):
        atomic.write(target, file.pieces(lesson if answers else lesson.without_answers()), progress)
        return
    application(display=False)
    from gdviz.export.web.pages import lesson_page

    with atomic.workspace(target):  # A folder that cannot be written shows now, not at the end.
        pass
    atomic.write(target, [lesson_page(lesson, options, answers, progress)], progress)


def write_page_in(
    language: str, source: Path, target: Path, answers: bool, options: Options, progress: Progress
) -> None:
    """The web page of a lesson's file, for a process that has no window to choose its language."""
    lesson = file.load(source)
    application(display=False)
    from gdviz.render.text.language import NO_HANGUL, current_language, lacks_hangul, set_language

    if lacks_hangul(lesson.title(language)):
        raise InputError(NO_HANGUL)
    usual = current_language()
    set_language(language)
    try:
        write_handout(lesson, target, answers, options, progress)
    finally:
        set_language(usual)
