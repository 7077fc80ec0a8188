"""What an objective looks like in a box: its graph, its contours and its slopes."""

import functools
import itertools
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

import contourpy
import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box, Span, span_of
from gdviz.model.objectives.objective import Objective

if TYPE_CHECKING:
    from contourpy._contourpy import FillReturn_ChunkCombinedOffset, LineReturn_ChunkCombinedNan

BANDS = 18


@dataclass(frozen=True)
class Slice:
    """An objective along some of its coordinates, with the others held at `through`."""

    objective: Objective
    axes: tuple[int, ...] = (0, 1)
    through: tuple[float, ...] = ()

    @classmethod
    def at(cls, objective: Objective, axes: tuple[int, ...], point: Floats) -> "Slice":
        """The slice through a point; equal for all points that lie in it."""
        held = (0.0 if axis in axes else float(value) for axis, value in enumerate(point))
        return cls(objective, axes, tuple(held))

    def embed(self, points: Floats) -> Floats:
        full = np.empty((len(points), self.objective.dimension))
        full[:] = self.through or 0.0
        full[:, self.axes] = points
        return full

    def values(self, points: Floats) -> Floats:
        return self.objective.values(self.embed(points))

    def gradients(self, points: Floats) -> Floats:
        return self.objective.gradients(self.embed(points))[:, self.axes]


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
            bands.append(_parted(points, offsets[1:-1]))
    return Contours(levels, tuple(bands))


def _parted(points: Floats, cuts: np.ndarray) -> Floats:
    """The points with a NaN row before each of the cuts. NumPy's `insert` is slow to start."""
    counts = np.ones(len(points), int)
    counts[cuts] = 2
    parted = points.repeat(counts, axis=0)
    parted[cuts + np.arange(len(cuts))] = np.nan
    return parted


@functools.lru_cache(maxsize=4)
def level_lines(plane: Slice, box: Box, columns: int, rows: int) -> Floats:
    """Every contour as one polyline, parted by NaN rows."""
    tracer, pieces = _tracer(plane, box, columns, rows), [np.empty((0, 2))]
    for level in levels_in(plane, box):
        ((points,),) = cast("LineReturn_ChunkCombinedNan", tracer.lines(level))
        if points is not None:
            pieces += [points, np.full((1, 2), np.nan)]
    return np.concatenate(pieces)


def _tracer(plane: Slice, box: Box, columns: int, rows: int) -> contourpy.ContourGenerator:
    return contourpy.contour_generator(
        np.linspace(*box[:2], columns),
        np.linspace(*box[2:], rows),
        plane.values(grid(box, columns, rows)).reshape(rows, columns).clip(-1e300, 1e300),
        fill_type=contourpy.FillType.ChunkCombinedOffset,
        line_type=contourpy.LineType.ChunkCombinedNan,
    )


@functools.lru_cache(maxsize=4)
def levels_in(plane: Slice, box: Box) -> Floats:
    """A grid of their own keeps the levels the same at every resolution."""
    return contour_levels(plane.values(grid(box, 64, 62)))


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
    return _parted(np.column_stack([xs, ys]), np.flatnonzero(jump | pole) + 2)


def height_span(heights: Floats) -> Span:
    """The heights that a graph should show."""
    finite = _ordered(heights)
    return span_of(_without_poles(finite) if finite.size else (), margin=0.1)
