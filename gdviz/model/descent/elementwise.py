"""Runs of an elementwise rule: laying out the driver's work, and calling it a slice at a time."""

import time

import numpy as np

from gdviz.model.arrays import Floats, Progress
from gdviz.model.descent import stepper
from gdviz.model.descent.driver import advance
from gdviz.model.descent.schedules import rate_factors
from gdviz.model.descent.stepper import Rows, stepping_kernel
from gdviz.model.descent.task import STALL, Ending, Swing, Task
from gdviz.model.kernels.kernel import Kernel
from gdviz.model.kernels.module import WIDE, WIDEST

_SLICE_SECONDS = 0.01


def rows_of(task: Task) -> Rows:
    return Rows(task.objective.dimension, len(task.method.definition.rule.state))


def kernels_of(task: Task) -> tuple[Kernel, Kernel]:
    """The objective's kernel and the rule's, compiled now if need be."""
    objective, rule = task.objective, task.method.definition.rule
    if len(task.starts) < WIDE:
        return objective.kernel, stepping_kernel(rule, 1)
    return objective.wide_kernel, stepping_kernel(rule, WIDEST)


def follow_rule(task: Task, record: Floats, progress: Progress) -> Ending:
    """Finish the task's runs. `record[step, run]` takes the point, state, value and gradient."""
    rows, (objective, rule) = rows_of(task), kernels_of(task)
    count, total = len(task.starts), task.limits.max_steps
    work, constants = _work(task, rows), _constants(task)
    runs = np.zeros(work.shape[1], np.int64)
    runs[:count] = task.runs
    results = np.empty((rows.state, count))
    kernels = objective.address, objective.data.ctypes.data, rule.address
    first, length = 0, min(2048, 1 + 2**20 // work.size) if task.objective.cheap else 4
    while count:
        began, last = time.perf_counter(), min(first + length, total + 1)
        factors = rate_factors(task.method.schedule, total, first, last)
        count = advance(
            *(work, runs, count, (rows.point, rows.value), kernels, constants),
            *((first, total), factors, results, record),
        )
        progress(last / (total + 1))
        first = last
        if time.perf_counter() - began < _SLICE_SECONDS:
            length *= 4
    swing = Swing(
        results[rows.point :].T,
        results[stepper.EARLY_PEAK : stepper.PEAK + 1],
        results[stepper.REVERSALS] / max((total + 1) // 4, 1),
    )
    stops, steps = results[[stepper.STOP, stepper.STEPS]].astype(np.int64)
    return Ending(stops, steps, results[stepper.PREVIOUS : rows.point].T, swing)


def _work(task: Task, rows: Rows) -> Floats:
    count = len(task.starts)
    # Rows start on cache lines, an odd number apart, so that they do not evict each other.
    stride = (-(-count // WIDEST) * WIDEST // WIDE | 1) * WIDE
    space = np.zeros(rows.count * stride + WIDE)
    skipped = -space.ctypes.data // 8 % WIDE
    work = space[skipped : skipped + rows.count * stride].reshape(rows.count, stride)
    work[stepper.STOP, count:] = stepper.RETIRED
    work[stepper.COLUMN, :count] = np.arange(count)
    work[stepper.RATE, :count] = task.rates
    work[stepper.PREVIOUS : rows.point, :count] = task.starts.T
    work[rows.point : rows.state, :count] = task.starts.T
    return work


def _constants(task: Task) -> Floats:
    eps, exact, values = task.limits.eps, not task.objective.noisy, task.method.values
    settings = [values[name] for name in task.method.definition.rule.settings]
    constants = np.array([0.0] * stepper.SETTINGS + settings + [0.0])
    constants[stepper.DIMENSION] = task.objective.dimension
    constants[stepper.SIGN] = task.sign
    constants[stepper.EPS_SQUARED] = eps * eps if exact and eps else -1
    constants[stepper.STALL] = STALL if exact and not eps else -1
    return constants
