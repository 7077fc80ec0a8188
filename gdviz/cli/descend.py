"""`gdviz descend`."""

from typing import Any

from gdviz.api.descent import descend
from gdviz.cli.options import (
    COUNT,
    NAMED_NUMBERS,
    NUMBERS,
    Merge,
    add_descent_options,
    add_settings,
)
from gdviz.cli.output import add_output_options, deliver
from gdviz.cli.parser import Parser
from gdviz.model.labs.function import FunctionScene
from gdviz.model.objectives.formula import Function


def add_arguments(parser: Parser) -> None:
    parser.add_argument("formula", help='As you would write it: "x^2 + 2y^2".')
    parser.add_argument("--start", type=NUMBERS, metavar="X,Y", help="Default: a random point.")
    parser.add_argument("--seed", type=COUNT, help="Chooses the random start and the noise.")
    parser.add_argument(
        "--parameters",
        type=NAMED_NUMBERS,
        action=Merge,
        metavar="NAME=VALUE,…",
        help="A value for each of the formula's other names.",
    )
    add_settings(parser, FunctionScene, "ascend", "l1", "noise")
    add_descent_options(parser)
    add_output_options(parser)


def run(arguments: dict[str, Any]) -> None:
    function = Function(arguments.pop("formula"), arguments.pop("parameters", None))
    deliver(descend, {"f": function, **arguments})
