"""A race on the graph of a typed function of one variable."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from gdviz.figures.figure import Frame
from gdviz.figures.paths import Trail, Trails, run_styles, start_handle
from gdviz.figures.steps.overlay import StepOverlay
from gdviz.model.base.arrays import Floats
from gdviz.model.base.caching import cached_with_first
from gdviz.model.labs.function import FunctionResult
from gdviz.model.optimize import Run
from gdviz.render.marks import Line, Mark, dot
from gdviz.render.theme import DASHED


def runs_on_graph(frame: Frame[FunctionResult, Any]) -> list[Mark]:
    """The start and every run on show, on the graph of a function of one variable."""
    runs = frame.result.runs
    trails = [
        Trail(_on_graph(runs[index]), frame.position, replace(style, width=0.7 * style.width))
        for index, style in run_styles(frame).items()
    ]
    start = start_handle(_on_graph(runs[0])[0], frame.theme)
    return [start, Trails(trails), *_landings(frame), StepOverlay(frame)]


def _landings(frame: Frame[FunctionResult, Any]) -> Iterator[Mark]:
    """A last step to where f has no value goes level from the graph, and ends in a cross."""
    for index, style in run_styles(frame).items():
        run = frame.result.runs[index]
        if 0 < run.steps <= frame.step and np.isnan(run.values[-1]):
            ends = np.column_stack([run.path[-2:, 0], [run.values[-2]] * 2])
            yield Line(ends, replace(style, width=1.5, dash=DASHED))
            yield dot(ends[1], replace(style, shape="x"), 15)


@cached_with_first
def _on_graph(run: Run) -> Floats:
    return np.column_stack([run.path[:, 0], run.values])
