"""What sort of place a run converged at: a minimum, a maximum, a saddle or a flat spot."""

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats
from gdviz.model.objectives.curvature import principal_axes
from gdviz.model.objectives.objective import Objective

# How many Newton steps ahead to look for the slope to reverse. x⁴ needs over 3, and x²⁰ over 19.
_LOOK_AHEAD = np.array([2.0, 4.0, 10.0, 30.0])
_WIDEST_CIRCLE = 0.3
_MOST_PLANES = 6
_TURN = np.linspace(-np.pi, np.pi, 33)
_ZOOMS = 9
_MOST_APPROACHES = 6


def kind_of(objective: Objective, point: Floats, within: float | None = None) -> str:
    """The kind of the level place near `point`. `within` says how near, if the slope cannot."""
    with np.errstate(all="ignore"):
        for _ in range(_MOST_APPROACHES):
            place = _Place(objective, point)
            if place.is_quadratic():
                return _kind(rises=place.curvatures[-1] > 0, falls=place.curvatures[0] < 0)
            if within is not None:
                return place.by_values(within)
            distances, levels_off = place.reversals()
            if levels_off.any():
                bends = place.curvatures[~levels_off & (distances > 0)]
                return "saddle" if (bends > 0).any() and (bends < 0).any() else "flat"
            if distances.max() < _WIDEST_CIRCLE / 10:
                break
            # A loose eps stopped the run well short. Circles round here would take in other hills.
            point = point + np.where(distances > 0, place.newton, 0) @ place.axes
        return place.by_values(2 * distances.max())


def _kind(*, rises: bool, falls: bool) -> str:
    if rises and falls:
        return "saddle"
    return "minimum" if rises else "maximum" if falls else "flat"


class _Place:
    def __init__(self, objective: Objective, point: Floats) -> None:
        self.objective, self.point = objective, point
        self.gradient = objective.gradient(point)
        self.curvatures, self.axes = principal_axes(objective.hessian(point))
        self.slopes = self.axes @ self.gradient
        self.newton = -self.slopes / self.curvatures
        self.size = float(np.abs(point).max())
        self.sharpest = float(np.nan_to_num(np.abs(self.curvatures).max()))
        self.nearest = 1e-6 + 1e-9 * self.size

    def is_quadratic(self) -> bool:
        """Whether the Hessian still predicts the gradient well past Newton's step."""
        reach = 3 * np.linalg.norm(self.newton) + self.nearest
        if not np.isfinite(reach):
            return False
        dimension = len(self.point)
        mixed = np.cos(np.outer([1, 2], np.arange(1, dimension + 1))) / np.sqrt(dimension)
        directions = np.vstack([np.eye(dimension), mixed])
        moves = reach * np.vstack([directions, -directions])
        changes = self.objective.gradients(self.point + moves @ self.axes) - self.gradient
        return bool(np.abs(changes @ self.axes.T / self.curvatures - moves).max() < 0.25 * reach)

    def reversals(self) -> tuple[Floats, NDArray[np.bool_]]:
        """For each axis, how far on the slope reverses, and whether it fails to, as on x³."""
        noise = 1e-12 * (np.abs(self.gradient).max() + self.sharpest * self.size)
        sloping = np.abs(self.slopes) > noise
        distances, levels_off = np.zeros(len(sloping)), sloping.copy()
        for axis in np.flatnonzero(sloping & np.isfinite(self.newton)):
            ahead = _LOOK_AHEAD * self.newton[axis]
            slopes = self.objective.gradients(self.point + np.outer(ahead, self.axes[axis]))
            reversed_at = ahead[slopes @ self.axes[axis] * np.sign(self.slopes[axis]) < 0]
            if len(reversed_at):
                distances[axis], levels_off[axis] = abs(reversed_at[0]), False
        return distances, levels_off

    def by_values(self, radius: float) -> str:
        """The kind by the lowest and highest values on widening circles round the point.

        This sees kinks, rings of minima and curved ways down, which the Hessian does not.
        """
        if not self.objective.cheap:
            clear = self.curvatures[np.abs(self.curvatures) > 1e-6 * self.sharpest]
            return _kind(rises=bool((clear > 0).any()), falls=bool((clear < 0).any()))
        radius = max(radius, self.nearest)
        radii = radius * 3.0 ** np.arange(max(2, np.log(_WIDEST_CIRCLE / radius) / np.log(3)))
        around = self._on_circles(radii[:1], _TURN[None, None])
        if not self.objective.gradients(around.reshape(-1, len(self.point))).any():
            return "flat"
        lowest, highest = self._extreme(radii, 1), -self._extreme(radii, -1)
        rounding = np.abs(lowest) + np.abs(highest) + self.sharpest * self.size * self.size
        noise = (1e-9 * (highest - lowest) + 1e-14 * rounding)[1:]
        rises = _first_change(np.diff(highest), noise) > 0
        falls = _first_change(np.diff(lowest), noise) < 0
        if rises and falls and len(self.point) == 1:
            return "flat"
        return _kind(rises=rises, falls=falls)

    def _extreme(self, radii: Floats, sign: int) -> Floats:
        """The least of sign × f at each radius, found by zooming in on the angle."""
        turn, best = _TURN, np.zeros((1, 1, 1))
        for _ in range(1 if len(self.point) == 1 else _ZOOMS):
            angles = best + turn
            points = self._on_circles(radii, angles)
            values = sign * self.objective.values(points.reshape(-1, len(self.point)))
            values = np.where(np.isnan(values), np.inf, values).reshape(points.shape[:-1])
            best = best + turn[values.argmin(axis=2, keepdims=True)]
            turn = turn / 16
        return np.asarray(values.min(axis=(1, 2)))

    def _on_circles(self, radii: Floats, angles: Floats) -> Floats:
        """Points by radius, plane and angle. Planes hold the least curved axis and one other."""
        if len(self.point) == 1:
            return self.point + np.multiply.outer(radii, [[[-1.0], [1.0]]])
        softest, *others = self.axes[np.argsort(np.abs(self.curvatures))]
        across = np.array(others[:-1][: _MOST_PLANES - 1] + others[-1:])
        directions = (
            np.cos(angles)[..., None] * softest + np.sin(angles)[..., None] * across[:, None]
        )
        return np.asarray(self.point + radii[:, None, None, None] * directions)


def _first_change(changes: Floats, noise: Floats) -> float:
    clear = changes[np.abs(changes) > noise]
    return float(clear[0]) if len(clear) else 0.0
