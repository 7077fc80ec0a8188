"""A network's training looked at closely: its signals at a step, and its scores over the run.

Losses and gradients are in the units that descent works in, so that rate × gradient is a step.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.fitting.design import sample_rows
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.network.model import Forward, Layer
from gdviz.model.objectives.curvature import sharpness
from gdviz.model.optimize.run import steps_to_draw

# Sizes and curves are measured on a fixed sample of at most this many rows.
MOST_MEASURED_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Signals:
    """What flows through a network at one step, forwards and then backwards, for some rows.

    `losses` has each row's loss. `slopes` is its slope along each output, and `deltas` along each
    layer's z: all are (neurons, rows). `gradients` is the mean over the rows, with no penalty.
    For a loss under a root, they are those of the squares.
    """

    layers: list[Layer]
    forward: Forward
    target: Floats
    losses: Floats
    slopes: Floats
    deltas: list[Floats]

    @property
    def gradients(self) -> list[Layer]:
        with np.errstate(all="ignore"):
            return [
                Layer(delta @ inputs.T / len(self.target), delta.mean(axis=1))
                for delta, inputs in zip(self.deltas, self.forward.inputs, strict=True)
            ]


def signals(fit: Fit, step: int, rows: Ints | None = None) -> Signals:
    """For these rows of the table, counted from 0. By default, a sample of the training rows."""
    problem, prepared, point = fit.problem, fit.prepared, fit.point(step)
    network, design = problem.network, problem.whole_design
    assert network
    rows = _sample(problem.training_rows) if rows is None else np.asarray(rows)
    forward, target = (
        network.forward(point, design.columns(rows)),
        design.table[design.target][rows],
    )
    factor = prepared.row_sum(prepared.working).factor
    with np.errstate(all="ignore"):
        losses = factor * prepared.loss.values(forward.outputs, target)
        slopes = factor * prepared.loss.slopes(forward.outputs, target)
    deltas = network.backward(point, forward, slopes)
    return Signals(network.layers(point), forward, target, losses, slopes, deltas)


class LayerSizes(NamedTuple):
    """A number for each layer, the output's last. The first three are root mean squares.

    `gradients` are the weights'. `dead` is the share of neurons that pass no gradient on any row.
    """

    activations: Floats
    deltas: Floats
    gradients: Floats
    dead: Floats


def layer_sizes(fit: Fit, step: int) -> LayerSizes:
    found = signals(fit, step)
    forward, gradients = found.forward, [layer.weights for layer in found.gradients]
    with np.errstate(all="ignore"):
        activations, deltas, weights = (
            np.sqrt([np.square(each).mean() for each in arrays])
            for arrays in ([*forward.inputs[1:], forward.sums[-1]], found.deltas, gradients)
        )
    dead = [(slopes == 0).all(axis=1).mean() for slopes in forward.slopes]
    return LayerSizes(activations, deltas, weights, np.array([*dead, 0.0]))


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


def accuracy_curves(fit: Fit, progress: Progress = no_progress) -> list[Curve]:
    """The accuracy over the run on the training rows and then on any held out, or on samples."""
    problem, path = fit.problem, fit.run.path
    assert problem.classes
    design, steps = problem.whole_design, steps_to_draw(path, 60)
    parts = [
        _sample(rows) for rows in (problem.training_rows, problem.validation_rows) if len(rows)
    ]
    shares = np.empty((len(parts), len(steps)))
    for place, step in enumerate(steps):
        progress(place / len(steps))
        for part, rows in enumerate(parts):
            outputs = design.predictions(path[step], rows)
            predicted = problem.classes.predicted(outputs, problem.row_loss.loss)
            shares[part, place] = (predicted == design.table[design.target][rows]).mean()
    return [Curve(steps, values) for values in shares]


def _sample(rows: Ints) -> Ints:
    return rows[sample_rows(len(rows), MOST_MEASURED_ROWS)]
