"""The parts of a plane that a classifier gives to each class, and the lines between them."""

import itertools
from dataclasses import dataclass
from typing import Any

import contourpy
import numpy as np

from gdviz.model.analysis.landscape import grid, parted
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box
from gdviz.model.labs.fitting.class_points import OnPlane, margins

# The wash deepens at each of these probabilities of a class, against its nearest rival.
PROBABILITIES = np.array([0.5, 0.6, 0.7, 0.8, 0.9, 0.97])
_LOG_ODDS = tuple(np.log(PROBABILITIES / (1 - PROBABILITIES)).tolist())
# A hinge has no probabilities: a place is within its margin, or beyond.
_HINGE_LEVELS = (0.0, 1.0)
_GAP = np.full((1, 2), np.nan)


@dataclass(frozen=True)
class Band:
    """The rings, parted by NaN rows, where a class wins with a `confidence` from 0 to 1."""

    position: int
    confidence: float
    rings: Floats


class Regions:
    """A model's decisions over a box, traced on a grid of so many columns and rows."""

    def __init__(
        self, scatter: OnPlane, coefficients: Floats, box: Box, columns: int, rows: int
    ) -> None:
        problem = scatter.problem
        outputs = scatter.outputs_at(coefficients, grid(box, columns, rows))
        heights = margins(problem, outputs).clip(-1e300, 1e300).reshape(-1, rows, columns)
        self._hinged = problem.row_loss.kinked and problem.row_loss.loss.classifies
        self._tracers: list[Any] = [
            contourpy.contour_generator(
                np.linspace(*box[:2], columns),
                np.linspace(*box[2:], rows),
                each,
                fill_type=contourpy.FillType.ChunkCombinedOffset,
                line_type=contourpy.LineType.ChunkCombinedNan,
            )
            for each in heights
        ]

    def bands(self) -> list[Band]:
        levels = _HINGE_LEVELS if self._hinged else _LOG_ODDS
        found = []
        for position, tracer in enumerate(self._tracers):
            for rank, (low, high) in enumerate(itertools.pairwise([*levels, np.inf])):
                (points,), (offsets,) = tracer.filled(low, high)
                if points is not None:
                    confidence = (rank + 0.5) / len(levels)
                    found.append(Band(position, confidence, parted(points, offsets[1:-1])))
        return found

    def boundary(self) -> Floats:
        """Where the predicted class changes, as one polyline parted by NaN rows."""
        # The other classes' outlines already hold all of the first's.
        return _lines(self._tracers[1:], 0.0)

    def margin(self) -> Floats:
        """Where a hinge's score is −1 or 1. Empty for the other losses."""
        return _lines(self._tracers if self._hinged else [], 1.0)


def _lines(tracers: list[Any], level: float) -> Floats:
    pieces = [np.empty((0, 2))]
    for tracer in tracers:
        ((points,),) = tracer.lines(level)
        if points is not None:
            pieces += [points, _GAP]
    return np.concatenate(pieces)
