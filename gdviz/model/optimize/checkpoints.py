"""The record of a run that is too long to keep: checkpoints, and the steps between on demand.

A rule's next step depends only on its state and the step's number, so running it again from a
checkpoint gives the very same numbers. A replay keeps finer checkpoints of its own, and so on down
to single steps. Memory thus stays bounded, and steps near the last one read are quick both ways.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.optimize.loops.elementwise import follow_rule
from gdviz.model.optimize.loops.task import MOST_RECORDED, Ending, Portion, Task

# A record of more numbers than this is replayed, from checkpoints that hold about as many.
MOST_KEPT = 4_000_000
_MOST_CHECKPOINTS, _FEWEST_CHECKPOINTS = 512, 16
# Each replay keeps this many states, and so many replays are remembered.
_STATES_IN_A_REPLAY, _REPLAYS_KEPT = 16, 8


class Checkpoints:
    """Makes a task's one run. Keeps its value at each step and its state at every `spacing`-th."""

    def __init__(self, task: Task, progress: Progress) -> None:
        self.task, total = task, task.limits.max_steps
        count = min(max(MOST_KEPT // task.state_width, _FEWEST_CHECKPOINTS), _MOST_CHECKPOINTS)
        self.spacing = 1 << (total // count).bit_length()
        self._states = np.empty((total // self.spacing + 1, 1, task.state_width))
        portion = Portion(spacing=self.spacing, values=np.empty(total + 1))
        self.ending: Ending = follow_rule(task, self._states, progress, portion)
        self.steps = int(self.ending.steps[0])
        self.values = portion.values[: self.steps + 1]
        self._replays: dict[tuple[int, int], Floats] = {}
        self._last = self._replayed(self.steps).copy()

    def state(self, step: int) -> Floats:
        """The point, memory, value and gradient after so many steps."""
        return self._last if step == self.steps else self._replayed(step)

    def _replayed(self, step: int) -> Floats:
        states, first, spacing = self._states, 0, self.spacing
        while True:
            place, beyond = divmod(step - first, spacing)
            if not beyond:
                return np.asarray(states[place, 0])
            first, length = step - beyond, spacing
            spacing = max(length // _STATES_IN_A_REPLAY, 1)
            states = self._replay(states[place, 0], first, length, spacing)

    def _replay(self, state: Floats, first: int, length: int, spacing: int) -> Floats:
        states = self._replays.get((first, length))
        if states is None:
            states = np.empty((length // spacing, 1, len(state)))
            last = min(first + length - spacing, self.steps)
            follow_rule(self.task, states, no_progress, Portion(first, last, spacing, state))
        # A new dictionary each time, since other threads may be reading the old one.
        recent = [each for each in self._replays.items() if each[0] != (first, length)]
        self._replays = dict([*recent, ((first, length), states)][-_REPLAYS_KEPT:])
        return states


@dataclass(frozen=True, eq=False)
class Replayed:
    """Stands in for an array (steps + 1, n): some `columns` of a run's states, times a `factor`.

    Indexing gives plain arrays. If it is `thinned`, a slice gives only its ends and the checkpoints
    between, which is enough to judge a trend by.
    """

    checkpoints: Checkpoints
    columns: range
    length: int
    factor: float = 1.0
    thinned: bool = False
    ndim = 2

    def __len__(self) -> int:
        return self.length

    @property
    def shape(self) -> tuple[int, int]:
        return self.length, len(self.columns)

    @property
    def size(self) -> int:
        return self.length * len(self.columns)

    def __mul__(self, factor: float) -> "Replayed":
        return replace(self, factor=self.factor * factor)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Floats:
        return np.asarray(self[:], dtype)

    def __getitem__(self, key: Any) -> Any:
        steps, axes = key if isinstance(key, tuple) else (key, slice(None))
        every = range(self.length)
        if isinstance(steps, int | np.integer):
            return self._row(every[steps], axes)
        if isinstance(steps, slice):
            chosen = self._thin(every[steps]) if self.thinned else every[steps]
        else:
            chosen = np.arange(self.length)[steps].tolist()
        shape = len(chosen), *np.empty(len(self.columns))[axes].shape
        if np.prod(shape) > MOST_RECORDED:
            raise InputError(tr("This run is too long to read at once. Read a part of its steps."))
        rows = np.empty(shape)
        for place, step in enumerate(chosen):
            rows[place] = self._row(step, axes)
        return rows

    def _row(self, step: int, axes: Any) -> Any:
        state = self.checkpoints.state(step)[self.columns.start : self.columns.stop]
        with np.errstate(over="ignore"):
            return state[axes] * self.factor

    def _thin(self, steps: range) -> Any:
        spacing = self.checkpoints.spacing
        if len(steps) <= 2:
            return steps
        between = range((steps[0] // spacing + 1) * spacing, steps[-1], spacing)
        return [steps[0], *between, steps[-1]]


def quick_to_read(path: Any, steps: Ints) -> Ints:
    """These steps of a path or, if it is replayed, nearby ones that are quick to read."""
    if not isinstance(path, Replayed):
        return steps
    spacing = path.checkpoints.spacing
    stay = (steps < spacing) | (steps == len(path) - 1)
    return np.unique(np.where(stay, steps, steps // spacing * spacing))


def first_rows(rows: Any, count: int) -> Any:
    """`rows[:count]`, without replaying them."""
    return replace(rows, length=count) if isinstance(rows, Replayed) else rows[:count]


def measured(measure: Callable[[Floats], Floats], path: Floats, steps: Ints) -> Floats:
    """`measure` of a path's points at these steps, of which only a few are held at once."""
    parts = np.array_split(steps, 1 + 4 * len(steps) * path.shape[1] // MOST_KEPT)
    return np.concatenate([measure(path[part]) for part in parts])
