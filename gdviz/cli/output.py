"""Prints a command's result as text or JSON, and saves it if -o is given."""

import argparse
import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from gdviz.api.outcome import Outcome
from gdviz.cli.options import COUNT, NUMBERS, add_settings
from gdviz.cli.parser import Parser, reader
from gdviz.export.atomic import require_other_file
from gdviz.export.numbers import strict_json
from gdviz.export.options import Options
from gdviz.export.writing import request
from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import fields_of
from gdviz.model.number_lists import read_numbers

BAR_WIDTH = 30
BAR_SECONDS = 0.1


def add_output_options(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="Print the result as JSON.")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="A .png, .svg, .pdf, .gif, .mp4, .html, .csv, .json, .py or .gdviz; for frames, "
        "step-###.png",
    )
    parser.add_argument(
        "--size", metavar="WxH", help="In pixels, or on paper: 8.5x6.5cm. Default: 1280x720."
    )
    parser.add_argument("--plot", help="main (the default), all, or a plot's name, such as loss.")
    parser.add_argument(
        "--step",
        type=lambda text: text if text == "end" else COUNT(text),
        metavar="N|end",
        help="The step that a still shows. Default: the scene's own, or the end.",
    )
    add_settings(parser, Options, "log_steps", "predict", "stage", "weight", "row")
    add_settings(parser, Options, "theme", "caption", "dpi", "text_size", "seconds", "fps")
    add_settings(parser, Options, "font_size", "panel")
    _add_label_options(parser)


def _add_label_options(parser: Parser) -> None:
    add = parser.add_argument
    add("--title", metavar="TEXT", help="The figure's title. Any label may hold $LaTeX$.")
    add("--x-label", metavar="TEXT", help="The name of the horizontal axis.")
    add("--y-label", metavar="TEXT", help="The name of the vertical axis.")
    add("--limits", type=NUMBERS, metavar="LEFT,RIGHT,BOTTOM,TOP", help="The region to show.")
    add(
        "--run-name",
        dest="run_names",
        action="append",
        metavar="TEXT",
        help="A run's name in the legend. Give it once for each run.",
    )
    for part, words in (("legend",) * 2, ("colour-bar", "colour bar"), ("arrows", "arrow field")):
        add(f"--{part}", action=argparse.BooleanOptionalAction, help=f"Show or hide the {words}.")
    add(
        "--annotate",
        dest="annotations",
        action="append",
        type=reader(_read_annotation),
        metavar="TEXT@X,Y[,X,Y]",
        help="Text at a point, with an arrow to the second point if there is one. May be repeated.",
    )


def _read_annotation(text: str) -> dict[str, Any]:
    words, at, place = text.rpartition("@")
    numbers = read_numbers(place) if at else ()
    if len(numbers) not in (2, 4):
        raise InputError(tr("Write a note as text@x,y or, with an arrow, as text@x,y,x,y."))
    return {"text": words, "at": numbers[:2], "to": numbers[2:] or None}


def deliver(
    compute: Callable[..., Outcome[Any]], arguments: dict[str, Any], input_file: str | None = None
) -> None:
    """Call `compute` with the arguments that are not output options, then save and print its
    result.

    It refuses to write the output over `input_file`.
    """
    as_json, output = arguments.pop("json", False), arguments.pop("output", None)
    choices = {name: arguments.pop(name) for name in fields_of(Options) if name in arguments}
    if output is not None:
        target, _ = request(output, choices)  # A mistake shows now, not after a long run.
        if input_file:
            require_other_file(target, input_file)
    elif choices:
        name = next(iter(choices))
        option = {"run_names": "run-name", "annotations": "annotate"}.get(name, name)
        option = option.replace("_", "-")
        raise InputError(tr("--{option} is about a file: name one with -o.", option=option))
    outcome = compute(**arguments.pop("settings", {}) | arguments)
    if output is not None:
        with progress_bar(Path(output).name) as progress:
            outcome.save(output, progress=progress, **choices)
    print(strict_json(outcome.as_dict()) if as_json else outcome)


@contextlib.contextmanager
def progress_bar(name: str = "") -> Iterator[Progress]:
    """A bar that only a terminal gets, and that is wiped when the work ends.

    `name` is that of the file being written, if any.
    """
    drawn, line, most = time.monotonic(), "", 0.0

    def draw(share: float) -> None:
        nonlocal drawn, line, most
        most = max(most, share)
        if time.monotonic() - drawn > BAR_SECONDS and sys.stderr and sys.stderr.isatty():
            drawn = time.monotonic()
            line = f"[{'#' * round(most * BAR_WIDTH):{BAR_WIDTH}}] {most:4.0%}  Ctrl+C cancels"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    cancel_message = ""
    try:
        yield draw
    except KeyboardInterrupt:
        if name:
            cancel_message = f"gdviz: {tr('Cancelled. “{name}” was not written.', name=name)}\n"
        raise
    finally:
        wipe = f"\r{' ' * (len(line) + 2)}\r" if line else ""
        print(wipe + cancel_message, end="", file=sys.stderr)
