"""True pens on a bitmap, where Qt's time grows with the square of a line's crossings."""

import itertools

import numpy as np

from gdviz.model.arrays import Floats
from gdviz.plots import polylines
from gdviz.plots.easel import Easel
from gdviz.plots.theme import Style

# In pixels of length. A line up to the first is stroked whole, so its dashes and joins are exact.
LONGEST_WHOLE, PIECE = 5000, 300


class PiecewiseEasel(Easel):
    def line(self, pixels: Floats, style: Style) -> None:
        pixels = polylines.within_reach(pixels)
        reached = np.cumsum(polylines.lengths(pixels))
        cuts = np.flatnonzero(np.diff(reached // PIECE)) + 1
        if not len(cuts) or reached[-1] <= LONGEST_WHOLE:
            cuts = cuts[:0]
        for first, last in itertools.pairwise([0, *cuts, len(pixels)]):
            super().line(pixels[first : last + 1], style)
