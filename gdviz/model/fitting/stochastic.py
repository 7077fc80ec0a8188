"""A minibatch fit looked at closely: one step's batch, and many runs at once."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import checked
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.least_squares.linear import solve_rows
from gdviz.model.fitting.least_squares.quadratic import quadratic_loss
from gdviz.model.fitting.objectives import PICTURE_ROWS, RowSum
from gdviz.model.fitting.parts.scaling import Scaling
from gdviz.model.fitting.prepared import MOST_READ, PreparedProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.objectives.objective import Objective
from gdviz.model.objectives.quadratic import Quadratic
from gdviz.model.optimize import descend_many
from gdviz.model.optimize.run import spaced_steps

MOST_RUNS = 500
_MOST_KEPT, _POINTS_AT_ONCE = 20_000_000, 8000


@dataclass(frozen=True, eq=False)
class BatchStep:
    """The batch for the step that leaves `point`. Everything is in the units that were asked for.

    `rows` is empty for an empty draw, whose loss is flat and whose gradient is 0. `loss` is the
    batch's own, for drawing: unless it is quadratic, it uses at most `PICTURE_ROWS` of the rows.
    """

    rows: Ints
    divisor: int
    point: Floats
    gradient: Floats
    full_gradient: Floats
    loss: Objective


def batch_step(result: Fit, step: int, units: Scaling) -> BatchStep:
    """`units` are `prepared.data`, `shown` or `working`. The cost is the same at any step."""
    prepared, run = result.prepared, result.working_run
    step = checked(step, int, "step", least=0, most=run.steps)
    rows, divisor, loss = _batch(prepared, _batching(result), step, units)
    point, gradient = run.path[step], run.gradients[step]
    if units is not prepared.working:
        way = prepared.way_to(units)
        gradient = way.gradients_to_data(point, gradient, prepared.loss_unit)
        point = way.to_data(point)
    full_gradient = prepared.objective(units).gradient(point)
    return BatchStep(rows, divisor, point, gradient, full_gradient, loss)


def recent_draws(result: Fit, step: int, count: int) -> list[Ints]:
    """The rows of up to `count` steps, oldest first, ending with those of `step`."""
    steps = np.arange(max(step + 1 - count, 0), step + 1)
    return _batching(result).draw(result.rows, steps).split()


@functools.lru_cache(maxsize=4)
def _batch(
    prepared: PreparedProblem, batching: Batching, step: int, units: Scaling
) -> tuple[Ints, int, Objective]:
    design = prepared.design
    draws = batching.draw(design.rows, np.array([step]))
    rows, divisor = draws.rows, int(draws.divisors[0])
    weight = prepared.weight * len(rows) / divisor
    if not len(rows):
        return rows, divisor, Quadratic(np.zeros((1, design.dimension)), np.zeros(design.dimension))
    parts = units, prepared.loss, weight, prepared.penalty
    loss: Objective
    if prepared.quadratic:
        loss = quadratic_loss(solve_rows(design, prepared.standard, rows), *parts)
    else:
        loss = RowSum(design.subset(rows).sample(PICTURE_ROWS), *parts)
    return rows, divisor, prepared.with_l1(loss, units)


def _batching(result: Fit) -> Batching:
    assert result.batching
    return result.batching


@dataclass(frozen=True, eq=False)
class EnsembleSummary:
    """Runs in working units that differ only in their draws; the first is the fit's own.

    At each of `steps`, `low`, `median` and `high` are the 10th, 50th and 90th percentiles of the
    full loss in the data's units. A run that has overflowed counts as ∞.
    `failed` counts those that diverged or had no value.
    """

    prepared: PreparedProblem
    paths: Floats
    failed: int
    steps: Ints
    low: Floats
    median: Floats
    high: Floats
    final_losses: Floats
    notes: tuple[str, ...]

    def points(self, step: int, units: Scaling) -> Floats:
        """Where each run is after so many steps, in `prepared.data` or `working` units."""
        points = self.paths[:, min(step, self.paths.shape[1] - 1)]
        working = self.prepared.working
        return points if units is working else working.to_data(points)

    def percentiles(self, step: int) -> Floats:
        """`low`, `median` and `high` at any one step."""
        points = self.points(step, self.prepared.working)
        return _percentiles(_losses(self.prepared, points))

    def escapes(self, stuck: Fit) -> NDArray[np.bool_]:
        """Which runs end clearly lower than a full-batch fit did."""
        picture = self.prepared.picture(self.prepared.data)
        return self.final_losses < 0.95 * picture.value(stuck.point(-1))


def many_runs(result: Fit, count: int, progress: Progress = no_progress) -> EnsembleSummary:
    prepared, run, size = result.prepared, result.working_run, _batching(result).size
    count, notes = checked(count, int, "count", least=1, most=MOST_RUNS), []
    length = run.limits.max_steps + 1
    affordable = max(min(_MOST_KEPT // len(result.names), MOST_READ // size) // length, 1)
    if count > affordable:
        count = affordable
        notes.append(tr("These runs are so long that only {count} were made.", count=count))
    starts = np.tile(run.path[0], (count, 1))
    many = descend_many(
        result.descended, starts, run.method, run.limits, progress=progress, record=True
    )
    assert many.paths is not None
    steps = spaced_steps(many.paths.shape[1] - 1, 150 if prepared.quadratic else 50)
    stride = max(_POINTS_AT_ONCE // count, 1)
    losses = np.empty((len(steps), count))
    for begin in range(0, len(steps), stride):
        progress(1)
        points = many.paths[:, steps[begin : begin + stride]].swapaxes(0, 1)
        losses[begin : begin + stride] = _losses(prepared, points)
    low, median, high = _percentiles(losses)
    failed = int(np.isin(many.status, ("diverged", "undefined")).sum())
    return EnsembleSummary(
        prepared, many.paths, failed, steps, low, median, high, losses[-1], tuple(notes)
    )


def _losses(prepared: PreparedProblem, points: Floats) -> Floats:
    """In the data's units, at working points (…, d)."""
    values = prepared.picture(prepared.working).values(points.reshape(-1, points.shape[-1]))
    with np.errstate(over="ignore"):
        losses = np.where(np.isnan(values), np.inf, values * prepared.loss_unit)
    return losses.reshape(points.shape[:-1])


def _percentiles(losses: Floats) -> Floats:
    ranks = np.rint(np.array([0.1, 0.5, 0.9]) * (losses.shape[-1] - 1)).astype(int)
    return np.asarray(np.sort(losses).take(ranks, axis=-1).T)
