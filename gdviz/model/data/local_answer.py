"""A nonlinear model's reference answer: SciPy's least squares, from the same start as descent."""

import functools

import numpy as np

from gdviz.model.arrays import Floats, Progress
from gdviz.model.data.design import ALL_ROWS, Design
from gdviz.model.data.least_squares import LARGEST_VALUE, Solution, check_size
from gdviz.model.data.units import scaled_units
from gdviz.model.messages import InputError, point, tr

_MOST_EVALUATIONS = 2000
_MOST_ROWS_READ = 100_000_000


def solve_locally(design: Design, start: Floats, progress: Progress) -> Solution:
    import scipy.optimize

    target = design.table[design.target]
    size = float(np.abs(target).max()) or 1.0
    check_size(size)
    scale = float((target - target[0]).std()) or size
    limit = int(np.clip(_MOST_ROWS_READ // design.rows, 50, _MOST_EVALUATIONS))

    @functools.lru_cache(maxsize=1)
    def linearised(coefficients: tuple[float, ...]) -> Floats:
        progress(min(linearised.cache_info().misses / limit, 1))
        outputs = design.linearised(np.array(coefficients), ALL_ROWS)
        outputs[0, ~(np.abs(outputs) <= LARGEST_VALUE).all(axis=0)] = np.nan
        return outputs / scale

    at_start = linearised(tuple(start))
    if (unusable := np.isnan(at_start[0])).any():
        raise InputError(
            tr(
                "At the start {start}, the model or its slope has no value or is too large "
                "in row {row}. Try another start.",
                start=point(start),
                row=int(unusable.argmax()) + 1,
            )
        )
    with np.errstate(all="ignore"):
        found = scipy.optimize.least_squares(
            lambda coefficients: -linearised(tuple(coefficients))[0],
            start,
            jac=lambda coefficients: linearised(tuple(coefficients))[1:].T,
            x_scale="jac",
            ftol=1e-15,
            xtol=1e-15,
            gtol=1e-15,
            max_nfev=limit,
        )
        slopes = found.jac.T
        # A coefficient's unit is the change that moves the predictions by the target's spread.
        # Powers of two are exact, and stay put while the start is dragged.
        effects = np.sqrt(np.maximum(_mean_square(slopes), _mean_square(at_start[1:])))
        scales = 2.0 ** -np.round(np.log2(np.where(effects > 0, effects, 1).clip(1e-120, 1e120)))
    standard = scaled_units(tuple(scales), scale)
    triangle = np.linalg.qr(slopes.T * scales, mode="r") / np.sqrt(design.rows)
    lengths = np.linalg.norm(triangle, axis=0)
    rank = np.linalg.matrix_rank(triangle / np.where(lengths, lengths, 1), tol=1e-10)
    _, values, right = np.linalg.svd(triangle, full_matrices=False)
    factor, floor = values[:rank, None] * right[:rank], float(_mean_square(found.fun))
    return Solution(found.x, standard, factor, found.x / scales, floor, found.status > 0)


def _mean_square(values: Floats) -> Floats:
    return np.asarray(np.square(values).mean(axis=-1))
