"""A lasting number for each of a function's minima, from which it takes its colour.

The numbers come from a survey that knows no optimizer, rate or view, so none of those moves them.
"""

import functools

import numpy as np

from gdviz.model.analysis.basins.minima import GRAIN, Ground, Minima, minima_among
from gdviz.model.base.arrays import Ints
from gdviz.model.base.geometry import norms

_REACHES = (0.03, 0.3, 1.5, 3, 6, 15, 100)
_STARTS_EACH = 24
_ROUNDS = 20


def numbers_of(ground: Ground, minima: Minima) -> Ints:
    """The surveyed minima count from 0, outwards from the origin. Others get arbitrary numbers."""
    known = _survey(ground)
    with np.errstate(all="ignore"):
        marks = np.where(minima.valleys[:, None], minima.values[:, None], minima.points)
        digits = np.floor(marks.clip(-1e9, 1e9) / GRAIN + 0.4142).astype(np.int64)
        mixed = digits @ np.arange(7919, 7919 + 104729 * marks.shape[1], 104729)
        numbers: Ints = len(known.points) + mixed * 2654435761 % 1000003
        if len(known.points) and len(minima.points):
            gaps = norms(minima.points[:, None] - known.points)
            level = np.isclose(minima.values[:, None], known.values, atol=1e-9)
            # Of level valleys, the nearest; any part of one may be all that is in view.
            fits = np.where(known.valleys, level, gaps < np.where(level, 10 * GRAIN, GRAIN / 10))
            found = fits.any(axis=1)
            numbers[found] = np.where(fits, gaps, np.inf).argmin(axis=1)[found]
            _part_valleys(numbers, minima)
    return numbers


def _part_valleys(numbers: Ints, minima: Minima) -> None:
    """Valleys at one level, such as the rings of a ripple, must not share a number."""
    taken = set(numbers[~minima.valleys].tolist())
    valleys = np.flatnonzero(minima.valleys)
    for index in valleys[np.argsort(norms(minima.points[valleys]))]:
        while numbers[index] in taken:
            numbers[index] += 1
        taken.add(numbers[index])


@functools.lru_cache(maxsize=8)
def _survey(ground: Ground) -> Minima:
    size = ground.objective.dimension
    spread = np.random.default_rng(0).uniform(-1, 1, (len(_REACHES), _STARTS_EACH, size))
    points = (spread * np.reshape(_REACHES, (-1, 1, 1))).reshape(-1, size)
    with np.errstate(all="ignore"):
        for _ in range(_ROUNDS):
            points = ground.lowered(points)
        points = points[np.isfinite(ground.heights(points))]
        found, _ = minima_among(ground, points)
        order = np.lexsort([*-found.points.round(3).T, norms(found.points).round(3)])
    return Minima(found.points[order], found.values[order], found.valleys[order])
