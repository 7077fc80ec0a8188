"""`gdviz fit`."""

import csv
from typing import Any

from gdviz.api.fit import Fitted, fit
from gdviz.cli.options import COUNT, NUMBERS, Merge, add_descent_options, add_settings
from gdviz.cli.output import add_output_options, deliver, progress_bar
from gdviz.cli.parser import Parser, reader
from gdviz.model.base.settings import fields_of
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.number_lists import read_named_numbers, read_numbers
from gdviz.model.tables import ReadOptions

# A shell makes a tab hard to type.
_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "spaces": "  "}


def add_arguments(parser: Parser) -> None:
    parser.add_argument("data", metavar="TABLE", help="A CSV, TSV or text file, or a workbook.")
    parser.add_argument(
        "--target", help="A column's name, or its position from 0. Default: the last numeric one."
    )
    parser.add_argument(
        "--features",
        type=_columns,
        action="extend",
        metavar="A,B,…",
        help="Put a name with a comma in double quotes. Default: the other numeric columns.",
    )
    add_settings(parser, FitProblem, "model", "degree", "intercept")
    parser.add_argument(
        "--layers",
        type=NUMBERS,
        metavar="4,2,…",
        help="Fit a network with this many neurons in each hidden layer.",
    )
    add_settings(parser, FitProblem, "activation", "initial_scale")
    add_settings(parser, FitProblem, "loss", default="mse, or log for a target of text")
    add_settings(parser, FitProblem, "delta", "l1", "l2", "validation", "standardize", "textbook")
    add_settings(parser, FitOptions, "early_stopping")
    parser.add_argument(
        "--start",
        type=reader(lambda text: read_named_numbers(text) if "=" in text else read_numbers(text)),
        action=Merge,
        metavar="NAME=VALUE,…",
        help="In the data's units: by name, or just the numbers with the intercept last.",
    )
    parser.add_argument("--batch", type=COUNT, help="The rows a step reads. Default: all.")
    add_settings(parser, Batching, "sampler")
    parser.add_argument(
        "--seed", type=COUNT, help="Decides the batches, the rows held out and a network's weights."
    )
    add_descent_options(parser, automatic=True)
    parser.add_argument(
        "--separator",
        type=lambda text: _SEPARATORS.get(text, text),
        help="A comma, a semicolon, a vertical bar, tab, space, or spaces (two or more).",
    )
    for name in fields_of(ReadOptions):
        if name != "separator":
            add_settings(parser, ReadOptions, name)
    add_output_options(parser)


def run(arguments: dict[str, Any]) -> None:
    deliver(_fit_with_a_bar, arguments, arguments["data"])


def _fit_with_a_bar(**keywords: Any) -> Fitted:
    with progress_bar() as progress:
        return fit(**keywords, progress=progress)


def _columns(text: str) -> list[str]:
    return [name for row in csv.reader(text.splitlines(), skipinitialspace=True) for name in row]
