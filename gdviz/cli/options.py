"""Options that subcommands share, made from the settings as the model declares them."""

import argparse
import functools
import re
import typing
from typing import Any

from gdviz.cli.parser import Parser, reader
from gdviz.model.base.numbers import read_number
from gdviz.model.base.settings import fields_of, setting_of
from gdviz.model.number_lists import read_named_numbers, read_numbers
from gdviz.model.optimize import OPTIMIZERS, Limits, Method
from gdviz.model.optimize.classical import CLASSICAL, LINE_SEARCHES
from gdviz.model.optimize.optimizer import SEARCH_SETTINGS, SETTINGS

NUMBER = reader(read_number)
COUNT = reader(functools.partial(read_number, whole=True))
NUMBERS = reader(read_numbers)
NAMED_NUMBERS = reader(read_named_numbers)


def add_settings(parser: Parser, record: type, *names: str, default: str | None = None) -> None:
    """Options for some of a record's fields. `default` replaces what the help says of each."""
    for name in names:
        parser.add_argument(_flag(name), **_option(record, name, default))


def _option(record: type, name: str, default: str | None) -> dict[str, Any]:
    kind, setting = fields_of(record)[name][0], setting_of(record, name)
    optional = type(None) in typing.get_args(kind)
    kind = next(iter(typing.get_args(kind)), kind)
    declared_default, notes = getattr(record, name), [setting.help]
    if setting.choices:
        spelled = (choice if choice[:1].isalnum() else repr(choice) for choice in setting.choices)
        notes.append(f"One of {', '.join(spelled)}.")
    if default or declared_default not in (None, "", False):
        notes.append(f"Default: {default or declared_default}.")
    how: dict[str, Any] = {"type": {float: NUMBER, int: COUNT}.get(kind, str)}
    if kind is bool:
        how = {
            "action": argparse.BooleanOptionalAction
            if declared_default or optional
            else "store_true"
        }
    return how | {"help": " ".join(notes).replace("%", "%%")}


def add_descent_options(parser: Parser, automatic: bool = False) -> None:
    """The optimizer and its limits. `automatic` ones default to values taken from the data."""
    default = "from the data" if automatic else None
    add_settings(parser, Method, "optimizer", "schedule", "rule", "search")
    add_settings(parser, Method, "lr", default=default)
    add_settings(parser, Limits, *fields_of(Limits), default=default)
    # Parsing every optimizer's equations for its settings would slow each command.
    words = {key: re.findall(r"#.*|\w+", each.equations) for key, each in OPTIMIZERS.items()}
    for each in (*CLASSICAL, *LINE_SEARCHES.values()):
        words[each.name] += each.settings
    for name, setting in (SETTINGS | SEARCH_SETTINGS).items():
        users = [optimizer for optimizer in words if name in words[optimizer]]
        parser.add_argument(
            _flag(name), type=NUMBER, help=f"{setting.help} For {', '.join(users)}."
        )
    parser.add_argument(
        "--set",
        dest="settings",
        type=NAMED_NUMBERS,
        action=Merge,
        metavar="NAME=VALUE,…",
        help="Settings of a typed rule.",
    )


class Merge(argparse.Action):
    """Lets an option of named numbers be given more than once. A plain list replaces them."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option: Any = None) -> None:
        earlier = getattr(namespace, self.dest, None)
        named = isinstance(earlier, dict) and isinstance(values, dict)
        setattr(namespace, self.dest, earlier | values if named else values)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
