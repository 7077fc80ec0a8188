"""Lagrange multipliers: how the constraints balance the slope at the end of a run."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats
from gdviz.model.constraints.region import Region, region_of
from gdviz.model.objectives.envelope import Envelope
from gdviz.model.objectives.objective import Objective

# A point this near to an edge, as a share of its size, is on it.
_ON_EDGE = 1e-8
# Pushes this much larger than the slope only cancel: their edges touch, and balance nothing.
_CANCELLING = 1e6


@dataclass(frozen=True, eq=False)
class Balance:
    """At a constrained optimum, `downhill` (−∇f, or ∇f in ascent) is the sum of the `pushes`.

    Each of the others has an entry for each constraint. A push is λ∇c, with λ in `multipliers`; at
    a corner of c, ∇c is the subgradient that balances best. A constraint is `active` if the point
    is on its edge. Where no λ can balance the slope, as where two edges only touch, it is NaN.
    """

    point: Floats
    downhill: Floats
    multipliers: Floats
    pushes: Floats
    active: NDArray[np.bool_]


def balance_of(objective: Objective, point: Floats, sign: float = 1.0) -> Balance | None:
    """The best balance at a point, or None without constraints. `sign` is −1 for ascent."""
    region = region_of(objective)
    return _balance(objective, region, tuple(point.tolist()), sign) if region else None


# A run's verdict and its picture both ask.
@functools.lru_cache(maxsize=8)
def _balance(
    objective: Objective, region: Region, place: tuple[float, ...], sign: float
) -> Balance:
    point = np.array(place)
    count, pieces = len(region.constraints), region.pieces
    multipliers, pushes = np.zeros(count), np.zeros((count, len(point)))
    active = np.zeros(count, bool)
    with np.errstate(all="ignore"):
        downhill = -sign * objective.gradient(point)
        if not np.isfinite(point + downhill).all():
            return Balance(point, downhill, multipliers + np.nan, pushes, active)
        # Only a projected run ends exactly on its edges. One projected step finds them for any.
        landing = region.apply(
            (point + Envelope(objective, point[None], sign).rate * downhill)[None]
        )
        (values,), (normals,) = region.evaluate(landing)
        lengths = np.linalg.norm(normals, axis=1)
        touching = values >= -_ON_EDGE * lengths * max(1.0, np.abs(point).max())
    touching = np.flatnonzero((touching | pieces.equalities) & np.isfinite(lengths))
    if len(touching):
        shares = _least_squares(normals[touching], downhill, pieces.equalities[touching])
        sizes, slope = np.abs(shares) * lengths[touching], np.abs(downhill).max()
        active[pieces.owners[touching]] = True
        if slope and (sizes.max() > _CANCELLING * slope or not lengths[touching].any()):
            return Balance(point, downhill, np.where(active, np.nan, 0), pushes, active)
        shares[sizes <= 1e-13 * slope] = 0
        np.add.at(multipliers, pieces.owners[touching], shares)
        np.add.at(pushes, pieces.owners[touching], shares[:, None] * normals[touching])
    return Balance(point, downhill, multipliers, pushes, active)


def _least_squares(normals: Floats, downhill: Floats, free: NDArray[np.bool_]) -> Floats:
    """The λ for which Σ λᵢ·normalᵢ is nearest to `downhill`. Only the `free` may be negative."""
    shares = np.linalg.lstsq(normals.T, downhill, rcond=None)[0]
    if (shares[~free] < 0).any():
        from scipy.optimize import nnls

        both_ways = nnls(np.vstack([normals, -normals[free]]).T, downhill)[0]
        shares = both_ways[: len(normals)]
        shares[free] -= both_ways[len(normals) :]
    return np.asarray(shares)
