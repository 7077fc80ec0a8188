"""What sort of place a run converged at: a minimum, a maximum, a saddle or a flat spot.

A kind is a claim about f near the end of the run, so no test here depends on the scale of f.
"""

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats
from gdviz.model.objectives.curvature import curvatures_at
from gdviz.model.objectives.envelope import Envelope
from gdviz.model.objectives.objective import DIFFERENCE_STEP, Objective
from gdviz.model.optimize.verdict.circles import Circles

# A run is at a level place if that is within this share of max(1, ‖x‖).
NEAR = 0.05
# How many Newton steps ahead to look for the slope to reverse. x⁴ needs over 3, and x²⁰ over 19.
_LOOK_AHEAD = np.array([2.0, 4.0, 10.0, 30.0])
_MOST_APPROACHES, _ZOOMS = 6, 3
# Near an optimum f changes as the square of the distance, so its values fix about half the digits.
_ROUNDED = 1e-6
_SHARES = np.linspace(0, 1, 17)
# An objective that is not cheap is probed on circles only up to this dimension.
_FEW_DIMENSIONS, _PROBES = 10, 50_000


def kind_of(
    objective: Objective, point: Floats, within: float | None = None, sign: float = 1.0
) -> str:
    """The kind of the level place near `point`, or "flat" if there is none.

    `within` says how near that place is, if the slope cannot. `sign` is −1 for ascent, which
    matters only with a prox.
    """
    facts = objective.facts
    with np.errstate(all="ignore"):
        if not facts.has_minimum and sign > 0:
            return "flat"
        place = _Place(
            Envelope(objective, point[None], sign) if objective.prox else objective, point
        )
        if facts.convex and within is None:
            return "minimum" if place.is_near(place.newton_target(1e-13)) else "flat"
        return place.kind(within)


def is_within_rounding(objective: Objective, point: Floats, sign: float) -> bool:
    """Whether a smooth optimum is so near that f's values can hardly tell it from the point."""
    place = _Place(Envelope(objective, point[None], sign) if objective.prox else objective, point)
    near = np.abs(place.newton).max() <= _ROUNDED * max(1.0, place.size)
    return bool(near and (sign * place.curvatures > 0).all() and place.is_quadratic())


def _kind(rises: bool, falls: bool) -> str:
    if rises and falls:
        return "saddle"
    return "minimum" if rises else "maximum" if falls else "flat"


class _Place:
    """The slope and curvature at a point, along the Hessian's axes."""

    def __init__(self, objective: Objective, point: Floats) -> None:
        self.objective, self.point = objective, point
        (self.value,), (self.gradient,) = objective.evaluate(point[None])
        self.curvatures, self.axes = curvatures_at(objective, point)
        self.slopes = self.axes @ self.gradient
        self.newton = -self.slopes / self.curvatures
        self.size = float(np.abs(point).max())
        self.sharpest = float(np.nan_to_num(np.abs(self.curvatures).max()))
        self.near = NEAR * max(1.0, float(np.hypot.reduce(point, initial=0.0)))
        self.nearest = 1e-6 + 1e-9 * self.size
        self.can_probe = objective.cheap or (
            len(point) <= _FEW_DIMENSIONS and objective.affordable_points >= _PROBES
        )

    def kind(self, within: float | None) -> str:
        """Move to the level place, as exactly as possible, and judge it there."""
        place = self
        for _ in range(_MOST_APPROACHES):
            if place.is_quadratic():
                return place.by_curvature(0) if self.is_near(place.newton_target(0)) else "flat"
            if within is not None:
                return place.by_values(within)
            moves, levels_off = place.way_to_level()
            distance = float(np.linalg.norm(moves))
            if not self.is_near(target := place.point + moves @ place.axes):
                return "flat"
            if not self.can_probe or distance <= 1e-6 * place.nearest:
                break
            if distance <= place.nearest and not levels_off.any():
                break
            place = _Place(self.objective, target)
        if levels_off.any():
            reach = 10 * DIFFERENCE_STEP * max(1.0, place.size)
            if isinstance(self.objective, Envelope) and np.linalg.norm(place.newton) <= reach:
                # An envelope's curvature jumps at an edge, so this near one its Hessian misleads.
                return place.by_values(reach)
            bends = place.curvatures[moves != 0]
            return "saddle" if (bends > 0).any() and (bends < 0).any() else "flat"
        return place.by_values(10 * distance)

    def is_near(self, other: Floats) -> bool:
        return bool(np.linalg.norm(other - self.point) <= self.near)

    def newton_target(self, cutoff: float) -> Floats:
        """Newton's next point, leaving out axes that curve less than `cutoff` × the sharpest."""
        curved = np.abs(self.curvatures) > cutoff * self.sharpest
        return self.point + np.where(curved, self.newton, 0) @ self.axes

    def is_quadratic(self) -> bool:
        """Whether the Hessian still predicts the gradient well past Newton's step."""
        reach, count = 3 * np.linalg.norm(self.newton) + self.nearest, len(self.axes)
        if not np.isfinite(reach):
            return False
        mixed = np.cos(np.outer([1, 2], np.arange(1, count + 1))) / np.sqrt(count)
        directions = np.vstack([np.eye(count), mixed])
        moves = reach * np.vstack([directions, -directions])
        changes = self.objective.gradients(self.point + moves @ self.axes) - self.gradient
        return bool(np.abs(changes @ self.axes.T / self.curvatures - moves).max() < 0.25 * reach)

    def way_to_level(self) -> tuple[Floats, NDArray[np.bool_]]:
        """For each axis, the move to where its slope reverses, and whether it fails to (x³)."""
        # Even at the origin, a difference rounds the values a step away.
        share, span = self.objective.gradient_error, max(self.size, DIFFERENCE_STEP)
        error = share * abs(self.value) + share * self.sharpest * span * span
        noise = 1e-12 * (np.abs(self.gradient).max() + self.sharpest * self.size) + error
        levels_off, moves = np.abs(self.slopes) > noise, np.zeros(len(self.axes))
        for axis in np.flatnonzero(levels_off & np.isfinite(self.newton)):
            ahead = np.append(0, _LOOK_AHEAD * self.newton[axis]).clip(-self.near, self.near)
            for _ in range(1 + _ZOOMS * self.can_probe):
                points = self.point + np.outer(ahead, self.axes[axis])
                slopes = self.objective.gradients(points) @ self.axes[axis] / self.slopes[axis]
                if not (past := int((slopes < 0).argmax())):
                    break
                (before, after), (high, low) = (
                    ahead[past - 1 : past + 1],
                    slopes[past - 1 : past + 1],
                )
                share = np.nan_to_num(high / (high - low), nan=0.5)
                moves[axis], levels_off[axis] = before + (after - before) * share, False
                ahead = before + (after - before) * _SHARES
        return moves, levels_off

    def by_curvature(self, cutoff: float) -> str:
        clear = self.curvatures[np.abs(self.curvatures) > cutoff * self.sharpest]
        return _kind(bool((clear > 0).any()), bool((clear < 0).any()))

    def by_values(self, radius: float) -> str:
        """The kind by the values all round, where the level place is within `radius`."""
        if not self.can_probe:
            return self.by_curvature(1e-6)
        circles = Circles(self.objective, self.point, self.curvatures, self.axes)
        rises, falls = circles.rises_and_falls(max(radius, self.nearest))
        return "flat" if rises and falls and len(self.point) == 1 else _kind(rises, falls)
