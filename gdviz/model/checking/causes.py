"""The usual slips in a descent loop, each recognised by the steps that it would take."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.descent import Objective, Run
from gdviz.model.messages import joined, number, tr

MOST_STEPS = 12


@dataclass(frozen=True)
class Finding:
    cause: str
    message: str
    factor: float | None = None


@dataclass(frozen=True, eq=False)
class Evidence:
    """A `path`, known to within `blur`, that leaves the run at `step`."""

    objective: Objective
    run: Run
    names: Sequence[str]
    path: Floats
    blur: Floats
    step: int
    rows: int

    @functools.cached_property
    def plain(self) -> bool:
        """Whether each of the run's steps is just the rate times the objective's gradient."""
        start, first = self.run.path[:2]
        move = self._sign * self.run.rates[0] * self.objective.gradient(start)
        return self.run.method.optimizer == "gd" and np.allclose(start + move, first, 1e-9, 0)

    @functools.cached_property
    def steps(self) -> np.ndarray:
        """Steps whose right move is known: for a rule with memory, only the first wrong one."""
        first, last = self.step - 1, min(len(self.path), len(self.run.path)) - 1
        steps = np.arange(first, min(first + MOST_STEPS, last) if self.plain else self.step)
        return steps[np.isfinite(self.path[steps + 1]).all(axis=1)]

    @property
    def moves(self) -> Floats:
        return np.asarray(self.path[self.steps + 1] - self.path[self.steps])

    @functools.cached_property
    def right_moves(self) -> Floats:
        if self.plain:
            return self.moves_at(self.path[self.steps])
        return np.asarray(self.run.path[self.steps + 1] - self.run.path[self.steps])

    def moves_at(self, points: Floats) -> Floats:
        """The moves that gradients taken at these points would give."""
        rates = self.run.rates[self.steps, None]
        return np.asarray(self._sign * rates * self.objective.gradients(points))

    def explained_by(self, moves: Floats) -> np.ndarray:
        """For each coordinate, whether these are the moves that were made."""
        blur = self.blur[self.steps] + self.blur[self.steps + 1]
        slack = 2 * blur + 1e-3 * np.abs(moves) + 1e-6 * np.abs(self.path[self.steps])
        return np.asarray((np.abs(self.moves - moves) <= slack).all(axis=0))

    def factor(self, axes: slice | list[int]) -> float | None:
        """The one number that takes the right moves to those made, along some coordinates."""
        made, right = self.moves[:, axes], self.right_moves[:, axes]
        factor = float((made * right).sum() / np.square(right).sum())
        # The simplest number that fits, since printed iterates give only a few digits.
        for simple in (np.round(factor), 1 / np.round(1 / np.float64(factor)), factor):
            if np.isfinite(simple) and self.explained_by(simple * self.right_moves)[axes].all():
                return float(simple) + 0.0
        return None

    @property
    def _sign(self) -> int:
        return 1 if self.run.ascend else -1


def likely_cause(evidence: Evidence) -> Finding:
    if len(evidence.steps):
        for recognise in (_scaled, _sequential, _stale, _partial):
            if finding := recognise(evidence):
                return finding
    if evidence.run.method.optimizer != "gd":
        hint = tr("Compare your update with the optimizer's equations, and check its settings.")
    elif evidence.rows and not evidence.plain:
        hint = tr(
            "This run standardises or draws minibatches. For the numbers that plain code gives, "
            "turn on the textbook loop and use every row."
        )
    else:
        hint = tr("No usual slip explains it. Compare your gradient with this step's.")
    return Finding("unknown", hint)


def _scaled(evidence: Evidence) -> Finding | None:
    factor = evidence.factor(slice(None))
    if factor is None or factor == 1:
        return None
    if factor == 0:
        return Finding("still", tr("Your point does not move. Is the update assigned?"), 0.0)
    flipped = tr("The sign is flipped: your steps go the opposite way.")
    if factor == -1:
        return Finding("sign", flipped, factor)
    size = abs(factor)
    ratio = max(size, 1 / size)
    if size > 1:
        scaled = tr("Your steps are too long by a factor of {factor}.", factor=number(ratio))
    else:
        scaled = tr("Your steps are too short by a factor of {factor}.", factor=number(ratio))
    parts = [flipped if factor < 0 else "", scaled, _factor_hint(ratio, evidence.rows)]
    return Finding("factor", joined(parts), factor)


def _factor_hint(ratio: float, rows: int) -> str:
    if np.isclose(ratio, 2):
        return tr("Look for the 2 that a square's derivative brings, or a ½ in the loss.")
    if np.isclose(ratio, [rows, 2 * rows, rows / 2], 1e-3).any():
        return tr(
            "There are {rows:,} rows: one loss is a sum over them, and one a mean.", rows=rows
        )
    return tr("Check the rate, and any constant in front of the gradient.")


def _sequential(evidence: Evidence) -> Finding | None:
    size = len(evidence.names)
    if not evidence.plain or size == 1:
        return None
    before, after = evidence.path[evidence.steps], evidence.path[evidence.steps + 1]
    # The intercept is listed last, but often updated first.
    for order in (np.arange(size), np.arange(size)[::-1], np.roll(np.arange(size), 1)):
        points, moves = before.copy(), np.empty_like(before)
        for axis in order:
            moves[:, axis] = evidence.moves_at(points)[:, axis]
            points[:, axis] = after[:, axis]
        if evidence.explained_by(moves).all():
            message = tr(
                "The coordinates are updated one after the other, so later ones see the new "
                "{name}. Compute the whole gradient first, then move them all.",
                name=evidence.names[order[0]],
            )
            return Finding("sequential", message)
    return None


def _stale(evidence: Evidence) -> Finding | None:
    starts = np.tile(evidence.path[0], (len(evidence.steps), 1))
    if evidence.plain and evidence.explained_by(evidence.moves_at(starts)).all():
        return Finding("stale", tr("The gradient is the start's: compute it again in the loop."))
    return None


def _partial(evidence: Evidence) -> Finding | None:
    wrong = np.flatnonzero(~evidence.explained_by(evidence.right_moves)).tolist()
    size = len(evidence.names)
    if not wrong or (len(wrong) == size and not (evidence.plain and size == 1)):
        return None
    names = ", ".join(evidence.names[axis] for axis in wrong[:6])
    if size == 1:
        parts = [tr("Your derivative is not the function's.")]
    else:
        parts = [
            tr("The partial derivative for {names} is wrong; the rest are right.", names=names)
        ]
    factor = evidence.factor(wrong)
    if factor is not None:
        parts.append(tr("It is {factor} times the true one.", factor=number(factor)))
    return Finding("partial", joined(parts), factor)
