"""The reference answer of a fit that is not plain least squares."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.fitting.least_squares.linear import Solution
from gdviz.model.fitting.prepared import PreparedProblem
from gdviz.model.fitting.reference.search import LEVEL, polished, rough_minimum
from gdviz.model.fitting.reference.separation import is_separable
from gdviz.model.objectives.objective import Objective

_TOLERANCE = 1e-10
# How widely a sharp loss is rounded off, stage by stage, as shares of the target's spread.
_WIDTHS = 10.0 ** -np.arange(1, 7)
# A Hessian with an eigenvalue below this share of its largest may belong to no minimum.
_DOUBTFUL = 1e-7


def find_optimum(prepared: PreparedProblem, start: Floats, progress: Progress) -> Solution | None:
    """The least of the loss and penalty, or None if there is no minimum.

    `start` is in the data's units. A nonlinear model's answer is the one that it leads to.
    """
    units, loss, columns = prepared.standardised, prepared.loss, prepared.columns
    assert columns
    objective, l1 = prepared.smooth_objective(units), prepared.penalty_in(units).l1
    may_separate = prepared.linear and loss.always_falls and not prepared.penalty
    enough = -np.inf
    if may_separate:
        # A loss below that of one row on the boundary has every row on its right side.
        undecided = loss.values(np.zeros((loss.outputs, 1)), np.zeros(1))[0]
        enough = undecided / loss.outputs / prepared.design.rows
    with np.errstate(all="ignore"):
        point, settled = _through_stages(prepared, l1, units.from_data(start), enough, progress)
        hessian = np.nan_to_num(objective.hessian(point)).clip(-1e150, 1e150)
    if loss.kinked:
        factor = columns.factor_in(units)
    else:
        # A weight that L1 holds at zero is as firmly placed as any.
        held = (l1 > 0) & (point == 0)
        if held.any():
            hessian = np.where(held | held[:, None], 0, hessian) + np.diag(
                held * np.linalg.eigvalsh(hessian)[-1]
            )
        curvatures, axes = np.linalg.eigh(hessian)
        if may_separate:
            # Adding the same to every class's score changes nothing.
            decided = len(columns.factor) // loss.outputs * max(loss.outputs - 1, 1)
            firm = settled and (curvatures > _DOUBTFUL * curvatures[-1]).sum() >= decided
            if not firm and is_separable(prepared.row_sum(units), point, progress):
                return None
        kept = curvatures > 10 * LEVEL * curvatures[-1]
        factor = (np.sqrt(curvatures[kept]) * axes[:, kept]).T[::-1]
    floor = prepared.objective(units).value(point)
    return Solution(units.to_data(point), units, factor, point, floor, settled)


def _through_stages(
    prepared: PreparedProblem, l1: Floats, point: Floats, enough: float, progress: Progress
) -> tuple[Floats, bool]:
    """Follow the minimum while the loss is sharpened into the true one."""
    true = prepared.objective(prepared.standardised)
    found: list[tuple[float, Floats]] = []

    def foreseen(width: float) -> Floats:
        """The minimum moves nearly in a straight line as the width shrinks."""
        (wider, before), (narrower, last) = found[-2:]
        ahead = last + (last - before) * (width - narrower) / (narrower - wider)
        return np.where((l1 > 0) & (ahead * last <= 0), 0, ahead)

    settled = False
    for width, objective, tolerance in _stages(prepared):
        if not found:
            point = rough_minimum(objective, l1, point, enough, progress)
        elif len(found) > 1 and np.isfinite(objective.value(foreseen(width))):
            point = foreseen(width)
        point, settled = polished(objective, l1, point, tolerance, enough, progress)
        if prepared.loss.kinked and not (l1.any() or true.gradient(point).any()):
            return point, True  # On a level floor, as where a hinge has every margin it asks for.
        found.append((width, point))
    if prepared.loss.kinked:
        point = min(point, foreseen(0), key=true.value)
    return point, settled


def _stages(prepared: PreparedProblem) -> Iterator[tuple[float, Objective, float]]:
    """Smooth losses that lead to the true one: each one's width, itself and its tolerance."""
    units, loss = prepared.standardised, prepared.loss
    rows, spread = prepared.row_sum(units), units.target_scale
    if loss.kinked:
        for width in _WIDTHS:
            rounded = replace(rows, loss=replace(loss, smoothing=width * spread))
            # Only the last two are extrapolated from, and need their digits.
            tolerance = width / (10 if width > _WIDTHS[-2] else 10_000)
            yield width, _Anchored(rounded, width**2), tolerance
        return
    delta = loss.delta / spread if loss.loss.uses_delta else 1.0
    for width in 10.0 ** -np.arange(1, min(-np.log10(delta), 13)):
        yield width, replace(rows, loss=replace(loss, delta=width * spread)), width / 1000
    yield delta, prepared.smooth_objective(units), _TOLERANCE


class _Anchored(Objective):
    """A loss with a faint pull towards 0, which picks one minimum on a level floor."""

    def __init__(self, objective: Objective, pull: float) -> None:
        self._objective, self._pull = objective, pull

    @property
    def dimension(self) -> int:
        return self._objective.dimension

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        points = self.as_points(points)
        values, gradients = self._objective.evaluate(points)
        pulls = self._pull * points
        return values + (pulls * points).sum(axis=1) / 2, gradients + pulls

    def hessian(self, point: ArrayLike) -> Floats:
        return self._objective.hessian(point) + self._pull * np.eye(self.dimension)
