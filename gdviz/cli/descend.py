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
from gdviz.model.optimize import Method


def add_arguments(parser: Parser) -> None:
    parser.add_argument("formula", help='As you would write it: "x^2 + 2y^2".')
    parser.add_argument(
        "--subject-to",
        action="append",
        metavar="CONSTRAINTS",
        help='Such as "x^2 + y^2 <= 1; x >= 0". May be repeated.',
    )
    add_settings(parser, Method, "handling")
    parser.add_argument("--start", type=NUMBERS, metavar="X,Y", help="Default: a random point.")
    parser.add_argument("--seed", type=COUNT, help="Chooses the random start and the noise.")
    parser.add_argument(
        "--parameters",
        type=NAMED_NUMBERS,
        action=Merge,
        metavar="NAME=VALUE,…",
        help="A value for each of the other names in the formula and constraints.",
    )
    add_settings(parser, FunctionScene, "ascend", "l1", "noise")
    add_descent_options(parser)
    add_output_options(parser)


def run(arguments: dict[str, Any]) -> None:
    deliver(descend, {"f": arguments.pop("formula"), **arguments})
