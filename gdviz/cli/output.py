"""Prints a command's result as text or JSON, and saves it if -o is given."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from gdviz.api.outcome import Outcome
from gdviz.cli.options import COUNT, add_settings
from gdviz.cli.parser import Parser
from gdviz.export.atomic import require_other_file
from gdviz.export.numbers import strict_json
from gdviz.export.options import Options
from gdviz.export.writing import request
from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import fields_of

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
    parser.add_argument("--size", metavar="WxH", help="In pixels. Default: 1280x720.")
    parser.add_argument("--plot", help="main (the default), all, or a plot's name, such as loss.")
    parser.add_argument(
        "--step",
        type=lambda text: text if text == "end" else COUNT(text),
        metavar="N|end",
        help="The step that a still shows. Default: the scene's own, or the end.",
    )
    add_settings(parser, Options, "log_steps")
    add_settings(parser, Options, "theme", "caption", "dpi", "text_size", "seconds", "fps")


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
        option = next(iter(choices)).replace("_", "-")
        raise InputError(tr("--{option} is about a file: name one with -o.", option=option))
    outcome = compute(**arguments.pop("settings", {}) | arguments)
    if output is not None:
        with progress_bar(Path(output).name) as progress:
            outcome.save(output, progress=progress, **choices)
    print(strict_json(outcome.as_dict()) if as_json else outcome)


@contextlib.contextmanager
def progress_bar(name: str) -> Iterator[Progress]:
    """A bar that only a terminal gets, and that is wiped when the work ends."""
    drawn, line, most = time.monotonic(), "", 0.0

    def draw(share: float) -> None:
        nonlocal drawn, line, most
        most = max(most, share)
        if time.monotonic() - drawn > BAR_SECONDS and sys.stderr.isatty():
            drawn = time.monotonic()
            line = f"[{'#' * round(most * BAR_WIDTH):{BAR_WIDTH}}] {most:4.0%}  Ctrl+C cancels"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    cancel_message = ""
    try:
        yield draw
    except KeyboardInterrupt:
        cancel_message = f"gdviz: {tr('Cancelled. “{name}” was not written.', name=name)}\n"
        raise
    finally:
        wipe = f"\r{' ' * (len(line) + 2)}\r" if line else ""
        print(wipe + cancel_message, end="", file=sys.stderr)
