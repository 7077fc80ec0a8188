"""A fit with many coefficients, seen on one plane through the end of a run."""

from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.analysis.landscape import Slice
from gdviz.model.analysis.plane_sketch import PlaneSketch
from gdviz.model.analysis.planes import run_plane
from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.drafts import fewer_first
from gdviz.model.base.geometry import Box, box_around, squared
from gdviz.model.base.messages import number, tr
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.model.labs.landscape import LandscapeResult, LandscapeView
from gdviz.model.optimize import Run
from gdviz.model.optimize.run import steps_to_draw

# The name of the main figure. With fewer coefficients, two of them show nearly everything.
LANDSCAPE, FEWEST_COEFFICIENTS = "landscape", 4
# How many points span the grid that is measured: at first, and at least and at most in the end.
_FIRST_SIDE, _LEAST_SIDE, _MOST_SIDE = 13, 21, 61
# The grid's points × rows × coefficients that take about a second.
_WORK = 2e9
_MOST_PROJECTED = 4_000_000


@dataclass(frozen=True, eq=False)
class PlaneResult(LandscapeResult):
    """The runs of `whole`, projected onto a plane, where `objective` is a sketch of the loss.

    `projection` is the plane of runner `index`. `heights` is the loss on it under each step of
    that path, and `losses` the true loss there. `share` of the path's variance lies in the plane.
    """

    whole: FittingResult
    index: int
    projection: Slice
    is_random: bool
    extent: Box
    share: float
    heights: Floats
    losses: Floats

    @property
    def symbol(self) -> str:
        return "L"

    @property
    def height_label(self) -> str:
        is_scaled = self.whole.rescaled and self.whole.fit.prepared.loss_unit != 1
        return tr("scaled {loss}", loss="L") if is_scaled else "L"

    def plane(self, view: LandscapeView, through: Floats) -> Slice:
        return Slice(self.objective)

    def box(self, view: LandscapeView, plane: Slice) -> Box:
        return self.extent

    def equal_scales(self, view: LandscapeView) -> bool:
        return False

    def axis_labels(self, plane: Slice) -> tuple[str, ...]:
        if self.is_random:
            return tuple(tr("random direction {name}", name=name) for name in self.names)
        return tr("first principal direction u"), tr("second principal direction v")

    def axis_symbols(self, plane: Slice) -> tuple[str, ...]:
        return self.names

    def plane_note(self, plane: Slice) -> str:
        return tr("The plane holds {share:.0%} of the path's variance.", share=self.share)

    def place_text(self, plane: Slice, place: Floats) -> str:
        loss = self.objective.value(place)
        return f"u = {number(place[0])}    v = {number(place[1])}    L ≈ {number(loss)}"

    def places_of(self, points: Floats) -> Floats:
        """Where coefficients in the data's units lie on the plane, if they are this model's."""
        if points.shape[1] != len(self.whole.names):
            return np.full((len(points), 2), np.nan)
        return self.projection.project(self.whole.units.from_data(points))

    def runner_label(self, index: int) -> str:
        return self.whole.runner_label(index)


def plane_result(result: FittingResult, index: int, seed: int | None, progress: Progress) -> object:
    """A `PlaneResult` along a run's principal directions or, given a `seed`, along random ones.

    A rough one comes first, as a `Draft`.
    """
    runs = result.shown_runs
    found = run_plane(result.landscape, runs[index], seed)
    projected = tuple(_projected(run, found.plane) for run in runs)
    extent = _extent(found.plane, runs[index], projected[index], is_random=seed is not None)
    steps = np.arange(found.steps[-1] + 1)
    heights, losses = (np.interp(steps, found.steps, of) for of in (found.heights, found.losses))

    def sketched(side: int, progress: Progress) -> PlaneResult:
        sketch = PlaneSketch(found.plane, extent, side, progress)
        figures = found.plane, seed is not None, extent, found.share, heights, losses
        return PlaneResult(result.scene, sketch, projected, ("u", "v"), result, index, *figures)

    affordable = (_WORK / (result.fit.rows * len(result.names))) ** 0.5
    side = int(np.clip(affordable, _LEAST_SIDE, _MOST_SIDE))
    return fewer_first(sketched, side, _FIRST_SIDE, progress)


def _projected(run: Run, plane: Slice) -> Run:
    """The run with a path of places on the plane. A long one's joins some of its steps."""
    every = np.arange(run.steps + 1)
    is_short = len(every) * plane.objective.dimension <= _MOST_PROJECTED
    steps = every if is_short else steps_to_draw(run.path, 200)
    places = plane.project(run.path[steps])
    return replace(run, path=np.column_stack([np.interp(every, steps, of) for of in places.T]))


def _extent(plane: Slice, run: Run, projected: Run, is_random: bool) -> Box:
    """Round the path. A random plane hardly sees that, so it reaches as far as the run went."""
    places = projected.path[np.abs(projected.path).max(axis=1) < 1e50]
    if is_random:
        origin = plane.embed(np.zeros((1, 2)))[0]
        reach = min(float(np.linalg.norm(run.path[0] - origin)), 1e50) or 1.0
        return -reach, reach, -reach, reach
    left, right, bottom, top = box = box_around(np.vstack([places, [0, 0]]), 0.3)
    # Across a nearly straight path, its own width would show nothing of the valley.
    least = (squared(box)[3] - squared(box)[2]) / 4
    middle, half = (bottom + top) / 2, max((top - bottom) / 2, least)
    return left, right, middle - half, middle + half
