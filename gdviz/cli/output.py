"""Printing a result for people, or as strict JSON."""

from collections.abc import Callable
from typing import Any

from gdviz.api.outcome import Outcome
from gdviz.cli.parser import Parser
from gdviz.export.numbers import strict_json


def add_output_options(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="Print the result as JSON.")


def deliver(compute: Callable[..., Outcome[Any]], arguments: dict[str, Any]) -> None:
    """Call `compute` with the arguments that are not about output, and put out its result."""
    as_json = arguments.pop("json", False)
    outcome = compute(**arguments.pop("settings", {}) | arguments)
    print(strict_json(outcome.as_dict()) if as_json else outcome)
