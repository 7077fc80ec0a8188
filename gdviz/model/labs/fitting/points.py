"""The data picture in numbers: where rows and the model's curve lie, and what moving them does."""

import functools
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.geometry import Box, Span, span_of
from gdviz.model.base.messages import InputError, tr
from gdviz.model.fitting.design import Rows, sample_rows
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.tables import Table

# Each move of a point solves the problem again, which has to keep up with the mouse.
MOST_EDITED_ROWS = 5000
MOST_GRIPS = 4

Point = tuple[float, float]


@dataclass(frozen=True)
class Scatter:
    """The target against the model's one input or, without just one, predicted against actual."""

    problem: FitProblem

    @property
    def input(self) -> str | None:
        model = self.problem.definition
        return model.inputs[0] if len(model.inputs) == model.outputs == 1 else None

    @property
    def editable(self) -> bool:
        return self.problem.table.rows <= MOST_EDITED_ROWS

    def sample(self, most: int) -> Ints:
        return sample_rows(self.problem.table.rows, most)

    def points(self, coefficients: Floats, rows: Rows) -> Floats:
        table, actual = self.problem.table, self.problem.table[self.problem.target][rows]
        if self.input:
            return np.column_stack([table[self.input][rows], actual])
        outputs, classes = (
            self.problem.whole_design.predictions(coefficients, rows),
            self.problem.classes,
        )
        if classes and self.problem.row_loss.loss.classifies:
            outputs = np.take(
                classes.values, classes.predicted(outputs, self.problem.row_loss.loss)
            )
        return np.column_stack([actual, outputs])

    def feet(self, coefficients: Floats, rows: Rows) -> Floats:
        """Where the rows' points would be if they had no residual."""
        across = self.problem.table[self.input or self.problem.target][rows]
        if self.input:
            return self.curve(coefficients, across)
        return np.column_stack([across, across])

    def curve(self, coefficients: Floats, across: Floats) -> Floats:
        heights = self.problem.definition.predict(coefficients, [across], len(across))
        return np.column_stack([across, heights])

    def curves(self, coefficients: Floats, across: Floats) -> Floats:
        """The curves of several rows of coefficients, parted by NaN."""
        model, across = self.problem.definition, np.append(across, np.nan)
        if not model.linear:
            return np.concatenate([self.curve(each, across) for each in coefficients])
        with np.errstate(all="ignore"):
            outputs = model.evaluate(np.zeros(len(model.names)), [across], len(across))
            heights = coefficients @ outputs[:-1] + outputs[-1]
        return np.column_stack([np.tile(across, len(coefficients)), heights.ravel()])

    def box(self, start: Floats, here: Floats) -> Box:
        """Round the data, and the start's grips or the present predictions unless far off."""
        problem = self.problem
        low, high = span_of(column_range(problem.table, problem.target), 0)
        shown = self.grips(start) if self.input else self.points(here, self.sample(200))
        reach = (high - low) * (1.2 if self.input else 20)
        heights = [low, high, *(y for y in shown[:, 1] if low - reach <= y <= high + reach)]
        across = column_range(problem.table, self.input or problem.target)
        return (*span_of(across), *span_of(heights, 0.09))

    def grips(self, start: Floats) -> Floats:
        """Points on the start's curve that decide it: one for each of a few linear coefficients."""
        count = len(start)
        if not (self.input and self.problem.definition.linear and count <= MOST_GRIPS):
            return np.empty((0, 2))
        low, high = span_of(column_range(self.problem.table, self.input), 0)
        return self.curve(start, low + (high - low) * np.linspace(0.9, 0.1, count))

    def start_through(self, start: Floats, grip: int, height: float) -> Floats:
        """The start whose curve has one grip at a new height, and the others where they were."""
        across = self.grips(start)[:, 0]
        with np.errstate(all="ignore"):
            outputs = self.problem.definition.evaluate(start, [across], len(across))
            outputs = np.where(np.isfinite(outputs).all(axis=0), outputs, 0)
        rise = (np.arange(len(across)) == grip) * (height - outputs[-1])
        sizes = np.abs(outputs[:-1]).max(axis=1).clip(1e-300)
        return np.asarray(start + np.linalg.lstsq(outputs[:-1].T / sizes, rise)[0] / sizes)

    def cells_at(self, point: Point) -> dict[str, float]:
        """The values that put a row at a point of the picture."""
        target = self.problem.target
        return {self.input: point[0], target: point[1]} if self.input else {target: point[0]}

    def new_cells_at(self, point: Point) -> dict[str, float]:
        """The same for a new row, which the picture cannot always place."""
        if not self.input:
            raise InputError(tr("A point can be added only where the model uses one column."))
        return self.cells_at(point)


@functools.lru_cache(maxsize=4)
def column_range(table: Table, name: str) -> Span:
    return float(table[name].min()), float(table[name].max())


def typical_cell(problem: FitProblem, name: str) -> float:
    """A column's median or, for text and classes, its most frequent value."""
    is_category = problem.levels_of(name) or (problem.classes and name == problem.target)
    return _typical(problem.table, name, bool(is_category))


@cached_with_first
def _typical(table: Table, name: str, is_category: bool) -> float:
    if not is_category:
        return float(np.median(table[name]))
    values, counts = np.unique(table[name], return_counts=True)
    return float(values[counts.argmax()])


def density(across: Floats, up: Floats, box: Box, columns: int, rows: int) -> Ints:
    """How many points lie in each cell of a grid over the box, with its first row at the bottom."""
    left, right, bottom, top = box
    counts = np.zeros((rows + 2) * (columns + 2), np.int64)
    for begin in range(0, len(across), 200_000):
        part = slice(begin, begin + 200_000)
        # A border of cells takes the points that are out of view.
        column = ((across[part] - left) * (columns / (right - left)) + 1).clip(0, columns + 1)
        row = ((up[part] - bottom) * (rows / (top - bottom)) + 1).clip(0, rows + 1)
        cells = row.astype(np.int64) * (columns + 2) + column.astype(np.int64)
        counts += np.bincount(cells, minlength=len(counts))
    return counts.reshape(rows + 2, columns + 2)[1:-1, 1:-1]
