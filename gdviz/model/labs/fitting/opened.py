"""A table that the user opened, with all its columns, kept in step with their edits to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress
from gdviz.model.base.numbers import typed
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.tables import Column, RawTable, ReadOptions, Table, read_columns
from gdviz.model.tables.options import AUTOMATIC

Reader = Callable[[ReadOptions, Progress], RawTable]


@dataclass(frozen=True, eq=False)
class CodedColumn(Column):
    """A column of text whose `values` are positions among its `labels`, and so can be edited."""

    labels: tuple[str, ...] = ()

    @property
    def has_levels(self) -> bool:
        return True

    def categories(self) -> tuple[tuple[str, ...], Floats]:
        return self.labels, self.values


@dataclass(frozen=True, eq=False)
class OpenedTable:
    """`raw` has every column, gaps included. `reader` reads it again, with other `options`.

    The table being fitted is some of these columns, in the rows where none of them has a gap. Rows
    are added and removed in both at once. Changed cells are copied here only when other columns
    are chosen, so that dragging a point stays quick.
    """

    raw: RawTable
    reader: Reader | None = None
    options: ReadOptions = AUTOMATIC
    edited: bool = False
    edited_rows: frozenset[int] = frozenset()  # the places in `raw` of changed and added rows

    @classmethod
    def of(cls, problem: FitProblem) -> Self:
        """A problem's own table as if it had been opened, with texts in place of their codes."""
        columns = {name: problem.table[name] for name in problem.table.names}
        return cls.of_columns(columns, {each.column: each.names for each in problem.levels})

    @classmethod
    def of_columns(cls, values: Mapping[str, Floats], labels: Mapping[str, Sequence[str]]) -> Self:
        """Columns with NaN for gaps. Those that have `labels` hold positions among them."""
        raw = read_columns(values)
        columns, preview = list(raw.columns), [list(texts) for texts in raw.preview]
        for name, names in labels.items():
            place, codes = list(values).index(name), values[name]
            columns[place] = CodedColumn(name, "text", codes, labels=tuple(names))
            for texts, code in zip(preview, codes, strict=False):
                texts[place] = "" if np.isnan(code) else names[int(code)]
        return cls(replace(raw, columns=tuple(columns), preview=tuple(map(tuple, preview))))

    def using(self, names: Iterable[str]) -> Self:
        """A copy in which those of the named columns that hold text are `CodedColumn`s."""

        def coded(column: Column) -> Column:
            if column.name not in names or not column.has_levels:
                return column
            labels, codes = column.categories()
            return CodedColumn(column.name, "text", codes, column.has_header, labels=labels)

        return replace(self, raw=replace(self.raw, columns=tuple(map(coded, self.raw.columns))))

    def rows_of(self, table: Table) -> Ints:
        """For each row of the table being fitted, its place in `raw`."""
        gaps = np.zeros(self.raw.rows, dtype=bool)
        for column in self.raw.columns:
            if column.name in table:
                gaps |= np.isnan(column.values)
        return np.flatnonzero(~gaps)

    def with_row_marked(self, row: int) -> Self:
        """A copy which knows that the row at a place in `raw` has been changed."""
        return replace(self, edited=True, edited_rows=self.edited_rows | {row})

    def with_cells_of(self, problem: FitProblem) -> Self:
        """A copy that has the values of the table being fitted."""
        table = problem.table
        rows, preview = self.rows_of(table), [list(texts) for texts in self.raw.preview]

        def update(column: Column) -> Floats:
            if column.name not in table:
                return column.values
            cells, levels = table[column.name], problem.levels_of(column.name)
            labels = column.labels if isinstance(column, CodedColumn) else ()
            if labels and levels:  # The table counts only the texts that its own rows had.
                cells = np.array([*map(labels.index, levels.names)], float)[cells.astype(int)]
            if (column.values[rows] == cells).all():
                return column.values
            values, place = column.values.copy(), self.raw.names.index(column.name)
            values[rows] = cells
            for row in rows[rows < len(preview)]:
                if values[row] != column.values[row]:
                    preview[row][place] = labels[int(values[row])] if labels else typed(values[row])
            return values

        updated = self._with_values(update, np.arange(self.raw.rows))
        return replace(updated, raw=replace(updated.raw, preview=tuple(map(tuple, preview))))

    def with_row_added(self, like: int | None) -> Self:
        """A copy with one more row: that at the place `like`, or else each column's median."""

        def extend(column: Column) -> Floats:
            known = column.values if like is None else column.values[like : like + 1]
            known = known[~np.isnan(known)]
            if not len(known):
                return np.append(column.values, np.nan)
            # Halfway between two texts, or between yes and no, is no value.
            method: Literal["linear", "lower"] = "linear" if column.is_numeric else "lower"
            return np.append(column.values, np.quantile(known, 0.5, method=method))

        longer = self._with_values(extend, np.append(np.arange(self.raw.rows), like or 0))
        return longer.with_row_marked(self.raw.rows)

    def without_row(self, row: int) -> Self:
        """A copy without the row at a place in `raw`."""
        kept = np.delete(np.arange(self.raw.rows), row)
        shorter = self._with_values(lambda column: column.values[kept], kept)
        preview = self.raw.preview[:row] + self.raw.preview[row + 1 :]
        marked = frozenset(each - (each > row) for each in self.edited_rows - {row})
        return replace(shorter, raw=replace(shorter.raw, preview=preview), edited_rows=marked)

    def widened(self, table: Table, names: Iterable[str]) -> Table:
        """`table`, with those of the named columns of numbers that have no gap in its rows."""
        rows, columns = self.rows_of(table), {}
        for name in names:
            values = table[name] if name in table else self.raw.column(name).values[rows]
            if self.raw.column(name).is_usable and not np.isnan(values).any():
                columns[name] = values
        return Table(columns | {name: table[name] for name in table.names})

    def _with_values(self, values: Callable[[Column], Floats], rows: Ints) -> Self:
        """`rows` has, for each new row, the place of the old one whose text it takes."""
        columns = tuple(
            replace(
                column,
                values=values(column),
                rows=None if column.rows is None else column.rows[rows],
            )
            for column in self.raw.columns
        )
        return replace(self, raw=replace(self.raw, columns=columns, rows=len(rows)), edited=True)
