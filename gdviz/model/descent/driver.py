"""The compiled loop behind every elementwise rule, for one run or thousands."""

from numpy import uint64

from gdviz.model.arrays import Floats, Ints
from gdviz.model.descent.stepper import (
    COLUMN,
    EARLY_PEAK,
    FACTOR,
    MIDDLE_PEAK,
    OUT_OF_STEPS,
    PEAK,
    RETIRED,
    REVERSALS,
    RUNNING,
    STEPS,
    STOP,
)
from gdviz.model.kernels.native import call_kernel, compiled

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
    steps: tuple[int, int],
    factors: Floats,
    results: Floats,
    record: Floats,
) -> int:
    """Take a step for each of `factors` in the first `count` lanes. Gives how many still run.

    A run that stops leaves its first rows in its column of `results`, and frees its lane.
    `record[step, run]` takes as many rows as it has room for, from the point's on. The last of
    `constants` receives the rule kernel's output.
    """
    point_row, value_row = rows
    objective, data, rule = kernels
    first, total = steps
    stride, last, quarter = work.shape[1], first + len(factors), (total + 1) // 4
    flag = len(constants) - 1
    settings = constants.ctypes.data
    for burst in range(first, last, _BURST):
        retired = 0
        for tile in range(0, count, _TILE):
            end = tile + _TILE if tile + _TILE < count else count
            lanes = running = end - tile
            base, numbers = work.ctypes.data + 8 * tile, runs.ctypes.data + 8 * tile
            points, values = base + 8 * stride * point_row, base + 8 * stride * value_row
            step = burst
            while running and step < last and step < burst + _BURST:
                call_kernel(objective, lanes, stride, points, values, data, step, numbers)
                if record.shape[2]:
                    for lane in range(tile, end):
                        if work[STOP, lane] == RUNNING:
                            # Unsigned, so that numba does not test each index for a minus sign.
                            at, run, source = uint64(step), uint64(runs[lane]), uint64(lane)
                            for row in range(record.shape[2]):
                                record[at, run, row] = work[uint64(point_row + row), source]
                left = total + 1 - step
                if left == quarter or left == 2 * quarter or left == 3 * quarter:
                    for lane in range(tile, end):
                        work[EARLY_PEAK, lane] = work[MIDDLE_PEAK, lane]
                        work[MIDDLE_PEAK, lane] = work[PEAK, lane]
                        work[PEAK, lane] = work[REVERSALS, lane] = 0
                constants[FACTOR] = factors[step - first]
                call_kernel(rule, lanes, stride, base, settings + 8 * flag, settings, step, numbers)
                if constants[flag] or step == total:
                    for lane in range(tile, end):
                        if step == total and work[STOP, lane] == RUNNING:
                            work[STOP, lane] = OUT_OF_STEPS
                        if work[STOP, lane] > RUNNING:
                            work[STEPS, lane] = step
                            column, source = uint64(work[COLUMN, lane]), uint64(lane)
                            for row in range(len(results)):
                                results[row, column] = work[row, source]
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
