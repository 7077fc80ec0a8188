"""`gdviz render`."""

from pathlib import Path
from typing import Any

from gdviz.api.outcome import Descent
from gdviz.cli.output import add_output_options, deliver
from gdviz.cli.parser import Parser
from gdviz.model.documents import scene_file


class _Scene(Descent):
    """Any lab's scene, solved. Its report has a line for each run."""

    def __str__(self) -> str:
        return "\n".join(map(self._result.verdict, range(len(self._result.runs))))


def add_arguments(parser: Parser) -> None:
    parser.add_argument("scene", help="A .gdviz file.")
    add_output_options(parser)


def run(arguments: dict[str, Any]) -> None:
    file = arguments.pop("scene")
    document = scene_file.load(Path(file))
    deliver(lambda: _Scene(document, document.solve()), arguments, file)
