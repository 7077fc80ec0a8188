"""Fitting a model to a table: what the Regression and Minibatch labs share."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box
from gdviz.model.base.messages import joined, number, point, tr
from gdviz.model.base.settings import NO_NUMBERS, Record, setting
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.model_names import named_target
from gdviz.model.fitting.problem import FitOptions, FitProblem, select_for
from gdviz.model.fitting.scaling import Scaling
from gdviz.model.formula import parse
from gdviz.model.labs.base import Result, Suggestion
from gdviz.model.labs.fitting.opened import OpenedTable
from gdviz.model.labs.fitting.source import GENERATED, SAMPLES, Source
from gdviz.model.labs.fitting.summary import formula_lines, model_text
from gdviz.model.labs.landscape import LandscapeView
from gdviz.model.labs.race import runner_label
from gdviz.model.objectives.objective import Objective
from gdviz.model.tables import RawTable, Selection, Table, read_columns

MOST_CAPTIONED = 6
_UNSET = FitProblem().table


@dataclass(frozen=True)
class FittingScene(Record):
    """A problem that is given no table gets that of the source's sample."""

    problem: FitProblem = field(default_factory=FitProblem)
    plan: FitOptions = field(default_factory=FitOptions)
    source: Source = field(default_factory=Source)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.problem.table is _UNSET and (table := self.source.table):
            columns: dict[str, Any] = (
                {} if table.names == _UNSET.names else {"target": "", "features": ()}
            )
            object.__setattr__(self, "problem", replace(self.problem, table=table, **columns))
        _ = self.problem.definition  # A mistake in the model is reported now, not when solving.

    def with_problem(self, problem: FitProblem, source: Source | None = None) -> Self:
        """Every change of data, model or loss comes through here.

        A start and a rate that were chosen for other data would mislead, so they are dropped.
        """
        source, plan = source or self.source, self.plan.suited_to(problem)
        if not source.same_as(self.source) or problem.target != self.problem.target:
            plan = FitOptions(NO_NUMBERS, plan.method)
        return replace(self, problem=problem, plan=plan, source=source)

    def with_sample(self, source: Source) -> Self:
        table = source.table
        assert table and source.sample
        if source.same_as(self.source) and set(table.names) == set(self.problem.table.names):
            return self.with_problem(replace(self.problem, table=table), source)
        model = SAMPLES[source.sample].model
        return self.with_problem(FitProblem(table, model=model, loss=self.problem.loss), source)

    def with_table(
        self, selection: Selection, file: str, opened: OpenedTable | None = None
    ) -> Self:
        """The user's own table, with everything automatic, so that the first fit is right."""
        source = Source.of(selection, file, opened)
        scene = self.with_problem(FitProblem(loss=self.problem.loss).on(selection), source)
        return replace(scene, plan=FitOptions())

    @property
    def all_columns(self) -> RawTable:
        """Every column that the fit could use, with the user's edits."""
        opened = self._opened()
        return opened.raw if opened else read_columns(self.problem.table)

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
        """A new last row. Beyond its `cells`, it is a copy of row `like`, or else has medians."""
        table, opened = self.problem.table, self.source.opened
        others = {
            name: float(np.median(table[name]) if like is None else table[name][like])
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
        sheet = self.all_columns
        target = named_target(parse(text, sheet.names), sheet.names) or problem.target
        return self._selecting(select_for(sheet, target, None, text), text)

    def _selecting(self, selection: Selection, model: str) -> Self:
        """A column that goes out of use stays in the table, unless its gaps would cost rows."""
        table, source = self.problem.table, self.source
        if opened := self._opened():
            wanted = selection.table
            if wanted.rows != table.rows or not set(wanted.names) <= set(table.names):
                table = opened.widened(wanted, table.names)
            source = replace(source, opened=opened, dropped=selection.dropped)
        problem = replace(self.problem.on(replace(selection, table=table)), model=model)
        return self.with_problem(problem, source)

    def _opened(self) -> OpenedTable | None:
        opened = self.source.opened
        return opened.with_cells_of(self.problem.table) if opened and opened.edited else opened

    def _edited(self, table: Table, **source: Any) -> Self:
        return self.with_problem(replace(self.problem, table=table), replace(self.source, **source))


@dataclass(frozen=True)
class FittingView(LandscapeView):
    """`box` frames the loss, in the result's `units`, and `data_box` the data."""

    data_box: Box | None = None
    residuals: bool = setting(
        True, tr("Show the residuals"), tr("A line from each point to the model's prediction.")
    )
    equal: bool = setting(
        True,
        tr("Equal axis scales"),
        tr("With equal scales, the contours show the shape that descent really meets."),
    )


def scene_changes(before: FittingScene, after: FittingScene) -> dict[str, Any]:
    """The changes to a document for a new scene. Pictures whose axes change fit themselves anew."""
    old, new = before.problem, after.problem
    changes: dict[str, Any] = {"scene": after}
    other_data = not after.source.same_as(before.source) or old.target != new.target
    if other_data or old.definition.inputs != new.definition.inputs:
        changes |= {"view.data_box": None, "view.box": None, "title": "", "note": ""}
    if old.definition is not new.definition or old.standardised != new.standardised:
        changes["view.box"] = None
    return changes


@dataclass(frozen=True, eq=False)
class FittingResult(Result):
    """`runs` are in the data's units, and the landscape is drawn in `units`."""

    scene: FittingScene
    fit: Fit

    @classmethod
    def of(cls, scene: FittingScene, fit: Fit, **more: Any) -> Self:
        prepared = fit.prepared
        return cls(scene, prepared.objective(prepared.data), (fit.run,), fit.names, fit, **more)

    @property
    def units(self) -> Scaling:
        return self.fit.prepared.shown

    @property
    def data_rows(self) -> int:
        return self.fit.rows

    @property
    def rescaled(self) -> bool:
        return self.units is self.fit.prepared.solution.standard

    @property
    def landscape(self) -> Objective:
        return self.fit.prepared.picture(self.units)

    @property
    def path(self) -> Floats:
        """The run in `units`."""
        return self.fit.shown_run.path

    @property
    def answer(self) -> Floats:
        """The least-squares answer in `units`."""
        return self.fit.prepared.solution.centre_in(self.units)

    @property
    def answer_name(self) -> str:
        return tr("exact") if self.fit.prepared.linear else tr("local answer")

    @functools.cached_property
    def landmarks(self) -> Floats:
        """Points in `units` to take in: the start, the answer's surroundings and a path between."""
        start, answer = self.path[0], self.answer
        away = start - answer
        if not self.fit.prepared.linear:
            away = np.copysign(np.maximum(np.abs(away), np.abs(answer) / 2), away)
        elif np.abs(away).max() <= 1e-6 * np.abs(answer).max():
            away = np.full(len(answer), np.abs(answer).max() or 1.0)
        path = self.path[:: max(self.steps // 500, 1)]
        with np.errstate(all="ignore"):
            near = path[np.abs(path - answer).max(axis=1) <= 2 * np.abs(away).max()]
        return np.concatenate([[answer + away, answer - 0.6 * away], near])

    def tone(self, index: int = 0) -> str:
        return "good" if self.fit.reached else super().tone(index).replace("good", "warning")

    def suggestions(self, index: int = 0) -> tuple[Suggestion, ...]:
        scene = self.scene
        return tuple(
            Suggestion(
                suggestion.label,
                scene_changes(
                    scene, replace(scene, problem=suggestion.problem, plan=suggestion.plan)
                ),
            )
            for suggestion in self.fit.suggestions
        )

    def latex(self) -> str:
        problem = self.scene.problem
        return r", \quad ".join(formula_lines(problem.definition, problem.target, problem.loss))

    def caption(self) -> str:
        problem, start = self.scene.problem, self.runs[0].path[0]
        return joined(
            [
                *self._data_caption(),
                model_text(problem),
                problem.loss,
                tr("standardised") if problem.standardised else tr("unscaled"),
                tr("start {start}", start=point(start, 6)) if len(start) <= MOST_CAPTIONED else "",
                runner_label(self.runs[0].method),
            ],
            " · ",
        )

    def _data_caption(self) -> list[str]:
        source, table = self.scene.source, self.scene.problem.table
        parts = [source.label, tr("n = {rows:,}", rows=table.rows)]
        if source.sample == GENERATED:
            made = source.generator
            parts.append(
                tr(
                    "noise {noise}, outliers {outliers}, data seed {seed}",
                    noise=number(made.noise),
                    outliers=made.outliers,
                    seed=made.seed,
                )
            )
        return [*parts, tr("edited") if source.sample and source.table != table else ""]
