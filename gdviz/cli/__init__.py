"""The command line. Each subcommand is a module here, with `add_arguments` and `run`."""

import atexit
import gc
import importlib
import os
import sys
from collections.abc import Sequence
from importlib import metadata

from gdviz.cli.parser import Parser
from gdviz.cli.streams import use_utf8_when_redirected
from gdviz.model.base.messages import InputError

SUBCOMMANDS = {
    "descend": "run a descent on a typed function",
    "conditioning": "compare predicted and measured convergence at a condition number",
    "fit": "fit a table by descent, beside the exact answer",
    "render": "turn a scene or lesson into a figure, animation, web page, numbers or script",
}
OBJECTS_BETWEEN_COLLECTIONS = 500_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the `gdviz` command with these arguments, or the process's own.

    Returns the exit status.
    """
    words = list(sys.argv[1:] if arguments is None else arguments)
    use_utf8_when_redirected()
    try:
        if words and words[0] in SUBCOMMANDS:
            if arguments is None:
                _take_over_the_process()
            return _run_subcommand(words[0], words[1:])
        return _open_window(words)
    except InputError as error:
        print(f"gdviz: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has seen enough; Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _take_over_the_process() -> None:
    """Process-wide settings for speed, which are safe only when gdviz is the program being run."""
    # Searching the libraries' own objects for garbage would take a third of a short command.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)

    from gdviz.api import drawing

    drawing.in_own_process = True


def _run_subcommand(name: str, words: list[str]) -> int:
    command = importlib.import_module(f"gdviz.cli.{name}")
    parser = Parser(f"gdviz {name}", SUBCOMMANDS[name].capitalize() + ".")
    command.add_arguments(parser)
    command.run(parser.read(words))
    return 0


def _open_window(words: list[str]) -> int:
    listing = "\n".join(f"  {name:14}{summary}" for name, summary in SUBCOMMANDS.items())
    parser = Parser("gdviz", f"See gradient descent work.\n\nWithout a window:\n{listing}")
    parser.add_argument(
        "subject", nargs="?", metavar="FORMULA | SCENE | TABLE", help="what to open"
    )
    parser.add_argument("--version", action="version", version=metadata.version("gdviz"))
    subject = parser.read(words).get("subject")

    from gdviz.ui.app.launch import launch

    return launch(subject)
