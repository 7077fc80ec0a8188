"""The step on show, and the chart that it is to be drawn on."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gdviz.figures.paths import places
from gdviz.figures.steps.card import Entry
from gdviz.model.base.arrays import Floats
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Run, StepDetails
from gdviz.render.marks import Mark
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport

# Marks in the order to paint them, and the entries that explain them on the card.
Sketch = Iterator[Mark | Entry]


@dataclass(frozen=True, eq=False)
class Stage:
    """The plane of two `axes` or, with none, the graph of a function of one variable."""

    viewport: Viewport
    objective: Objective
    names: tuple[str, ...]
    run: Run
    details: StepDetails
    style: Style
    axes: tuple[int, int] | None
    # The step that playback has reached, with a fraction while it plays.
    position: float

    @property
    def sign(self) -> float:
        """Times this, the objective is always to be minimised."""
        return -1.0 if self.run.ascend else 1.0

    @property
    def here(self) -> Floats:
        return np.asarray(self.places(self.details.point[None])[0])

    @property
    def per_pixel(self) -> Floats:
        """The data's units in one pixel, across and up."""
        return 1 / np.abs(self.viewport.scales)

    def colour(self, index: int) -> str:
        """One of the theme's run colours or, if this run has it, one that is unlike it."""
        colours = self.viewport.theme.runs
        return colours[4] if colours[index] == self.style.colour else colours[index]

    def places(self, points: Floats) -> Floats:
        """Where points of the problem lie on the chart."""
        return places(self.objective, self.axes or (0,), points)

    def seen(self, move: Floats) -> Floats:
        """A move as the chart shows it. On a graph, only x moves."""
        return move[list(self.axes)] if self.axes else np.array([move[0], 0.0])

    def pixels_in(self, vectors: Floats) -> float:
        """The length on screen of the longest of some vectors on the chart."""
        return float(np.hypot(*(vectors / self.per_pixel).T).max())
