"""The compiled loop behind every elementwise rule, for one run or thousands."""

import numpy as np
from numpy import uint64

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.jit.module import WIDEST
from gdviz.model.jit.native import call_kernel, compiled
from gdviz.model.optimize.loops.layout import COLUMN, FACTOR, RETIRED, STEPS, STOP
from gdviz.model.optimize.stopping import RUNNING

# A tile of lanes stays in cache for a burst of steps.
_TILE, _BURST = 1024, 32


@compiled
def advance(
    work: Floats,
    runs: Ints,
    count: int,
    rows: tuple[int, int],
    kernels: tuple[int, int, int],
    constants: Floats,
    first: int,
    factors: Floats,
    results: Floats,
    record: Floats,
    recorded: tuple[int, int],
    values_kept: Floats,
) -> int:
    """Take a step for each of `factors` in the first `count` lanes. Gives how many still run.

    A run that stops leaves its first rows in its column of `results`, and frees its lane.
    `record[place, run]` takes as many rows as it has room for, from the point's on. `recorded` is
    the step of its first place, and the steps from each to the next. `values_kept` may have room
    for the first lane's value at every step.
    """
    (point_row, value_row), (origin, spacing) = rows, recorded
    objective, data, rule = kernels
    stride, last = work.shape[1], first + len(factors)
    stopped = np.empty(_TILE + 1)
    settings, outputs = constants.ctypes.data, stopped.ctypes.data
    for burst in range(first, last, _BURST):
        retired = 0
        for tile in range(0, count, _TILE):
            end = tile + _TILE if tile + _TILE < count else count
            lanes = running = end - tile
            base, numbers = work.ctypes.data + 8 * tile, runs.ctypes.data + 8 * tile
            points, values = base + 8 * stride * point_row, base + 8 * stride * value_row
            step = burst
            while running and step < last and step < burst + _BURST:
                if objective:
                    call_kernel(objective, lanes, stride, points, values, data, step, numbers)
                if len(values_kept):
                    values_kept[step] = work[value_row, 0]
                place, skipped = (
                    divmod(step - origin, spacing) if spacing > 1 else (step - origin, 0)
                )
                if record.shape[2] and not skipped:
                    for lane in range(tile, end):
                        if work[STOP, lane] == RUNNING:
                            # Unsigned, so that numba does not test each index for a minus sign.
                            at, run, source = uint64(place), uint64(runs[lane]), uint64(lane)
                            for row in range(record.shape[2]):
                                record[at, run, row] = work[uint64(point_row + row), source]
                constants[FACTOR] = factors[step - first]
                call_kernel(rule, lanes, stride, base, outputs, settings, step, numbers)
                for vector in range(int(stopped[0])):
                    low = tile + int(stopped[1 + vector])
                    for lane in range(uint64(low), uint64(min(low + WIDEST, end))):
                        if work[STOP, lane] > RUNNING:
                            work[STEPS, lane] = step
                            column = uint64(work[COLUMN, lane])
                            for row in range(len(results)):
                                results[row, column] = work[row, lane]
                            work[STOP, lane] = RETIRED
                            running -= 1
                step += 1
            retired += lanes - running
        # Fill the gaps from the far end, so that finished runs cost nothing.
        gap = 0
        while retired:
            count -= 1
            retired -= 1
            if work[STOP, count] == RUNNING:
                while work[STOP, gap] == RUNNING:
                    gap += 1
                for row in range(len(work)):
                    work[row, gap] = work[row, count]
                runs[gap] = runs[count]
                work[STOP, count] = RETIRED
        if not count:
            break
    return count
