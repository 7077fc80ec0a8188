"""The web page of a scene or of a lesson."""

import functools
from dataclasses import replace
from typing import Any

from gdviz.export.options import Options
from gdviz.export.web.player import player_html
from gdviz.export.web.prose import passage
from gdviz.export.web.scenes import Allowance, SceneRecorder, solve
from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.documents.document import Document
from gdviz.model.documents.examples import examples, translatable
from gdviz.model.labs import LAB_TITLES
from gdviz.model.labs.base import Result
from gdviz.model.lessons.lesson import PLOTS, Lesson, Page
from gdviz.model.lessons.markup import placeholders_in
from gdviz.model.lessons.quantities import Placeholder, measure
from gdviz.render.text.language import current_language, say

ONE_SCENE = Allowance(bytes=3.4e6, seconds=60, own_stops=201, other_stops=51)
IN_NOTEBOOK = Allowance(bytes=0.6e6, seconds=3, own_stops=61, other_stops=11)
IN_LESSON = Allowance(bytes=2e6, seconds=20, own_stops=101, other_stops=16)
# A lesson's scenes share this, but in a very long one each still gets the second.
LESSON_BYTES, LEAST_SCENE_BYTES = 12e6, 0.3e6


def scene_page(
    document: Document,
    result: Result,
    options: Options,
    progress: Progress = no_progress,
    allowance: Allowance = ONE_SCENE,
) -> str:
    if options.step is not None:
        step = options.step if options.step < result.steps else None
        document = document.changed({"view.step": step})
    recorder = SceneRecorder(options)
    # An example's note tells what to drag and click in the window, which a page cannot do.
    shipped = (example.values.get("note") for example in examples(document.lab).values())
    note = "" if document.note in shipped else say(document.note)
    page = {
        "text": [[{"text": line}] for line in note.splitlines()],
        "scene": recorder.record(document, result, allowance, progress),
    }
    title = say(translatable(document).title or LAB_TITLES[document.lab])
    return player_html(recorder.tape, title, [page], options)


def lesson_page(
    lesson: Lesson, options: Options, answers: bool, progress: Progress = no_progress
) -> str:
    """A whole lesson, in the current language."""
    recorder, pages = SceneRecorder(options), []
    scenes = len(lesson.pages) + answers * sum(bool(page.outcome) for page in lesson.pages)
    share = min(max(LESSON_BYTES / scenes, LEAST_SCENE_BYTES), IN_LESSON.bytes)
    allowance = replace(IN_LESSON, bytes=share)
    for index, page in enumerate(lesson.pages):

        def report(share: float, index: int = index) -> None:
            progress((index + share) / len(lesson.pages))

        try:
            pages.append(_page(recorder, page, answers, allowance, options, report))
        except InputError as error:
            problem = tr("Page {number}: {problem}", number=index + 1, problem=error.message)
            raise InputError(problem) from None
    title = lesson.title(current_language()) or say(tr("Untitled lesson"))
    return player_html(recorder.tape, title, pages, options)


def _page(
    recorder: SceneRecorder,
    page: Page,
    answers: bool,
    allowance: Allowance,
    options: Options,
    progress: Progress,
) -> dict[str, Any]:
    has_answer = bool(page.wording(current_language()).answer)
    page = page if answers else page.without_answer()
    wording, documents = page.wording(current_language()), [page.document]
    if page.outcome or (has_answer and not answers):
        documents[0] = page.document.changed({"view.predict": True})
    documents += [page.outcome] if page.outcome else []
    live = placeholders_in(wording.text, wording.question, *wording.choices)
    scenes = []
    for index, document in enumerate(documents):

        def report(share: float, index: int = index) -> None:
            progress((index + share) / len(documents))

        result = solve(document, report)
        readings = functools.partial(_readings, live)
        # A run that may take no step has no verdict worth reading, and seldom a side plot.
        moves = bool(result.runs[0].limits.max_steps)
        side_plot = moves or page.beside == PLOTS
        scenes.append(recorder.record(document, result, allowance, report, readings, side_plot))
        if not moves:
            for take in scenes[-1]["takes"]:
                take["verdicts"] = []
    if has_answer:
        # The verdict would give the answer away.
        own = scenes[0]["takes"][scenes[0]["own"]]
        own.update(withheld=True, verdicts=own["verdicts"] if answers else [])
    described = {
        "title": wording.title,
        "text": passage(recorder.tape, wording.text, live, options),
        "question": passage(recorder.tape, wording.question, live, options),
        "choices": [passage(recorder.tape, choice, live, options) for choice in wording.choices],
        "scene": scenes[0],
    }
    if wording.answer or page.outcome or page.right:
        # An answer's numbers are those of the scene that it speaks of: the last one solved.
        fixed = placeholders_in(wording.answer)
        described["answer"] = {
            "text": passage(recorder.tape, wording.answer, fixed, options),
            "readings": _readings(fixed, documents[-1], result),
            "right": page.right,
            "scene": scenes[1] if page.outcome else None,
        }
    return described


def _readings(wanted: list[Placeholder], document: Document, result: Result) -> list[str]:
    values = measure(wanted, document, result)
    return [say(each.format(values[each])) for each in wanted]
