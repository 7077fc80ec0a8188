"""Runs of an elementwise rule: laying out the driver's work, and calling it a slice at a time."""

import functools
import time

import numpy as np

from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.jit.kernel import raise_from_kernel
from gdviz.model.jit.module import ROOMY_REGISTERS, WIDE, WIDEST
from gdviz.model.objectives.inline import Inline
from gdviz.model.optimize.loops import layout
from gdviz.model.optimize.loops.driver import advance
from gdviz.model.optimize.loops.layout import Stepping
from gdviz.model.optimize.loops.stepper import stepping_kernel
from gdviz.model.optimize.loops.task import WHOLE_RUN, Ending, Portion, TailStats, Task
from gdviz.model.optimize.rule import UpdateRule
from gdviz.model.optimize.schedules import rate_factors

_SLICE_SECONDS = 0.01
_FEWEST_PACKED = 2 * WIDE


def stepping_of(task: Task) -> Stepping:
    """A few runs share a rule's kernel, so that a new formula is not compiled for every rule."""
    objective, many = task.objective, len(task.starts) >= WIDE
    return Stepping(
        task.method.definition.rule,
        objective.dimension,
        bool(task.ascend),
        until_still=not (task.limits.eps or objective.noisy),
        width=_width(task.method.definition.rule, objective.inline) if many else 1,
        inline=objective.inline if many else None,
        prox_rate=task.method.definition.prox_rate if objective.prox else None,
        packed=len(task.starts) == 1 and objective.dimension >= _FEWEST_PACKED,
    )


@functools.lru_cache(maxsize=64)
def _width(rule: UpdateRule, inline: Inline | None) -> int:
    """Sums and products do best within the registers. Slower operations gain by overlapping."""
    parts = [*(line.expression for line in rule.equations), *(inline.partials if inline else ())]
    quick = all(part.is_polynomial() for part in parts)
    return WIDE if quick and not ROOMY_REGISTERS else WIDEST


def follow_rule(
    task: Task, record: Floats, progress: Progress, portion: Portion = WHOLE_RUN
) -> Ending:
    """Finish the task's runs. `record[step, run]` takes the point, state, value and gradient."""
    rows, objective = stepping_of(task), task.objective.kernel
    rule = stepping_kernel(rows)
    count, total = len(task.starts), task.limits.max_steps
    work, results = _work_and_results(task, rows)
    constants = np.array([*_constants(task), *(objective.data if rows.inline else ())])
    if task.objective.prox:
        prox = task.objective.prox.kernel
        constants[[layout.PROX, layout.PROX_DATA]] = prox.address, prox.data.ctypes.data
    runs = np.zeros(work.shape[1], np.int64)
    runs[:count] = task.runs
    # The driver calls no kernel for an objective that is inside the rule's.
    kernels = 0 if rows.inline else objective.address, objective.data.ctypes.data, rule.address
    if portion.state is not None:
        work[rows.point : rows.value, 0] = portion.state[: rows.value - rows.point]
    first, end = portion.first, 1 + (total if portion.last is None else portion.last)
    length = min(2048, 1 + 2**22 // work.size) if task.objective.cheap else 4
    while count and first < end:
        began, last = time.perf_counter(), min(first + length, end)
        factors = rate_factors(task.method.schedule, total, first, last)
        count = advance(
            *(work, runs, count, (rows.point, rows.value), kernels, constants),
            *(first, factors, results, record, (portion.first, portion.spacing), portion.values),
        )
        raise_from_kernel()
        progress(last / (total + 1))
        first = last
        if time.perf_counter() - began < _SLICE_SECONDS:
            length *= 4
    results = results[:, : len(task.starts)]
    tail = TailStats(
        results[rows.point :].T,
        results[layout.PEAKS + 1 : layout.PREVIOUS],
        results[layout.REVERSALS] / np.maximum(results[layout.WATCHED], 1),
    )
    stops, steps = results[layout.STOP : layout.STEPS + 1].astype(np.int64)
    return Ending(stops, steps, results[layout.PREVIOUS : rows.point].T, tail)


def _work_and_results(task: Task, rows: Stepping) -> tuple[Floats, Floats]:
    """One block holds both, which the allocator then reuses instead of asking for fresh pages."""
    count, height = len(task.starts), rows.count + rows.state
    # Rows start on cache lines, an odd number apart, so that they do not evict each other.
    stride = 1 if rows.packed else (-(-count // WIDEST) * WIDEST // WIDE | 1) * WIDE
    space = np.empty(height * stride + WIDE)
    skipped = -space.ctypes.data // 8 % WIDE
    work = space[skipped : skipped + height * stride].reshape(height, stride)
    work[: rows.count + layout.PREVIOUS] = 0
    work[layout.STOP, count:] = layout.RETIRED
    work[layout.COLUMN, :count] = np.arange(count)
    work[layout.RATE, :count] = task.rates
    work[layout.PREVIOUS : rows.point, :count] = task.starts.T
    work[rows.point : rows.state, :count] = task.starts.T
    return work[: rows.count], work[rows.count :]


def _constants(task: Task) -> list[float]:
    constants, values = [0.0] * layout.SETTINGS, task.method.values
    constants[layout.MAX_STEPS], constants[layout.QUARTER] = task.limits.max_steps, task.quarter
    constants[layout.EPS] = -1 if task.objective.noisy else task.limits.eps
    return constants + [values[name] for name in task.method.definition.rule.settings]
