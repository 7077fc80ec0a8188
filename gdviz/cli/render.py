"""`gdviz render`."""

import argparse
from pathlib import Path
from typing import Any

from gdviz.api.handout import hand_out
from gdviz.api.outcome import Descent
from gdviz.cli.output import add_output_options, deliver, progress_bar
from gdviz.cli.parser import Parser
from gdviz.model.base.messages import InputError, tr
from gdviz.model.documents import scene_file
from gdviz.model.lessons.file import is_lesson_file

ONLY_FOR_LESSONS = ("answers", "language")
FOR_LESSONS = (*ONLY_FOR_LESSONS, "plot", "theme")


class _Scene(Descent):
    """Any lab's scene, solved. Its report has a line for each run."""

    def __str__(self) -> str:
        return "\n".join(map(self._result.verdict, range(len(self._result.runs))))


def add_arguments(parser: Parser) -> None:
    parser.add_argument("scene", help="A .gdviz file, or a .gdlesson to write as .html.")
    add_output_options(parser)
    parser.add_argument(
        "--answers",
        action=argparse.BooleanOptionalAction,
        help="Whether a lesson's .html or .gdlesson holds the answers. Default: it does.",
    )
    parser.add_argument("--language", help="Of a lesson's web page: en (the default) or ko.")


def run(arguments: dict[str, Any]) -> None:
    file = arguments.pop("scene")
    if is_lesson_file(Path(file)):
        _render_lesson(file, arguments)
        return
    for option in ONLY_FOR_LESSONS:
        if option in arguments:
            raise InputError(tr("--{option} is only for a lesson.", option=option))
    document = scene_file.load(Path(file))
    deliver(lambda: _Scene(document, document.solve()), arguments, file)


def _render_lesson(file: str, arguments: dict[str, Any]) -> None:
    if (output := arguments.pop("output", None)) is None:
        raise InputError(tr("Name the file to write with -o, such as -o lesson.html."))
    for name in arguments:
        if name not in FOR_LESSONS:
            raise InputError(tr("--{option} is not for a lesson.", option=name.replace("_", "-")))
    with progress_bar(Path(output).name) as progress:
        hand_out(file, output, progress=progress, **arguments)
    if arguments.get("answers", True):
        print(tr("{name} holds the answers. --no-answers leaves them out.", name=output))
    else:
        print(tr("{name} holds no answers.", name=output))
