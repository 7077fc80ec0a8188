"""What flows through a network, forwards and then backwards, and how large it is in each layer.

Losses and gradients are in the units that descent works in, so that rate × gradient is a step.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.fitting.network.model import Forward, LayerWeights
from gdviz.model.fitting.parts.design import sample_rows
from gdviz.model.fitting.prepared import PreparedProblem

# Sizes and curves are measured on a fixed sample of at most this many rows.
MOST_MEASURED_ROWS = 1000
# Errors are compared among this many rows, and form a pattern above this correlation.
_MOST_NEIGHBOURS, _PATTERN = 400, 0.4


class LayerSizes(NamedTuple):
    """A number for each layer, the output's last. The first three are root mean squares.

    `gradients` are the weights'. `dead` is the share of neurons that pass no gradient on any row.
    """

    activations: Floats
    deltas: Floats
    gradients: Floats
    dead: Floats


@dataclass(frozen=True, eq=False)
class Signals:
    """A forward and a backward pass over some rows.

    `losses` has each row's loss. `slopes` is its slope along each output, and `deltas` along each
    layer's z: all are (neurons, rows). For a loss under a root, they are those of the squares.
    """

    layers: list[LayerWeights]
    forward: Forward
    target: Floats
    losses: Floats
    slopes: Floats
    deltas: list[Floats]

    @property
    def gradients(self) -> list[LayerWeights]:
        """The mean over the rows, with no penalty."""
        with np.errstate(all="ignore"):
            return [
                LayerWeights(delta @ inputs.T / len(self.target), delta.mean(axis=1))
                for delta, inputs in zip(self.deltas, self.forward.inputs, strict=True)
            ]

    @property
    def sizes(self) -> LayerSizes:
        forward, gradients = self.forward, [layer.weights for layer in self.gradients]
        with np.errstate(all="ignore"):
            activations, deltas, weights = (
                np.sqrt([np.square(each).mean() for each in arrays])
                for arrays in ([*forward.inputs[1:], forward.sums[-1]], self.deltas, gradients)
            )
        dead = [(slopes == 0).all(axis=1).mean() for slopes in forward.slopes]
        return LayerSizes(activations, deltas, weights, np.array([*dead, 0.0]))

    @property
    def errors_form_a_pattern(self) -> bool:
        """Whether a row errs as its nearest neighbour does, which noise would not."""
        count = min(len(self.target), _MOST_NEIGHBOURS)
        rows = sample_rows(len(self.target), count)
        inputs, errors = self.forward.inputs[0][:, rows], self.slopes[:, rows]
        with np.errstate(all="ignore"):
            inputs = inputs - inputs.mean(axis=1, keepdims=True)
            inputs /= np.where((spreads := inputs.std(axis=1, keepdims=True)) > 0, spreads, 1)
            squares = np.square(inputs).sum(axis=0)
            distances = squares + squares[:, None] - 2 * np.einsum("ki,kj->ij", inputs, inputs)
            # A row and its copies err alike, whatever the cause.
            nearest = np.where(distances > 1e-9, distances, np.inf).argmin(axis=1)
            errors = errors - errors.mean(axis=1, keepdims=True)
            correlation = (errors * errors[:, nearest]).sum() / np.square(errors).sum()
        return bool(correlation > max(_PATTERN, 4 / np.sqrt(count)))


def signals_at(prepared: PreparedProblem, point: Floats, rows: Ints | None = None) -> Signals:
    """For these rows of the table, counted from 0. By default, a sample of the training rows."""
    problem = prepared.problem
    network, design = problem.network, problem.whole_design
    assert network
    rows = sample_of(problem.training_rows) if rows is None else np.asarray(rows)
    forward = network.forward(point, design.columns(rows))
    target, factor = design.table[design.target][rows], prepared.row_sum(prepared.working).factor
    with np.errstate(all="ignore"):
        losses = factor * prepared.loss.values(forward.outputs, target)
        slopes = factor * prepared.loss.slopes(forward.outputs, target)
    deltas = network.backward(point, forward, slopes)
    return Signals(network.layers(point), forward, target, losses, slopes, deltas)


def sample_of(rows: Ints) -> Ints:
    return rows[sample_rows(len(rows), MOST_MEASURED_ROWS)]
