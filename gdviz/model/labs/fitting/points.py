"""The data picture in numbers: where rows and the model's curve lie, and what moving them does."""

import functools
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.geometry import Box, Span, span_of
from gdviz.model.base.messages import InputError, tr
from gdviz.model.fitting.parts.design import Rows, sample_rows
from gdviz.model.fitting.parts.features import Levels
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.tables import Table

# Each move of a point solves the problem again, which has to keep up with the mouse.
MOST_EDITED_ROWS = 5000
MOST_GRIPS = 4
MOST_LEVELS = 7  # that are drawn apart, each with its own shape
STRIP = 0.6  # the width of a level's strip of points, where levels are 1 apart

Point = tuple[float, float]


@dataclass(frozen=True)
class Scatter:
    """Where a regression's rows are drawn.

    The target is plotted against the model's one numeric `input`, with a curve for each level of
    its one `text` column if it has that too. With the text alone, each level is a strip of points.
    Any other model's predictions are plotted against the actual values.
    """

    problem: FitProblem

    @functools.cached_property
    def _columns(self) -> tuple[str | None, Levels | None]:
        problem, inputs = self.problem, self.problem.definition.inputs
        numbers = [name for name in inputs if not problem.levels_of(name)]
        texts = [levels for name in inputs if (levels := problem.levels_of(name))]
        if len(numbers) > 1 or len(texts) > 1 or (texts and len(texts[0].names) > MOST_LEVELS):
            return None, None
        return next(iter(numbers), None), next(iter(texts), None)

    @property
    def input(self) -> str | None:
        return self._columns[0]

    @property
    def text(self) -> Levels | None:
        return self._columns[1]

    @property
    def shows_model(self) -> bool:
        """Whether the target is plotted against what the model reads."""
        return bool(self.input or self.text)

    @property
    def editable(self) -> bool:
        return self.problem.table.rows <= MOST_EDITED_ROWS

    def sample(self, most: int) -> Ints:
        return sample_rows(self.problem.table.rows, most)

    def levels(self, rows: Rows) -> Ints:
        """Each row's level of the `text` column, or 0 if there is none."""
        column = self.problem.table[self.text.column if self.text else self.problem.target][rows]
        return column.astype(np.int64) if self.text else np.zeros(len(column), np.int64)

    def points(self, coefficients: Floats, rows: Rows) -> Floats:
        actual = self.problem.table[self.problem.target][rows]
        if self.shows_model:
            return np.column_stack([self._across(rows), actual])
        return np.column_stack([actual, self.problem.whole_design.predictions(coefficients, rows)])

    def feet(self, coefficients: Floats, rows: Rows) -> Floats:
        """Where the rows' points would be if they had no residual."""
        if self.shows_model:
            predictions = self.problem.whole_design.predictions(coefficients, rows)
            return np.column_stack([self._across(rows), predictions])
        actual = self.problem.table[self.problem.target][rows]
        return np.column_stack([actual, actual])

    def _across(self, rows: Rows) -> Floats:
        if self.input:
            return self.problem.table[self.input][rows]
        # Multiples of the golden ratio spread a level's rows evenly over its strip.
        shares = np.arange(self.problem.table.rows)[rows] * 0.618034 % 1
        return np.asarray(self.levels(rows) + 1 + STRIP * (shares - 0.5))

    def curve(self, coefficients: Floats, across: Floats, level: int | None = None) -> Floats:
        """The model's curve for one `level` of the text, or for each in turn, parted by NaN."""
        model = self.problem.definition
        if self.text and level is None:
            each = (self.curve(coefficients, across, at) for at in range(len(self.text.names)))
            return np.concatenate([np.vstack([curve, [np.nan, np.nan]]) for curve in each])
        if not self.input:
            across = (level or 0) + 1 + 0.6 * STRIP * np.array([-1, 1])
        columns = [
            across if name == self.input else np.full(len(across), level, float)
            for name in model.inputs
        ]
        return np.column_stack([across, model.predict(coefficients, columns, len(across))])

    def curves(self, coefficients: Floats, across: Floats) -> Floats:
        """The curves of several rows of coefficients, parted by NaN."""
        model, across = self.problem.definition, np.append(across, np.nan)
        if self.text or not model.linear:
            return np.concatenate([self.curve(each, across) for each in coefficients])
        with np.errstate(all="ignore"):
            outputs = model.evaluate(np.zeros(len(model.names)), [across], len(across))
            heights = coefficients @ outputs[:-1] + outputs[-1]
        return np.column_stack([np.tile(across, len(coefficients)), heights.ravel()])

    def box(self, start: Floats, here: Floats) -> Box:
        """Round the data, and the start's grips or the present predictions unless far off."""
        problem = self.problem
        low, high = span_of(column_range(problem.table, problem.target), 0)
        shown = self.grips(start) if self.shows_model else self.points(here, self.sample(200))
        reach = (high - low) * (1.2 if self.input else 20)
        heights = [low, high, *(y for y in shown[:, 1] if low - reach <= y <= high + reach)]
        across = span_of(column_range(problem.table, self.input or problem.target))
        if self.text and not self.input:
            across = 0.5, len(self.text.names) + 0.5
        # A polynomial needs room to swing between the points.
        return (*across, *span_of(heights, 0.3 if self.input and problem.degree > 1 else 0.09))

    def grips(self, start: Floats) -> Floats:
        """Points on the start's curve that decide it: one for each of a few linear coefficients."""
        count, problem = len(start), self.problem
        few = problem.definition.linear and problem.degree == 1 and count <= MOST_GRIPS
        if self.text or not (self.input and few):
            return np.empty((0, 2))
        low, high = span_of(column_range(problem.table, self.input), 0)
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
        if self.input:
            return {self.input: point[0], target: point[1]}
        return {target: point[1 if self.text else 0]}

    def new_cells_at(self, point: Point) -> dict[str, float]:
        """The same for a new row, which the picture cannot always place."""
        if self.text and not self.input:
            level = min(max(round(point[0]), 1), len(self.text.names)) - 1
            return self.cells_at(point) | {self.text.column: level}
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
