"""Newton's method, on all starts at once."""

import numpy as np

from gdviz.model.arrays import Floats, Progress
from gdviz.model.descent import stepper
from gdviz.model.descent.task import Ending, Swing, Task, negligible


def newton_steps(hessians: Floats, gradients: Floats) -> Floats:
    """−H⁻¹g for each point: the shortest such step if there are many, and NaN if there is none."""
    steps = np.full_like(gradients, np.nan)
    finite = np.isfinite(hessians).all(axis=(1, 2))
    scaled = hessians / np.abs(hessians).max(axis=2, keepdims=True)
    regular = finite & (np.abs(np.linalg.det(scaled)) > 1e-12)
    steps[regular] = -np.linalg.solve(hessians[regular], gradients[regular, :, None])[..., 0]
    if (singular := finite & ~regular).any():
        matrices, slopes = hessians[singular], gradients[singular, :, None]
        shortest = -np.linalg.pinv(matrices, hermitian=True) @ slopes
        missed = np.abs(matrices @ shortest + slopes).max(axis=1) > 1e-3 * np.abs(slopes).max(
            axis=1
        )
        steps[singular] = np.where(missed, np.nan, shortest[..., 0])
    return steps


def follow_newton(task: Task, record: Floats, progress: Progress) -> Ending:
    objective, eps, total = task.objective, task.limits.eps, task.limits.max_steps
    count, quarter = len(task.starts), max((total + 1) // 4, 1)
    stops, steps = np.zeros((2, count), np.int64)
    ends, nexts = task.starts.copy(), task.starts.copy()
    peaks, reversals, steepest = np.zeros((3, count)), np.zeros(count), np.zeros(count)
    running = np.arange(count)
    with np.errstate(all="ignore"):
        for step in range(total + 1):
            points = nexts[running]
            if record.size:
                record[step, task.runs[running]] = points
            values, gradients = objective.evaluate(points)
            following = points + newton_steps(objective.hessians(points), gradients)
            moves, slopes = following - points, np.hypot.reduce(np.abs(gradients), axis=1)
            lengths = np.abs(moves).sum(axis=1)
            if (ago := (total - step) // quarter) < 3:
                peaks[2 - ago, running] = np.fmax(peaks[2 - ago, running], lengths)
            if ago == 0:
                reversals[running] += (moves * (points - ends[running])).sum(axis=1) < 0
            settled = slopes <= eps
            if not eps:
                steepest[running] = np.fmax(steepest[running], slopes)
                settled |= ~(lengths > 0) & negligible(slopes, steepest[running])
            stop = np.full(len(running), stepper.OUT_OF_STEPS if step == total else stepper.RUNNING)
            stop[~np.isfinite(lengths)] = stepper.NO_STEP
            stop[settled] = stepper.SETTLED
            stop[~np.isfinite(values + slopes)] = stepper.NOT_FINITE
            stops[running], steps[running] = stop, step
            ends[running], nexts[running] = points, following
            running = running[stop == stepper.RUNNING]
            if not len(running):
                break
            progress(step / total)
    return Ending(stops, steps, ends, Swing(nexts, peaks, reversals / quarter))
