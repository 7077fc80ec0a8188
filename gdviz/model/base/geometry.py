"""Intervals and rectangles for plots, and two helpers for paths and vectors."""

import math

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats

Span = tuple[float, float]
Box = tuple[float, float, float, float]  # left, right, bottom, top

# Beyond these, a view's arithmetic overflows or runs out of digits.
FARTHEST = 1e100
FINEST = 1e-11


def drawable(low: float, high: float) -> Span:
    """The nearest interval that an axis can show: within ±FARTHEST, and not too narrow."""
    low, high = sorted(min(max(float(end), -FARTHEST), FARTHEST) for end in (low, high))
    middle = (low + high) / 2
    least = max(abs(middle) * FINEST, 1 / FARTHEST)
    return (low, high) if high - low >= 2 * least else (middle - least, middle + least)


def span_of(values: ArrayLike, margin: float = 0.06) -> Span:
    """A span that holds the finite values, with a margin at each end."""
    finite = np.asarray(values, dtype=float)
    finite = finite[np.isfinite(finite)].clip(-FARTHEST, FARTHEST)
    if not finite.size:
        return -1.0, 1.0
    low, high = float(finite.min()), float(finite.max())
    room = margin * (high - low) if high > low else abs(low) / 2 or 1.0
    return drawable(low - room, high + room)


def log_span_of(values: ArrayLike, decades: int = 40) -> Span:
    """Whole powers of ten round the positive values, at most `decades` apart."""
    positive = np.asarray(values, dtype=float)
    positive = positive[np.isfinite(positive) & (positive > 0)].clip(1 / FARTHEST, FARTHEST)
    if not positive.size:
        return 0.1, 10.0
    low, high = np.floor(np.log10(positive.min())), np.floor(np.log10(positive.max())) + 1
    # Too wide a range is cut so that the first value, where the story starts, stays in view.
    high = min(high, max(low + decades, np.log10(positive[0]) // 1 + decades // 2))
    return float(10 ** max(low, high - decades)), float(10**high)


def box_around(points: Floats, margin: float = 0.12) -> Box:
    return (*span_of(points[:, 0], margin), *span_of(points[:, 1], margin))


def squared(box: Box) -> Box:
    """The smallest square that contains a box and has the same centre."""
    left, right, bottom, top = box
    x, y = (left + right) / 2, (bottom + top) / 2
    half = max(abs(right - left), abs(top - bottom)) / 2
    return x - half, x + half, y - half, y + half


def round_places(low: float, high: float, most: int) -> tuple[Floats, int]:
    """Tick positions at round numbers, and the significant digits needed to tell them apart.

    They cut the interval into at most `most` parts.
    """
    power = math.floor(math.log10((high - low) / most))
    spacings = (factor * 10.0**power for factor in (1, 2, 5, 10, 20))
    spacing = next(each for each in spacings if each * most >= (high - low) * (1 - 1e-9))
    counts = np.arange(math.ceil(low / spacing - 1e-9), math.floor(high / spacing + 1e-9) + 1)
    digits = max(math.floor(math.log10(max(-low, high))) - power + 1, 3)
    return np.asarray(counts * spacing, float), digits


def along(path: Floats, position: float) -> Floats:
    """Interpolate a path at a fractional step. Past the end, give its last point."""
    step = int(position)
    if step >= len(path) - 1:
        return np.asarray(path[-1])
    share = position - step
    if not share or not np.isfinite(path[step + 1]).all():
        return np.asarray(path[step])
    return np.asarray((1 - share) * path[step] + share * path[step + 1])


def norms(vectors: Floats) -> Floats:
    """The length of each vector along the last axis, without overflow in the squares."""
    with np.errstate(all="ignore"):
        vectors = np.asarray(vectors, float)
        lengths = np.asarray(np.sqrt(np.einsum("...i,...i", vectors, vectors)))
        # The careful way is ten times slower.
        extreme = ~((lengths > 1e-140) & (lengths < 1e140))
        if extreme.any():
            lengths[extreme] = np.hypot.reduce(vectors[extreme], axis=-1, initial=0.0)
    return lengths
