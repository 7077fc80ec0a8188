"""What an objective looks like in a box: its graph, its contours and its slopes."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

import contourpy
import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box, Span, span_of
from gdviz.model.objectives.objective import Objective

if TYPE_CHECKING:
    from contourpy._contourpy import FillReturn_ChunkCombinedOffset, LineReturn_ChunkCombinedNan

BANDS = 18
_MOST_EMBEDDED = 4_000_000
# The points along each side of a sketch, and of the largest grid that may be made from one.
_SKETCHED, _LARGEST_DRAFT = 26, 100


@dataclass(frozen=True)
class Slice:
    """An objective on a plane, or on a line: an `origin` and two `directions`, or one.

    A direction is the index of a coordinate, or else a unit vector at right angles to the other.
    A place (a, b) on the plane is the point origin + a × first direction + b × second direction.
    """

    objective: Objective
    directions: tuple[int, ...] | tuple[tuple[float, ...], ...] = (0, 1)
    origin: tuple[float, ...] = ()  # left out, it is zero

    @classmethod
    def at(cls, objective: Objective, axes: tuple[int, ...], point: Floats) -> "Slice":
        """The slice along some coordinates through a point; equal for all points that lie in it."""
        held = (0.0 if axis in axes else float(value) for axis, value in enumerate(point))
        return cls(objective, axes, tuple(held))

    @classmethod
    def spanning(cls, objective: Objective, origin: ArrayLike, vectors: ArrayLike) -> "Slice":
        """The plane through `origin` along two independent vectors (2, d).

        They are made unit vectors at right angles. The first keeps its direction.
        """
        basis, triangle = np.linalg.qr(objective.as_points(vectors).T)
        directions = (basis * np.where(triangle.diagonal() < 0, -1, 1)).T.tolist()
        centre = objective.as_point(origin).tolist()
        return cls(objective, tuple(map(tuple, directions)), tuple(centre))

    @functools.cached_property
    def axes(self) -> tuple[int, ...]:
        """The coordinates that the directions follow. Empty if they are vectors."""
        return tuple(each for each in self.directions if isinstance(each, int))

    @functools.cached_property
    def basis(self) -> Floats:
        """The directions as rows (2, d)."""
        if self.axes:
            return np.equal.outer(self.axes, range(self.objective.dimension)).astype(float)
        return np.array(self.directions)

    @functools.cached_property
    def _origin(self) -> Floats:
        return np.array(self.origin) if self.origin else np.zeros(self.objective.dimension)

    def embed(self, places: Floats) -> Floats:
        """The points (n, d) of the objective at places (n, 2) on the plane."""
        if not self.axes:
            return self._origin + places @ self.basis
        points = np.empty((len(places), len(self._origin)))
        points[:] = self._origin
        points[:, self.axes] = places
        return points

    def project(self, points: Floats) -> Floats:
        """The places (n, 2) on the plane that are nearest to points (n, d)."""
        return self._components(points if self.axes else points - self._origin)

    def moved(self, point: Floats, place: ArrayLike) -> Floats:
        """A point, moved parallel to the plane until it lies over a place."""
        target = np.asarray(place, float)[: len(self.directions)]
        with np.errstate(all="ignore"):
            apart = point - self.embed(self.project(point[None]))[0]
            return np.asarray(self.embed(target[None])[0] + apart)

    def line(self, side: int, place: Floats) -> "Slice":
        """The line in the plane through a place, along its first (0) or second (1) direction."""
        origin = self.embed(np.where(np.arange(2) == side, 0.0, place)[None])[0]
        return Slice(self.objective, self.directions[side : side + 1], tuple(origin.tolist()))

    def values(self, places: Floats) -> Floats:
        return self._in_parts(self.objective.values, places)

    def gradients(self, places: Floats) -> Floats:
        """The slopes (n, 2) of `values` along the directions."""
        return self._in_parts(
            lambda points: self._components(self.objective.slopes(points)), places
        )

    def _components(self, vectors: Floats) -> Floats:
        # Picking columns is quicker, and keeps one coordinate's overflow out of the others.
        if self.axes:
            return vectors[:, self.axes]
        with np.errstate(all="ignore"):
            return vectors @ self.basis.T

    def _in_parts(self, measure: Callable[[Floats], Floats], places: Floats) -> Floats:
        """A grid's points in thousands of dimensions would not fit in memory all at once."""
        size = max(_MOST_EMBEDDED // self.objective.dimension, 1)
        if len(places) <= size:
            return measure(self.embed(places))
        firsts = range(0, len(places), size)
        return np.concatenate([measure(self.embed(places[at : at + size])) for at in firsts])


@dataclass(frozen=True, eq=False)
class Contours:
    """`levels` part the plane into `bands`, lowest first; closed rings, parted by NaN rows."""

    levels: Floats
    bands: tuple[Floats, ...]


def grid(box: Box, columns: int, rows: int) -> Floats:
    """Points that cover a box, row by row from the bottom, as an array (rows × columns, 2)."""
    points = np.empty((rows, columns, 2))
    points[..., 0] = np.linspace(*box[:2], columns)
    points[..., 1] = np.linspace(*box[2:], rows)[:, None]
    return points.reshape(-1, 2)


def contours(
    plane: Slice, box: Box, columns: int, rows: int, levels: Floats | None = None
) -> Contours:
    if levels is None:
        levels = levels_in(plane, box)
    tracer = _tracer(plane, box, columns, rows)
    bands = []
    for low, high in itertools.pairwise([-np.inf, *levels, np.inf]):
        filled = cast("FillReturn_ChunkCombinedOffset", tracer.filled(low, high))
        (points,), (offsets,) = filled
        if points is None or offsets is None:
            bands.append(np.empty((0, 2)))
        else:
            bands.append(parted(points, offsets[1:-1]))
    return Contours(levels, tuple(bands))


def parted(points: Floats, cuts: np.ndarray) -> Floats:
    """The points with a NaN row before each of the cuts. NumPy's `insert` is slow to start."""
    counts = np.ones(len(points), int)
    counts[cuts] = 2
    parted = points.repeat(counts, axis=0)
    parted[cuts + np.arange(len(cuts))] = np.nan
    return parted


@functools.lru_cache(maxsize=4)
def level_lines(plane: Slice, box: Box, columns: int, rows: int) -> Floats:
    """Every contour as one polyline, parted by NaN rows."""
    pieces = [np.empty((0, 2))]
    for level in levels_in(plane, box):
        if len(points := level_line(plane, box, columns, rows, level)):
            pieces += [points, np.full((1, 2), np.nan)]
    return np.concatenate(pieces)


def level_line(plane: Slice, box: Box, columns: int, rows: int, level: float) -> Floats:
    """The contour at one level, as a polyline parted by NaN rows."""
    traced = _tracer(plane, box, columns, rows).lines(level)
    ((points,),) = cast("LineReturn_ChunkCombinedNan", traced)
    return np.empty((0, 2)) if points is None else points


@functools.lru_cache(maxsize=3)
def _heights(plane: Slice, box: Box, columns: int, rows: int) -> Floats:
    """A convex objective has no fine detail to miss, so a draft of a costly one is interpolated."""
    objective = plane.objective
    if objective.facts.convex and not objective.cheap and max(columns, rows) <= _LARGEST_DRAFT:
        known = _sketch(plane, box)
        if ((known > 0) & (known < 1e300)).all():
            # Logarithms keep a loss that falls towards 0 from dipping below it.
            return np.asarray(np.exp(_spline(rows) @ np.log(known) @ _spline(columns).T))
    return plane.values(grid(box, columns, rows)).reshape(rows, columns).clip(-1e300, 1e300)


@functools.lru_cache(maxsize=2)
def _sketch(plane: Slice, box: Box) -> Floats:
    return plane.values(grid(box, _SKETCHED, _SKETCHED)).reshape(_SKETCHED, _SKETCHED)


@functools.lru_cache(maxsize=16)
def _spline(count: int) -> Floats:
    """The matrix that takes a sketch's row of heights to `count` along a cubic spline."""
    from scipy.interpolate import CubicSpline  # Loading it would slow every start.

    spline = CubicSpline(np.linspace(0, 1, _SKETCHED), np.eye(_SKETCHED))
    return np.asarray(spline(np.linspace(0, 1, count)))


def _tracer(plane: Slice, box: Box, columns: int, rows: int) -> contourpy.ContourGenerator:
    return contourpy.contour_generator(
        np.linspace(*box[:2], columns),
        np.linspace(*box[2:], rows),
        _heights(plane, box, columns, rows),
        fill_type=contourpy.FillType.ChunkCombinedOffset,
        line_type=contourpy.LineType.ChunkCombinedNan,
    )


@functools.lru_cache(maxsize=4)
def levels_in(plane: Slice, box: Box) -> Floats:
    """A grid of their own keeps the levels the same at every resolution."""
    return contour_levels(_heights(plane, box, 64, 62).ravel())


def contour_levels(heights: Floats) -> Floats:
    """Round levels that show both a valley's floor and its walls, whatever poles are in view."""
    finite = _ordered(heights)
    if not finite.size or np.ptp(finite) <= 1e-14 * np.abs(finite).max():
        return np.empty(0)
    low, high = _without_poles(finite)
    # In a bowl, area grows as the radius squared: these shares space its rings about evenly.
    by_area = _quantiles(finite, (np.arange(1, BANDS) / BANDS) ** 1.8)
    levels = [low]
    for level in (*by_area, high):
        gap = level - levels[-1]
        # A plateau holds much area and no relief, and a cliff the reverse.
        if abs(gap) > 2e-6 * (high - low):
            extra = int(abs(gap) / (high - low) * 7)
            levels += [level - gap * part / (extra + 1) for part in range(extra, -1, -1)]
    spaced = np.unique(levels)
    gaps = np.minimum(np.diff(spaced)[:-1], np.diff(spaced)[1:])
    unit = 10 ** np.floor(np.log10(gaps / 4))
    return np.unique(np.round(spaced[1:-1] / unit) * unit)


def _ordered(heights: Floats) -> Floats:
    return np.sort(heights[np.abs(heights) < 1e300])


def _quantiles(ordered: Floats, shares: Floats) -> list[float]:
    """As NumPy's, which are slow to start, and are wanted afresh in every frame of a drag."""
    places = np.arange(len(ordered))
    return list(np.interp(shares * places[-1], places, ordered).tolist())


def _without_poles(finite: Floats) -> Span:
    """The range of the values, less any tail that towers over the rest."""
    least, low, high, most = _quantiles(finite, np.array([0, 0.03, 0.97, 1]))
    bulk = high - low
    if bulk <= 1e-3 * (most - least) and bulk <= 1e-9:
        return least, most
    return (least if low - least < 4 * bulk else low, most if most - high < 4 * bulk else high)


def graph(line: Slice, span: Span, count: int, slope: bool = False) -> Floats:
    """Points (x, f) or (x, f′) along one axis, with a NaN at each pole or jump."""
    xs = np.linspace(*span, 2 * count + 1)
    ys = line.gradients(xs[:, None])[:, 0] if slope else line.values(xs[:, None])
    with np.errstate(all="ignore"):
        rises = np.diff(ys)
        # A jump dwarfs the rise on either side; a pole's goes against both.
        before, here, after = rises[:-2], rises[1:-1], rises[2:]
        jump = np.abs(here) > 20 * np.maximum(np.abs(before), np.abs(after))
        pole = (here * before < 0) & (here * after < 0) & (ys[1:-2] * ys[2:-1] < 0)
        pole &= np.abs(here) > np.abs(before) + np.abs(after)
    return parted(np.column_stack([xs, ys]), np.flatnonzero(jump | pole) + 2)


def height_span(heights: Floats) -> Span:
    """The heights that a graph should show."""
    finite = _ordered(heights)
    return span_of(_without_poles(finite) if finite.size else (), margin=0.1)
