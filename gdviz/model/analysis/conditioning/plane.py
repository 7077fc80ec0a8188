"""The plane in which a problem is drawn, and its contours there: exact ellipses, or strips."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.analysis.conditioning.problem import MatrixProblem
from gdviz.model.analysis.landscape import BANDS, Contours
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box, norms

ARC_POINTS = 49
# A strip is drawn as an ellipse too long to tell from one.
LONGEST = 1e30


@dataclass(frozen=True)
class Plane:
    """The plane of σ₁ and σᵣ, in y if `aligned` and otherwise in θ.

    At rank 1 its second direction is one with σ = 0, or none at all if A has one column.
    """

    problem: MatrixProblem
    aligned: bool

    @property
    def indices(self) -> tuple[int, int]:
        """Which two singular directions these are."""
        return 0, max(self.problem.rank - 1, 1)

    @functools.cached_property
    def sigmas(self) -> Floats:
        return np.append(self.problem.spectrum.sigmas, 0.0).take(self.indices)

    @property
    def is_whole(self) -> bool:
        """Whether the picture's axes are θ's own coordinates."""
        return not self.aligned and self.problem.dimension == 2

    @property
    def directions(self) -> Floats:
        """The two singular directions as the picture shows them, one to a row."""
        return self.problem.directions.T if self.is_whole else np.eye(2)

    @functools.cached_property
    def centre(self) -> Floats:
        return self.place(self.problem.shortest)

    @functools.cached_property
    def _basis(self) -> Floats:
        if self.problem.dimension == 1 or self.is_whole:
            return np.eye(self.problem.dimension, 2)
        return self.problem.directions[:, self.indices]

    def place(self, points: Floats) -> Floats:
        """Where points θ are in the picture."""
        with np.errstate(all="ignore"):
            return (points - self.problem.shortest * self.aligned) @ self._basis

    def moved(self, point: ArrayLike, place: ArrayLike) -> Floats:
        """`point`, moved within the plane to a place in the picture."""
        if self.is_whole:
            return np.asarray(place, dtype=float)
        before = np.asarray(point, dtype=float)
        return np.asarray(before + self._basis @ (np.asarray(place) - self.place(before)))

    def landmarks(self, start: Floats) -> Floats:
        """Places that hold any plain descent that converges, and a little beyond its end."""
        solution = self.place(self.problem.solution(start))
        steep, shallow = self.directions @ (self.place(start) - solution)
        least = max(abs(steep), abs(shallow)) / 4 or 1.0
        steep, shallow = (np.copysign(max(abs(part), least), part) for part in (steep, shallow))
        offsets = [(steep, shallow), (-steep, shallow), (0, -0.4 * shallow)]
        return np.asarray(solution + np.array(offsets) @ self.directions)

    def exits(self, box: Box) -> Floats:
        """Where the line from the centre along each direction leaves a box; NaN if it misses."""
        centre, sides = self.centre, np.reshape(box, (2, 2)).T
        with np.errstate(all="ignore"):
            crossings = (sides[:, None] - centre) / self.directions
            enter, leave = crossings.min(axis=0).max(axis=1), crossings.max(axis=0).min(axis=1)
            return centre + np.where(enter < leave, leave, np.nan)[:, None] * self.directions

    def excess(self, places: Floats) -> Floats:
        """How far the loss is above its least value."""
        with np.errstate(over="ignore"):
            return norms(self._offsets(places) * self.sigmas) ** 2 / 2

    def contours(self, box: Box) -> Contours:
        """Levels of `excess`, closer near the floor of a valley so that its shape shows."""
        steep, shallow = self.sigmas
        thinness = max(shallow / steep, 1 / LONGEST)
        offsets = self._offsets(np.array([(x, y) for y in box[2:] for x in box[:2]]))
        low, high = offsets.min(axis=0), offsets.max(axis=0)
        nearest = norms(np.clip(0, low, high) * (1, thinness))
        farthest = norms(offsets * (1, thinness)).max()
        shares = np.arange(BANDS) / BANDS
        crowding = max(thinness, 0.03) ** (0.55 * (1 - shares))
        widths = _with_round_losses(nearest + (farthest - nearest) * shares * crowding, steep)

        # Each ellipse is cut off just outside the box, so its points are spent where they show.
        lengths = widths[:, None] / thinness
        ends = np.arcsin(np.clip(np.array([low[1], high[1]]) / lengths, -1, 1))
        turns = np.linspace(ends[:, 0], ends[:, 1], ARC_POINTS, axis=1)
        across, along = widths[:, None] * np.cos(turns), lengths * np.sin(turns)
        sides = np.stack([across, along], axis=-1)
        rings = np.hstack([sides, sides[:, ::-1] * (-1, 1), sides[:, :1]]).clip(low, high)
        outermost = np.array([low, (low[0], high[1]), high, (high[0], low[1]), low])
        rings, outermost = (self.centre + each @ self.directions for each in (rings, outermost))
        gaps = np.full((len(rings), 1, 2), np.nan)
        between = np.hstack([rings[:-1], gaps[1:], rings[1:]])
        bands = rings[0], *between, np.vstack([rings[-1], gaps[0], outermost])
        with np.errstate(over="ignore"):
            return Contours((steep * widths) ** 2 / 2, bands)

    def _offsets(self, places: Floats) -> Floats:
        return (places - self.centre) @ self.directions.T


def _with_round_losses(widths: Floats, sigma: float) -> Floats:
    """All but the first of `widths`, each moved a little to where the loss is a round number."""
    with np.errstate(all="ignore"):
        losses = (sigma * widths) ** 2 / 2
        unit = 10 ** np.floor(np.log10(np.diff(losses) / 8))
        moved = np.sqrt(2 * np.round(losses[1:] / unit) * unit) / sigma
    return np.where(moved > 0, moved, widths[1:])
