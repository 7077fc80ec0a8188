"""A solved fit as a lab's result, alone or in a race."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

import numpy as np

from gdviz.model.analysis.landscape import Slice
from gdviz.model.analysis.sweeps import SweepSpec
from gdviz.model.base.arrays import Floats, Progress, no_progress
from gdviz.model.base.caching import cached_while_used
from gdviz.model.base.geometry import Box, box_around
from gdviz.model.base.messages import WithLatex, joined, number, point, tr
from gdviz.model.base.suggestions import Suggestion
from gdviz.model.fitting.fit import Fit, ResolvedFit
from gdviz.model.fitting.parts.scaling import Scaling
from gdviz.model.formula import name_text
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.source import SAMPLES
from gdviz.model.labs.fitting.summary import (
    answer_name,
    formula_lines,
    formula_parts,
    loss_text,
    model_text,
)
from gdviz.model.labs.fitting.view import scene_changes
from gdviz.model.labs.landscape import LandscapeResult, LandscapeView
from gdviz.model.labs.race import for_each_runner, runner_label
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run

R = TypeVar("R", bound="FittingResult")
MOST_CAPTIONED = 6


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
            drawable = self.path[np.abs(self.path).max(axis=1) < 1e100]
            answer = drawable[-1] if len(drawable) else np.zeros(len(start))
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
        if self.scene.problem.row_loss.loss.classifies:
            return tr("loss")  # No scaling changes it, and "log" would read as a scale.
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
        """In working units, and as the run would be once its rate was set by hand."""
        fit = self.alone(index).fit
        run, problem = fit.working_run, fit.problem
        by_hand = ResolvedFit.of(problem, fit.plan.at_rate(1.0), fit.batching, no_progress)
        return SweepSpec(
            fit.descended,
            tuple(run.path[0].tolist()),
            replace(by_hand.method, lr=run.method.lr),
            by_hand.limits,
            name=self.latex(),
            identity=(problem, fit.batching),
            value_unit=fit.prepared.loss_unit,
            open_ended=bool(problem.network),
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
