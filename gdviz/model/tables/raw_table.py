"""A table as it was read, with every column, and the choice of a target and features from it."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from gdviz.model.base.messages import InputError, Message, joined, tr
from gdviz.model.tables.column import Column
from gdviz.model.tables.table import Table, no_such_column

PREVIEW_ROWS = 20
_MOST_LISTED = 10

UNUSABLE = {"text": tr("text"), "date": tr("dates"), "empty": tr("empty")}

ColumnKey = str | int


@dataclass(frozen=True)
class Selection:
    """The columns in use, features first, without the `dropped` rows that had gaps in them."""

    table: Table
    target: str
    features: tuple[str, ...]
    dropped: int
    # The texts of each column of text. The table holds each row's position among them.
    levels: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, eq=False)
class RawTable:
    """Every column of a file, of pasted text or of a data frame, whether or not it can be fitted.

    `preview` has the first rows as text, and `notes` say how the source was read. `skipped` has
    the lines that were titles, totals or notes, and `row_notes` are the notes about those.
    """

    columns: tuple[Column, ...]
    rows: int
    preview: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...] = ()
    worksheets: tuple[str, ...] = ()
    skipped: tuple[int, ...] = ()
    row_notes: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def usable_names(self) -> tuple[str, ...]:
        """The columns that can be chosen as the target or a feature."""
        return tuple(column.name for column in self.columns if column.is_usable)

    def left_out(self, used: Collection[str]) -> tuple[str, ...]:
        """The names of the columns other than those `used`."""
        return tuple(name for name in self.names if name not in used)

    def report(self, target: str, features: Collection[str]) -> list[str]:
        """Sentences that name a fit's target, the columns it leaves out and the rows skipped."""
        lines: list[str] = [tr("Target: {name}.", name=target)]
        used = {target, *features}
        if unused := [_with_reason(column) for column in self.columns if column.name not in used]:
            lines.append(tr("Columns left out: {names}.", names=listed(unused)))
        return [*lines, *self.row_notes]

    def column(self, key: ColumnKey) -> Column:
        """A column by its header or its position from 0, which may be typed as text."""
        if isinstance(key, str):
            name = _tidy(key)
            alike = [column for column in self.columns if column.name.lower() == name.lower()]
            if found := [column for column in alike if column.name == name or len(alike) == 1]:
                return found[0]
            if not (name.isdecimal() and len(name) < 10):
                raise no_such_column(key, self.names)
            key = int(name)
        if isinstance(key, bool) or not isinstance(key, int | np.integer):
            raise no_such_column(key, self.names)
        if key >= len(self.columns) and str(key) in self.names:  # a header such as 2021
            key = self.names.index(str(key))
        if not 0 <= key < len(self.columns):
            raise InputError(
                tr(
                    "There is no column {position}: positions run from 0 to {last}.",
                    position=key,
                    last=len(self.columns) - 1,
                )
            )
        return self.columns[key]

    def choose(
        self,
        target: ColumnKey | None = None,
        features: Iterable[ColumnKey] | ColumnKey | None = None,
    ) -> tuple[str, tuple[str, ...]]:
        """The names of the target and the features, with defaults for those not given."""
        if isinstance(features, np.ndarray):
            features = features.tolist()
        if features is None:
            named = []
        elif isinstance(features, str) or not isinstance(features, Iterable):
            named = [self.column(features)]
        else:
            named = [self.column(key) for key in features]
        free = [column for column in self.columns if self._is_data(column) and column not in named]
        if target is not None:
            chosen = self.column(target)
        elif free:
            chosen = _measurements(free, keep=2 if features is None else 1)[-1]
        else:
            raise InputError(tr("There is no column of numbers left to be the target."))
        if features is None:
            named = _measurements([column for column in free if column is not chosen], keep=1)
        if chosen in named:
            raise InputError(
                tr("“{name}” cannot be both the target and a feature.", name=chosen.name)
            )
        return chosen.name, tuple(dict.fromkeys(column.name for column in named))

    def select(
        self,
        target: ColumnKey | None = None,
        features: Iterable[ColumnKey] | ColumnKey | None = None,
    ) -> Selection:
        """The chosen columns' complete rows. `features=()` gives the target alone."""
        target, names = self.choose(target, features)
        by_name = {column.name: column for column in self.columns}
        used = [by_name[name] for name in (*names, target)]
        gaps = np.zeros(self.rows, dtype=bool)
        values, texts = {column.name: column.values for column in used}, {}
        for column in used:
            if column.has_levels:
                texts[column.name], values[column.name] = column.categories()
            elif column.problem:
                raise InputError(column.problem)
            gaps |= np.isnan(values[column.name])
        if features is None and not names:
            raise InputError(
                tr("“{name}” is the only column of numbers, and a fit needs two.", name=target)
            )
        if gaps.all():
            raise InputError(
                tr("No row has a number in each of: {names}.", names=", ".join([*names, target]))
            )
        dropped = int(gaps.sum())
        kept = {name: each[~gaps] if dropped else each for name, each in values.items()}
        for name, labels in texts.items():
            present, codes = np.unique(kept[name], return_inverse=True)
            kept[name] = codes.astype(float)
            texts[name] = tuple(labels[int(code)] for code in present)
        if by_name[target].kind == "yes/no":
            texts[target] = _answers(by_name[target])
        return Selection(Table(kept), target, names, dropped, texts)

    def _is_data(self, column: Column) -> bool:
        """Whether a column is used by default. A few figures with no header are mere jottings."""
        if column.is_aside:
            return False
        return column.is_numeric and (
            column.has_header
            or not any(other.has_header for other in self.columns)
            or 2 * np.isnan(column.values).sum() < self.rows
        )


def _answers(column: Column) -> tuple[str, ...]:
    """How a column of yes and no first spells its 0 and its 1."""
    labels, codes = column.categories()
    spelt = (codes[column.values == value] for value in (0, 1))
    return tuple(labels[int(found[0])] if found.size else "" for found in spelt)


def _with_reason(column: Column) -> str:
    reasons = {
        "counter": tr("row numbers"),
        "serial date": tr("dates"),
        "yes/no": tr("yes or no"),
        **UNUSABLE,
    }
    if column.kind not in reasons:
        return column.name
    return Message("{name} ({reason})", {"name": column.name, "reason": reasons[column.kind]})


def listed(items: Sequence[object]) -> str:
    """Items with commas between them. A long list is cut short, and counted."""
    text = joined(
        [item if isinstance(item, str) else str(item) for item in items[:_MOST_LISTED]], ", "
    )
    if len(items) <= _MOST_LISTED:
        return text
    return tr("{first} and {count:,} more", first=text, count=len(items) - _MOST_LISTED)


def _measurements(columns: list[Column], keep: int) -> list[Column]:
    """The columns other than row numbers and dates, unless that leaves fewer than `keep`."""
    others = [column for column in columns if column.kind == "number"]
    return others if len(others) >= keep else columns


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").split())


def column_names(header: Sequence[str] | None, width: int) -> list[str]:
    """A distinct name for each column: its header's, or else x and y, or x1, x2, … and y."""
    if header is None:
        return ["x", "y"] if width == 2 else [*(f"x{at}" for at in range(1, width)), "y"]
    given = [_tidy(name) or f"column{at}" for at, name in enumerate(header)]
    names: dict[str, None] = {}
    taken = set(given)
    for name in given:
        unique, copy = name, 1
        while unique in names or (copy > 1 and unique in taken):
            copy += 1
            unique = f"{name}_{copy}"
        names[unique] = None
    return list(names)
