"""A setting is declared once, as a field of a frozen record.

Its type and its `Setting` serve the controls, scene files, the command line and Python alike.
"""

import dataclasses
import difflib
import functools
import itertools
import math
import numbers
import reprlib
import sys
import types
import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.messages import InputError, joined, number, tr

T = TypeVar("T")
_LARGEST = sys.float_info.max
LONGEST_LIST = 1_000_000


@dataclass(frozen=True)
class Setting:
    """A field's label and help text, and the values that it accepts.

    `least` and `most` are inclusive bounds; `above` and `below` are exclusive. `slider` is the
    range of its slider, which is logarithmic with `log`. `choices` maps each allowed string to its
    label.
    """

    label: str
    help: str = ""
    least: float = -math.inf
    most: float = math.inf
    above: float = -math.inf
    below: float = math.inf
    slider: tuple[float, float] | None = None
    log: bool = False
    choices: Mapping[str, str] | None = None

    def check(self, name: str, value: object) -> None:
        """Raise InputError, calling the value `name`, unless it is accepted."""
        if isinstance(value, str) and self.choices is not None and value not in self.choices:
            raise unknown(
                tr("{name} cannot be “{value}”.", name=name, value=value[:60]), value, self.choices
            )
        if not isinstance(value, int | float):
            return
        if value < self.least:
            rule = tr("at least {limit}", limit=number(self.least))
        elif value > self.most:
            rule = tr("at most {limit}", limit=number(self.most))
        elif value <= self.above:
            rule = tr("above {limit}", limit=number(self.above))
        elif value >= self.below:
            rule = tr("below {limit}", limit=number(self.below))
        else:
            return
        raise _must_be(name, rule, value)


def setting(default: T, label: str, help: str = "", **limits: Any) -> T:
    """Declare a field of a Record. `limits` are the other fields of `Setting`."""
    return field(default=default, metadata={"setting": Setting(label, help, **limits)})


class Numbers(Mapping[str, float]):
    """An immutable, hashable mapping from names to numbers, for use in a Record."""

    def __init__(self, values: Mapping[str, float] | None = None) -> None:
        self._values = dict(values or {})

    def __getitem__(self, name: str) -> float:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


NO_NUMBERS = Numbers()


@dataclass(frozen=True)
class Record:
    """Base of frozen dataclasses whose fields are converted to their types and validated."""

    def __post_init__(self) -> None:
        for name, (kind, declared) in fields_of(type(self)).items():
            value = convert(getattr(self, name), kind, name)
            if declared:
                declared.check(name, value)
            object.__setattr__(self, name, value)


def _fields_of(record: Any) -> dict[str, tuple[Any, Setting | None]]:
    """Each field's type and its `Setting`, if it has one."""
    kinds = typing.get_type_hints(record)
    return {
        item.name: (kinds[item.name], item.metadata.get("setting"))
        for item in dataclasses.fields(record)
    }


fields_of: Callable[[type], dict[str, tuple[Any, Setting | None]]] = functools.cache(_fields_of)


def setting_of(record: Any, name: str) -> Setting:
    """The `Setting` that a type of record declares for a field."""
    declared = fields_of(record)[name][1]
    assert declared, f"{name} declares no setting"
    return declared


def build(record: type[T], values: Mapping[str, Any]) -> T:
    """`record(**values)`, but an unknown name raises an InputError that suggests the right one."""
    known = fields_of(record)
    for name in values:
        if name not in known:
            raise unknown(tr("There is no setting “{name}”.", name=name), name, known)
    return record(**values)


def convert(value: Any, kind: Any, name: str) -> Any:
    """`value` as the type `kind`, or an error that names the setting."""
    # Each move of a drag makes dozens of records, whose values nearly all have their types already.
    typed = kind is type(value) and kind is not Numbers  # whose entries are yet to be checked
    if typed and (kind not in (float, int) or abs(value) <= _LARGEST):
        return value
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return None if value is None else convert(value, arguments[0], name)
    if origin is tuple:
        return _convert_sequence(value, arguments, name)
    if kind in (float, int):
        return _convert_number(value, kind, name)
    if kind is Numbers and isinstance(value, Mapping):
        return Numbers({str(key): convert(item, float, str(key)) for key, item in value.items()})
    if isinstance(value, kind):
        return value
    if issubclass(kind, Record) and isinstance(value, Mapping):
        return build(kind, value)
    wanted = {bool: tr("true or false"), str: tr("text")}.get(kind, tr("a set of named values"))
    raise _must_be(name, wanted, value)


def checked(value: Any, kind: Any, name: str, **limits: Any) -> Any:
    """Convert and validate a value that is not a Record's field. `limits` are as in `Setting`."""
    value = convert(value, kind, name)
    Setting("", **limits).check(name, value)
    return value


def checked_progress(progress: Progress | None) -> Progress:
    """A caller's `progress` argument as a function, where None means that nobody watches."""
    if progress is None:
        return no_progress
    if callable(progress):
        return progress
    raise _must_be("progress", tr("a function"), progress)


def _convert_number(value: Any, kind: type[float], name: str) -> float:
    if isinstance(value, bool) or not issubclass(type(value), numbers.Real):
        raise _must_be(name, tr("a number"), value)
    if not abs(value) <= _LARGEST:
        raise _must_be(name, tr("a finite number"), value if isinstance(value, float) else math.inf)
    if kind is int and value != math.floor(value):
        raise _must_be(name, tr("a whole number"), value)
    return kind(value)


def _convert_sequence(value: Any, kinds: tuple[Any, ...], name: str) -> tuple[Any, ...]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        value = (value,)
    items = tuple(itertools.islice(value, LONGEST_LIST + 1))
    if len(items) > LONGEST_LIST:
        raise InputError(tr("{name} has more than {most:,} values.", name=name, most=LONGEST_LIST))
    if kinds[-1] is Ellipsis:
        kinds = kinds[:1] * len(items)
    if len(items) != len(kinds):
        raise _must_be(name, tr("a list of {count} values", count=len(kinds)), value)
    return tuple(convert(item, kind, name) for item, kind in zip(items, kinds, strict=True))


def _must_be(name: str, wanted: str, value: object) -> InputError:
    return InputError(
        tr(
            "{name} must be {wanted}, not {value}.",
            name=name,
            wanted=wanted,
            value=reprlib.repr(value),
        )
    )


def unknown(problem: str, word: str, known: Iterable[str]) -> InputError:
    """An error about an unknown word, which suggests the nearest known one or lists them."""
    names = list(known)
    if near := difflib.get_close_matches(str(word)[:100].lower(), names, n=1):
        return InputError(joined([problem, tr("Did you mean {name}?", name=near[0])]))
    return InputError(joined([problem, tr("Choose from: {names}.", names=", ".join(names[:30]))]))


def value_at(record: Any, path: str) -> Any:
    """The value at a dotted path such as `scene.runners.0.lr`."""
    for key in path.split("."):
        if isinstance(record, tuple):
            record = record[int(key)]
        else:
            record = record[key] if isinstance(record, Numbers) else getattr(record, key)
    return record


def with_value(record: T, path: str, value: Any) -> T:
    """A copy of `record` with the value at a dotted path replaced."""
    key, _, rest = path.partition(".")
    if rest:
        value = with_value(value_at(record, key), rest, value)
    changed: Any
    if isinstance(record, tuple):
        changed = (*record[: int(key)], value, *record[int(key) + 1 :])
    elif isinstance(record, Numbers):
        changed = Numbers({**record, key: value})
    else:
        changed = dataclasses.replace(typing.cast(Any, record), **{key: value})
    return typing.cast(T, changed)
