"""The step on show, and the chart that it is to be drawn on."""

from dataclasses import dataclass, field

import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.descent import Objective, Run, StepDetails
from gdviz.plots.marks import Mark
from gdviz.plots.step.card import Entry
from gdviz.plots.theme import Style
from gdviz.plots.viewport import Viewport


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

    @property
    def here(self) -> Floats:
        return np.asarray(self.places(self.details.point[None])[0])

    @property
    def per_pixel(self) -> Floats:
        """The data's units in one pixel, across and up."""
        left, right, bottom, top = self.viewport.box
        return np.array(
            [(right - left) / self.viewport.width, (top - bottom) / self.viewport.height]
        )

    def colour(self, index: int) -> str:
        """One of the theme's run colours or, if this run has it, one that is unlike it."""
        colours = self.viewport.theme.runs
        return colours[4] if colours[index] == self.style.colour else colours[index]

    def places(self, points: Floats) -> Floats:
        """Where points of the problem lie on the chart."""
        if self.axes:
            return points[:, self.axes]
        return np.column_stack([points[:, 0], self.objective.values(points)])

    def seen(self, move: Floats) -> Floats:
        """A move as the chart shows it. On a graph, only x moves."""
        return move[list(self.axes)] if self.axes else np.array([move[0], 0.0])

    def pixels_in(self, vectors: Floats) -> float:
        """The length on screen of the longest of some vectors on the chart."""
        return float(np.hypot(*(vectors / self.per_pixel).T).max())


@dataclass
class Sketch:
    """Marks, and the entries that explain them on the card."""

    marks: list[Mark] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
