"""Many runs at once, on every core."""

import dataclasses
import functools
import os
from collections.abc import Iterator, Mapping
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Numbers
from gdviz.model.objectives.objective import Objective, as_numbers
from gdviz.model.optimize.loops.dispatch import run_loop
from gdviz.model.optimize.loops.elementwise import stepping_of
from gdviz.model.optimize.loops.stepper import stepping_kernel
from gdviz.model.optimize.loops.task import NO_RECORD, Task, first_points, new_record
from gdviz.model.optimize.method import Limits, Method
from gdviz.model.optimize.run import DEFAULT_LIMITS, DEFAULT_METHOD
from gdviz.model.optimize.verdict.status import STATUSES, judge

# Enough runs that laying out their work costs little, and few enough to share out evenly.
_CHUNK = 16_384
# Fewer steps than this, over all of a chunk's runs, are done sooner than they are handed over.
_LEAST_STEPS = 1_000_000
_WATCH_SECONDS = 0.01
_CORES = os.cpu_count() or 1


@dataclass(frozen=True, eq=False)
class Ensemble:
    """One entry for each start. `codes` holds each status as its index in STATUSES.

    `paths`, if recorded, is (n, most steps + 1, d): a run that has stopped stays at its end.
    """

    ends: Floats
    steps: Ints
    codes: Ints
    paths: Floats | None = None

    @functools.cached_property
    def status(self) -> NDArray[np.str_]:
        return np.array(STATUSES)[self.codes]


def descend_many(
    objective: Objective,
    starts: ArrayLike,
    method: Method = DEFAULT_METHOD,
    limits: Limits = DEFAULT_LIMITS,
    *,
    ascend: bool = False,
    progress: Progress = no_progress,
    rates: ArrayLike | None = None,
    settings: Mapping[str, ArrayLike] | None = None,
    record: bool = False,
) -> Ensemble:
    """What `descend` would find from each start. Runs are numbered from 0, for noisy objectives.

    `rates`, and each of `settings`, give one value for each start in place of the method's.
    """
    points = first_points(objective, method, objective.as_points(starts))
    count, size = points.shape
    rates = _for_each(method.lr if rates is None else rates, count, "lr")
    if count:
        dataclasses.replace(method, lr=rates.min())
    whole = Task(objective, points, rates, method, limits, ascend)
    paths = new_record(limits, count, size) if record else NO_RECORD
    many = Ensemble(np.empty((count, size)), np.empty(count, np.int64), np.empty(count, np.int64))
    _share_out(list(_chunks(whole, settings or {})), paths, many, progress)
    if not record:
        return many
    paths = paths[: many.steps.max(initial=0) + 1].swapaxes(0, 1)
    for run in np.flatnonzero(many.steps + 1 < paths.shape[1]):
        paths[run, many.steps[run] :] = many.ends[run]
    return dataclasses.replace(many, paths=paths)


def _for_each(values: ArrayLike, count: int, name: str) -> Floats:
    array = as_numbers(values)
    if array.shape not in ((), (count,)) or not np.isfinite(array).all():
        raise InputError(tr("{name} needs one finite number for each start.", name=name))
    return np.broadcast_to(array, count)


def _chunks(whole: Task, settings: Mapping[str, ArrayLike]) -> Iterator[Task]:
    """Tasks of a size for one core, in each of which all runs have the same settings."""
    count = len(whole.starts)
    groups = [(whole.method, np.arange(count))]
    if settings and count:
        table = np.array([_for_each(values, count, name) for name, values in settings.items()])
        distinct, which = np.unique(table.T, axis=0, return_inverse=True)
        members = np.split(np.argsort(which.ravel()), np.cumsum(np.bincount(which.ravel()))[:-1])
        groups = [
            (_with_settings(whole.method, dict(zip(settings, values, strict=True))), runs)
            for values, runs in zip(distinct.tolist(), members, strict=True)
        ]
    least = 16
    if whole.method.definition.elementwise:
        least = max(whole.objective.cheap * _LEAST_STEPS // (whole.limits.max_steps + 1), 64)
    size = min(_CHUNK, max(count // (2 * _cores(whole)), least))
    for method, runs in groups:
        for first in range(0, len(runs), size):
            yield dataclasses.replace(whole.only(runs[first : first + size]), method=method)


def _with_settings(method: Method, values: Mapping[str, float]) -> Method:
    return dataclasses.replace(method, settings=Numbers({**method.settings, **values}))


def _cores(task: Task) -> int:
    """Python code holds the GIL, and may not be safe on several threads, so it gets one."""
    objective = task.objective
    in_python = objective.kernel.in_python or (objective.prox and objective.prox.kernel.in_python)
    return 1 if in_python or task.method.definition.in_python else _CORES


def _share_out(tasks: list[Task], paths: Floats, many: Ensemble, progress: Progress) -> None:
    """Fill in `many`. `progress` is called from this thread; if it raises, the workers stop."""
    shares, cancelled = np.zeros(len(tasks)), False

    def report(index: int, share: float) -> None:
        shares[index] = share
        if cancelled:
            raise CancelledError

    def work(task: Task, progress: Progress) -> None:
        ending = run_loop(task, paths, progress)
        # Column by column, which NumPy does several times faster than row by row.
        found = (*ending.ends.T, ending.steps, judge(task.for_verdict(), ending))
        for column, entries in zip((*many.ends.T, many.steps, many.codes), found, strict=True):
            column[task.runs] = entries
        progress(1)

    def share_of(index: int, share: float) -> None:
        progress((index + share) / len(tasks))

    if len(tasks) < 2 or _cores(tasks[0]) == 1:
        for index, task in enumerate(tasks):
            work(task, functools.partial(share_of, index))
        return
    if tasks[0].method.definition.elementwise:
        stepping_kernel(stepping_of(tasks[0]))  # Compiled once here, and not by every worker.
    pool = ThreadPoolExecutor(_CORES)
    try:
        waiting = {
            pool.submit(work, task, functools.partial(report, index))
            for index, task in enumerate(tasks)
        }
        while waiting:
            done, waiting = wait(waiting, _WATCH_SECONDS, FIRST_EXCEPTION)
            for job in done:
                job.result()
            progress(float(shares.mean()))
    finally:
        cancelled = True
        pool.shutdown(cancel_futures=True)
