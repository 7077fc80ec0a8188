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
class SingularPlane:
    """The plane of the steep and shallow singular directions, on which the problem is drawn.

    Its coordinates are the errors y if `aligned`, and otherwise θ. At rank 1 the second direction
    is one with σ = 0, or none at all if A has one column.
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
    def axes_are_theta(self) -> bool:
        """Whether the picture's axes are θ's own coordinates."""
        return not self.aligned and self.problem.dimension == 2

    @property
    def directions(self) -> Floats:
        """The two singular directions as the picture shows them, one to a row."""
        return self.problem.directions.T if self.axes_are_theta else np.eye(2)

    @functools.cached_property
    def centre(self) -> Floats:
        return self.project(self.problem.min_norm_solution)

    @functools.cached_property
    def _basis(self) -> Floats:
        if self.problem.dimension == 1 or self.axes_are_theta:
            return np.eye(self.problem.dimension, 2)
        return self.problem.directions[:, self.indices]

    def project(self, points: Floats) -> Floats:
        """The picture's coordinates of points θ."""
        with np.errstate(all="ignore"):
            return (points - self.problem.min_norm_solution * self.aligned) @ self._basis

    def moved(self, point: ArrayLike, place: ArrayLike) -> Floats:
        """`point`, moved within the plane to a place in the picture."""
        if self.axes_are_theta:
            return np.asarray(place, dtype=float)
        before = np.asarray(point, dtype=float)
        return np.asarray(before + self._basis @ (np.asarray(place) - self.project(before)))

    def landmarks(self, start: Floats) -> Floats:
        """Corners of a region that holds any convergent gradient descent from `start`, for the
        view.
        """
        solution = self.project(self.problem.solution(start))
        steep, shallow = self.directions @ (self.project(start) - solution)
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
        """L − L*, the loss above its minimum, at points of the picture."""
        with np.errstate(over="ignore"):
            return norms(self._offsets(places) * self.sigmas) ** 2 / 2

    def contours(self, box: Box) -> Contours:
        """Filled contours of `excess`, closer near the valley's floor to show its shape."""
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
