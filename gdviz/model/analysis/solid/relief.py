"""A function's graph as a solid thing: a mesh over a square floor, and curves that lie on it.

The world is the same for every function: x and y run from -1 to 1, and z from 0 to HEIGHT.
"""

import functools
from dataclasses import dataclass

import numpy as np

from gdviz.model.analysis.landscape import Slice, grid
from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.geometry import FARTHEST, Box, Span, drawable, norms, span_of

HEIGHT = 0.9
_MOST_CORNERS, _MOST_DRAPED = 3000, 8000
# The longest straight piece of a curve that lies on the surface.
_STITCH = 0.012


@dataclass(frozen=True, eq=False)
class Mesh:
    """World `points` (n, 3), their upward `normals` and values of f, and `quads` of indices."""

    points: Floats
    normals: Floats
    values: Floats
    quads: Ints


@dataclass(frozen=True)
class Relief:
    """The part of a graph above a `box` and within a `span` of heights."""

    plane: Slice
    box: Box
    span: Span

    @functools.cached_property
    def _origin(self) -> Floats:
        left, right, bottom, top = self.box
        return np.array([(left + right) / 2, (bottom + top) / 2, self.span[0]])

    @functools.cached_property
    def _unit(self) -> Floats:
        left, right, bottom, top = self.box
        return np.array([(right - left) / 2, (top - bottom) / 2, np.ptp(self.span) / HEIGHT])

    def to_world(self, points: Floats) -> Floats:
        """Points (x, y) or (x, y, f) in the world's units."""
        size = points.shape[-1]
        with np.errstate(all="ignore"):
            return np.asarray((points - self._origin[:size]) / self._unit[:size])

    def to_data(self, places: Floats) -> Floats:
        size = places.shape[-1]
        return np.asarray(places * self._unit[:size] + self._origin[:size])

    def heights(self, places: Floats) -> Floats:
        """The world's z above world places (n, 2), however high or low."""
        with np.errstate(all="ignore"):
            return np.asarray(
                (self.plane.values(self.to_data(places)) - self.span[0]) / self._unit[2]
            )

    def slopes(self, places: Floats) -> Floats:
        with np.errstate(all="ignore"):
            rises = self.plane.gradients(self.to_data(places)) * self._unit[:2] / self._unit[2]
        return np.asarray(np.nan_to_num(rises).clip(-1e6, 1e6))

    def uphill(self, places: Floats) -> Floats:
        """The way that ∇f points at world places, as unit vectors in the world; NaN if none."""
        with np.errstate(all="ignore"):
            ways = self.plane.gradients(self.to_data(places)) / self._unit[:2]
            return np.asarray(ways / norms(ways)[:, None])

    def lifted(self, places: Floats) -> Floats:
        """The points of the surface above world places, and NaN where there is none."""
        points = np.column_stack([places, self.heights(places)])
        beyond = np.maximum(*np.abs(places.T)) > 1 + 1e-9
        points[beyond | ~_within(points[:, 2])] = np.nan
        return points


def _within(heights: Floats) -> np.ndarray:
    return (heights >= -1e-9) & (heights <= HEIGHT + 1e-9)


def relief_of(plane: Slice, box: Box, ascend: bool, visits: Floats) -> Relief:
    """Heights that show the hills and hollows, and the `visits` (x, y) that lie in the box."""
    box = (*drawable(*box[:2]), *drawable(*box[2:]))
    (low, high), (least, most) = _heights_shown(plane, box, ascend)
    inside = ((visits >= box[::2]) & (visits <= box[1::2])).all(axis=1)
    for value in plane.values(visits[inside]).tolist():
        # Growing in leaps keeps the surface still while a run moves a little.
        while high < value < FARTHEST:
            high = min(high + (high - low) / 3, most if value <= most else np.inf)
        while low > value > -FARTHEST:
            low = max(low - (high - low) / 3, least if value >= least else -np.inf)
    return Relief(plane, box, (low, high))


@functools.lru_cache(maxsize=4)
def _heights_shown(plane: Slice, box: Box, ascend: bool) -> tuple[Span, Span]:
    """The span to show, and the span of all that was found. Poles and towering walls are cut."""
    points = grid(box, 101, 99)
    values = plane.values(points)
    finite = np.abs(values) < FARTHEST
    points, values = points[finite], values[finite]
    if not values.size or np.ptp(values) <= 1e-12 * np.abs(values).max():
        return span_of(values[:1]), span_of(values[:1])
    shown, whole = [], []
    for sign in (-1, 1):
        heights = sign * values
        peak = points[heights.argmax()]
        first, second = _summits(plane, box, peak, sign)
        far, bulk, most = np.quantile(heights, (0.03, 0.88, 0.96)).tolist()
        pole = second - first > 0.02 * (first - far)
        at_edge = any(np.isin(peak[axis], box[2 * axis : 2 * axis + 2]) for axis in (0, 1))
        wall = at_edge and (sign < 0) == ascend and first - bulk > 0.8 * (bulk - far)
        # A little room, for a summit that lies between the points tried.
        second += 0.015 * (first - far)
        top = most + (most - far) / 2 if pole else bulk if wall else second
        shown.append(sign * (min(top, second) if top > far else first))
        whole.append(sign * second)
    return drawable(*shown), drawable(*whole)


def _summits(plane: Slice, box: Box, peak: Floats, sign: int) -> tuple[float, float]:
    """The most of sign × f near a peak, looked at closely and more closely: a pole goes on up."""
    reach, best = np.subtract(box[1::2], box[::2]) / 60, []
    for _ in range(4):
        points = (peak + grid((-1, 1, -1, 1), 9, 9) * reach).clip(box[::2], box[1::2])
        heights = sign * plane.values(points)
        heights[~(np.abs(heights) < FARTHEST)] = -FARTHEST
        peak, reach = points[heights.argmax()], reach / 4.3
        best.append(float(heights.max()))
    return best[1], best[3]


@functools.lru_cache(maxsize=2)
def mesh_of(relief: Relief, side: int) -> Mesh:
    """A grid of side × side points. Where the surface ends, they are moved onto its very edge."""
    places = grid((-1, 1, -1, 1), side, side)
    heights = relief.heights(places)
    inside = _within(heights)
    index = np.arange(side * side).reshape(side, side)
    anchors, around = np.full(side * side, -1), np.pad(index, 1, mode="edge")
    # Straight neighbours come last, and so are preferred.
    for row, column in ((0, 0), (0, 2), (2, 0), (2, 2), (0, 1), (1, 0), (1, 2), (2, 1)):
        neighbours = around[row : row + side, column : column + side].ravel()
        anchors = np.where(inside[neighbours], neighbours, anchors)
    fringe = np.flatnonzero(~inside & (anchors >= 0))
    places[fringe] = _edge_between(relief, places[anchors[fringe]], places[fringe])
    heights[fringe] = relief.heights(places[fringe])
    heights = np.nan_to_num(heights).clip(0, HEIGHT)

    corners = np.array([index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]])
    corners = corners.reshape(4, -1)
    # A quad that spans most of the height bridges a pole.
    keep = inside[corners].any(axis=0) & (np.ptp(heights[corners], axis=0) < 0.7 * HEIGHT)
    normals = np.column_stack([-relief.slopes(places), np.ones(len(places))])
    normals /= np.sqrt(np.einsum("ij,ij->i", normals, normals))[:, None]
    points = np.column_stack([places, heights])
    quads = np.ascontiguousarray(corners.T[keep])
    return Mesh(points, normals, relief.to_data(points)[:, 2], quads)


def _edge_between(relief: Relief, inner: Floats, outer: Floats) -> Floats:
    for _ in range(14 if len(inner) else 0):
        middle = (inner + outer) / 2
        inside = _within(relief.heights(middle))[:, None]
        inner, outer = np.where(inside, middle, inner), np.where(inside, outer, middle)
    return inner


def draped(relief: Relief, path: Floats) -> tuple[Floats, Floats]:
    """A path (n, 2) laid on the surface: world points, and the fractional step of each."""
    places = relief.to_world(path).clip(-1e6, 1e6)
    cells = np.floor(places * 300)
    moved = (cells[1:, 0] != cells[:-1, 0]) | (cells[1:, 1] != cells[:-1, 1])
    steps = np.flatnonzero(np.concatenate([[True], moved[:-1], [True]])[: len(path)])
    if len(steps) > _MOST_CORNERS:
        # An odd stride keeps a zigzag.
        head = _MOST_CORNERS // 3
        steps = np.concatenate(
            [steps[:head], steps[head : -1 : len(steps) // head | 1], steps[-1:]]
        )
    pieces = np.nan_to_num(norms(np.diff(places[steps], axis=0)) / _STITCH).clip(1, 400)
    # The first steps are the ones that can be told apart, so they are never skimped.
    pieces[30:] *= min(_MOST_DRAPED / (pieces.sum() + 1), 1)
    knots = np.concatenate([[0], np.cumsum(np.ceil(pieces))])
    stitches = np.arange(knots[-1] + 1)
    across, along, positions = (np.interp(stitches, knots, of) for of in (*places[steps].T, steps))
    return relief.lifted(np.column_stack([across, along])), positions


def tangent_patch(relief: Relief, point: Floats, reach: float) -> Floats:
    """Two world vectors in the tangent plane at a point, along x and along y, `reach` long."""
    ways = np.column_stack([np.eye(2), relief.slopes(point[None, :2])[0]])
    return np.asarray(ways * reach / norms(ways)[:, None])
