"""The distinct minima among the places where many runs came to rest."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.geometry import norms
from gdviz.model.objectives.envelope import Envelope
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize.verdict.kind import kind_of

Mask = NDArray[np.bool_]
NO_MINIMUM = -1
# Ends closer than this are taken for one place, unless the view is finer still.
GRAIN = 0.01
_MOST_PLACES, _MOST_LOOSE, _MOST_CONFIRMED = 4000, 300, 6
_NEWTON_STEPS = 24
_SHARES = np.append(0, 0.4 ** np.arange(8))


@dataclass(frozen=True, eq=False)
class Minima:
    """One row for each minimum. A `valley` is a line or ring of them, and has one of its points."""

    points: Floats
    values: Floats
    valleys: Mask


@dataclass(frozen=True)
class Ground:
    """An objective times `sign`, so that the goal is always a minimum."""

    objective: Objective
    sign: float = 1.0

    def heights(self, points: Floats) -> Floats:
        flat = self.objective.values(points.reshape(-1, points.shape[-1]))
        return self.sign * flat.reshape(points.shape[:-1])

    def bends(self, points: Floats) -> tuple[Floats, Floats]:
        """The rising curvatures (n, d) and their axes as columns (n, d, d); 0 at a cusp."""
        hessians = self.sign * self.objective.hessians(points)
        return np.linalg.eigh(np.where(np.abs(hessians) < 1e150, hessians, 0))

    def newton_steps(self, points: Floats, downhill: bool = False) -> Floats:
        """Towards the nearest level place, or `downhill` only, and never along a valley."""
        curvatures, axes = self.bends(points)
        sizes = np.abs(curvatures)
        slopes = np.einsum("nij,ni->nj", axes, self.sign * self.objective.gradients(points))
        curved = sizes > 1e-9 * sizes.max(axis=1, keepdims=True)
        moves = np.where(curved, -slopes / (sizes if downhill else curvatures), 0)
        return np.asarray(np.einsum("nij,nj->ni", axes, moves))

    def polished(self, points: Floats) -> tuple[Floats, Floats]:
        """Each point moved on to the level place beside it, and how long a step remains."""
        points, remaining = points.copy(), np.zeros(len(points))
        active = np.arange(len(points))
        for _ in range(_NEWTON_STEPS):
            if not len(active):
                break
            here = points[active]
            steps = self.newton_steps(here)
            remaining[active] = norms(steps)
            after, before = (norms(self.objective.gradients(at)) for at in (here + steps, here))
            better = after < before
            points[active[better]] += steps[better]
            going = ~_negligible(remaining[active], here)
            # In a curved valley the slope grows for a while, although the ground falls.
            if len(stuck := np.flatnonzero(going & ~better)):
                stuck = stuck[self.bends(here[stuck])[0][:, 0] > 0]
                points[active[stuck]] = lower = self.lowered(here[stuck])
                better[stuck] = (lower != here[stuck]).any(axis=1)
            active = active[better & going]
        return points, remaining

    def lowered(self, points: Floats) -> Floats:
        """The lowest of some places along each point's downhill Newton step."""
        steps = self.newton_steps(points, downhill=True)
        trials = points[:, None] + _SHARES[:, None] * steps[:, None]
        heights = np.nan_to_num(self.heights(trials), nan=np.inf)
        return np.asarray(trials[np.arange(len(points)), heights.argmin(axis=1)])


@functools.lru_cache(maxsize=8)
def ground_of(objective: Objective, sign: float) -> Ground:
    """Minima are found as level places, so an objective with a prox gives way to its envelope."""
    if objective.prox:
        usual = np.random.default_rng(0).uniform(-3, 3, (16, objective.dimension))
        objective = Envelope(objective, usual, sign)
    return Ground(objective, sign)


def minima_among(ground: Ground, ends: Floats, grain: float = GRAIN) -> tuple[Minima, Ints]:
    """The minima, and the index of each end's minimum, or NO_MINIMUM at a saddle or flat place."""
    with np.errstate(all="ignore"):
        firsts, place_of = _thinned(ends, grain, _MOST_PLACES)
        points, remaining = ground.polished(ends[firsts])
        curvatures, axes = ground.bends(points)
        sizes = np.abs(curvatures)
        # Newton's method closes in at once where the Hessian tells the whole story.
        firm = _negligible(remaining, points) & (sizes.min(axis=1) > 1e-9 * sizes.max(axis=1))
        aside = points + 1e-7 * (1 + norms(points))[:, None] * axes[:, :, 0]
        firm &= np.isclose(ground.bends(aside)[0][:, 0], curvatures[:, 0], rtol=0.5, atol=0)
        groups = np.full(len(points), NO_MINIMUM)
        sure = np.flatnonzero(firm & (curvatures[:, 0] > 0))
        groups[sure] = _thinned(points[sure], grain / 100, len(sure))[1]

        radii = np.fmax(30 * remaining, GRAIN)
        loose = np.flatnonzero(~firm)
        rises = _rises(ground, points[loose], axes[loose], radii[loose])
        loose, rises = loose[rises > 0], rises[rises > 0]
        groups[loose] = len(points) + _linked(ground, points[loose], rises, grain)
        return _listed(ground, points, groups, firm, radii, place_of)


def _listed(
    ground: Ground, points: Floats, groups: Ints, firm: Mask, radii: Floats, place_of: Ints
) -> tuple[Minima, Ints]:
    heights = ground.heights(points)
    order = np.argsort(heights, kind="stable")
    order = order[groups[order] != NO_MINIMUM]
    names, firsts = np.unique(groups[order], return_index=True)
    lowest = order[firsts]
    keep = np.ones(len(names), bool)
    goal = "minimum" if ground.sign > 0 else "maximum"
    for index in np.flatnonzero(~firm[lowest])[:_MOST_CONFIRMED]:
        row = lowest[index]
        keep[index] = _kind(ground.objective, tuple(points[row]), radii[row]) == goal
    names, lowest = names[keep], lowest[keep]
    lookup = np.full(2 * len(points) + 1, NO_MINIMUM)
    lookup[names] = np.arange(len(names))
    index_of = lookup[groups]
    members = np.flatnonzero(index_of != NO_MINIMUM)
    spread = norms(points[members] - points[lowest[index_of[members]]]) > radii[members]
    valleys = np.isin(np.arange(len(names)), index_of[members[spread]])
    return Minima(points[lowest], ground.sign * heights[lowest], valleys), index_of[place_of]


@functools.lru_cache(maxsize=64)
def _kind(objective: Objective, point: tuple[float, ...], within: float) -> str:
    return kind_of(objective, np.array(point), within)


def _negligible(lengths: Floats, points: Floats) -> Mask:
    return lengths <= 1e-11 * norms(points) + 1e-14


def _thinned(points: Floats, cell: float, most: int) -> tuple[Ints, Ints]:
    """The first point in each cell of a grid, and each point's cell. Cells grow to keep to most."""
    if not len(points):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    while True:
        keys = np.zeros(len(points), np.int64)
        for column in points.T:
            # The offset keeps round numbers, where minima like to be, off the cells' edges.
            index = np.floor((column / cell + 0.4142).clip(-1e18, 1e18)).astype(np.int64)
            keys = keys * 6364136223846793005 + index
        # Neighbours mostly end together, so only the changes need sorting.
        changes = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
        _, firsts, cells = np.unique(keys[changes], return_index=True, return_inverse=True)
        if len(firsts) <= most:
            return changes[firsts], np.repeat(cells, np.diff(changes, append=len(points)))
        cell *= max((len(firsts) / most) ** (1 / points.shape[1]), 1.5)


def _rises(ground: Ground, points: Floats, axes: Floats, radii: Floats) -> Floats:
    """How much the ground rises round each point; 0 where it falls some way, or is level."""
    size = points.shape[1]
    mixed = np.cos(np.outer(np.arange(1, 4), np.arange(1, size + 1)))
    ways = np.vstack([np.eye(size), mixed / norms(mixed)[:, None]])
    moves = np.einsum("nij,wj,n->nwi", axes, np.vstack([ways, -ways]), radii)
    here = ground.heights(points)
    changes = ground.heights(points[:, None] + moves) - here[:, None]
    most, least = np.fmax.reduce(changes, axis=1), np.fmin.reduce(changes, axis=1)
    noise = 1e-14 * np.abs(here)
    return np.where((most > noise) & (least >= -noise - 1e-16 * most), most, 0)


def _linked(ground: Ground, points: Floats, rises: Floats, grain: float) -> Ints:
    """A label for each point, shared by those that level ground joins."""
    firsts, cell_of = _thinned(points, grain, _MOST_LOOSE)
    points, rises, labels = points[firsts], rises[firsts], np.arange(len(firsts))
    if len(points) > 1:
        new, old = _spanning_tree(points)
        between = (points[new] + points[old]) / 2
        floor = ground.polished(between)[0]
        near = norms(floor - between) <= 0.3 * norms(points[new] - points[old])
        pass_height = ground.heights(np.where(near[:, None], floor, between))
        heights = ground.heights(points)
        slack = 1e-3 * rises[new] + 1e-13 * np.abs(heights[new])
        joined = pass_height <= np.maximum(heights[new], heights[old]) + slack
        for point, other in zip(new[joined], old[joined], strict=True):
            labels[point] = labels[other]
    return labels[cell_of]


def _spanning_tree(points: Floats) -> tuple[Ints, Ints]:
    """The shortest links that join all the points, each from a new point to one joined before."""
    distances = norms(points[:, None] - points)
    nearest, gaps = np.zeros(len(points), np.int64), np.full(len(points), np.inf)
    order = [0]
    for _ in points[1:]:
        distances[:, order[-1]] = gaps[order[-1]] = np.inf
        closer = distances[order[-1]] < gaps
        nearest[closer], gaps[closer] = order[-1], distances[order[-1], closer]
        order.append(int(gaps.argmin()))
    return np.array(order[1:]), nearest[order[1:]]
