"""Fitting a model to a table: what the Regression and Minibatch labs share."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

import numpy as np

from gdviz.model.analysis.landscape import Slice
from gdviz.model.analysis.sweeps import SweepSpec
from gdviz.model.base.arrays import Floats, Progress, no_progress
from gdviz.model.base.caching import cached_while_used
from gdviz.model.base.geometry import Box, box_around
from gdviz.model.base.messages import WithLatex, joined, number, point, tr
from gdviz.model.base.settings import NO_NUMBERS, setting
from gdviz.model.base.suggestions import Suggestion
from gdviz.model.fitting.fit import Fit, ResolvedFit
from gdviz.model.fitting.model_names import named_target
from gdviz.model.fitting.problem import FitOptions, FitProblem, select_for
from gdviz.model.fitting.scaling import Scaling
from gdviz.model.formula import name_text, parse
from gdviz.model.labs.fitting.opened import OpenedTable
from gdviz.model.labs.fitting.points import typical_cell
from gdviz.model.labs.fitting.runners import FitRace, FitRunner
from gdviz.model.labs.fitting.source import SAMPLES, Source
from gdviz.model.labs.fitting.summary import (
    answer_name,
    formula_lines,
    formula_parts,
    loss_text,
    model_text,
)
from gdviz.model.labs.fitting.targets import suiting_target
from gdviz.model.labs.landscape import LandscapeResult, LandscapeView
from gdviz.model.labs.race import for_each_runner, runner_label
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run
from gdviz.model.tables import RawTable, Selection, Table

R = TypeVar("R", bound="FittingResult")
MOST_CAPTIONED = 6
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
        _ = self.problem.definition  # A mistake in the model is reported now, not when solving.

    def with_problem(self, problem: FitProblem, source: Source | None = None) -> Self:
        """Every change of data, model or loss comes through here.

        A start and a rate that were chosen for other data would mislead, so they are dropped.
        """
        source, plan, rivals = source or self.source, self.plan.suited_to(problem), self.rivals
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


@dataclass(frozen=True)
class FittingView(LandscapeView):
    """`box` frames the loss, in the result's `units`, and `data_box` the data."""

    data_box: Box | None = None
    pair: tuple[int, int] = (0, 1)  # the two numeric features that a decision map is drawn along
    residuals: bool = setting(
        True, tr("Show the residuals"), tr("A line from each point to the model's prediction.")
    )
    equal: bool = setting(
        True,
        tr("Equal axis scales"),
        tr("With equal scales, the contours show the shape that descent really meets."),
    )
    swept: str = setting(
        "degree",
        tr("Plot against"),
        tr("The setting along the horizontal axis. Moving a setting's slider picks it too."),
        choices={"degree": tr("Degree"), "l2": tr("L2 penalty"), "l1": tr("L1 penalty")},
    )
    penalty_apart: bool = setting(
        True,
        tr("Draw the penalty apart"),
        tr("Show the loss alone and the penalty's shape, in place of the contours of their sum."),
    )
    directions: str = setting(
        "principal",
        tr("Plane"),
        tr("The two directions along which the loss is drawn, through the end of the run."),
        choices={"principal": tr("Principal directions"), "random": tr("Random directions")},
    )
    plane_seed: int = setting(
        0, tr("Seed"), tr("The same seed gives the same random directions."), least=0
    )
    plane_in_3d: bool = setting(
        False, tr("In 3D"), tr("Show the plane's loss as a surface, which a drag turns.")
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
class FittingResult(LandscapeResult):
    """`runs` are in the data's units, and the landscape is drawn in `units`.

    In a race, `entrants` has each runner's result as if it ran alone, and `fit` is the first's.
    """

    scene: FittingScene
    fit: Fit
    entrants: tuple[Any, ...] = field(default=(), kw_only=True)

    @classmethod
    def of(cls, scene: FittingScene, fit: Fit, **more: Any) -> Self:
        prepared = fit.prepared
        return cls(scene, prepared.objective(prepared.data), (fit.run,), fit.names, fit, **more)

    def alone(self, index: int) -> Self:
        """The result of just one of the runners."""
        return self.entrants[index] if self.entrants else self

    @property
    def fits(self) -> tuple[Fit, ...]:
        return tuple(self.alone(index).fit for index in range(len(self.runs)))

    @property
    def units(self) -> Scaling:
        return self.fit.prepared.shown

    @property
    def data_rows(self) -> int:
        return self.fit.rows

    @property
    def rescaled(self) -> bool:
        return self.units is self.fit.prepared.standard

    @property
    def landscape(self) -> Objective:
        return self.fit.prepared.picture(self.units)

    @property
    def shown_runs(self) -> tuple[Run, ...]:
        return tuple(fit.shown_run for fit in self.fits)

    @property
    def path(self) -> Floats:
        """The first run in `units`."""
        return self.fit.shown_run.path

    @property
    def answer(self) -> Floats:
        """The reference answer in `units`, or NaN if there is none."""
        return self.fit.prepared.answer_in(self.units)

    @property
    def answer_name(self) -> str:
        return answer_name(self.fit)

    @functools.cached_property
    def landmarks(self) -> Floats:
        """Points in `units` to take in: the start, the answer's surroundings and a path between."""
        start, answer = self.path[0], self.answer
        if not self.fit.prepared.reference:
            answer = self.path[np.abs(self.path).max(axis=1) < 1e100][-1]
        away = start - answer
        if not self.fit.prepared.linear:
            away = np.copysign(np.maximum(np.abs(away), np.abs(answer) / 2), away)
        elif np.abs(away).max() <= 1e-6 * np.abs(answer).max():
            away = np.full(len(answer), np.abs(answer).max() or 1.0)
        path = np.concatenate([run.path[:: max(run.steps // 500, 1)] for run in self.shown_runs])
        with np.errstate(all="ignore"):
            near = path[np.abs(path - answer).max(axis=1) <= 2 * np.abs(away).max()]
        return np.concatenate([[answer + away, answer - 0.6 * away], near])

    @property
    def symbol(self) -> str:
        return "L"

    @property
    def height_label(self) -> str:
        name = self.scene.problem.loss
        return tr("scaled {loss}", loss=name) if self.rescaled else name

    def coefficient_label(self, axis: int) -> str:
        name, problem = self.names[axis], self.scene.problem
        if not problem.typed:
            weighs = problem.definition.penalised[axis]
            name = tr("weight of {name}", name=name) if weighs else name
        centring = self.units.centring
        if centring and not centring.to_typed.expressions[axis].is_Symbol:
            return tr("{name}, centred", name=name)
        return tr("{name}, standardised", name=name) if self.rescaled else name

    def axis_labels(self, plane: Slice) -> tuple[str, ...]:
        return tuple(map(self.coefficient_label, plane.axes))

    def axis_symbols(self, plane: Slice) -> tuple[str, ...]:
        """A weighted sum's coefficients are named as in its formula."""
        problem = self.scene.problem
        if problem.typed or problem.definition.outputs > 1:
            return super().axis_labels(plane)
        numbers = (
            axis + 1 if axis < len(self.names) - problem.intercept else 0 for axis in plane.axes
        )
        return tuple(name_text(f"beta{each}") for each in numbers)

    def plane_note(self, plane: Slice) -> str:
        sliced = tr("Slice at this step") if len(self.names) > 2 else ""
        units = tr("standardised") if self.rescaled or self.units.centring else ""
        return joined([sliced, units], " · ")

    def equal_scales(self, view: LandscapeView) -> bool:
        """A nonlinear model's coefficients have units that cannot be compared."""
        return view.equal and self.fit.prepared.linear

    def box(self, view: LandscapeView, plane: Slice) -> Box:
        return view.box or box_around(plane.project(self.landmarks), 0.16)

    def place_text(self, plane: Slice, place: Floats) -> str:
        """In the data's units, whatever those of the picture."""
        at = plane.embed(place[None])[0]
        coefficients = self.units.to_data(at)
        loss = self.fit.prepared.picture(self.fit.prepared.data).value(coefficients)
        parts = [f"{self.names[axis]} = {number(coefficients[axis])}" for axis in plane.axes]
        return "    ".join([*parts, f"L = {number(loss)}"])

    def sweep_spec(self, index: int) -> SweepSpec:
        """In working units, and with the limits that a run has once its rate is set by hand."""
        fit = self.alone(index).fit
        run, problem = fit.working_run, fit.problem
        by_hand = ResolvedFit.of(problem, fit.plan.at_rate(1.0), fit.batching, no_progress)
        return SweepSpec(
            fit.descended,
            tuple(run.path[0].tolist()),
            run.method,
            by_hand.limits,
            name=self.latex(),
            identity=(problem, fit.batching),
            value_unit=fit.prepared.loss_unit,
        )

    def tone(self, index: int = 0) -> str:
        fit = self.alone(index).fit
        as_meant = fit.reached or fit.stopped_early
        return "good" if as_meant else super().tone(index).replace("good", "warning")

    def suggestions(self, index: int = 0) -> tuple[Suggestion, ...]:
        scene = self.scene
        if self.entrants:
            offers = self.alone(index).suggestions()
            return tuple(self._in_the_race(offer, index) for offer in offers)
        return tuple(
            Suggestion(suggestion.label, scene_changes(scene, replace(scene, **suggestion.changes)))
            for suggestion in self.fit.suggestions
        )

    def _in_the_race(self, offer: Suggestion, index: int) -> Suggestion:
        """What is offered to a runner alone, with the other runners kept as they are."""
        alone = offer.changes["scene"]
        runners = self.scene.with_runner(index, alone.first_runner).runners
        return replace(offer, changes={**offer.changes, "scene": alone.with_runners(runners)})

    def latex(self) -> str:
        return r", \quad ".join(formula_lines(*formula_parts(self.scene.problem)))

    def caption(self) -> str:
        problem, start = self.scene.problem, self.runs[0].path[0]
        model_latex = self.latex().partition(r", \quad ")[0]
        return joined(
            [
                *self._data_caption(),
                WithLatex(model_text(problem), model_latex),
                loss_text(problem),
                tr("standardised") if problem.standardised else tr("unscaled"),
                tr("start {start}", start=point(start, 6)) if len(start) <= MOST_CAPTIONED else "",
                *map(self.runner_caption, range(len(self.runs))),
            ],
            " · ",
        )

    def runner_caption(self, index: int) -> str:
        """All that it takes to repeat a runner's run."""
        return runner_label(self.runs[index].method)

    def _data_caption(self) -> list[str]:
        source, table = self.scene.source, self.scene.problem.table
        parts = [source.label, tr("n = {rows:,}", rows=table.rows)]
        made, settings = source.generator, SAMPLES[source.sample].settings if source.sample else ()
        if settings and "outliers" not in settings:
            noise = number(made.noise)
            parts.append(tr("noise {noise}, data seed {seed}", noise=noise, seed=made.seed))
        elif settings:
            parts.append(
                tr(
                    "noise {noise}, outliers {outliers}, data seed {seed}",
                    noise=number(made.noise),
                    outliers=made.outliers,
                    seed=made.seed,
                )
            )
        return [*parts, tr("edited") if source.sample and source.table != table else ""]


def racing(solve_alone: Callable[[Any, Progress], R]) -> Callable[..., R]:
    """A lab's `solve`, made from one that knows only scenes with a single runner."""
    # Changing one runner leaves the others' results as they are.
    solve_entrant = cached_while_used(solve_alone)

    @functools.wraps(solve_alone)
    def solve(scene: FittingScene, progress: Progress = no_progress) -> R:
        if not scene.rivals:
            return solve_alone(scene, progress)
        entrants = for_each_runner(
            scene, lambda index, progress: solve_entrant(scene.alone(index), progress), progress
        )
        runs = tuple(each.runs[0] for each in entrants)
        return replace(entrants[0], scene=scene, runs=runs, entrants=entrants)

    return solve
