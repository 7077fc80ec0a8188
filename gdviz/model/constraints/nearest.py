"""The nearest point of a region that has no closed form.

SciPy's solvers take about a millisecond for one point, and a basin map asks for millions.
"""

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.constraints.layout import (
    ANCHOR,
    COUNT,
    CURVED,
    FIRST,
    SECOND,
    evaluate_pieces,
    is_equality,
)
from gdviz.model.jit.native import compiled

_ROUNDING = 1e-14
_MOST_ROUNDS = 150
# After this many rounds, steps are shortened, which breaks a cycle.
_PATIENCE = 80


@compiled
def onto_region(region: Floats, point: Floats) -> None:
    """Move `point` to the nearest point of the region, or make it NaN if none is found."""
    rows = np.empty((int(region[COUNT]), len(point) + 1))
    # From far away, rounding leaves the answer a little outside. A further pass mends that.
    for _ in range(3):
        evaluate_pieces(region, FIRST, point, rows)
        if _holds(region, rows, point):
            return
        target = point.copy()
        # Where a curved edge is nearly level, its tangent plane would throw the point far away.
        reach = 0.5 * _scale(point) if region[CURVED] else np.inf
        if not _solve(region, target, point, rows, reach):
            for axis in range(len(point)):
                point[axis] = region[ANCHOR + axis]
            if not (region[CURVED] and _solve(region, target, point, rows, 0.1 * _scale(point))):
                point[:] = np.nan
                return


@compiled
def _scale(point: Floats) -> float:
    largest = 1.0
    for axis in range(len(point)):
        largest = max(largest, abs(point[axis]))
    return largest


@compiled
def _holds(region: Floats, rows: Floats, point: Floats) -> bool:
    """Whether every piece holds, but for rounding."""
    for piece in range(len(rows)):
        excess = abs(rows[piece, 0]) if is_equality(region, piece) else rows[piece, 0]
        slack = 0.0
        for axis in range(len(point)):
            slack += _ROUNDING * abs(rows[piece, 1 + axis] * point[axis])
        if not (excess <= 0 or excess <= slack < np.inf):
            return False
    return True


@compiled
def _solve(region: Floats, target: Floats, point: Floats, rows: Floats, reach: float) -> bool:
    """Sequential quadratic programming from `point`. A polyhedron needs just one round.

    Each round finds the nearest point within the pieces' tangent planes, in the metric of the
    Lagrangian's Hessian. Steps are at most `reach` long, which doubles whenever it is used up.
    """
    size, curved = len(point), int(region[CURVED])
    multipliers, move, before = np.zeros(len(rows)), np.zeros(size), point.copy()
    factor = np.empty((size, size))
    for round_ in range(_MOST_ROUNDS):
        evaluate_pieces(region, FIRST, point, rows)
        for _ in range(60):  # Back away from where a piece has no value.
            if abs(rows.sum()) < np.inf:
                break
            for axis in range(size):
                point[axis] = (point[axis] + before[axis]) / 2
            evaluate_pieces(region, FIRST, point, rows)
        if not abs(rows.sum()) < np.inf:
            return False
        for axis in range(size):
            before[axis], move[axis] = point[axis], target[axis] - point[axis]
        noise = _ROUNDING * _scale(move)
        if round_:
            _metric(region, point, multipliers, factor)
            solve_lower(factor, move)
            for piece in range(len(rows)):
                solve_lower(factor, rows[piece, 1:])
        if not _onto_polyhedron(region, rows, move, multipliers):
            return False
        if round_:
            solve_upper(factor, move)
        length = 0.0
        for axis in range(size):
            length += abs(move[axis])
        share = 1.0 if round_ < _PATIENCE else 0.5
        if length > reach:
            share, reach = reach / length, 2 * reach
        for axis in range(size):
            point[axis] += share * move[axis]
        if not curved or length <= 1e-11 * _scale(point) + noise:
            return True
    return False


@compiled
def _metric(region: Floats, point: Floats, multipliers: Floats, factor: Floats) -> None:
    """Write the Cholesky factor of I + Σ λᵢ∇²cᵢ."""
    size, curved = len(point), int(region[CURVED])
    hessians = np.empty((curved, size, size))
    evaluate_pieces(region, SECOND, point, hessians)
    for i in range(size):
        for j in range(size):
            factor[i, j] = i == j
            for piece in range(curved):
                if multipliers[piece]:
                    factor[i, j] += multipliers[piece] * hessians[piece, i, j]
    factorise(factor)


@compiled
def factorise(matrix: Floats) -> None:
    """Cholesky's L, in place. A pivot that is not positive is replaced, so that LLᵀ is definite."""
    size = len(matrix)
    for i in range(size):
        for j in range(i + 1):
            rest = matrix[i, j]
            for k in range(j):
                rest -= matrix[i, k] * matrix[j, k]
            if not abs(rest) < np.inf:
                rest = 0.0
            if i > j:
                matrix[i, j] = rest / matrix[j, j]
            else:
                matrix[i, i] = np.sqrt(abs(rest)) if abs(rest) > 1e-15 * abs(matrix[i, i]) else 1.0


@compiled
def solve_lower(factor: Floats, vector: Floats) -> None:
    """L⁻¹v, in place."""
    for i in range(len(vector)):
        for k in range(i):
            vector[i] -= factor[i, k] * vector[k]
        vector[i] /= factor[i, i]


@compiled
def solve_upper(factor: Floats, vector: Floats) -> None:
    """L⁻ᵀv, in place."""
    for i in range(len(vector) - 1, -1, -1):
        for k in range(i + 1, len(vector)):
            vector[i] -= factor[k, i] * vector[k]
        vector[i] /= factor[i, i]


@compiled
def _onto_polyhedron(region: Floats, rows: Floats, point: Floats, multipliers: Floats) -> bool:
    """Move `point` to the nearest u with c + a·u ≤ 0 for each row (c, a). False if there is none.

    This is Goldfarb and Idnani's method: the most violated row joins the active ones, and a row
    leaves them when its multiplier would turn negative.
    """
    size, held, farthest = len(point), 0, 0.0
    active = np.empty(size + 1, np.int64)
    # For each active row: an orthonormal vector, and then the row's coordinates in those vectors.
    basis = np.empty((size + 1, 2 * size + 1))
    for axis in range(size):
        farthest = max(farthest, abs(point[axis]))
    multipliers[:] = 0
    joining = -1
    for _ in range(20 * (len(rows) + size)):
        if joining < 0:
            joining = _most_violated(region, rows, point, multipliers, farthest)
            if joining < 0:
                return True
        excess = _excess(rows, joining, point)
        way, active[held] = np.sign(excess), joining
        square = _orthogonalise(rows, active, held, basis)
        step, leaving = abs(excess) / square if square else np.inf, -1
        for i in range(held - 1, -1, -1):  # The joining row, as a sum of the active ones.
            for k in range(i + 1, held):
                basis[held, size + i] -= basis[k, size + i] * basis[held, size + k]
            basis[held, size + i] /= basis[i, size + i]
            share = way * basis[held, size + i]
            shrinks = share > 0 and not is_equality(region, active[i])
            if shrinks and multipliers[active[i]] < step * share:
                step, leaving = multipliers[active[i]] / share, i
        if not step < np.inf:
            return False
        for axis in range(size):
            point[axis] -= way * step * np.sqrt(square) * basis[held, axis]
            farthest = max(farthest, abs(point[axis]))
        for i in range(held):
            multipliers[active[i]] -= way * step * basis[held, size + i]
        multipliers[joining] += way * step
        if leaving < 0:
            held, joining = held + 1, -1
        else:
            held -= 1
            multipliers[active[leaving]], active[leaving] = 0, active[held]
    return False


@compiled
def _excess(rows: Floats, piece: int, point: Floats) -> float:
    total = rows[piece, 0]
    for axis in range(len(point)):
        total += rows[piece, 1 + axis] * point[axis]
    return float(total)


@compiled
def _most_violated(
    region: Floats, rows: Floats, point: Floats, multipliers: Floats, farthest: float
) -> int:
    worst, distance = -1, 0.0
    for piece in range(len(rows)):
        excess, steepness = _excess(rows, piece, point), 0.0
        excess = abs(excess) if is_equality(region, piece) else excess
        for axis in range(len(point)):
            steepness += abs(rows[piece, 1 + axis])
        violated = excess > _ROUNDING * steepness * farthest and not multipliers[piece]
        if violated and excess / steepness > distance:
            worst, distance = piece, excess / steepness
    return worst


@compiled
def _orthogonalise(rows: Floats, active: Ints, last: int, basis: Floats) -> float:
    """Gram–Schmidt on the active rows. Gives the squared length of what is new in the last one."""
    size, square = rows.shape[1] - 1, 0.0
    for i in range(last + 1):
        whole = square = 0.0
        for axis in range(size):
            basis[i, axis] = rows[active[i], 1 + axis]
            whole += basis[i, axis] ** 2
        for k in range(i):
            along = 0.0
            for axis in range(size):
                along += basis[i, axis] * basis[k, axis]
            for axis in range(size):
                basis[i, axis] -= along * basis[k, axis]
            basis[i, size + k] = along
        for axis in range(size):
            square += basis[i, axis] ** 2
        if i == size or square <= 1e-24 * whole:
            return 0.0
        basis[i, size + i] = np.sqrt(square)
        for axis in range(size):
            basis[i, axis] /= basis[i, size + i]
    return square
