"""The slow queries behind "Is it unbiased?": many batches drawn at one held point."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.drafts import fewer_first
from gdviz.model.base.geometry import Box, Span, norms, span_of
from gdviz.model.fitting.parts.scaling import Scaling
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.sampling.experiment import (
    Experiment,
    VarianceCurve,
    experiment,
    spaced_counts,
    variance_curves,
)
from gdviz.model.fitting.sampling.formulas import formulas
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.sampling.theory import Population
from gdviz.model.labs.minibatch.refusal import or_refusal
from gdviz.model.labs.minibatch.result import MinibatchResult
from gdviz.model.labs.minibatch.scene import MinibatchView

# While the point is dragged, an answer draws about this many rows.
DRAFT_ROWS = 4000
# Differences below this share of the rows' gradients are rounding error, and are shown as 0.
ROUNDING = 1e-12
LONGEST_LATEX = 100


@dataclass(frozen=True)
class HeldPoint:
    """The point of a fit's loss, in some units, at which batches are drawn again and again."""

    prepared: PreparedProblem
    units: Scaling
    point: tuple[float, ...]

    @classmethod
    def held(cls, result: MinibatchResult, view: MinibatchView, step: int) -> "HeldPoint":
        """Where the user has put it or, failing that, where the run stands."""
        if set(view.held) == set(result.names):
            point = result.units.from_data([view.held[name] for name in result.names])
        else:
            point = result.path[min(step, result.steps)]
        return cls(result.fit.prepared, result.units, tuple(point.tolist()))


@functools.lru_cache(maxsize=1)
def population_at(held: HeldPoint) -> Population:
    return held.prepared.row_gradients(np.array(held.point), held.units)


@dataclass(frozen=True, eq=False)
class BiasExperiment:
    """An experiment with all its figures worked out. `box` frames the estimates along `axes`.

    `table` has a row for the mean along each axis, the second moment and the variance. Its columns
    are the formula, the experiment, its standard error and, if there is one, the listing.

    `misses` has rows (draws, the running mean's distance from the full gradient, the root mean
    square distance that the theory expects of independent draws).
    """

    names: tuple[str, ...]
    axes: tuple[int, ...]
    experiment: Experiment
    formulas: tuple[str, ...]
    table: Floats
    batches_listed: int
    box: Box
    misses: Floats

    def plotted(self, gradients: Floats) -> Floats:
        """Gradients (n, d) along the axes. With one axis, they go in order of drawing."""
        if len(self.axes) > 1:
            return gradients[:, self.axes]
        return np.column_stack([np.arange(1, len(gradients) + 1), gradients])


def experiment_at(
    held: HeldPoint, batching: Batching, count: int, axes: tuple[int, ...], progress: Progress
) -> object:
    """A `BiasExperiment` or a `Refusal`, after a draft of fewer draws if there are many."""
    few = max(DRAFT_ROWS // batching.size, 10)
    return fewer_first(functools.partial(_experiment, held, batching, axes), count, few, progress)


@or_refusal
def _experiment(
    held: HeldPoint, batching: Batching, axes: tuple[int, ...], count: int, progress: Progress
) -> BiasExperiment:
    made = experiment(population_at(held), batching, count, progress)
    spans = [_span(made, axis) for axis in axes]
    across, up = spans if len(spans) > 1 else (span_of([0, len(made.estimates) + 1], 0), spans[0])
    listing = made.listing
    return BiasExperiment(
        held.prepared.problem.names,
        axes,
        made,
        _lines(formulas(made.population, batching)),
        _table(made, axes),
        len(listing.chances) if listing else 0,
        (*across, *up),
        _misses(made),
    )


def _lines(equations: list[str]) -> tuple[str, ...]:
    """For a narrow column: an equation's numbers go on a line beneath its symbols."""
    lines = []
    for equation in equations:
        parts = equation.split(" = ")
        if len(parts) > 3 or len(equation) > LONGEST_LATEX:
            lines += [" = ".join(parts[:2]), r"\quad = " + " = ".join(parts[2:])]
        else:
            lines.append(equation)
    return tuple(lines)


def _rounding(made: Experiment) -> float:
    return ROUNDING * math.sqrt(made.population.sum_of_squares / made.population.rows)


def _table(made: Experiment, axes: tuple[int, ...]) -> Floats:
    columns = [made.theory, made.measured, made.standard_errors]
    columns += [made.listing.moments] if made.listing else []
    table = np.array(
        [[*each.mean.take(axes), each.second_moment, each.variance] for each in columns]
    )
    noise = _rounding(made)
    floors = [noise] * len(axes) + [noise**2 / ROUNDING] * 2
    return np.where(np.abs(table) < floors, 0.0, table).T


def _span(made: Experiment, axis: int) -> Span:
    """It comes from the theory, so it holds still as draws are added. It takes in 0."""
    moments = Population(made.population.gradients[:, axis : axis + 1]).moments(made.batching)
    mean, reach = float(moments.mean[0]), 3 * moments.variance**0.5
    ends = np.array([0, mean - reach, mean + reach, *made.estimates[:100, axis]])
    return span_of(np.where(np.abs(ends) < _rounding(made), 0, ends))


def _misses(made: Experiment) -> Floats:
    counts = spaced_counts(len(made.estimates), 300)
    theory, full = made.theory, made.full_gradient
    expected = np.sqrt(theory.variance / counts + np.square(theory.mean - full).sum())
    measured = norms(made.running_mean[counts - 1] - full)
    return np.column_stack([counts, np.where(measured < _rounding(made), 0, measured), expected])


@or_refusal
def variances_at(held: HeldPoint, seed: int, progress: Progress) -> dict[str, VarianceCurve]:
    return variance_curves(population_at(held), seed, progress)
