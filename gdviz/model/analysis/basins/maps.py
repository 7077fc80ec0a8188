"""The basin map: a run from every cell of a view, sorted by where it ends."""

import functools
import math
import time
from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.analysis.basins.atlas import numbers_of
from gdviz.model.analysis.basins.minima import (
    GRAIN,
    NO_MINIMUM,
    Ground,
    Minima,
    ground_of,
    minima_among,
)
from gdviz.model.analysis.landscape import Slice
from gdviz.model.analysis.sweeps import SweepSpec
from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.base.drafts import Draft
from gdviz.model.base.geometry import Box
from gdviz.model.constraints.region import region_of
from gdviz.model.jit.kernel import Kernel
from gdviz.model.objectives.composite import smooth_part
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.noise import noise_in, without_noise
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import STATUSES, Ensemble, Limits, Method, descend_many

# The fates of starts that reach no minimum. The others have their minimum's index.
ELSEWHERE, UNSETTLED, DIVERGED, UNDEFINED = NO_MINIMUM, -2, -3, -4
_FATES = {"converged": ELSEWHERE, "diverged": DIVERGED, "undefined": UNDEFINED}
_FATE_OF_CODE = np.array([_FATES.get(status, UNSETTLED) for status in STATUSES])

LIVE_CELLS = 256 * 256
MOST_CELLS = 1024 * 1024
_PILOT_CELLS, _LEAST_CELLS = 64, 512
# For an optimizer or a function that runs in Python.
_PYTHON_CELLS = (8**2, 20**2, 48**2)
# In steps on a simple polynomial: what a map may cost under a drag, at rest, and at the very most.
_LIVE_WORK, _RESTING_WORK, _MOST_WORK = 1.2e7, 6e8, 1e10
# What a step by Newton's method or a line search is worth in those.
_SEARCH_COST = 150
_SIMPLE_SECONDS = 8e-9


@dataclass(frozen=True)
class Basins:
    """What a map is of: runs by one method, from starts in a line or a plane."""

    starts: Slice
    method: Method
    limits: Limits
    ascend: bool = False

    @property
    def ground(self) -> Ground:
        return ground_of(without_noise(self.starts.objective), -1.0 if self.ascend else 1.0)

    def resembles(self, other: "Basins") -> bool:
        """Whether a slider leads from one to the other, so that one's map may stand in a moment."""
        same_way = (self.starts.axes, self.ascend) == (other.starts.axes, other.ascend)
        return same_way and self.is_about(other.starts.objective, other.method)

    def is_about(self, objective: Objective, method: Method) -> bool:
        """Whether these are this formula and optimizer, whatever their parameters and settings."""
        objectives = (
            smooth_part(without_noise(each)) for each in (objective, self.starts.objective)
        )
        formulas = {each.text if isinstance(each, Function) else each for each in objectives}
        return len(formulas) == 1 and method.definition.name == self.method.definition.name


def basins_of(run: SweepSpec, axes: tuple[int, ...]) -> Basins:
    """The basins of a run's method. The other coordinates start where the run's do."""
    starts = Slice.at(run.objective, axes, np.array(run.start))
    return Basins(starts, run.method, run.limits, run.ascend)


@dataclass(frozen=True, eq=False)
class BasinMap:
    """`fates` and `steps` are (rows, columns), from the bottom left of the `box`.

    Each of the `minima` has a lasting number, and the share of the starts that reach it.
    """

    basins: Basins
    box: Box
    fates: Ints
    steps: Ints
    minima: Minima
    numbers: Ints

    @functools.cached_property
    def _shares(self) -> Floats:
        counts = np.bincount(self.fates.ravel() - UNDEFINED, minlength=len(self.numbers) + 4)
        return counts / self.fates.size

    def share(self, fate: int) -> float:
        return float(self._shares[fate - UNDEFINED])

    def deepest(self, count: int) -> list[int]:
        """The best of the minima. Those that are equally good keep their lasting order."""
        heights = (self.basins.ground.sign * self.minima.values).clip(-1e200, 1e200).round(9)
        return [int(index) for index in np.lexsort([self.numbers, heights])[:count]]

    @functools.cached_property
    def step_span(self) -> tuple[float, float]:
        """The steps that all but the quickest and slowest runs took to a minimum."""
        stride = max(self.fates.size // 4000, 1) | 1
        sample = self.steps.ravel()[::stride][self.fates.ravel()[::stride] >= 0]
        low, high = np.quantile(sample, (0.005, 0.995)) if sample.size else (1, 1)
        return max(float(low), 1), max(float(high), low + 4, 5)


def basin_map(
    basins: Basins, box: Box, columns: int, rows: int, *, progress: Progress = no_progress
) -> BasinMap:
    """A run from the middle of each cell. For starts along a line, `rows` is 1."""
    many = _runs(basins, box, columns, rows, progress)
    fates = _FATE_OF_CODE[many.codes]
    settled = np.flatnonzero(fates == ELSEWHERE)
    grain = min(max((box[1] - box[0]) / 200, 1e-7), GRAIN)
    minima, fates[settled] = minima_among(basins.ground, many.ends.take(settled, axis=0), grain)
    shape, numbers = (rows, columns), numbers_of(basins.ground, minima)
    return BasinMap(basins, box, fates.reshape(shape), many.steps.reshape(shape), minima, numbers)


def live_basin_map(
    basins: Basins, box: Box, columns: int, rows: int, *, progress: Progress = no_progress
) -> BasinMap | Draft:
    """A map quick enough to follow a slider, to be refined towards this many cells."""
    stages: tuple[float, ...] = _PYTHON_CELLS
    if not (basins.method.definition.in_python or basins.starts.objective.kernel.in_python):
        pilot = _runs(basins, box, *_shape(_PILOT_CELLS, columns, rows), lambda _: progress(0))
        cost, projecting = _step_costs(basins.starts)
        cost *= 1 if basins.method.definition.elementwise else _SEARCH_COST
        work = (pilot.steps.mean() + 1) * (cost + projecting)
        # Whole doublings keep the cells from shimmering as the work changes.
        live = min(max(2 ** math.floor(math.log2(_LIVE_WORK / work)), _LEAST_CELLS), LIVE_CELLS)
        most = 2 * _RESTING_WORK if projecting else _MOST_WORK
        resting = max(_RESTING_WORK / work, min(most / work, LIVE_CELLS), live)
        stages = live, min(resting, MOST_CELLS)
    shapes = dict.fromkeys(_shape(cells, columns, rows) for cells in stages)
    return _staged(basins, box, tuple(shapes), progress=progress)


def _staged(
    basins: Basins, box: Box, shapes: tuple[tuple[int, int], ...], *, progress: Progress
) -> BasinMap | Draft:
    found = basin_map(basins, box, *shapes[0], progress=progress)
    if len(shapes) == 1:
        return found
    return Draft(found, functools.partial(_staged, basins, box, shapes[1:]))


def _shape(cells: float, columns: int, rows: int) -> tuple[int, int]:
    """At least so many cells in the same proportions, but no more than `columns` by `rows`."""
    shrink = min(cells / (columns * rows), 1) ** (0.5 if rows > 1 else 1)
    return math.ceil(columns * shrink), math.ceil(rows * shrink)


def _runs(basins: Basins, box: Box, columns: int, rows: int, progress: Progress) -> Ensemble:
    line = basins.starts
    starts = np.empty((rows, columns, line.objective.dimension))
    starts[:] = line.origin or 0.0
    starts[..., line.axes[0]] = np.linspace(*box[:2], 2 * columns + 1)[1::2]
    if len(line.axes) > 1:
        starts[..., line.axes[1]] = np.linspace(*box[2:], 2 * rows + 1)[1::2, None]
    method, limits, points = basins.method, basins.limits, starts.reshape(rows * columns, -1)
    many = descend_many(
        line.objective, points, method, limits, ascend=basins.ascend, progress=progress
    )
    return _settled(basins, many, progress) if noise_in(line.objective) else many


def _settled(basins: Basins, noisy: Ensemble, progress: Progress) -> Ensemble:
    """Noisy runs never converge. Each belongs to the minimum that it reaches if noise stops."""
    hovering = noisy.status == "step-limit"
    quiet = descend_many(
        without_noise(basins.starts.objective),
        noisy.ends[hovering],
        replace(basins.method, schedule="constant"),
        Limits(basins.limits.eps, max(basins.limits.max_steps, Limits.max_steps)),
        ascend=basins.ascend,
        progress=lambda _: progress(1),
    )
    noisy.ends[hovering], noisy.codes[hovering] = quiet.ends, quiet.codes
    return Ensemble(noisy.ends, noisy.steps, noisy.codes)


@functools.lru_cache(maxsize=16)
def _step_costs(starts: Slice) -> tuple[float, float]:
    """What one step's gradient costs, and what its two projections do."""
    size, region = starts.objective.dimension, region_of(starts.objective)
    return _cost(starts.objective.kernel, size), 2 * _cost(region.kernel, size) if region else 0


def _cost(kernel: Kernel, size: int) -> float:
    """How many steps on a simple polynomial one call is worth, to the nearest doubling."""
    points, times = np.linspace(0.1, 2, 2048 * size).reshape(size, -1), []
    for _ in range(3):
        began = time.perf_counter()
        kernel(points)
        times.append(time.perf_counter() - began)
    return float(2 ** round(math.log2(max(min(times) / 2048 / _SIMPLE_SECONDS, 1))))
