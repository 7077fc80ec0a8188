"""The part of the plane that one plot shows, and where its points land in pixels."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats, no_progress
from gdviz.model.base.drafts import final
from gdviz.model.base.geometry import Box
from gdviz.render.theme import Theme

# ask(query, *arguments) answers `query(*arguments, progress=…)`. In the window it never waits:
# it gives that query's previous answer, or None, and the figure is redrawn when the new one comes.
# So an answer should say what it answers. A query may give a `Draft`, which is refined at rest.
Ask = Callable[..., Any]


def ask_now(query: Callable[..., Any], *arguments: object) -> Any:
    """An `Ask` that waits for the final answer."""
    return final(query(*arguments, progress=no_progress))


@dataclass(frozen=True)
class Viewport:
    """All that a mark needs to know of its plot: the region, the size in pixels and the theme.

    `box` is in the axes' own units, which on a log axis are powers of ten.
    """

    box: Box
    width: float
    height: float
    theme: Theme
    log: tuple[bool, bool] = (False, False)
    draft: bool = field(default=False, compare=False)  # true while things move: be quick
    ask: Ask = field(default=ask_now, compare=False)
    colour_bar: str = ""  # the title of the plot's colour bar, or "" if it has none

    @property
    def scales(self) -> tuple[float, float]:
        """Pixels to a unit, across and down; so the second is negative."""
        left, right, bottom, top = self.box
        return self.width / (right - left), self.height / (bottom - top)

    def pixels(self, points: ArrayLike, columns: tuple[int, int] | None = None) -> Floats:
        """Points (n, 2), or two `columns` of longer ones, as pixels from the top left corner."""
        rows = np.asarray(points, float)
        rows = rows if columns else rows.reshape(-1, 2)
        pixels, scales = np.empty((len(rows), 2)), self.scales
        with np.errstate(all="ignore"):
            for axis, origin in enumerate((self.box[0], self.box[3])):
                column = rows[:, columns[axis] if columns else axis]
                if self.log[axis]:
                    column = np.log10(np.maximum(column, 1e-320))
                np.multiply(column - origin, scales[axis], out=pixels[:, axis])
        return pixels

    def points(self, pixels: ArrayLike) -> Floats:
        """The points of the plane at these pixels: the inverse of `pixels`."""
        left, right, bottom, top = self.box
        shares = np.reshape(pixels, (-1, 2)) / np.array([self.width, self.height])
        points: Floats = shares * (right - left, bottom - top) + (left, top)
        for axis in np.flatnonzero(self.log):
            points[:, axis] = 10 ** points[:, axis]
        return points

    def shows(self, pixels: Floats, margin: float = 0.0) -> np.ndarray:
        """Whether each pixel is inside the plot, or within `margin` pixels of it."""
        across, down = pixels.T
        inside = (across >= -margin) & (across <= self.width + margin)
        return np.asarray(inside & (down >= -margin) & (down <= self.height + margin))

    def padded(self, pixels: float) -> Box:
        """The box, wider by some pixels all round."""
        left, right, bottom, top = self.box
        across, up = pixels * (right - left) / self.width, pixels * (top - bottom) / self.height
        return left - across, right + across, bottom - up, top + up

    def cells(self, pixels: float) -> tuple[int, int]:
        """How many columns and rows of about this many pixels fill the view."""
        return max(int(self.width / pixels), 2), max(int(self.height / pixels), 2)
