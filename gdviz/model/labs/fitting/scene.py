"""A fitting lab's scene: its data, problem and plan, and the edits to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from gdviz.model.base.settings import NO_NUMBERS
from gdviz.model.fitting.parts.model_names import named_target
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem, select_for
from gdviz.model.formula import parse
from gdviz.model.labs.fitting.opened import OpenedTable
from gdviz.model.labs.fitting.points import typical_cell
from gdviz.model.labs.fitting.runners import FitRace, FitRunner
from gdviz.model.labs.fitting.source import SAMPLES, Source
from gdviz.model.labs.fitting.targets import suiting_target
from gdviz.model.tables import RawTable, Selection, Table

_UNSET = FitProblem().table


@dataclass(frozen=True)
class FittingScene(FitRace):
    """A problem that is given no table gets that of the source's sample."""

    problem: FitProblem = field(default_factory=FitProblem)
    plan: FitOptions = field(default_factory=FitOptions)
    source: Source = field(default_factory=Source)
    rivals: tuple[FitRunner, ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.problem.table is _UNSET and (table := self.source.table):
            columns: dict[str, Any] = (
                {} if table.names == _UNSET.names else {"target": "", "features": ()}
            )
            columns["levels"] = SAMPLES[self.source.sample or ""].levels
            object.__setattr__(self, "problem", replace(self.problem, table=table, **columns))
        # A problem that cannot be posed is refused now, so that no control or other lab meets it.
        _ = self.problem.definition, self.problem.classes, self.problem.validation_count

    def with_problem(self, problem: FitProblem, source: Source | None = None) -> Self:
        """Every change of data, model or loss comes through here.

        A start and a rate that were chosen for other data would mislead, so they are dropped.
        """
        source, plan, rivals = source or self.source, self.plan.suited_to(problem), self.rivals
        if problem.allow_rounding and problem.model != self.problem.model:
            problem = replace(problem, allow_rounding=False)
        if not source.same_as(self.source) or problem.target != self.problem.target:
            plan, rivals = FitOptions(NO_NUMBERS, plan.method), self.automatic_rivals
        return replace(self, problem=problem, plan=plan, source=source, rivals=rivals)

    def with_sample(self, source: Source) -> Self:
        table = source.table
        assert table and source.sample
        if source.same_as(self.source) and set(table.names) == set(self.problem.table.names):
            return self.with_problem(replace(self.problem, table=table), source)
        sample = SAMPLES[source.sample]
        problem = FitProblem(table, model=sample.model, levels=sample.levels)
        if sample.classes or not self.problem.classes:
            problem = suiting_target(problem, self.problem)
        return self.with_problem(problem, source)

    def with_table(
        self, selection: Selection, file: str, opened: OpenedTable | None = None
    ) -> Self:
        """The user's own table, with everything automatic, so that the first fit is right."""
        source = Source.of(selection, file, opened)
        problem = suiting_target(FitProblem().on(selection), self.problem)
        return replace(self.with_problem(problem, source), plan=FitOptions())

    @property
    def all_columns(self) -> RawTable:
        """Every column that the fit could use, with the user's edits."""
        return (self._opened() or OpenedTable.of(self.problem)).raw

    @property
    def hides_edits(self) -> bool:
        """Whether gaps keep an edited row or column out of the table, and so out of its file."""
        table, opened = self.problem.table, self.source.opened
        if not (opened and opened.edited):
            return False
        columns = set(opened.raw.names) - set(self.source.private)
        rows = np.isin(list(opened.edited_rows), opened.rows_of(table))
        return not (columns <= set(table.names) and rows.all())

    def with_row_changed(self, row: int, cells: Mapping[str, float]) -> Self:
        table, opened = self.problem.table.with_row_changed(row, cells), self.source.opened
        opened = opened and opened.with_row_marked(opened.rows_of(table)[row])
        # An edited column is no longer what the user's file has, so it is saved with the scene.
        private = tuple(name for name in self.source.private if name not in cells)
        return self._edited(table, opened=opened, private=private)

    def with_row_added(self, cells: Mapping[str, float], like: int | None = None) -> Self:
        """A new last row. Beyond its `cells`, it is a copy of row `like`, or else is typical."""
        table, opened = self.problem.table, self.source.opened
        others = {
            name: typical_cell(self.problem, name) if like is None else float(table[name][like])
            for name in table.names
        }
        if opened:
            opened = opened.with_row_added(None if like is None else opened.rows_of(table)[like])
        return self._edited(table.with_row_added(others | dict(cells)), opened=opened)

    def without_row(self, row: int) -> Self:
        table, opened = self.problem.table, self.source.opened
        shorter = table.with_row_removed(row)
        return self._edited(
            shorter, opened=opened and opened.without_row(opened.rows_of(table)[row])
        )

    def with_columns(self, selection: Selection) -> Self:
        """Another selection from `all_columns`. A typed model that it does not suit is dropped."""
        alike = set(selection.features) == set(self.problem.features)
        if alike and self.problem.typed and selection.target != self.problem.target:
            names = self.problem.table.names
            alike = not named_target(parse(self.problem.model, names), names)
        return self._selecting(selection, self.problem.model if alike else "")

    def with_model(self, text: str) -> Self:
        """A typed model, which may use any of `all_columns`."""
        problem = self.problem
        if not text.strip():
            return self.with_problem(replace(problem, model=text))
        columns = self.all_columns
        target = named_target(parse(text, columns.names), columns.names) or problem.target
        return self._selecting(select_for(columns, target, None, text), text)

    def _selecting(self, selection: Selection, model: str) -> Self:
        """A column that goes out of use stays in the table, unless its gaps would cost rows."""
        table, source = self.problem.table, self.source
        if opened := self._opened():
            wanted = selection.table
            opened = opened.using(wanted.names)
            if wanted.rows != table.rows or not set(wanted.names) <= set(table.names):
                table = opened.widened(wanted, table.names)
            source = replace(source, opened=opened, dropped=selection.dropped)
        levels = dict(selection.levels)
        if table is self.problem.table:  # It goes on counting its texts as it did.
            levels |= {each.column: each.names for each in self.problem.levels}
        problem = self.problem.on(replace(selection, table=table, levels=levels))
        problem = replace(problem, model=model, degree=1 if model else problem.degree)
        if problem.target != self.problem.target:
            problem = suiting_target(problem, self.problem)
        return self.with_problem(problem, source)

    def _opened(self) -> OpenedTable | None:
        opened = self.source.opened
        return opened.with_cells_of(self.problem) if opened and opened.edited else opened

    def _edited(self, table: Table, **source: Any) -> Self:
        return self.with_problem(replace(self.problem, table=table), replace(self.source, **source))
