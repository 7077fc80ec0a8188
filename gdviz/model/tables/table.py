"""Named columns of finite numbers that cannot change."""

import functools
import hashlib
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import unknown


class Table:
    """Equal tables have equal digests, so that caches and undo compare them cheaply."""

    def __init__(self, columns: Mapping[str, ArrayLike]) -> None:
        if not isinstance(columns, Mapping) or not columns:
            raise InputError(tr("A table needs at least one named column."))
        self._columns = {str(name): _frozen(str(name), values) for name, values in columns.items()}
        require_equal_lengths({name: len(values) for name, values in self._columns.items()})
        if not self.rows:
            raise InputError(tr("A table needs at least one row."))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._columns)

    @property
    def rows(self) -> int:
        return len(next(iter(self._columns.values())))

    @functools.cached_property
    def digest(self) -> str:
        digest = hashlib.sha256(repr(self.names).encode())
        for values in self._columns.values():
            digest.update(values.data)
        return digest.hexdigest()

    def __getitem__(self, name: str) -> Floats:
        if name not in self._columns:
            raise no_such_column(name, self.names)
        return self._columns[name]

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table) or self._glance != other._glance:
            return False
        return self is other or self.digest == other.digest

    def __reduce__(self) -> tuple[type["Table"], tuple[dict[str, Floats]]]:
        """Only the columns are pickled, because a hash differs from one process to the next."""
        return Table, (self._columns,)

    def __hash__(self) -> int:
        return self._glance

    @functools.cached_property
    def _glance(self) -> int:
        """A hash of a few rows, which tells most tables apart without reading them whole."""
        rows = slice(None, None, 1 + self.rows // 64)
        return hash((self.names, *(values[rows].tobytes() for values in self._columns.values())))

    def __repr__(self) -> str:
        return f"<Table of {self.rows} rows: {', '.join(self.names)}>"

    def with_row_changed(self, row: int, values: Mapping[str, float]) -> "Table":
        """A copy in which the named cells of one row, counted from 0, have new values."""
        self._require_row(row)
        changed = {name: self[name].copy() for name in values}
        for name, value in values.items():
            changed[name][row] = _frozen(name, [value])[0]
        return Table({**self._columns, **changed})

    def with_row_added(self, values: Mapping[str, float]) -> "Table":
        """A copy with one more row at the end."""
        if set(values) != set(self.names):
            raise InputError(
                tr("A new row needs one value for each of: {names}.", names=", ".join(self.names))
            )
        return Table({name: np.append(self[name], values[name]) for name in self.names})

    def with_row_removed(self, row: int) -> "Table":
        """A copy without one row, counted from 0."""
        self._require_row(row)
        return Table({name: np.delete(self[name], row) for name in self.names})

    def _require_row(self, row: int) -> None:
        if not isinstance(row, int | np.integer) or not 0 <= row < self.rows:
            raise InputError(tr("The table has no row {row}.", row=row))


def no_such_column(name: object, names: tuple[str, ...]) -> InputError:
    return unknown(tr("There is no column “{name}”.", name=name), str(name), names)


def require_equal_lengths(lengths: Mapping[str, int]) -> None:
    first = next(iter(lengths))
    for name, length in lengths.items():
        if length != lengths[first]:
            raise InputError(
                tr(
                    "Column “{name}” has {count} values, but “{first}” has {expected}.",
                    name=name,
                    count=length,
                    first=first,
                    expected=lengths[first],
                )
            )


def _frozen(name: str, values: ArrayLike) -> Floats:
    """The values in memory that nobody can write to. Tables share such columns."""
    problem = tr("Column “{name}” must be a list of numbers.", name=name)
    try:
        array = np.asarray(values).astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(problem) from error
    if array.ndim != 1:
        raise InputError(problem)
    if not (finite := np.isfinite(array)).all():
        raise InputError(
            tr(
                "Column “{name}” has no finite number in row {row}.",
                name=name,
                row=int(finite.argmin()) + 1,
            )
        )
    if array.flags.writeable or not array.flags.owndata:
        array = array.copy()
        array.flags.writeable = False
    return array
