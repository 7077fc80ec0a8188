"""The loss on a plane, measured on a grid and smoothed, so that drawing it costs no more rows."""

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.analysis.landscape import Slice, grid
from gdviz.model.base.arrays import Floats, Progress
from gdviz.model.base.geometry import Box
from gdviz.model.objectives.objective import Objective

_LARGEST = 1e100


class PlaneSketch(Objective):
    """A function of two numbers: a cubic spline through a loss on `side` × `side` points of a box.

    The spline goes through the logarithms, so it never dips below 0. Outside the box it has no
    value.
    """

    dimension = 2

    def __init__(self, plane: Slice, box: Box, side: int, progress: Progress) -> None:
        from scipy.interpolate import RectBivariateSpline  # Loading it would slow every start.

        heights = np.empty((side, side))
        for row, places in enumerate(grid(box, side, side).reshape(side, side, 2)):
            progress(row / side)
            heights[row] = plane.values(places)
        heights = np.nan_to_num(heights, nan=_LARGEST).clip(0, _LARGEST)
        # Without a floor, a loss of exactly 0 would be a bottomless pit among the logarithms.
        self._floor = float(max(heights.min(), 1e-9 * np.median(heights), 1e-300))
        self._corner, self._size = np.array(box[::2]), np.subtract(box[1::2], box[::2])
        shares = np.linspace(0, 1, side)
        self._spline = RectBivariateSpline(shares, shares, np.log(heights + self._floor).T)

    def values(self, points: ArrayLike) -> Floats:
        return np.maximum(np.exp(self._logs(points)) - self._floor, 0)

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        values = self.values(points)
        slopes = np.column_stack([self._logs(points, dx=1), self._logs(points, dy=1)]) / self._size
        return values, slopes * (values + self._floor)[:, None]

    def _logs(self, points: ArrayLike, **orders: int) -> Floats:
        shares = (self.as_points(points) - self._corner) / self._size
        # Contours are traced a few pixels beyond their plot.
        inside = (np.abs(shares - 0.5) < 0.56).all(axis=1)
        return np.where(inside, self._spline.ev(*np.nan_to_num(shares).T, **orders), np.nan)
