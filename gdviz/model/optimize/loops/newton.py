"""Newton's method."""

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress
from gdviz.model.jit.native import call_kernel, compiled
from gdviz.model.optimize.loops.layout import (
    LEAST_SLOPE,
    NO_STEP,
    NOT_FINITE,
    OUT_OF_STEPS,
    RUNNING,
    SETTLED,
    STALL,
)
from gdviz.model.optimize.loops.task import Ending, TailStats, Task, in_slices

# The columns of `watched`, after the three peaks.
_REVERSALS, _STEEPEST = 3, 4
_MOST_SWEEPS = 30


def follow_newton(task: Task, record: Floats, progress: Progress) -> Ending:
    first, second = task.objective.kernel, task.objective.hessian_kernel
    addresses = first.address, first.data.ctypes.data, second.address, second.data.ctypes.data
    (count, size), total = task.starts.shape, task.limits.max_steps
    places, watched = np.array([task.starts, task.starts], order="C"), np.zeros((count, 5))
    tally, scratch = np.zeros((2, count), np.int64), np.empty((4, size * size + 1))
    for pause in in_slices(task, tally[0], progress):
        limits = task.limits.eps, pause, total, task.quarter
        _iterate(addresses, limits, places, tally, watched, scratch, task.runs, record)
    reversals = watched[:, _REVERSALS] / task.quarter
    return Ending(tally[0], tally[1], places[0], TailStats(places[1], watched[:, :3].T, reversals))


@compiled
def _iterate(
    addresses: tuple[int, int, int, int],
    limits: tuple[float, int, int, int],
    places: Floats,
    tally: Ints,
    watched: Floats,
    scratch: Floats,
    runs: Ints,
    record: Floats,
) -> None:
    """Carry each run on until it stops or reaches step `pause`."""
    (first, data, second, more), (eps, pause, total, quarter) = addresses, limits
    stops, steps, size = tally[0], tally[1], places.shape[2]
    here, hessian, axes, move = scratch[0], scratch[1], scratch[2], scratch[3]
    numbers = runs.ctypes.data
    for run in range(len(stops)):
        previous, point, seen = places[0, run], places[1, run], watched[run]
        while stops[run] == RUNNING and steps[run] < pause:
            for axis in range(record.shape[2]):
                record[steps[run], runs[run], axis] = point[axis]
            call_kernel(first, 1, 1, point.ctypes.data, here.ctypes.data, data, 0, numbers)
            call_kernel(second, 1, 1, point.ctypes.data, hessian.ctypes.data, more, 0, numbers)
            _diagonalise(size, hessian, axes)
            _solve(size, hessian, axes, here, move)
            slope = square = length = agreement = 0.0
            for axis in range(size):
                slope += abs(here[1 + axis])
                square += here[1 + axis] * here[1 + axis]
                agreement += move[axis] * (point[axis] - previous[axis])
                previous[axis] = point[axis]
                point[axis] += move[axis]
                length += abs(point[axis] - previous[axis])
            ago = (total - steps[run]) // quarter
            if ago < 3 and length > seen[2 - ago]:
                seen[2 - ago] = length
            seen[_REVERSALS] += ago == 0 and agreement < 0
            if slope > seen[_STEEPEST]:
                seen[_STEEPEST] = slope
            still = not length > 0 and slope <= STALL * (seen[_STEEPEST] + LEAST_SLOPE)
            if not abs(here[0]) + slope < np.inf:
                stops[run] = NOT_FINITE
            elif (square <= eps * eps) if eps else still:
                stops[run] = SETTLED
            elif not length < np.inf:
                stops[run] = NO_STEP
            elif steps[run] == total:
                stops[run] = OUT_OF_STEPS
            else:
                steps[run] += 1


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
def _solve(size: int, diagonal: Floats, axes: Floats, outputs: Floats, move: Floats) -> None:
    """−H⁻¹g: the shortest such move if there are many, and NaN if there is none."""
    steepness = rounding = 0.0
    for axis in range(size):
        move[axis] = 0
        steepness += abs(outputs[1 + axis])
        rounding += 1e-15 * abs(diagonal[axis * size + axis])
    for row in range(size):
        curvature, slope = diagonal[row * size + row], 0.0
        for axis in range(size):
            slope += axes[row * size + axis] * outputs[1 + axis]
        if abs(curvature) > rounding:
            distance = slope / curvature
        else:
            distance = 0.0 if abs(slope) <= 1e-3 * steepness and rounding < np.inf else np.nan
        for axis in range(size):
            move[axis] -= distance * axes[row * size + axis]
