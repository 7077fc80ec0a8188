"""A network's training looked at closely: its signals at a step, and its scores over the run."""

from typing import NamedTuple

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.training.signals import (
    MOST_MEASURED_ROWS,
    LayerSizes,
    Signals,
    sample_of,
    signals_at,
)
from gdviz.model.objectives.curvature import sharpness
from gdviz.model.optimize.run import steps_to_draw


def signals(fit: Fit, step: int, rows: Ints | None = None) -> Signals:
    """For these rows of the table, counted from 0. By default, a sample of the training rows."""
    return signals_at(fit.prepared, fit.point(step), rows)


def layer_sizes(fit: Fit, step: int) -> LayerSizes:
    return signals(fit, step).sizes


def sharpness_at(fit: Fit, step: int) -> float:
    """The largest eigenvalue of the Hessian of the training loss and L2 penalty, for any fit."""
    objective = fit.prepared.smooth_objective(fit.prepared.working)
    return float(sharpness(objective, fit.working_run.path[step][None])[0])


class Curve(NamedTuple):
    steps: Ints
    values: Floats


def sharpness_curve(fit: Fit, progress: Progress = no_progress) -> Curve:
    """The sharpness at as many steps as a second or so allows, on a sample of a large table."""
    prepared, path = fit.prepared, fit.working_run.path
    design = prepared.design.sample(MOST_MEASURED_ROWS)
    objective = prepared.row_sum(prepared.working, design)
    steps = steps_to_draw(path, min(max(4_000_000 // (design.rows * design.dimension), 8), 50))
    values = np.empty(len(steps))
    for place, step in enumerate(steps):
        progress(place / len(steps))
        values[place] = sharpness(objective, path[step][None])[0]
    return Curve(steps, values)


def stability_edge(fit: Fit, steps: Ints) -> Floats | None:
    """The sharpness above which these steps are unstable: 2/lr for plain descent.

    Adaptive rules have no such limit.
    """
    run = fit.working_run
    if run.method.stability is None or not run.steps:
        return None
    with np.errstate(divide="ignore"):
        return np.asarray(run.method.stability / run.rates[np.minimum(steps, run.steps - 1)])


def accuracy_curves(fit: Fit, progress: Progress = no_progress, count: int = 60) -> list[Curve]:
    """The accuracy over the run on the training rows and then on any held out, or on samples."""
    problem, path = fit.problem, fit.run.path
    assert problem.classes
    design, steps = problem.whole_design, steps_to_draw(path, count)
    parts = [
        sample_of(rows) for rows in (problem.training_rows, problem.validation_rows) if len(rows)
    ]
    rows = np.concatenate(parts)
    columns, actual = design.columns(rows), design.table[design.target][rows]
    shares = np.empty((len(parts), len(steps)))
    for place, step in enumerate(steps):
        progress(place / len(steps))
        outputs = design.model.predict(path[step], columns, len(rows))
        right = problem.classes.predicted(outputs, problem.row_loss.loss) == actual
        shares[:, place] = [each.mean() for each in np.split(right, [len(parts[0])])[: len(parts)]]
    return [Curve(steps, values) for values in shares]
