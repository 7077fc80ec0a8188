"""The rows of every step's batch, as a column that draws only the cells that are read."""

import functools
import sys
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gdviz.model.arrays import Ints
from gdviz.model.batches.samplers import Batching

MOST_LISTED_ROWS = 2048


class Listed(tuple[int | str, ...]):
    """A batch's rows: a list in JSON, and one cell in a table. Past `most`, it ends in "…"."""

    @classmethod
    def of(cls, rows: Ints, most: int) -> "Listed":
        return cls([*rows[:most].tolist(), *["…"] * (len(rows) > most)])

    def __str__(self) -> str:
        return " ".join(map(str, self))


@dataclass(frozen=True)
class BatchColumn:
    """It is indexed and sliced as an array is. Huge batches are cut short, except in `whole`."""

    batching: Batching
    rows: int
    length: int
    most: int = MOST_LISTED_ROWS

    @property
    def whole(self) -> "BatchColumn":
        return replace(self, most=sys.maxsize)

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, steps: int | slice) -> Listed | NDArray[np.object_]:
        if not isinstance(steps, slice):
            return _cell(self, range(self.length)[steps])
        parts = self.batching.draw_in_parts(self.rows, np.arange(*steps.indices(self.length)))
        cells = (Listed.of(rows, self.most) for part in parts for rows in part.split())
        return np.fromiter(cells, object)


@functools.lru_cache(maxsize=64)
def _cell(column: BatchColumn, step: int) -> Listed:
    return Listed.of(column.batching.draw(column.rows, np.array([step])).rows, column.most)
