"""Steepest descent with a backtracking (Armijo) line search."""

from typing import Any

import numba
import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.optimize.searches.search import SETTINGS, Search, evaluate

# The share of the gain that the slope promises which a step must deliver.
_ENOUGH = 0.3
_FIRST_RATE = 1.0


def _backtrack(
    size: int, width: int, source: Any, target: Any, data: Any, step: int, runs: Any
) -> None:
    """Halve twice the last rate until the step gains enough, or no longer moves the point."""
    here, there = numba.carray(source, width), numba.carray(target, width)
    context = numba.carray(data, SETTINGS, np.float64)
    last_rate, loss, gradient = size, size + 1, size + 2
    rate = 2 * min(here[last_rate], 1e300) if step else _FIRST_RATE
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
        if gain >= _ENOUGH * rate * square:
            there[last_rate] = rate
            return
        rate /= 2


def _trial_rates(rates: Floats, step: int) -> Floats:
    first = 2 * rates[step - 1] if step else _FIRST_RATE
    halvings = round(np.log2(first) - np.log2(rates[step]))
    return np.asarray(first * 0.5 ** np.arange(halvings + 1))


BACKTRACKING = Search(choose=_backtrack, memory=lambda size: 1, trial_rates=_trial_rates)
