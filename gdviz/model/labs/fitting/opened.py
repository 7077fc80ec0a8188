"""A table that the user opened, with all its columns, kept in step with their edits to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress
from gdviz.model.base.numbers import typed
from gdviz.model.tables import Column, RawTable, ReadOptions, Table
from gdviz.model.tables.options import AUTOMATIC

Reader = Callable[[ReadOptions, Progress], RawTable]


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

    def with_cells_of(self, table: Table) -> Self:
        """A copy that has the values of the table being fitted."""
        rows, preview = self.rows_of(table), [list(texts) for texts in self.raw.preview]

        def update(column: Column) -> Floats:
            if column.name not in table or (column.values[rows] == table[column.name]).all():
                return column.values
            values, place = column.values.copy(), self.raw.names.index(column.name)
            values[rows] = table[column.name]
            for row in rows[rows < len(preview)]:
                if values[row] != column.values[row]:
                    preview[row][place] = typed(values[row])
            return values

        updated = self._with_values(update, np.arange(self.raw.rows))
        return replace(updated, raw=replace(updated.raw, preview=tuple(map(tuple, preview))))

    def with_row_added(self, like: int | None) -> Self:
        """A copy with one more row: that at the place `like`, or else each column's median."""

        def extend(column: Column) -> Floats:
            known = column.values if like is None else column.values[like : like + 1]
            known = known[~np.isnan(known)]
            return np.append(column.values, np.median(known) if len(known) else np.nan)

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
        """`table`, with those of the named columns that have no gap in its rows."""
        rows, columns = self.rows_of(table), {}
        for name in names:
            values = table[name] if name in table else self.raw.column(name).values[rows]
            if not np.isnan(values).any():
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
