"""A nonlinear model's reference answer: SciPy's least squares, from the same start as descent."""

import functools
from collections.abc import Callable, Sequence

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.messages import InputError, point, tr
from gdviz.model.fitting.least_squares.linear import Solution, triangle_of
from gdviz.model.fitting.parts.centring import centred, centring_of
from gdviz.model.fitting.parts.design import ALL_ROWS, Design
from gdviz.model.fitting.parts.scaling import LARGEST_VALUE, check_column_size, scaled_units

_MOST_EVALUATIONS = 2000
_MOST_ROWS_READ = 100_000_000
_QUICK_EVALUATIONS, _FEW_ROWS = 100, 500
_UNUSABLE = 1e250
_TOLERANCES = dict.fromkeys(("ftol", "xtol", "gtol"), 1e-15)


def solve_locally(
    typed: Design, start: Sequence[float], narrow: bool, progress: Progress
) -> Solution:
    """`narrow` asks for the last digits along a narrow valley, which the loss barely shows."""
    centring, target = centring_of(typed), typed.table[typed.target]
    design = centred(typed, centring)
    size = float(np.abs(target).max()) or 1.0
    check_column_size(size)
    scale = float((target - target[0]).std()) or size
    root = np.sqrt(design.rows)
    limit = int(np.clip(_MOST_ROWS_READ // design.rows, 50, _MOST_EVALUATIONS))

    @functools.lru_cache(maxsize=3)
    def system(*coefficients: float) -> Floats:
        """[J r]. A long one is turned into d + 1 rows, so that SciPy's work does not grow."""
        progress(min(system.cache_info().misses / limit, 1))
        blocks = (design.jacobian(np.array(coefficients), part) for part in design.parts())
        short = design.dimension < design.rows <= _FEW_ROWS
        rows: Floats = next(blocks).T if short else triangle_of(blocks, design.dimension + 1)
        usable = np.abs(rows).max() <= LARGEST_VALUE * root
        return rows / (root * scale) if usable else np.full_like(rows, _UNUSABLE)

    first = centring.from_typed(np.array(start)) if centring else np.array(start)
    if (at_start := system(*first))[0, 0] == _UNUSABLE:
        sizes = np.abs(design.jacobian(first, ALL_ROWS)).max(axis=0)
        raise InputError(
            tr(
                "At the start {start}, the model or its slope has no value or is too large "
                "in row {row}. Try another start.",
                start=point(start),
                row=int((sizes <= LARGEST_VALUE).argmin()) + 1,
            )
        )
    with np.errstate(all="ignore"):
        found, settled = _search(system, first, limit)
        found = _polished(system, found) if narrow else found
        slopes, residuals = np.hsplit(system(*found), [-1])
        # A coefficient's unit is the change that moves the predictions by the target's spread.
        # Powers of two are exact, and stay put while the start is dragged.
        lengths = np.linalg.norm(slopes, axis=0)
        effects = np.maximum(lengths, np.linalg.norm(at_start[:, :-1], axis=0))
        scales = 2.0 ** -np.round(np.log2(np.where(effects > 0, effects, 1).clip(1e-120, 1e120)))
    if centring:
        centring.check(found)
    standard, centre = scaled_units(tuple(scales), scale, centring), found / scales
    rank = np.linalg.matrix_rank(slopes / np.where(lengths, lengths, 1), tol=1e-10)
    _, values, right = np.linalg.svd(slopes * scales, full_matrices=False)
    factor, floor = values[:rank, None] * right[:rank], float(np.square(residuals).sum())
    return Solution(standard.to_data(centre), standard, factor, centre, floor, settled)


def _search(system: Callable[..., Floats], start: Floats, limit: int) -> tuple[Floats, bool]:
    """Where the search ended, and whether it had settled there."""
    import scipy.optimize

    def errors(coefficients: Floats) -> Floats:
        return -system(*coefficients)[:, -1]

    def slopes(coefficients: Floats) -> Floats:
        return system(*coefficients)[:, :-1]

    # MINPACK keeps up with a drag. A longer first step than `factor` could leave the start's basin.
    quick = min(limit, _QUICK_EVALUATIONS)
    found = scipy.optimize.leastsq(
        errors, start, Dfun=slopes, full_output=True, maxfev=quick, factor=1, **_TOLERANCES
    )[0]
    *reducible, left = np.abs(triangle_of([system(*found).T], len(found) + 1)[:, -1])
    if max(reducible) < 1e-7 * left + 1e-14:
        return found, True
    # This one is slower, but surer at a domain's edge and from far away.
    again = scipy.optimize.least_squares(
        errors, start, slopes, x_scale="jac", max_nfev=limit, **_TOLERANCES
    )
    return again.x, again.status > 0


def _polished(system: Callable[..., Floats], found: Floats) -> Floats:
    """The point after Gauss–Newton steps, for as long as each is shorter than the one before."""
    best, shortest = found, 1e-5
    for _ in range(_QUICK_EVALUATIONS):
        slopes, residuals = np.hsplit(system(*found), [-1])
        lengths = np.linalg.norm(slopes, axis=0).clip(1e-300)
        step = np.linalg.lstsq(slopes / lengths, residuals[:, 0])[0] / lengths
        if not (length := float(np.linalg.norm(slopes @ step))) < shortest:
            break
        best, shortest, found = found, length, found + step
    return best
