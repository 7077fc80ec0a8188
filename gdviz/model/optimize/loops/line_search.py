"""Steepest descent with a backtracking (Armijo) line search."""

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress
from gdviz.model.jit.native import call_kernel, compiled
from gdviz.model.optimize.loops.layout import NO_GAIN, NOT_FINITE, OUT_OF_STEPS, RUNNING, SETTLED
from gdviz.model.optimize.loops.task import Ending, Task, in_slices, settle_stalled

# The share of the gain that the slope promises which a step must deliver.
_ENOUGH = 0.3
_FIRST_RATE = 1.0


def trial_rates(rates: Floats, step: int) -> Floats:
    """The rates tried at a step of a run, ending with the one taken."""
    first = 2 * rates[step - 1] if step else _FIRST_RATE
    halvings = round(np.log2(first) - np.log2(rates[step]))
    return np.asarray(first * 0.5 ** np.arange(halvings + 1))


def follow_line_search(task: Task, record: Floats, progress: Progress) -> Ending:
    """`record[step, run]` takes the point, then if it has room the rate that led there."""
    objective, total, count = task.objective, task.limits.max_steps, len(task.starts)
    kernel, ends, rates = objective.kernel, task.starts.copy(), np.full(count, _FIRST_RATE / 2)
    tally = np.zeros((3, count), np.int64)
    stops, steps, evaluations = tally
    evaluations += 1
    scratch = np.empty((3, objective.dimension + 1))
    addresses = kernel.address, kernel.data.ctypes.data
    for pause in in_slices(task, stops, progress):
        limits = task.limits.eps, pause, total
        _search(addresses, task.sign, limits, ends, rates, tally, scratch, task.runs, record)
    return Ending(settle_stalled(task, stops, ends), steps, ends, evaluations=evaluations)


@compiled
def _search(
    kernel: tuple[int, int],
    sign: float,
    limits: tuple[float, int, int],
    points: Floats,
    rates: Floats,
    tally: Ints,
    scratch: Floats,
    runs: Ints,
    record: Floats,
) -> None:
    """Carry each run on until it stops or reaches step `pause`."""
    (address, data), (eps, pause, total), size = kernel, limits, points.shape[1]
    stops, steps, evaluations = tally[0], tally[1], tally[2]
    here, there, trial = scratch[0], scratch[1], scratch[2]
    numbers = steps.ctypes.data
    for run in range(len(points)):
        point = points[run]
        if stops[run] == RUNNING:
            call_kernel(address, 1, 1, point.ctypes.data, here.ctypes.data, data, 0, numbers)
        while stops[run] == RUNNING and steps[run] < pause:
            for column in range(record.shape[2]):
                kept = point[column] if column < size else rates[run]
                record[steps[run], runs[run], column] = kept
            square = 0.0
            for axis in range(size):
                square += here[1 + axis] * here[1 + axis]
            if not abs(here[0]) + square < np.inf:
                stops[run] = NOT_FINITE
            elif square <= eps * eps:
                stops[run] = SETTLED
            elif steps[run] == total:
                stops[run] = OUT_OF_STEPS
            rate = 2 * rates[run] if rates[run] < 1e300 else rates[run]
            while stops[run] == RUNNING:
                moved = False
                for axis in range(size):
                    trial[axis] = point[axis] - sign * rate * here[1 + axis]
                    moved |= trial[axis] != point[axis]
                if not moved:
                    stops[run] = NO_GAIN
                    break
                call_kernel(address, 1, 1, trial.ctypes.data, there.ctypes.data, data, 0, numbers)
                evaluations[run] += 1
                gain = sign * (here[0] - there[0])
                if abs(gain) <= 1e-15 * abs(here[0]):
                    # The gain is lost in rounding, so estimate it from the two slopes.
                    gain = 0.0
                    for axis in range(size):
                        gain += rate * here[1 + axis] * (here[1 + axis] + there[1 + axis]) / 2
                if gain >= _ENOUGH * rate * square:
                    for axis in range(size):
                        point[axis] = trial[axis]
                    here, there, rates[run] = there, here, rate
                    steps[run] += 1
                    break
                rate /= 2
