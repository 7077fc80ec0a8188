"""Where a classifier's rows lie in its picture, and what moving them there does to the table.

All of this needs only the model's `inputs` and `predict`.
"""

import functools
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.geometry import Box, span_of
from gdviz.model.base.messages import InputError, tr
from gdviz.model.fitting.parts.classes import Classes
from gdviz.model.fitting.parts.design import Rows, sample_rows
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.fitting.points import MOST_EDITED_ROWS, Point, column_range, typical_cell
from gdviz.model.labs.landscape import two_of
from gdviz.model.tables import Table

MOST_DRAWN = 2000
# With three or more classes, the distance between their lines of points under the curves.
RUG_GAP = 0.08


def numeric_inputs(problem: FitProblem) -> tuple[str, ...]:
    """The model's columns that can lie along an axis: all but those of text."""
    return tuple(name for name in problem.definition.inputs if not problem.levels_of(name))


def margins(problem: FitProblem, outputs: Floats) -> Floats:
    """How far each class's score is above the best of the others, (classes, rows).

    A class is predicted where this is positive. Under the log loss it is the log of the odds.
    """
    with np.errstate(all="ignore"):
        if outputs.ndim > 1:
            runner_up, best = np.sort(outputs, axis=0)[-2:]
            return np.asarray(outputs - np.where(outputs == best, runner_up, best))
        # A loss for numbers fits 0 and 1 themselves. Near ½, the log of the odds has slope 4.
        score = outputs if problem.row_loss.loss.classifies else 4 * (outputs - 0.5)
        return np.array([-score, score])


@dataclass(frozen=True)
class ClassScatter(ABC):
    """The rows of a problem that has classes, as points. `axes` are the columns along the axes.

    The model is shown for a typical row at each place: a hidden column of numbers follows its
    least-squares trend with the axes, and one of text has its most frequent level.
    """

    problem: FitProblem
    axes: tuple[str, ...] = ()

    @property
    def classes(self) -> Classes:
        assert self.problem.classes
        return self.problem.classes

    @property
    def editable(self) -> bool:
        return self.problem.table.rows <= MOST_EDITED_ROWS

    @property
    def drawn_rows(self) -> Ints:
        """Every row or, if there are too many to edit, a sample."""
        rows = self.problem.table.rows
        return np.arange(rows) if self.editable else sample_rows(rows, MOST_DRAWN)

    @property
    def hidden(self) -> tuple[str, ...]:
        """The model's columns that are not along an axis."""
        return tuple(name for name in self.problem.definition.inputs if name not in self.axes)

    def columns_at(self, places: Floats) -> dict[str, Floats]:
        """The model's columns for typical rows at places (n, len(axes))."""
        columns = dict(zip(self.axes, places.T, strict=True))
        for name in self.hidden:
            if self.problem.levels_of(name):
                columns[name] = np.full(len(places), typical_cell(self.problem, name))
            else:
                centre, slopes, mean = _trend(self.problem.table, self.axes, name)
                columns[name] = mean + (places - centre) @ slopes
        return columns

    def actual(self, rows: Rows) -> Ints:
        """The rows' classes, counted from 0."""
        return self.classes.positions(self.problem.table[self.problem.target][rows])

    def misclassified(self, coefficients: Floats, rows: Ints) -> np.ndarray:
        """For each of the rows, whether the model gives it a class other than its own."""
        outputs = self.problem.whole_design.predictions(coefficients, rows)
        predicted = self.classes.predicted(outputs, self.problem.row_loss.loss)
        return np.asarray(predicted != self.actual(rows))

    def outputs_at(self, coefficients: Floats, places: Floats) -> Floats:
        """The model's outputs at places (n, len(axes))."""
        model, columns = self.problem.definition, self.columns_at(places)
        return model.predict(coefficients, [columns[name] for name in model.inputs], len(places))

    @abstractmethod
    def points(self, coefficients: Floats, rows: Ints) -> Floats:
        """Where the rows are drawn, (n, 2)."""

    @abstractmethod
    def cells_at(self, point: Point) -> dict[str, float]:
        """The values that put a row at a point of the picture."""

    def new_cells_at(self, point: Point) -> dict[str, float]:
        """The same for a new row. Unless its place decides, it has the nearest row's class."""
        table, target = self.problem.table, self.problem.target
        cells = self.cells_at(point)
        spreads = (np.ptp(table[name]) or 1.0 for name in self.axes)
        distances = sum(
            np.square((table[name] - cells[name]) / spread)
            for name, spread in zip(self.axes, spreads, strict=True)
        )
        typical = self.columns_at(np.array([point[: len(self.axes)]]))
        cells = {name: float(column[0]) for name, column in typical.items()} | cells
        return {target: float(table[target][np.argmin(distances)])} | cells

    def flipped(self, row: int) -> Mapping[str, float]:
        """The cell that gives a row the next class, or the first after the last."""
        target, levels = self.problem.target, self.problem.levels_of(self.problem.target)
        # A class that has lost its last row can still be given to another.
        values = tuple(range(len(levels.names))) if levels else self.classes.values
        place = values.index(self.problem.table[target][row])
        return {target: values[(place + 1) % len(values)]}

    def _span(self, name: str, margin: float = 0.06) -> tuple[float, float]:
        return span_of(column_range(self.problem.table, name), margin)


@cached_with_first
def _trend(table: Table, axes: tuple[str, ...], name: str) -> tuple[Floats, Floats, float]:
    """A column's least-squares plane over the axes: their means, its slopes and its own mean."""
    rows = sample_rows(table.rows, MOST_EDITED_ROWS)
    places, values = np.column_stack([table[axis][rows] for axis in axes]), table[name][rows]
    centre, spreads = places.mean(axis=0), places.std(axis=0).clip(1e-300)
    slopes = np.linalg.lstsq((places - centre) / spreads, values - values.mean())[0]
    return centre, slopes / spreads, float(values.mean())


class OnPlane(ClassScatter):
    """Two columns, across and up."""

    @property
    def box(self) -> Box:
        return (*self._span(self.axes[0]), *self._span(self.axes[1], 0.13))

    def points(self, coefficients: Floats, rows: Ints) -> Floats:
        return np.column_stack([self.problem.table[name][rows] for name in self.axes])

    def cells_at(self, point: Point) -> dict[str, float]:
        return dict(zip(self.axes, point, strict=True))


class OnLine(ClassScatter):
    """One column across. Two classes lie at heights 0 and 1, and more lie in lines below 0."""

    @property
    def heights(self) -> Floats:
        count = len(self.classes.labels)
        return np.array([0, 1] if count == 2 else -RUG_GAP * np.arange(1, count + 1), np.float64)

    @property
    def box(self) -> Box:
        room = 0.1 if self.problem.row_loss.loss.softmax else 0.35
        return (*self._span(self.axes[0]), self.heights.min() - room, 1 + room)

    def points(self, coefficients: Floats, rows: Ints) -> Floats:
        across = self.problem.table[self.axes[0]][rows]
        return np.column_stack([across, self.heights[self.actual(rows)]])

    def cells_at(self, point: Point) -> dict[str, float]:
        nearest = int(np.abs(self.heights - point[1]).argmin())
        return {self.axes[0]: point[0], self.problem.target: self.classes.values[nearest]}

    def curves(self, coefficients: Floats, across: Floats) -> Floats:
        """The heights (curves, n) of the second class's curve or, with more, of every class's.

        They are probabilities, except for a hinge, whose scores of −1 and 1 are drawn at 0 and 1.
        """
        outputs, loss = self.outputs_at(coefficients, across[:, None]), self.problem.row_loss
        if not loss.loss.classifies:
            return outputs[None]
        if loss.kinked:
            return (outputs[None] + 1) / 2
        probabilities = self.classes.probabilities(outputs).T
        return probabilities if self.classes.outputs > 1 else probabilities[1:]


class ByScore(ClassScatter):
    """A band for each class. Across is the score or, with three or more, the own class's margin."""

    def points(self, coefficients: Floats, rows: Ints) -> Floats:
        actual, scores = (
            self.actual(rows),
            self.problem.whole_design.predictions(coefficients, rows),
        )
        if self.classes.outputs > 1:
            scores = margins(self.problem, scores)[actual, np.arange(len(rows))]
        return np.column_stack([scores, actual + _jitter(self.problem.table.rows)[rows]])

    def cells_at(self, point: Point) -> dict[str, float]:
        nearest = int(np.clip(round(point[1]), 0, len(self.classes.values) - 1))
        return {self.problem.target: self.classes.values[nearest]}

    def new_cells_at(self, point: Point) -> dict[str, float]:
        raise InputError(tr("A point can be added only where the axes are features."))


@functools.lru_cache(maxsize=2)
def _jitter(rows: int) -> Floats:
    """Each row's own height within its band, so that equal scores do not hide each other."""
    return np.random.default_rng(0).uniform(-0.3, 0.3, rows)


def class_scatter(problem: FitProblem, pair: tuple[int, int] = (0, 1)) -> ClassScatter:
    """The picture that suits the model's columns. `pair` picks two of its `numeric_inputs`."""
    names = numeric_inputs(problem)
    if len(names) < 2:
        return OnLine(problem, names) if names else ByScore(problem)
    return OnPlane(problem, tuple(names[place] for place in two_of(len(names), pair)))
