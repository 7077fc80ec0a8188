"""The full loss along a minibatch run, where reading every row at every step would defeat it."""

import functools
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from gdviz.model.arrays import Floats, Ints
from gdviz.model.descent import Objective, Run


@dataclass(frozen=True, eq=False)
class FullLoss:
    """A run's `values`. It is indexed as an array is, and works out each one when first read.

    The losses at the steps in `marks` are known from the start, and so are their `gradients`.
    """

    path: Floats
    objective: Objective
    marks: Ints
    gradients: Floats
    known: dict[int, float] = field(repr=False)
    unit: float = 1.0

    @classmethod
    def along(cls, path: Floats, objective: Objective, count: int) -> "FullLoss":
        steps = marks(len(path) - 1, count)
        values, gradients = objective.evaluate(path[steps])
        known = dict(zip(steps.tolist(), values.tolist(), strict=True))
        return cls(path, objective, steps, gradients, known)

    def between(self, marked: Floats) -> Floats:
        """For every step, the height of the line that joins values at the marks."""
        return np.interp(np.arange(len(self)), self.marks, marked)

    def __len__(self) -> int:
        return len(self.path)

    def __getitem__(self, steps: int | slice | Ints) -> Any:
        wanted = np.arange(len(self))[steps]
        listed = wanted.ravel().tolist()
        missing = [step for step in listed if step not in self.known]
        self.known.update(
            zip(missing, self.objective.values(self.path[missing]).tolist(), strict=True)
        )
        return np.reshape([self.known[step] * self.unit for step in listed], wanted.shape)[()]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.asarray(self[:], dtype)

    def __mul__(self, unit: float) -> "FullLoss":
        return replace(self, unit=self.unit * unit)


def full_loss(run: Run) -> FullLoss | None:
    losses: object = run.values
    return losses if isinstance(losses, FullLoss) else None


def loss_curve(run: Run) -> Floats:
    """A run's losses, to draw or to judge a trend by. Between a `FullLoss`'s marks it is a line."""
    return losses.between(losses[losses.marks]) if (losses := full_loss(run)) else run.values


@functools.lru_cache(maxsize=4)
def marks(last: int, count: int) -> Ints:
    """Steps from 0 to `last`, close enough to draw on a linear or a logarithmic axis."""
    spaced = np.concatenate([np.linspace(0, last, count), np.geomspace(1, last + 1, count) - 1])
    return np.unique(spaced.round().astype(np.int64))
