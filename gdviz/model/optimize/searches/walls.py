"""Penalty and barrier methods: descent on f plus walls, which steepen whenever it settles.

The changed function is F = f + (μ/2)·Σ violation² for a penalty, and f − μ·Σ ln(−cᵢ) for a barrier.
"""

from typing import Any

import numba
import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.constraints.layout import (
    COUNT,
    CURVED,
    FIRST,
    SECOND,
    evaluate_pieces,
    is_equality,
    region_at,
)
from gdviz.model.constraints.nearest import factorise, solve_lower, solve_upper
from gdviz.model.constraints.region import Region
from gdviz.model.jit.native import compiled, pointer
from gdviz.model.optimize.searches.search import (
    EPS,
    PROX_DATA,
    RATE,
    SETTINGS,
    Search,
    evaluate,
    evaluate_hessian,
)

# The memory: what the stopping test measures; the μ of the next step; the rate of the last one;
# the largest violation or, for a barrier, m·μ; and F with its gradient.
MEASURE, MU, LAST_RATE, GAP, CHANGED, SLOPE = range(6)
# The optimizers that can descend F, in the order of their codes.
INNER = ("gd", "line-search", "newton")
_PLAIN, _LINE_SEARCH, _NEWTON = range(3)
# The share of the promised gain that a step must deliver, by the same codes.
ENOUGH = (0.05, 0.3, 0.05)
# A run whose violation and slope both grow beyond this is escaping over too low a wall.
ESCAPE = 10.0
_MOST_CHANGES, _STEEPEST = 20, 1e100


@compiled
def wall(value: Any, mu: float, barrier: bool, equality: bool) -> tuple[Any, Any, Any]:
    """What a piece with this value adds to F, and the first and second derivatives of that."""
    if barrier:
        return -mu * np.log(-value), -mu / value, mu / (value * value)
    if value <= 0 and not equality:
        return 0.0, 0.0, 0.0
    return mu * value * value / 2, mu * value, mu


@compiled
def _survey(region: Floats, state: Floats, rows: Floats, barrier: bool) -> bool:
    """Fill in a state's memory from f and μ. Gives False if it is outside a barrier."""
    size = rows.shape[1] - 1
    mu, loss = state[size + MU], len(state) - size - 1
    for at in range(size + 1):
        state[size + CHANGED + at] = state[loss + at]
    evaluate_pieces(region, FIRST, state, rows)
    gap, stiffness, square = len(rows) * mu if barrier else 0.0, 0.0, 0.0
    for piece in range(len(rows)):
        height, slope, bend = wall(rows[piece, 0], mu, barrier, is_equality(region, piece))
        state[size + CHANGED] += height
        if bend:
            length = 0.0
            for axis in range(size):
                state[size + SLOPE + axis] += slope * rows[piece, 1 + axis]
                length += rows[piece, 1 + axis] ** 2
            stiffness += bend * length
            if not barrier:
                # In small units, a violation is less than the distance to the edge.
                gap = max(gap, abs(rows[piece, 0]) / (min(np.sqrt(length), 1.0) or 1.0))
    for axis in range(size):
        square += state[size + SLOPE + axis] ** 2
    # Between steep walls, a slope that moves the point by nothing visible is still large.
    state[size + MEASURE] = np.sqrt(square / (1 + stiffness))
    state[size + GAP] = gap
    return bool(abs(state[size + CHANGED]) < np.inf)


@compiled
def _direction(
    context: Floats, region: Floats, state: Floats, rows: Floats, barrier: bool, way: Floats
) -> None:
    """Turn `way` from F's gradient into Newton's direction, made to point downhill."""
    size, curved = len(way), int(region[CURVED])
    hessian, bends = np.empty((size, size)), np.empty((curved, size, size))
    evaluate_hessian(context, state, hessian.ravel())
    evaluate_pieces(region, FIRST, state, rows)
    if curved:
        evaluate_pieces(region, SECOND, state, bends)
    for piece in range(len(rows)):
        _, slope, bend = wall(rows[piece, 0], state[size + MU], barrier, is_equality(region, piece))
        for i in range(size if bend else 0):
            for j in range(size):
                hessian[i, j] += bend * rows[piece, 1 + i] * rows[piece, 1 + j]
                if piece < curved:
                    hessian[i, j] += slope * bends[piece, i, j]
    factorise(hessian)
    solve_lower(hessian, way)
    solve_upper(hessian, way)


@compiled
def _descend(
    context: Floats,
    region: Floats,
    here: Floats,
    there: Floats,
    rows: Floats,
    barrier: bool,
    inner: int,
) -> bool:
    """Halve a step until it lowers F enough. Gives False if no step does."""
    size = rows.shape[1] - 1
    way, changed, slope = here[size + SLOPE : 2 * size + SLOPE].copy(), size + CHANGED, size + SLOPE
    rate = context[RATE] if inner == _PLAIN else 1.0
    if inner == _NEWTON:
        _direction(context, region, here, rows, barrier, way)
    elif inner == _LINE_SEARCH and here[size + LAST_RATE]:
        rate = 2 * min(here[size + LAST_RATE], 1e300)
    there[size + MU] = here[size + MU]
    while abs(way.sum()) < np.inf:
        moved, promised = False, 0.0
        for axis in range(size):
            there[axis] = here[axis] - rate * way[axis]
            moved |= abs(there[axis] - here[axis]) > 4e-16 * abs(here[axis])
            promised += rate * way[axis] * here[slope + axis]
        if not moved:
            break
        evaluate(context, there, size)
        if _survey(region, there, rows, barrier):
            gain = here[changed] - there[changed]
            if abs(gain) <= 1e-14 * abs(here[changed]):
                # The gain is lost in rounding, so estimate it from the two slopes.
                gain = promised / 2
                for axis in range(size):
                    gain += rate * way[axis] * there[slope + axis] / 2
            if gain >= ENOUGH[inner] * promised:
                there[size + LAST_RATE] = rate
                return True
        rate /= 2
    return False


@compiled
def _steepen(region: Floats, state: Floats, rows: Floats, barrier: bool) -> None:
    size = rows.shape[1] - 1
    if 1 / _STEEPEST < state[size + MU] < _STEEPEST:
        state[size + MU] = state[size + MU] / 10 if barrier else state[size + MU] * 10
    _survey(region, state, rows, barrier)


def _step(size: int, width: int, source: Any, target: Any, data: Any, step: int, runs: Any) -> None:
    here, there = numba.carray(source, width), numba.carray(target, width)
    context = numba.carray(data, SETTINGS + 2, np.float64)
    barrier, inner, eps = context[SETTINGS] > 0, int(context[SETTINGS + 1]), context[EPS]
    region = region_at(pointer(int(context[PROX_DATA])))
    rows, measure, gap = np.empty((int(region[COUNT]), size + 1)), size + MEASURE, size + GAP
    if step < 0:
        there[size + MU] = 1
        if not _survey(region, there, rows, barrier):
            there[measure] = np.nan
            return
    else:
        changes = 0
        while not _descend(context, region, here, there, rows, barrier, inner):
            # F is as low as rounding lets it be, so the descent has settled.
            changes += 1
            if here[gap] <= max(eps, 1e-14) or changes > _MOST_CHANGES:
                for at in range(width):
                    there[at] = here[at]
                return
            _steepen(region, here, rows, barrier)
        growth = 0.0
        for at in range(size + SLOPE, 2 * size + SLOPE):
            growth += there[at] ** 2 - here[at] ** 2
        if not barrier and there[gap] > max(here[gap], ESCAPE) and growth > 0:
            _steepen(region, there, rows, barrier)
    for _ in range(_MOST_CHANGES):
        if there[measure] <= eps < there[gap]:
            _steepen(region, there, rows, barrier)
    there[measure] = max(there[measure], there[gap])


def _check_barrier(region: Region) -> None:
    if region.pieces.equalities.any():
        raise InputError(
            tr(
                "A barrier stays strictly inside the region, and an equality leaves no inside. "
                "Choose penalty or projection."
            )
        )


def walled_search(barrier: bool, optimizer: str) -> Search:
    """The penalty or barrier method, with one of the INNER optimizers."""
    return Search(
        choose=_step,
        constants=(float(barrier), float(INNER.index(optimizer))),
        memory=lambda size: SLOPE + size,
        needs_hessian=optimizer == "newton",
        uses_rate=optimizer == "gd",
        takes_prox=True,
        projects_start=False,
        measure=tr("slope or gap m·μ") if barrier else tr("slope or violation"),
        check_region=_check_barrier if barrier else lambda region: None,
    )
