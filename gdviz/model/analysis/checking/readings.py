"""The ways to read a table as a path: which columns are the point, and which steps the rows."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gdviz.model.analysis.checking.iterates import Printout
from gdviz.model.base.arrays import Floats, Ints

# Room for single precision, as a share of a coordinate's size.
SLACK = 4e-6
# Columns are told apart by so many of their first rows.
_TELLING_ROWS = 12
_MOST_ORDERS, _MOST_STRIDES = 12, 3


@dataclass(frozen=True, eq=False)
class Reading:
    """A path: the `points` after so many `steps`, each known to within its `blur`.

    `order` has the column that each coordinate came from. A `doubtful` reading assumes something
    that nothing in the text shows, such as that only every tenth step was printed.
    """

    points: Floats
    steps: Ints
    blur: Floats
    order: tuple[int, ...]
    doubtful: bool

    def agreement(self, path: Floats, loosened: float = 1.0) -> NDArray[np.bool_]:
        """Whether each number is that of `path`, for the rows at steps that `path` reaches."""
        steps = self.steps[self.steps < len(path)]
        theirs, blur = self.points[: len(steps)], self.blur[: len(steps)]
        return _near(theirs, path[steps], loosened * (blur + _slack(path)[steps]))

    def rows_agreeing(self, path: Floats) -> int:
        """How many rows agree with `path` before the first that does not."""
        return int(np.logical_and.accumulate(self.agreement(path).all(axis=1)).sum())


def _slack(path: Floats) -> Floats:
    size = np.maximum.accumulate(np.nan_to_num(np.abs(path), posinf=0))
    return np.asarray(SLACK * np.maximum(size, 1e-4 * size.max(axis=1, keepdims=True)))


def _near(theirs: Floats, ours: Floats, room: Floats) -> NDArray[np.bool_]:
    return (np.abs(theirs - ours) <= room) | ~(np.isfinite(theirs) | np.isfinite(ours))


class Readings:
    """The readings of one table, for a run along `path` whose coordinates have these `names`."""

    def __init__(self, table: Printout, path: Floats, names: Sequence[str]) -> None:
        self._table, self._path, self._names = table, path, names
        self._dimension = path.shape[1]
        self._numbers = table.numbers[:, : 3 * self._dimension + 12]
        self._blur, self._slack = _rounding(self._numbers), _slack(path)

    def guided(self) -> Iterator[Reading]:
        """For each numbering of the rows, the columns that follow the run for longest."""
        for steps, counter, doubtful in self._numberings():
            lasting = self._lasting(steps, counter)
            order: list[int] = []
            for usual, scores in zip(self._orders(counter)[0], lasting, strict=True):
                scores = scores + 0.5 * (np.arange(len(scores)) == usual)
                scores[order] = -2
                order.append(int(scores.argmax()))
            # Only an uneven column, such as a time, may be passed over though it seems to count.
            if counter == self._counter or self._counter in order or not self._counts_evenly():
                yield self._reading(steps, tuple(order), doubtful)

    def plain(self) -> Iterator[Reading]:
        """The readings that the layout suggests, for a path that may leave the run at once."""
        for steps, counter, doubtful in self._numberings():
            if not doubtful:
                for order in self._orders(counter):
                    yield self._reading(steps, order, False)

    def _reading(self, steps: Ints, order: tuple[int, ...], doubtful: bool) -> Reading:
        doubtful |= self._table.doubtful
        return Reading(self._numbers[:, order], steps, self._blur[:, order], order, doubtful)

    def _lasting(self, steps: Ints, counter: int | None) -> Floats:
        """For each coordinate and each column, how many of the first rows they share."""
        steps = steps[steps < len(self._path)][:_TELLING_ROWS]
        rows = slice(len(steps))
        room = self._blur[rows, None] + self._slack[steps, :, None]
        near = _near(self._numbers[rows, None], self._path[steps, :, None], room)
        lasting: Floats = np.logical_and.accumulate(near).sum(axis=0).astype(float)
        if counter is not None:
            lasting[:, counter] = -1
        return lasting

    def _numberings(self) -> Iterator[tuple[Ints, int | None, bool]]:
        """The step of each row, the column that counts them, and whether that is only a guess."""
        rows = np.arange(len(self._numbers))
        if (counter := self._counter) is not None:
            # A counter may begin at 0 or 1, and be printed before the update or after it.
            counts = self._numbers[:, counter].astype(np.int64)
            for shift in (0, 1, -1)[: 3 if counts[0] else 2]:
                yield counts + shift, counter, False
        if self._table.with_gaps:
            return
        # What looks like a counter may be a coordinate that moves by whole numbers.
        for first in 0, 1:
            yield rows + first, None, counter is not None
        if counter is None:
            for first, stride in self._strides():
                yield first + stride * rows, None, True

    @functools.cached_property
    def _counter(self) -> int | None:
        """The first column of rising whole numbers, if the point can spare one."""
        numbers = self._numbers
        whole = ((numbers % 1 == 0) & (numbers >= 0) & (numbers < 1e12)).all(axis=0)
        rising = np.flatnonzero(whole & (np.diff(numbers, axis=0) > 0).all(axis=0))
        spare = len(rising) and numbers.shape[1] > self._dimension
        counts = len(numbers) > 1 or (
            not self._table.with_gaps and (numbers[0, rising[:1]] < 2).all()
        )
        return int(rising[0]) if spare and counts else None

    def _counts_evenly(self) -> bool:
        return len(set(np.diff(self._numbers[:, self._counter]).tolist())) == 1

    def _strides(self) -> Iterator[tuple[int, int]]:
        """First steps and strides at which the run passes through the second row."""
        if len(self._numbers) < 3:
            return
        # A few coordinates are enough to find the place.
        path, slack = self._path[:, :3, None], self._slack[:, :3, None]
        near = _near(self._numbers[1], path, self._blur[1] + slack)
        passes = np.flatnonzero(np.all(near.any(axis=2), axis=1))
        # Rounding leaves a choice of steps. Every k-th begins at 0, 1, k − 1 or k.
        options = {
            (first, step - first)
            for step in passes[:200].tolist()
            for first in (0, 1, step // 2)
            if step - first > 1
        }

        def merit(option: tuple[int, int]) -> tuple[float, bool, int]:
            steps = option[0] + option[1] * np.arange(len(self._numbers))
            return -self._lasting(steps, None).max(axis=1).min(), option[1] % 5 > 0, sum(option)

        yield from sorted(options, key=merit)[:_MOST_STRIDES]

    def _orders(self, counter: int | None) -> list[tuple[int, ...]]:
        """Columns for the coordinates: by their labels, or side by side in a usual order."""
        size = self._dimension
        free = [column for column in range(self._numbers.shape[1]) if column != counter]
        labels = [_bare(label) for label in self._table.labels[: self._numbers.shape[1]]]
        names = [_bare(name) for name in self._names]
        if all(labels.count(name) == 1 for name in names):
            return [tuple(map(labels.index, names))]
        runs = [free[first : first + size] for first in range(len(free) - size + 1)]
        # The intercept is listed last here, but often first elsewhere.
        turned = ([*run[1:], run[0]] for run in runs), (run[::-1] for run in runs)
        orders = dict.fromkeys(map(tuple, itertools.chain(runs, *turned)))
        return list(orders)[:_MOST_ORDERS]


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _rounding(numbers: Floats) -> Floats:
    """How far printing may have moved each number, judged by the digits that its column has."""
    plain = np.where(np.isfinite(numbers) & (numbers != 0), numbers, 1.0)
    leading = 10 ** np.floor(np.log10(np.abs(plain)))
    # A few short numbers are more likely to be exact than rounded.
    distinct = 1 + (np.diff(np.sort(plain, axis=0), axis=0) > 0).sum(axis=0)
    fewest = np.select([distinct >= 8, distinct >= 3], [1, 2], 3)
    # NumPy prints some arrays to eight decimals and others in scientific form, so a column varies.
    blur: Floats = 0.51e-8 * (np.round(plain, 8) == plain) * (np.round(plain, 4) != plain)
    for unit, least in (np.ones_like(plain), fewest), (leading, 2):
        found = np.zeros(numbers.shape[1], bool)
        for digits in range(1, 9):
            scaled = plain / unit * 10**digits
            fits = ((np.abs(scaled) < 1e10) & (np.abs(scaled - scaled.round()) < 1e-5)).all(axis=0)
            fits &= ~found & (digits >= least)
            blur = np.maximum(blur, fits * 0.51 * unit / 10**digits)
            found |= fits
    return blur
