"""Kinks, where the slope jumps, and the subgradients that stand in for the gradient there."""

from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.objectives.objective import Objective

_SAMPLES, _FINER, _ROUNDS = 240, 16, 2
_MOST_TRIED = 12
# Slopes are read this share of a line's length from a kink, which is known more closely than that.
_BESIDE = 1e-4
# Turned a little, so that no slope is read on a kink that runs along an axis or a diagonal.
_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False) + np.pi / 24
_RING = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True, eq=False)
class Kink:
    """`slopes` are the gradients on its sides, in order round it. Any mix of them is a subgradient.

    That is so only if it is `convex`: f bends up there. `level` says that one such mix is zero.
    """

    point: Floats
    slopes: Floats
    convex: bool
    level: bool


def nearest_kink(
    objective: Objective, point: Floats, axes: tuple[int, ...], spans: Floats, sign: float
) -> Kink | None:
    """The nearest kink along one or two `axes` from `point`, within each one's (low, high) span.

    A corner, where two creases meet, is preferred if it is close by.
    """
    widths, shown = spans[:, 1] - spans[:, 0], list(axes)
    with np.errstate(all="ignore"):
        found = [
            (abs(kink[axis] - point[axis]) / widths[side], side, kink)
            for side, axis in enumerate(axes)
            if (kink := _nearest_along(objective, point, axis, spans[side])) is not None
        ]
        if not found:
            return None
        _, side, kink = min(found, key=lambda each: each[0])
        if len(axes) == 2:
            other, reach = axes[1 - side], widths[1 - side] / 20
            corner = _nearest_along(objective, kink, other, kink[other] + np.array([-reach, reach]))
            kink = kink if corner is None else corner
        ways = _RING if len(axes) == 2 else np.array([[-1.0], [1.0]])
        around = np.tile(kink, (len(ways), 1))
        around[:, shown] += _BESIDE * widths * ways
        slopes = objective.slopes(around)[:, shown]
    if not np.isfinite(slopes).all() or not slopes.any():
        return None
    # What f's curvature adds over so short a way is rounded off.
    slopes = slopes.round(2 - int(np.floor(np.log10(np.abs(slopes).max())))) + 0.0
    rises = sign * (slopes * widths * ways).sum(axis=1)
    return Kink(kink, slopes, bool(rises.sum() > 0), bool((rises >= 0).all()))


def _nearest_along(objective: Objective, point: Floats, axis: int, span: Floats) -> Floats | None:
    def on_line(places: Floats) -> Floats:
        points = np.tile(point, (len(places), 1))
        points[:, axis] = places
        return points

    def jumps(places: Floats) -> Floats:
        """The change of slope over two gaps, since a sample right on a kink splits its jump."""
        slopes = objective.slopes(on_line(places))[:, axis]
        return np.asarray(np.nan_to_num(np.abs(slopes[2:] - slopes[:-2])))

    places = np.linspace(span[0], span[1], _SAMPLES)
    changes = jumps(places)
    beside = np.pad(changes, 2, mode="edge")
    suspects = np.flatnonzero(changes > 1.2 * np.maximum(beside[:-4], beside[4:]))
    by_distance = suspects[np.argsort(np.abs(places[suspects + 1] - point[axis]))]
    for suspect in by_distance[:_MOST_TRIED]:
        ends, sizes = places[[suspect, suspect + 2]], [changes[suspect]]
        for _ in range(_ROUNDS):
            finer = np.linspace(ends[0], ends[1], 2 * _FINER + 1)
            seen = jumps(finer)
            ends = finer[[seen.argmax(), seen.argmax() + 2]]
            sizes.append(seen.max())
        # A smooth bend fades on a closer look, and a cusp or a pole grows.
        if 0.7 * sizes[-2] < sizes[-1] < 1.3 * sizes[-2] and sizes[-1] > 0.1 * sizes[0]:
            return np.asarray(on_line(ends).mean(axis=0))
    return None
