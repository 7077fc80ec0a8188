"""Newton's method, which may be damped."""

from typing import Any

import numba
import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.jit.native import compiled
from gdviz.model.optimize.searches.search import SETTINGS, Search, evaluate, evaluate_hessian

_MOST_SWEEPS = 30


def _newton_step(
    size: int, width: int, source: Any, target: Any, data: Any, step: int, runs: Any
) -> None:
    entries, context = size * size, numba.carray(data, SETTINGS + 1, np.float64)
    here, room = numba.carray(source, width), numba.carray(target, width + 2 * entries)
    there, hessian, axes = room[:width], room[width : width + entries], room[width + entries :]
    evaluate_hessian(context, here, hessian)
    _diagonalise(size, hessian, axes)
    _solve(size, hessian, axes, here[size + 1 :], there)
    for axis in range(size):
        there[axis] = here[axis] + context[SETTINGS] * there[axis]
    evaluate(context, there, size)


@compiled
def _diagonalise(size: int, matrix: Floats, axes: Floats) -> None:
    """Jacobi's rotations, on flat matrices: eigenvalues to the diagonal, vectors to `axes`' rows.

    For a few variables this is many times faster than calling LAPACK.
    """
    for entry in range(size * size):
        axes[entry] = entry % (size + 1) == 0
    for _ in range(_MOST_SWEEPS):
        turned = False
        for i in range(size):
            for j in range(i):
                ii, jj, ij = matrix[i * size + i], matrix[j * size + j], matrix[i * size + j]
                if not abs(ij) > 1e-16 * np.sqrt(abs(ii)) * np.sqrt(abs(jj)):
                    continue
                turned, ratio = True, (jj - ii) / (2 * ij)
                tangent = np.copysign(1, ratio) / (abs(ratio) + np.sqrt(1 + ratio * ratio))
                cosine = 1 / np.sqrt(1 + tangent * tangent)
                sine = tangent * cosine
                for k in range(size):
                    a, b = axes[i * size + k], axes[j * size + k]
                    axes[i * size + k] = cosine * a - sine * b
                    axes[j * size + k] = sine * a + cosine * b
                    a, b = matrix[i * size + k], matrix[j * size + k]
                    matrix[i * size + k] = matrix[k * size + i] = cosine * a - sine * b
                    matrix[j * size + k] = matrix[k * size + j] = sine * a + cosine * b
                matrix[i * size + i], matrix[j * size + j] = ii - tangent * ij, jj + tangent * ij
                matrix[i * size + j] = matrix[j * size + i] = 0
        if not turned:
            return


@compiled
def _solve(size: int, diagonal: Floats, axes: Floats, gradient: Floats, move: Floats) -> None:
    """−H⁻¹g: the shortest such move if there are many, and NaN if there is none."""
    steepness = rounding = 0.0
    for axis in range(size):
        move[axis] = 0
        steepness += abs(gradient[axis])
        rounding += 1e-15 * abs(diagonal[axis * size + axis])
    for row in range(size):
        curvature, slope = diagonal[row * size + row], 0.0
        for axis in range(size):
            slope += axes[row * size + axis] * gradient[axis]
        if abs(curvature) > rounding:
            distance = slope / curvature
        else:
            distance = 0.0 if abs(slope) <= 1e-3 * steepness and rounding < np.inf else np.nan
        for axis in range(size):
            move[axis] -= distance * axes[row * size + axis]


NEWTON = Search(
    choose=_newton_step,
    settings=("damping",),
    scratch=lambda size: 2 * size * size,
    needs_hessian=True,
    monotone=False,
)
