"""Records as plain values, and back again with errors that name the key at fault."""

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


class Packed(str):
    """A column's little-endian doubles, in base 64."""

    @classmethod
    def of(cls, values: Floats) -> Self:
        return cls(base64.b64encode(values.astype("<f8").data), "ascii")


def plain_table(table: Any) -> dict[str, Any]:
    if table.rows <= MOST_READABLE_ROWS:
        return {name: table[name].tolist() for name in table.names}
    return {name: {"packed": Packed.of(table[name])} for name in table.names}


def plain(value: Any, tables: Callable[[Any], Any] = plain_table) -> Any:
    if isinstance(value, Record):
        items = ((field, getattr(value, field.name)) for field in _saved_fields(value))
        return {
            field.name: NONE if item is None else plain(item, tables)
            for field, item in items
            if item is not None or field.default is not None
        }
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, tuple):
        return [plain(item, tables) for item in value]
    if isinstance(value, str | int | float):
        return str(value) if isinstance(value, str) else value
    return tables(value)


def _saved_fields(record: Any) -> list[dataclasses.Field[Any]]:
    """A field that is not compared is no part of the record's value, and no file has it."""
    return [field for field in dataclasses.fields(record) if field.compare]


def restored(value: Any, kind: Any, key: str) -> Any:
    """`value`, which a file has at a dotted `key`, as the type `kind`."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return None if value in (None, NONE) else restored(value, arguments[0], key)
    if origin is tuple and arguments[-1] is Ellipsis and isinstance(value, list):
        return tuple(restored(item, arguments[0], f"{key}.{at}") for at, item in enumerate(value))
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
        given[name] = restored(value, fields[name][0], f"{key}.{name}")
        if declared := fields[name][1]:
            declared.check(f"{key}.{name}", given[name])
    try:
        return kind(**given)
    except InputError as error:
        # The record's own checks know no keys. Those at fault are those that the error needs.
        blamed = [f"{key}.{name}" for name in given if _complaint(kind, given, name) != str(error)]
        raise _about(", ".join(blamed) or key, error) from None


def _complaint(kind: type, values: Values, without: str) -> str:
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
    try:
        yield
    except InputError as error:
        raise _about(key, error) from None


def _about(key: str, error: InputError) -> InputError:
    return InputError(tr("In {key}: {problem}", key=key, problem=error.message))
