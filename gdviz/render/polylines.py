"""Turning any array of pixels, however long or far-flung, into a path that Qt paints quickly."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPainterPath

from gdviz.model.base.arrays import Floats

# Qt's rasteriser works in fixed point, so lines are cut off this far outside the view.
REACH = 6000.0


def qpath(pixels: Floats) -> QPainterPath:
    """A path through the pixels, broken at each row that is not finite."""
    finite = np.isfinite(pixels[:, 0]) & np.isfinite(pixels[:, 1])
    path: QPainterPath
    if finite.all():
        path = pg.arrayToQPath(*pixels.T, connect="all", finiteCheck=False)
    else:
        joins = np.append(finite[1:], False)[finite]
        path = pg.arrayToQPath(*pixels[finite].T, connect=joins, finiteCheck=False)
    return path


def separate(starts: Floats, ends: Floats) -> Floats:
    """Unconnected segments as one polyline."""
    return np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, 2)


def within_reach(pixels: Floats) -> Floats:
    """The polyline with its far parts cut off, and its directions kept."""
    if not (np.abs(pixels) > REACH).any():
        return pixels
    with np.errstate(all="ignore"):
        # First come near enough that the cut keeps its digits.
        pixels = pixels / np.maximum(np.abs(pixels).max(axis=1, keepdims=True) / 1e12, 1)
        starts, moves = pixels[:-1], np.diff(pixels, axis=0)
        crossings = (np.array([-REACH, REACH])[:, None, None] - starts) / moves
        enter = crossings.min(axis=0).max(axis=1).clip(min=0)
        leave = crossings.max(axis=0).min(axis=1).clip(max=1)
    seen = enter <= leave
    starts, moves, enter, leave = starts[seen], moves[seen], enter[seen], leave[seen]
    pieces = separate(starts + enter[:, None] * moves, starts + leave[:, None] * moves)
    # Segments that still meet stay joined, so that dashes run on.
    joined = np.append((np.diff(np.flatnonzero(seen)) == 1) & (leave[:-1] == 1), False)
    keep = np.column_stack([np.ones_like(joined), ~joined, ~joined]).ravel()
    return pieces.compress(keep[: len(pieces)], axis=0)


def without_crowding(pixels: Floats, cell: float) -> Floats:
    """The polyline less each point that falls in the same cell as the one before it."""
    if len(pixels) < 64:
        return pixels
    with np.errstate(over="ignore"):
        cells = np.floor(pixels / cell)
    moved = (cells[1:-1, 0] != cells[:-2, 0]) | (cells[1:-1, 1] != cells[:-2, 1])
    return pixels.compress(np.concatenate([[True], moved, [True]]), axis=0)


def lengths(pixels: Floats) -> Floats:
    """Each segment's length along its longer axis: the pixels that painting it costs."""
    with np.errstate(all="ignore"):
        moves = np.abs(pixels[1:] - pixels[:-1])
    return np.asarray(np.fmax(np.maximum(moves[:, 0], moves[:, 1]), 0))
