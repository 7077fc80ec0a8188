"""Steps along a line: down the gradient by three kinds of search, or along one axis at a time.

Each keeps its last rate as the first number of its memory, and first tries twice that.
"""

from typing import Any

import numba
import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.jit.native import compiled
from gdviz.model.optimize.searches.search import SETTINGS, Search, evaluate

# An exact search ends once the slope along the line has shrunk to this share of its first.
LEVEL = 1e-12
# A line that still falls after so many doublings is taken to have no bottom.
MOST_DOUBLINGS = 60


def _backtrack(
    size: int, width: int, source: Any, target: Any, data: Any, step: int, runs: Any
) -> None:
    """Shrink the rate until the step gains enough (Armijo), or no longer moves the point."""
    here, there = numba.carray(source, width), numba.carray(target, width)
    context = numba.carray(data, SETTINGS + 2, np.float64)
    c1, shrink = context[SETTINGS], context[SETTINGS + 1]
    last_rate, loss, gradient = size, size + 1, size + 2
    rate = _first_rate(here[last_rate], step)
    square = 0.0
    for axis in range(size):
        square += here[gradient + axis] * here[gradient + axis]
    if not 0 < square < np.inf:
        # The slope promises nothing, and the point stays; or too much to compute, and it overflows.
        there[:size] = here[:size] + square
        return
    while True:
        moved = False
        for axis in range(size):
            there[axis] = here[axis] - rate * here[gradient + axis]
            moved |= there[axis] != here[axis]
        if not moved:
            return
        evaluate(context, there, size)
        gain = here[loss] - there[loss]
        if abs(gain) <= 1e-15 * abs(here[loss]):
            # The gain is lost in rounding, so estimate it from the two slopes.
            gain = 0.0
            for axis in range(gradient, width):
                gain += rate * here[axis] * (here[axis] + there[axis]) / 2
        if gain >= c1 * rate * square:
            there[last_rate] = rate
            return
        rate = rate * shrink if rate * shrink < rate else 0.0  # The tiniest may round back up.


def _wolfe(
    size: int, width: int, source: Any, target: Any, data: Any, step: int, runs: Any
) -> None:
    here, there = numba.carray(source, width), numba.carray(target, width)
    context = numba.carray(data, SETTINGS + 2, np.float64)
    c1, c2 = context[SETTINGS], context[SETTINGS + 1]
    _bracket(context, here, there, size, 0, size, _first_rate(here[size], step), c1, c2)


def _exact(
    size: int, width: int, source: Any, target: Any, data: Any, step: int, runs: Any
) -> None:
    here, there = numba.carray(source, width), numba.carray(target, width)
    context = numba.carray(data, SETTINGS, np.float64)
    _bracket(context, here, there, size, 0, size, _first_rate(here[size], step), 0.0, LEVEL)


def _coordinate(
    size: int, width: int, source: Any, target: Any, data: Any, step: int, runs: Any
) -> None:
    """Its memory also has the axis whose turn is next. An axis with nothing to gain is skipped."""
    here, there = numba.carray(source, width), numba.carray(target, width)
    context = numba.carray(data, SETTINGS, np.float64)
    for skipped in range(size):
        axis = (int(here[size + 1]) + skipped) % size
        rate = _first_rate(here[size], step)
        _bracket(context, here, there, size, axis, axis + 1, rate, 0.0, LEVEL)
        if there[axis] != here[axis]:
            there[size + 1] = (axis + 1) % size
            return


@compiled
def _first_rate(last: float, step: int) -> float:
    return 2 * min(last, 1e300) if step else 1.0


@compiled
def _bracket(
    context: Floats,
    here: Floats,
    there: Floats,
    size: int,
    first: int,
    last: int,
    rate: float,
    c1: float,
    c2: float,
) -> None:
    """Step down the gradient's axes `first` to `last`, at a rate that meets strong Wolfe's tests.

    It doubles the rate until it has gone too far. It then closes in by secants on the slope, or by
    halving where they are slow. At a kink no rate may pass, and it takes the best short of it.
    """
    loss, gradient = len(here) - size - 1, len(here) - size
    square = longest = farthest = 0.0
    for axis in range(first, last):
        square += here[gradient + axis] ** 2
        longest, farthest = max(longest, abs(here[gradient + axis])), max(farthest, abs(here[axis]))
    if not 0 < square < np.inf:
        there[:size] = here[:size] + square  # It stays, or overflows, as in backtracking.
        return
    low, high, doublings = 0.0, np.inf, 0
    previous, previous_slope, stride, older_stride = 0.0, -square, np.inf, np.inf
    while True:
        slope = _try_rate(context, here, there, size, first, last, rate)
        gain = here[loss] - there[loss]
        if abs(gain) <= 1e-15 * abs(here[loss]):
            gain = rate * (square - slope) / 2  # Lost in rounding, so estimated from the slopes.
        enough = gain >= c1 * rate * square
        if enough and (abs(slope) <= c2 * square or gain == np.inf):
            return
        if enough and slope < 0:
            low = rate
        else:
            high = rate
        if high == np.inf:
            following, doublings = 2 * rate, doublings + 1
            if doublings == MOST_DOUBLINGS or following > 1e300:
                return
        elif high - low <= 4e-16 * (high + farthest / longest) + 1e-320:
            _try_rate(context, here, there, size, first, last, low)
            return
        else:
            following = rate - slope * (rate - previous) / (slope - previous_slope)
            if not (low < following < high and abs(following - rate) < older_stride / 2):
                following = (low + high) / 2
            older_stride, stride = stride, abs(following - rate)
        previous, previous_slope, rate = rate, slope, following


@compiled
def _try_rate(
    context: Floats, here: Floats, there: Floats, size: int, first: int, last: int, rate: float
) -> float:
    """Fill in `there` for a step at this rate, and give the slope along the line there."""
    gradient, slope = len(here) - size, 0.0
    for axis in range(size):
        there[axis] = here[axis] - (rate * here[gradient + axis] if first <= axis < last else 0.0)
    there[size] = rate
    evaluate(context, there, size)
    for axis in range(first, last):
        slope -= there[gradient + axis] * here[gradient + axis]
    return slope


def _along_line(choose: Any, settings: tuple[str, ...] = (), memory: int = 1) -> Search:
    return Search(choose=choose, settings=settings, memory=lambda size: memory, along_line=True)


BACKTRACKING = _along_line(_backtrack, ("c1", "shrink"))
WOLFE = _along_line(_wolfe, ("c1", "c2"))
EXACT = _along_line(_exact)
COORDINATE = _along_line(_coordinate, memory=2)
