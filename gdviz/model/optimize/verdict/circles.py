"""Whether f rises or falls away from a level place, by its values on widening circles.

This sees kinks, rings of minima and curved ways down, which the Hessian does not.
"""

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.objectives.objective import Objective

_WIDEST, _WIDENING = 0.3, 3.0
_MOST_PLANES = 6
_TURN = np.linspace(-np.pi, np.pi, 33)
# For finding the way down among level axes: how many directions to try, and to improve.
_DIRECTIONS, _IMPROVED, _IMPROVEMENTS = 300, 4, 16
_TURNS = np.append(0, 0.5 ** np.arange(0, 14, 1.5))
# A change is taken to grow no faster than this power of the radius.
_HIGHEST_ORDER = 14


class Circles:
    """Circles round `point`. The rows of `axes` are the Hessian's eigenvectors there."""

    def __init__(
        self, objective: Objective, point: Floats, curvatures: Floats, axes: Floats
    ) -> None:
        self.objective, self.point = objective, point
        sizes = np.nan_to_num(np.abs(curvatures))
        self.sharpest, self.axes = float(sizes.max()), axes[np.argsort(sizes)]
        # An axis is level if it curves far less here than the ground does a little way off.
        reach = _WIDEST / 10
        farther = np.nan_to_num(np.abs(objective.gradients(point + reach * axes))).max() / reach
        self.level_axes = axes[sizes <= max(1e-6 * self.sharpest, 1e-3 * farther)]

    def rises_and_falls(self, radius: float) -> tuple[bool, bool]:
        """Whether f rises some way, and whether it falls some way, from circles of `radius` on."""
        radii = radius * _WIDENING ** np.arange(
            max(3, np.log(_WIDEST / radius) / np.log(_WIDENING))
        )
        around = self._points(radii[:1], self.axes[:1], _TURN[None, None])
        slopes = np.abs(self.objective.gradients(around.reshape(-1, len(self.point))))
        if not slopes.any():
            return False, False
        # Beside a cusp, the Hessian is far sharper than anything on the circles.
        sharpest = np.fmin(self.sharpest, 2 * slopes.max() / radius)
        lowest, highest = self._least(radii, 1), -self._least(radii, -1)
        rounding = np.abs(lowest) + np.abs(highest) + sharpest * np.abs(self.point).max() ** 2
        noise = (1e-9 * (highest - lowest) + 1e-14 * rounding)[1:]
        # Towards a pole, as of ln|x|, the changes do not shrink with the circles: f has no bottom.
        inner, outer = np.diff(lowest + highest)[:2]
        if abs(inner) > 1e3 * noise[0] and 0 < outer / inner < 1.02 and radius < 0.01 * _WIDEST:
            return False, False
        return _first_change(np.diff(highest), noise) > 0, _first_change(np.diff(lowest), noise) < 0

    def _least(self, radii: Floats, sign: int) -> Floats:
        """The least of sign × f at each radius, found by zooming in on the angle."""
        turn, best, leading = _TURN, np.zeros((1, 1, 1)), self._leading(radii, sign)
        for _ in range(1 if len(self.point) == 1 else 9 if self.objective.cheap else 3):
            values = self._values(self._points(radii, leading, best + turn), sign)
            best = best + turn[values.argmin(axis=2, keepdims=True)]
            turn = turn / 16
        return np.asarray(values.min(axis=(1, 2)))

    def _leading(self, radii: Floats, sign: int) -> Floats:
        """For each radius, the direction that all its planes hold.

        That is the least curved axis or, if several are level, their mix with the least sign × f.
        """
        axes, count = self.level_axes, len(self.level_axes)
        if count < 2 or len(self.point) < 3:
            return self.axes[:1]
        reach, random = radii[:, None, None, None], np.random.default_rng(0)
        # Diagonals of every kind, then directions of no kind.
        mixes = [random.integers(-1, 2, (_DIRECTIONS, count)), random.normal(size=(99, count))]
        ways = _unit(np.vstack([np.eye(count), -np.eye(count), *mixes]) @ axes)
        values = self._values(self.point + reach * ways, sign)[:, 0]
        ways = ways[values.argsort(axis=1)[:, :_IMPROVED]][:, :, None]
        for _ in range(_IMPROVEMENTS if self.objective.cheap else 3):
            points = (self.point + reach * ways).reshape(-1, len(self.point))
            slopes = sign * self.objective.gradients(points).reshape(ways.shape) @ axes.T @ axes
            across = np.nan_to_num(_unit(slopes - ways * (slopes * ways).sum(-1, keepdims=True)))
            trials = _unit(ways - _TURNS[:, None] * across)
            values = self._values(self.point + reach * trials, sign)
            ways = np.take_along_axis(trials, values.argmin(axis=2)[..., None, None], axis=2)
        return np.asarray(ways[np.arange(len(radii)), values.min(axis=2).argmin(axis=1), 0])

    def _points(self, radii: Floats, leading: Floats, angles: Floats) -> Floats:
        """Points by radius, plane and angle. Each plane holds `leading` and one of the axes."""
        if len(self.point) == 1:
            return self.point + np.multiply.outer(radii, [[[-1.0], [1.0]]])
        others = np.vstack([self.axes[1:-1][: _MOST_PLANES - 1], self.axes[-1:]])
        cosines, sines = np.cos(angles)[..., None], np.sin(angles)[..., None]
        directions = cosines * leading[:, None, None] + sines * others[:, None]
        if len(leading) > 1:  # A mix of axes is not at right angles to them.
            directions = _unit(directions)
        return np.asarray(self.point + radii[:, None, None, None] * directions)

    def _values(self, points: Floats, sign: int) -> Floats:
        values = sign * self.objective.values(points.reshape(-1, len(self.point)))
        return np.where(np.isnan(values), np.inf, values).reshape(points.shape[:-1])


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.hypot.reduce(vectors, axis=-1, keepdims=True))


def _first_change(changes: Floats, noise: Floats) -> float:
    """The first change between circles that stands out of the noise, if it begins at the centre.

    One that the circles before would have shown, and did not, begins farther out: x²y is level
    along y > 0, and falls only past the origin.
    """
    clear = np.flatnonzero(np.abs(changes) > noise)
    if not len(clear):
        return 0.0
    first, change = clear[0], float(changes[clear[0]])
    growth = changes[first + 1] / change if first + 1 < len(changes) else 0
    growth = growth if 1 < growth < _WIDENING**_HIGHEST_ORDER else _WIDENING**_HIGHEST_ORDER
    return 0.0 if first and abs(change) / growth > 10 * noise[first - 1] else change
