"""`gdviz conditioning`."""

from typing import Any

from gdviz.api.conditioning import conditioning
from gdviz.cli.options import NUMBERS, add_settings
from gdviz.cli.output import add_output_options, deliver
from gdviz.cli.parser import Parser
from gdviz.model.labs.conditioning import ConditioningScene, ConditioningView


def add_arguments(parser: Parser) -> None:
    add_settings(parser, ConditioningScene, "kappa", "steps", "matrix", "b")
    parser.add_argument("--start", type=NUMBERS, metavar="X,Y", help="Where the descent begins.")
    add_settings(parser, ConditioningScene, "eta", default="η*")
    add_settings(parser, ConditioningScene, "schedule", "momentum", "angle")
    add_settings(parser, ConditioningView, "accuracy")
    parser.add_argument(
        "--compared", type=NUMBERS, metavar="K,K,…", help="Draw these values of κ side by side."
    )
    add_output_options(parser)


def run(arguments: dict[str, Any]) -> None:
    deliver(conditioning, arguments)
