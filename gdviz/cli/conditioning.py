"""`gdviz conditioning`."""

from typing import Any

from gdviz.api.conditioning import conditioning
from gdviz.cli.options import NUMBERS, add_setting
from gdviz.cli.output import add_output_options, deliver
from gdviz.cli.parser import Parser
from gdviz.model.labs.conditioning import ConditioningScene, ConditioningView


def add_arguments(parser: Parser) -> None:
    for name in ("kappa", "steps", "matrix", "b"):
        add_setting(parser, ConditioningScene, name)
    parser.add_argument("--start", type=NUMBERS, metavar="X,Y", help="Where the descent begins.")
    add_setting(parser, ConditioningScene, "eta", "η*")
    for name in ("schedule", "momentum", "angle"):
        add_setting(parser, ConditioningScene, name)
    add_setting(parser, ConditioningView, "accuracy")
    parser.add_argument(
        "--compared", type=NUMBERS, metavar="K,K,…", help="Draw these values of κ side by side."
    )
    add_output_options(parser)


def run(arguments: dict[str, Any]) -> None:
    deliver(conditioning, arguments)
