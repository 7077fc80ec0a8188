"""Converts Records to and from plain values: the dicts, lists and scalars of TOML and JSON."""

import base64
import contextlib
import dataclasses
import types
import typing
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, Self

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Record, convert, fields_of, unknown

MOST_READABLE_ROWS = 10_000
# TOML has no null. This stands for it where leaving the key out would mean something else.
NONE = "none"

Values = Mapping[str, Any]


class PackedColumn(str):
    """A column's little-endian doubles, in base 64."""

    @classmethod
    def of(cls, values: Floats) -> Self:
        return cls(base64.b64encode(values.astype("<f8").data), "ascii")


def table_to_plain(table: Any) -> dict[str, Any]:
    """A table's columns as lists of numbers or, for a long table, as packed text."""
    if table.rows <= MOST_READABLE_ROWS:
        return {name: table[name].tolist() for name in table.names}
    return {name: {"packed": PackedColumn.of(table[name])} for name in table.names}


def to_plain(value: Any, tables: Callable[[Any], Any] = table_to_plain) -> Any:
    """A Record, or any value in one, as plain values. `tables` converts each Table."""
    if isinstance(value, Record):
        items = ((field, getattr(value, field.name)) for field in _saved_fields(value))
        return {
            field.name: NONE if item is None else to_plain(item, tables)
            for field, item in items
            if item is not None or field.default is not None
        }
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, tuple):
        return [to_plain(item, tables) for item in value]
    if isinstance(value, str | int | float):
        return str(value) if isinstance(value, str) else value
    return tables(value)


def _saved_fields(record: Any) -> list[dataclasses.Field[Any]]:
    """A field that is not compared is no part of the record's value, and no file has it."""
    return [field for field in dataclasses.fields(record) if field.compare]


def from_plain(value: Any, kind: Any, key: str) -> Any:
    """Convert a plain value to the type `kind`. Errors name `key`, its dotted path in the file."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return None if value in (None, NONE) else from_plain(value, arguments[0], key)
    if origin is tuple and arguments[-1] is Ellipsis and isinstance(value, list):
        return tuple(from_plain(item, arguments[0], f"{key}.{at}") for at, item in enumerate(value))
    if origin is None and isinstance(value, Mapping):
        if issubclass(kind, Record):
            return _record(value, kind, key)
        # By name, since importing the tables would slow every start.
        if kind.__name__ == "Table":
            columns = {name: _column(item, f"{key}.{name}") for name, item in value.items()}
            with at_key(key):
                return kind(columns)
    return convert(value, kind, key)


def _record(values: Values, kind: type, key: str) -> Any:
    fields = fields_of(kind)
    require_known(values, [field.name for field in _saved_fields(kind)], f"{key}.")
    given = {}
    for name, value in values.items():
        given[name] = from_plain(value, fields[name][0], f"{key}.{name}")
        if declared := fields[name][1]:
            declared.check(f"{key}.{name}", given[name])
    try:
        return kind(**given)
    except InputError as error:
        # A record's own checks name no key. Blame those whose removal changes the error.
        blamed = [
            f"{key}.{name}" for name in given if _error_without(kind, given, name) != str(error)
        ]
        raise _error_at_key(", ".join(blamed) or key, error) from None


def _error_without(kind: type, values: Values, without: str) -> str:
    """The error that building the record gives with one key left out, or "" if none."""
    try:
        kind(**{name: value for name, value in values.items() if name != without})
    except InputError as error:
        return str(error)
    return ""


def _column(value: Any, key: str) -> Any:
    if not isinstance(value, Mapping):
        if isinstance(value, list) and set(map(type, value)) == {float}:
            return value
        return convert(value, tuple[float, ...], key)
    require_known(value, ("packed",), f"{key}.")
    try:
        return np.frombuffer(base64.b64decode(value["packed"], validate=True), "<f8")
    except (KeyError, TypeError, ValueError):
        raise InputError(tr("The packed numbers in {key} are damaged.", key=key)) from None


def require_known(values: Values, known: Collection[str], prefix: str) -> None:
    for name in values:
        if name not in known:
            raise unknown(tr("There is no key “{key}”.", key=prefix + name[:60]), name, known)


@contextlib.contextmanager
def at_key(key: str) -> Iterator[None]:
    """Prefix any InputError raised inside with the key that it is about."""
    try:
        yield
    except InputError as error:
        raise _error_at_key(key, error) from None


def _error_at_key(key: str, error: InputError) -> InputError:
    return InputError(tr("In {key}: {problem}", key=key, problem=error.message))
