"""The reference answer as one setting is swept: the degree, or a penalty."""

import functools
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gdviz.model.base.arrays import Floats, Progress, no_progress
from gdviz.model.base.messages import InputError
from gdviz.model.base.settings import NO_NUMBERS, Numbers, with_value
from gdviz.model.fitting.preparation import prepare
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.scores import reference_score
from gdviz.model.fitting.tuning.curvature import column_curvature

Swept = Literal["degree", "l1", "l2"]
_PENALTIES, HIGHEST_DEGREE = 41, 12


@dataclass(frozen=True, eq=False)
class SettingSweep:
    """The answer at each of a setting's `values`. Where there is none, its figures are NaN.

    Losses leave out the penalty. For a penalty, `weights` has a row for each value and a column
    for each of `names`: the w that the penalty falls on, so no intercept is among them.
    """

    setting: Swept
    values: Floats
    training_losses: Floats
    validation_losses: Floats
    names: tuple[str, ...]
    weights: Floats

    @property
    def best(self) -> float | None:
        """The value with the least validation loss, if any rows are held out."""
        if np.isnan(self.validation_losses).all():
            return None
        return float(self.values[np.nanargmin(self.validation_losses)])


def without(problem: FitProblem, setting: Swept) -> FitProblem:
    """The problem with that setting at rest. Its sweep is the same, so it suits a cache."""
    return with_value(problem, setting, 1 if setting == "degree" else 0)


def sweep(
    problem: FitProblem,
    setting: Swept,
    start: Numbers = NO_NUMBERS,
    progress: Progress = no_progress,
) -> SettingSweep:
    """`start` matters only to a nonlinear model, whose answers are local."""
    start = NO_NUMBERS if problem.definition.linear else start
    degrees = np.arange(1.0, 2 if problem.typed else HIGHEST_DEGREE + 1)
    values = degrees if setting == "degree" else _penalties(problem, setting, start, progress)
    penalised = np.flatnonzero(problem.definition.penalised if setting != "degree" else ())
    losses, weights = (
        np.full((2, len(values)), np.nan),
        np.full((len(values), len(penalised)), np.nan),
    )
    for at, value in enumerate(values):
        report = functools.partial(lambda done, _: progress(done), at / len(values))
        try:
            prepared, _ = prepare(with_value(problem, setting, value), start, report)
        except InputError:  # Such as a degree that makes too many columns.
            continue
        if prepared.reference:
            units, answer = prepared.working, prepared.answer_in(prepared.working)
            training = prepared.unpenalised.objective(units).value(answer) * prepared.loss_unit
            losses[:, at] = training, reference_score(prepared).validation_loss
            if len(penalised):
                weights[at] = prepared.penalised_weights
    names = tuple(problem.names[axis] for axis in penalised)
    return SettingSweep(setting, values, losses[0], losses[1], names, weights)


def _penalties(problem: FitProblem, setting: Swept, start: Numbers, progress: Progress) -> Floats:
    """From a penalty that hardly matters to one that leaves next to nothing of the weights."""
    prepared, point = prepare(replace(problem, l1=0.0, l2=1.0), start, progress)
    units = prepared.standard if prepared.linear else prepared.data
    sizes, unit = prepared.penalty.sizes_in(units), prepared.loss.unit(units.target_scale)
    sizes = np.where(sizes > 0, sizes, np.inf)
    if setting == "l1":
        # At zero weights, an L1 penalty as steep as the loss holds them all there.
        at = units.from_data(units.shift if prepared.linear else point)
        slopes = np.abs(prepared.unpenalised.objective(units).gradient(at)) * unit / sizes
        top, decades = 1.5 * float(slopes.max()), 5
    else:
        curvature = column_curvature(prepared, units).largest * prepared.weight * unit
        top, decades = 100 * curvature / float(sizes.min()) ** 2, 8
    return (top if 0 < top < 1e100 else 1.0) * np.logspace(-decades, 0, _PENALTIES)
