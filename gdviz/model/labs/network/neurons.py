"""What each neuron of a network computes, over the same inputs as the picture of the data."""

import functools
from dataclasses import dataclass

import numpy as np

from gdviz.model.analysis.landscape import grid
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.fitting.class_points import OnLine, OnPlane, numeric_inputs
from gdviz.model.labs.fitting.points import Scatter, column_range
from gdviz.model.labs.landscape import two_of


@dataclass(frozen=True)
class NeuronMaps:
    """The places at which neurons are pictured: a grid over two features, or a line along one.

    `pair` picks the two, and `box` is the part of their plane, by default round the data. Other
    features have the values that are typical for each place.
    """

    problem: FitProblem
    pair: tuple[int, int] = (0, 1)
    box: Box | None = None

    @property
    def axes(self) -> tuple[str, ...]:
        names = numeric_inputs(self.problem)
        return tuple(names[at] for at in two_of(len(names), self.pair)) if names[1:] else names

    def values(self, coefficients: Floats, cells: int) -> list[Floats]:
        """For the inputs and then each layer, an array (neurons, rows, `cells`) from −1 to 1.

        Along one feature there is one row. A neuron that goes beyond ±1 is scaled down to that,
        and a classifier's outputs are probabilities: for two classes, twice the second's less 1.
        """
        problem = self.problem
        assert problem.network
        forward = problem.network.forward(coefficients, _columns(self, cells))
        last = forward.sums[-1]
        with np.errstate(all="ignore"):
            if problem.classes and problem.classes.outputs > 1:
                last = problem.classes.probabilities(forward.outputs).T
            elif problem.row_loss.loss.classifies:
                last = np.tanh(forward.outputs / 2)
            scaled = (
                np.nan_to_num(each / np.abs(each).max(axis=1, keepdims=True).clip(1))
                for each in (*forward.inputs, last)
            )
            return [each.reshape(len(each), -1, cells) for each in scaled]


@functools.lru_cache(maxsize=2)
def _columns(maps: NeuronMaps, cells: int) -> list[Floats]:
    problem, axes = maps.problem, maps.axes
    if len(axes) == 2:
        plane = OnPlane(problem, axes)
        box = maps.box if maps.box and problem.classes else plane.box
        columns = plane.columns_at(grid(box, cells, cells))
    else:
        across = np.linspace(*column_range(problem.table, axes[0]), cells)
        columns = OnLine(problem, axes).columns_at(across[:, None])
    return [columns[name] for name in problem.definition.inputs]


def share_curves(scatter: Scatter, coefficients: Floats, across: Floats) -> Floats:
    """What each neuron of the last hidden layer adds to a curve along one input, (neurons, n).

    Only a share's changes matter to the curve's shape, so each is moved to the middle of the data.
    """
    problem = scatter.problem
    assert problem.network and scatter.input
    over_data = np.linspace(*column_range(problem.table, scatter.input), 50)
    shares, typical = (problem.network.shares(coefficients, [at]) for at in (across, over_data))
    middle = np.mean(column_range(problem.table, problem.target))
    with np.errstate(all="ignore"):
        return np.asarray(shares - typical.mean(axis=1, keepdims=True) + middle)
