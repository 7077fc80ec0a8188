"""What there is to draw of constraints: the edge, and the landscape that walls make."""

import functools
from dataclasses import dataclass
from typing import Any

import contourpy
import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.model.analysis.landscape import Slice, grid
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box
from gdviz.model.constraints.region import Region, region_of
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run
from gdviz.model.optimize.searches.walls import MU

_MOST_NUMBERS = 4_000_000
_GAP = np.full((1, 2), np.nan)


def excesses(plane: Slice, places: Floats) -> tuple[Floats, Floats]:
    """At places on a plane: the largest c of the inequalities (n,), and each equality's c (n, k).

    The first is positive where a place is forbidden, as it is where a constraint has no value.
    """
    region = region_of(plane.objective)
    assert region
    equal = region.pieces.equalities
    parts = np.array_split(places, 1 + len(places) * len(equal) * region.dimension // _MOST_NUMBERS)
    rows = np.hstack([region.evaluate(plane.embed(part))[0].T for part in parts])
    worst = rows[~equal].max(axis=0, initial=-1e100)
    return np.where(worst < 1e100, worst, 1e100), rows[equal].T


def is_forbidden(plane: Slice, places: Floats) -> NDArray[np.bool_]:
    """Whether an inequality rules out each place. Without constraints, none is."""
    return (
        excesses(plane, places)[0] > 0
        if region_of(plane.objective)
        else np.zeros(len(places), bool)
    )


@dataclass(frozen=True, eq=False)
class Outline:
    """Polylines parted by NaN rows: round the `forbidden` part, and along the region's `edge`."""

    forbidden: Floats
    edge: Floats


def outline(plane: Slice, box: Box, columns: int, rows: int) -> Outline:
    """An equality forbids almost everything, so it has an edge and no veil."""
    worst, equalities = excesses(plane, grid(box, columns, rows))
    tracer = _tracer(worst, box, columns, rows)
    rings = [
        ring
        for points, offsets in zip(*tracer.filled(0, np.inf), strict=True)
        for ring in np.split(points, offsets[1:-1])
    ]
    edges = [*tracer.lines(0)]
    for values in equalities.T:
        edges += _tracer(values, box, columns, rows).lines(0)
    return Outline(_parted(rings), _parted(edges))


@functools.lru_cache(maxsize=2)
def level_line(plane: Slice, level: float, box: Box, columns: int, rows: int) -> Floats:
    """The contour of the objective at one level."""
    heights = plane.values(grid(box, columns, rows)).clip(-1e300, 1e300)
    return _parted(_tracer(heights, box, columns, rows).lines(level))


def _tracer(heights: Floats, box: Box, columns: int, rows: int) -> Any:
    across, up = np.linspace(*box[:2], columns), np.linspace(*box[2:], rows)
    return contourpy.contour_generator(
        across, up, heights.reshape(rows, columns), fill_type="OuterOffset", line_type="Separate"
    )


def _parted(lines: list[Floats]) -> Floats:
    return np.concatenate([_GAP, *(part for line in lines for part in (line, _GAP))])[1:-1]


@dataclass(frozen=True)
class Walled(Objective):
    """What a penalty or a `barrier` descends at one μ. In ascent, the walls hang downwards."""

    objective: Objective
    region: Region
    barrier: bool
    mu: float
    ascend: bool

    @property
    def dimension(self) -> int:
        return self.objective.dimension

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        points, weight = self.as_points(points), -self.mu if self.ascend else self.mu
        (values, gradients), (c, normals) = (
            self.objective.evaluate(points),
            self.region.evaluate(points),
        )
        with np.errstate(all="ignore"):
            if self.barrier:
                heights, slopes = -np.log(-c), np.where(c < 0, -1 / c, np.nan)
            else:
                slopes = np.where(self.region.pieces.equalities, c, c.clip(0))
                heights = slopes**2 / 2
            pushes = np.einsum("nm,nmd->nd", slopes, normals)
            return values + weight * heights.sum(axis=1), gradients + weight * pushes


def walled_at(run: Run, step: int) -> Walled | None:
    """The changed function that the step from here descends, for a penalty or a barrier."""
    region, handling = region_of(run.objective), run.method.handling
    if not region or handling not in ("penalty", "barrier"):
        return None
    mu = float(run.memory[min(step, run.steps), MU])
    return Walled(run.objective, region, handling == "barrier", mu, run.ascend)


def settled_places(run: Run) -> tuple[Floats, Floats]:
    """Where a penalty or barrier run settled, and the μ for which each place is the optimum."""
    mus = run.memory[:, MU]
    steps = np.flatnonzero(np.diff(mus))
    steps = steps[np.abs(run.gradients[steps + 1]).sum(axis=1) < np.inf]
    last = [run.steps] * (run.status == "converged")
    return run.path[[*(steps + 1), *last]], mus[[*steps, *last]]
