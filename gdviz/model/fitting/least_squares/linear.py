"""The exact answer of a linear model, from one factorisation that also serves all its descents.

The columns [X y] are centred and scaled, which gives the *standard* units, and reduced to the small
triangle R of their QR factorisation. R gives the squared residuals at any coefficients, so neither
the answer nor a step of descent needs the rows again.
"""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.fitting.parts.design import Design
from gdviz.model.fitting.parts.scaling import LARGEST_VALUE, Scaling, check_column_size

# OpenBLAS spreads anything larger over threads, whose hand-offs cost far more than they save.
_CELLS_PER_QR = 8000
# With no smaller eigenvalue among the columns' correlations, their products keep 11 digits.
_LEAST_EIGENVALUE = 1e-5
_ROUNDING = float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class Solution:
    """A least-squares answer, and the quadratic that the loss is around it.

    In `standard` units the mean squared residual is ‖factor · (point − centre)‖² + floor: exactly
    for a linear model, and nearby for any other. So `centre` is the answer and `floor` the least
    loss. `factor` has as many rows as X has rank. `coefficients` is the answer in the data's units.
    `settled` is False if an iterative search for the answer stopped short of converging.
    """

    coefficients: Floats
    standard: Scaling
    factor: Floats
    centre: Floats
    floor: float
    settled: bool = True

    @property
    def unique(self) -> bool:
        return len(self.factor) == len(self.centre)

    def factor_in(self, units: Scaling) -> Floats:
        """`factor` for points and residuals in other units."""
        if units is self.standard:
            return self.factor
        standard = self.standard
        # A nonlinear model's `Centring` is the same in both units. Undoing it would lose digits.
        if units.centring:
            standard = replace(standard, centring=None)
        in_data = standard.gradients_to_data(self.centre, self.factor, standard.target_scale)
        with np.errstate(all="ignore"):
            return np.nan_to_num(in_data @ units.matrix / units.target_scale).clip(-1e300, 1e300)

    def centre_in(self, units: Scaling) -> Floats:
        """The answer as a point in other units."""
        if units is self.standard:
            return self.centre
        if units.centring:
            return np.asarray(units.inverse @ self.standard.unscaled(self.centre))
        # The way back from decorrelated units magnifies rounding, which a second go takes out.
        point = units.from_data(self.coefficients)
        return point + units.inverse @ (self.coefficients - units.to_data(point))

    @functools.cached_property
    def decorrelated(self) -> Scaling:
        """Units, as near to the standard ones as can be, in which the loss's contours are round."""
        standard, (_, values, axes) = self.standard, np.linalg.svd(self.factor)
        matrix, inverse = axes.T / values @ axes, axes.T * values @ axes
        return replace(
            standard, matrix=standard.matrix @ matrix, inverse=inverse @ standard.inverse
        )

    def floor_in(self, units: Scaling) -> float:
        return self.floor * (self.standard.target_scale / units.target_scale) ** 2


def solve_linear(design: Design, centred: bool, progress: Progress) -> Solution:
    """The least-squares answer or, where columns depend on each other, the shortest of them.

    With `centred`, a constant column is the intercept, and the others have their means subtracted.
    """
    means, scales, intercept = _means_and_scales(design, centred)
    triangle = _triangle(design, means, scales, progress)
    # The factor's columns are as long as the data's, so it tells their standard deviations.
    lengths = np.linalg.norm(triangle, axis=0)
    lengths[lengths < 1e-12] = 1
    triangle, scales = triangle / lengths, scales * lengths
    standard = _standard_units(means, scales, intercept)
    matrix, target = triangle[:, :-1], triangle[:, -1]

    # Centring magnifies rounding, so dependence is judged on columns that are only scaled.
    columns = matrix @ (standard.inverse * standard.target_scale)
    sizes = np.hypot.reduce(columns, axis=0)
    sizes[sizes == 0] = 1
    singular = np.linalg.svd(columns / sizes, compute_uv=False)
    tolerance = 4 * _ROUNDING * (design.dimension + np.sqrt(design.rows))
    rank = int((singular > tolerance * singular[0]).sum())
    if rank == design.dimension:
        # The triangle's last row is zero but for its corner, the root of the least loss.
        centre = np.linalg.solve(matrix[:-1], target[:-1])
        return Solution(standard.to_data(centre), standard, matrix[:-1], centre, target[-1] ** 2)

    solution = _truncated(triangle, standard, rank)
    shortest = _shortest(solution.coefficients, columns / sizes, sizes, rank, tolerance)
    return replace(solution, coefficients=shortest)


def solve_rows(design: Design, standard: Scaling, rows: Ints) -> Solution:
    """The answer for some rows alone, in the standard units of the whole."""
    triangle = np.linalg.qr(design.terms(rows).T @ _row_transform(standard), mode="r")
    triangle /= np.sqrt(len(rows))
    return _truncated(triangle, standard, np.linalg.matrix_rank(triangle[:, :-1], tol=1e-10))


def _truncated(triangle: Floats, standard: Scaling, rank: int) -> Solution:
    """An answer by truncated SVD, from the `rank` largest singular values."""
    matrix, target = triangle[:, :-1], triangle[:, -1]
    left, values, right = np.linalg.svd(matrix, full_matrices=False)
    centre = target @ left[:, :rank] / values[:rank] @ right[:rank]
    factor = values[:rank, None] * right[:rank]
    floor = float(np.square(matrix @ centre - target).sum())
    return Solution(standard.to_data(centre), standard, factor, centre, floor)


def _means_and_scales(design: Design, centred: bool) -> tuple[Floats, Floats, int | None]:
    """What to subtract from each column, a rough size for it, and which one is the intercept."""
    lows, highs, sums = [], [], []
    for part in design.parts():
        block = design.terms(part)
        lows.append(block.min(axis=1))
        highs.append(block.max(axis=1))
        if not (np.maximum(-lows[-1], highs[-1]) <= LARGEST_VALUE).all():
            raise _unusable_row(part.start + int((np.abs(block) <= LARGEST_VALUE).all(0).argmin()))
        sums.append(block.sum(axis=1))
    low, high = np.min(lows, axis=0), np.max(highs, axis=0)
    sizes = np.maximum(-low, high)
    constant = high - low <= 4 * _ROUNDING * sizes
    constant_columns = np.flatnonzero((constant & (sizes > 0))[:-1])
    sizes[sizes == 0] = 1
    check_column_size(float(sizes.min()))
    if not centred or not constant_columns.size:
        return np.zeros(len(sizes)), sizes, None
    means = np.sum(sums, axis=0) / design.rows
    means[:-1][constant[:-1]] = 0
    scales = np.where(constant, sizes, high - low)
    scales[constant_columns[-1]] = high[constant_columns[-1]]
    return means, scales, int(constant_columns[-1])


def _triangle(design: Design, means: Floats, scales: Floats, progress: Progress) -> Floats:
    """R of the QR factorisation of the rescaled [X y] / √n, built a block of rows at a time."""

    def centred() -> Iterator[Floats]:
        for part in design.parts(progress):
            block = design.terms(part)
            yield np.subtract(block, means[:, None], out=block)

    width = len(means)
    if design.rows * width > _CELLS_PER_QR:
        # RᵀR is several times quicker to build, and as good where no column is near the others.
        products = sum(block @ block.T for block in centred()) / np.outer(scales, scales)
        lengths = np.sqrt(products.diagonal()).clip(1e-100)
        if np.linalg.eigvalsh(products / np.outer(lengths, lengths))[0] > _LEAST_EIGENVALUE:
            return np.asarray(np.linalg.cholesky(products / design.rows).T)
    triangle = triangle_of((block / scales[:, None] for block in centred()), width)
    return np.asarray(triangle / np.sqrt(design.rows))


def triangle_of(blocks: Iterable[Floats], width: int) -> Floats:
    """R of the QR factorisation of a matrix, given in blocks of rows that are each transposed."""
    triangle, stride = np.zeros((width, width)), max(_CELLS_PER_QR // width - width, 4 * width)
    for block in blocks:
        for begin in range(0, block.shape[1], stride):
            stacked = np.hstack([triangle.T, block[:, begin : begin + stride]])
            triangle[:] = np.linalg.qr(stacked.T, mode="r")
    return triangle


def _standard_units(means: Floats, scales: Floats, intercept: int | None) -> Scaling:
    """The coefficients' units once the columns are centred and scaled. The target comes last."""
    target_scale = float(scales[-1])
    ratios = target_scale / scales[:-1]
    units = Scaling(np.diag(ratios), np.diag(1 / ratios), np.zeros(len(ratios)), target_scale)
    if intercept is not None:
        units.matrix[intercept] -= means[:-1] * ratios / scales[intercept]
        units.inverse[intercept] += means[:-1] / target_scale
        units.shift[intercept] = means[-1] / scales[intercept]
    return units


def _shortest(
    answer: Floats, columns: Floats, sizes: Floats, rank: int, tolerance: float
) -> Floats:
    """X⁺y in the data's units, from any answer that fits as well."""
    import scipy.linalg

    if not rank:
        return np.zeros_like(answer)
    triangle, order = scipy.linalg.qr(columns, mode="r", pivoting=True)
    basic, spare = order[:rank], order[rank:]
    # Each spare column as a blend of basic ones. Rounding must not tie columns of unlike scale.
    blend = np.linalg.solve(triangle[:rank, :rank], triangle[:rank, rank:])
    blend[np.abs(blend) < tolerance * np.linalg.cond(triangle[:rank, :rank])] = 0
    blend *= sizes[spare] / sizes[basic, None]
    total = answer[basic] + blend @ answer[spare]
    # The shortest solution of [I blend]·β = total. Largest first keeps the QR accurate.
    system = np.vstack([np.eye(rank), blend.T])
    by_size = np.argsort(-np.abs(system).max(axis=1))
    basis, triangle, equations = scipy.linalg.qr(system[by_size], mode="economic", pivoting=True)
    shortest = np.empty_like(answer)
    shortest[order[by_size]] = basis @ scipy.linalg.solve_triangular(
        triangle, total[equations], trans="T"
    )
    return shortest


def _row_transform(units: Scaling) -> Floats:
    """What turns a row of [X y] into that for points in these units."""
    mixing = np.eye(len(units.shift) + 1)
    mixing[:-1, :-1], mixing[:-1, -1] = units.matrix, -units.shift
    return mixing / units.target_scale


def _unusable_row(row: int) -> InputError:
    return InputError(
        tr("In row {row} the model has no value, or meets a number larger than 1e100.", row=row + 1)
    )
