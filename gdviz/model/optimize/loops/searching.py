"""The loops behind every search: a compiled one, and one for searches written in Python."""

import functools

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress
from gdviz.model.jit.kernel import raise_from_kernel
from gdviz.model.jit.native import call_kernel, compiled
from gdviz.model.optimize.loops.task import Ending, TailStats, Task
from gdviz.model.optimize.searches.search import (
    EPS,
    EVALUATIONS,
    HESSIAN,
    OBJECTIVE,
    PROX,
    RATE,
    SIGN,
    Search,
    evaluate,
)
from gdviz.model.optimize.searches.walk import Walk, WalkEnded
from gdviz.model.optimize.stopping import NO_GAIN, OUT_OF_STEPS, RUNNING, stop_code

# The columns of `watched`, after the longest step in each of the last three quarters.
_REVERSALS, _STEEPEST, _LAST_MOVE = 3, 4, 5


def follow_search(search: Search, task: Task, record: Floats, progress: Progress) -> Ending:
    """Finish the task's runs. `record[step, run]` takes as much of each state as fits."""
    return (_in_python if search.walk else _compiled)(search, task, record, progress)


def _in_python(search: Search, task: Task, record: Floats, progress: Progress) -> Ending:
    assert search.walk
    (count, size), limits = task.starts.shape, task.limits
    (stops, steps, evaluations), ends = np.zeros((3, count), np.int64), task.starts.copy()
    memory = np.empty((count, search.memory(size)))
    for run, start in enumerate(task.starts):
        report = functools.partial(_report, progress, run, count)
        settings = task.method.values
        walk = Walk(
            task.objective, task.sign, start, settings, limits.eps, limits.max_steps, report
        )
        try:
            with np.errstate(all="ignore"):
                search.walk(walk)
            walk.give_up()
        except WalkEnded:
            pass
        states = np.array(walk.states)
        states[:, -size - 1 :] *= task.sign
        stops[run], steps[run], evaluations[run] = walk.stop, len(states) - 1, walk.evaluations
        ends[run], memory[run] = states[-1, :size], states[-1, size : -size - 1]
        if record.size:
            record[: len(states), task.runs[run]] = states[:, : record.shape[2]]
    spreads = None
    if not search.needs_gradient:
        spreads = np.ptp(memory.reshape(count, size + 1, size), axis=1).max(axis=1)
    return Ending(stops, steps, ends, evaluations=np.maximum(evaluations, 1), spreads=spreads)


def _report(progress: Progress, run: int, count: int, share: float) -> None:
    progress((run + share) / count)


def _compiled(search: Search, task: Task, record: Floats, progress: Progress) -> Ending:
    objective, (count, size), total = task.objective, task.starts.shape, task.limits.max_steps
    kernels = {OBJECTIVE: objective.kernel}
    if objective.prox:
        kernels[PROX] = objective.prox.kernel
    if search.needs_hessian:
        kernels[HESSIAN] = objective.hessian_kernel
    context = search.context(kernels, task.sign, task.method.values)
    states = np.zeros((count, task.state_width))
    states[:, :size] = task.starts
    watched, tally = np.zeros((count, _LAST_MOVE + size)), np.zeros((3, count), np.int64)
    context[EPS], rates = task.limits.eps, np.array(task.rates, float)
    spare = np.zeros((2, task.state_width + search.scratch(size)))
    length = 1 + 2**18 // (count * size**3) if objective.cheap else 1
    for pause in range(length, total + length + 1, length):
        limits = task.limits.eps, pause, total, task.quarter, search.monotone, bool(search.measure)
        _advance(
            *(search.code.address, context, limits, states, tally, watched, spare),
            *(task.runs, rates, record),
        )
        raise_from_kernel()
        if (tally[0] != RUNNING).all():
            break
        progress(pause / (total + 1))
    ends, tail = states[:, :size], None
    if not search.monotone:
        nexts = ends + watched[:, _LAST_MOVE:]
        tail = TailStats(nexts, watched[:, :_REVERSALS].T, watched[:, _REVERSALS] / task.quarter)
    return Ending(tally[0], tally[1], ends, tail, tally[2])


@compiled
def _advance(
    choose: int,
    context: Floats,
    limits: tuple[float, int, int, int, bool, bool],
    states: Floats,
    tally: Ints,
    watched: Floats,
    spare: Floats,
    runs: Ints,
    rates: Floats,
    record: Floats,
) -> None:
    """Carry each run on until it stops or reaches step `pause`."""
    (eps, pause, total, quarter, monotone, measured), width = limits, states.shape[1]
    size, data, numbers = watched.shape[1] - _LAST_MOVE, context.ctypes.data, runs.ctypes.data
    loss, first = width - size - 1, spare[0, :width]
    tested = (size, size + 1) if measured else (loss + 1, width)
    for run in range(len(states)):
        stop, step, context[EVALUATIONS] = tally[0, run], tally[1, run], tally[2, run]
        if stop != RUNNING:
            continue
        # The two spare rows take turns as the present state and the next.
        here, there, context[RATE] = 0, 1, rates[run]
        for at in range(width):
            spare[here, at] = states[run, at]
        if not step:
            evaluate(context, first, size)
            if measured:
                start = first.ctypes.data
                call_kernel(choose, size, width, start, start, data, -1, numbers)
        while step < pause:
            for at in range(record.shape[2]):
                record[step, runs[run], at] = spare[here, at] * (context[SIGN] if at >= loss else 1)
            slope = square = move = agreement = 0.0
            for at in range(tested[0], tested[1]):
                slope += abs(spare[here, at])
                square += spare[here, at] * spare[here, at]
            steepest = watched[run, _STEEPEST] = max(watched[run, _STEEPEST], slope)
            tally[2, run] = context[EVALUATIONS]
            # A search is costly, so the test is first made as if it would move.
            stop = stop_code(spare[here, loss], slope, 1.0, square, steepest, eps, size)
            if stop != RUNNING:
                break
            source, target = spare[here].ctypes.data, spare[there].ctypes.data
            call_kernel(choose, size, width, source, target, data, step, numbers)
            for axis in range(size):
                change = spare[there, axis] - spare[here, axis]
                move += abs(change)
                agreement += change * watched[run, _LAST_MOVE + axis]
                watched[run, _LAST_MOVE + axis] = change
            if total - step < 3 * quarter:
                ago = (total - step) // quarter
                watched[run, 2 - ago] = max(watched[run, 2 - ago], move)
                watched[run, _REVERSALS] += ago == 0 and agreement < 0
            stop = stop_code(spare[here, loss], slope, move, square, steepest, eps, size)
            if stop == NO_GAIN and not monotone:
                stop = RUNNING  # It has not failed to gain, as it never asks whether it does.
            if stop != RUNNING or step == total:
                stop = OUT_OF_STEPS if stop == RUNNING else stop
                break
            here, there, step = there, here, step + 1
            tally[2, run] = context[EVALUATIONS]
        tally[0, run], tally[1, run] = stop, step
        for at in range(width):
            states[run, at] = spare[here, at]
