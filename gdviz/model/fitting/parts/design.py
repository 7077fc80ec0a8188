"""A model together with the rows that it is fitted to."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.fitting.parts.models import Model, WeightedSum
from gdviz.model.tables import Table

_CELLS_AT_ONCE = 60_000

Rows = Ints | slice
ALL_ROWS = slice(None)


@dataclass(frozen=True)
class Design:
    """Where there are classes, the table's target holds each row's position among them."""

    table: Table
    target: str
    model: Model

    @property
    def rows(self) -> int:
        return self.table.rows

    @property
    def dimension(self) -> int:
        return len(self.model.names)

    def columns(self, rows: Rows = ALL_ROWS) -> list[Floats]:
        return [self.table[name][rows] for name in self.model.inputs]

    def parts(self, progress: Progress = no_progress) -> Iterator[slice]:
        """The rows in runs that stay in the processor's cache."""
        stride = max(_CELLS_AT_ONCE // (self.dimension + 1), 4 * self.dimension)
        for begin in range(0, self.rows, stride):
            progress(begin / self.rows)
            yield slice(begin, begin + stride)

    def jacobian(self, coefficients: Floats, rows: Rows) -> Floats:
        """[J r]ᵀ for these rows: ŷ's slope along each coefficient, and then y − ŷ."""
        target = self.table[self.target][rows]
        outputs = self.model.evaluate(coefficients, self.columns(rows), len(target))
        outputs[-1] = target - outputs[-1]
        return outputs

    def terms(self, rows: Rows) -> Floats:
        """A linear model's [X y]ᵀ: what each coefficient multiplies, then what they are to fit."""
        if not isinstance(self.model, WeightedSum):
            return self.jacobian(np.zeros(self.dimension), rows)
        target = self.table[self.target][rows]
        terms = np.empty((self.dimension + 1, len(target)))
        self.model.features.fill(terms, self.columns(rows))
        terms[len(self.model.features.terms) : -1], terms[-1] = 1, target
        return terms

    def predictions(self, coefficients: Floats, rows: Rows = ALL_ROWS) -> Floats:
        if isinstance(rows, slice) and rows == ALL_ROWS:
            parts = [self.predictions(coefficients, part) for part in self.parts()]
            return np.concatenate(parts, axis=-1)
        count = len(self.table[self.target][rows])
        return self.model.predict(coefficients, self.columns(rows), count)

    def subset(self, rows: Ints) -> "Design":
        names = (*self.model.inputs, self.target)
        table = Table({name: self.table[name][rows] for name in names})
        return Design(table, self.target, self.model)

    def sample(self, most: int) -> "Design":
        """The same design on at most so many rows, always the same ones."""
        return self if self.rows <= most else self.subset(sample_rows(self.rows, most))


@functools.lru_cache(maxsize=8)
def sample_rows(rows: int, most: int) -> Ints:
    """One row from each of `most` equal runs, which is fair to sorted and periodic tables."""
    edges = np.linspace(0, rows, min(rows, most) + 1).astype(np.int64)
    return np.random.default_rng(0).integers(edges[:-1], edges[1:])
