"""Pieces of the figures of a typed function, whatever its dimension."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from gdviz.figures.figure import Frame
from gdviz.figures.paths import Trail, Trails, run_styles, start_handle, start_key
from gdviz.figures.steps.overlay import StepOverlay
from gdviz.model.analysis.landscape import Slice, graph
from gdviz.model.base.arrays import Floats
from gdviz.model.base.caching import cached_with_first
from gdviz.model.labs.function import FunctionResult, runner_label
from gdviz.model.optimize import Run
from gdviz.render.chart import Legend
from gdviz.render.marks import Line, Mark, dot
from gdviz.render.theme import DASHED, Style, Theme
from gdviz.render.viewport import Viewport


def runs_legend(frame: Frame[FunctionResult, Any]) -> Legend:
    """The start, then every runner in order. A hidden one keeps its place, as an empty outline."""
    shown, theme = run_styles(frame), frame.theme
    keys = [start_key(theme)]
    for index, method in enumerate(frame.result.scene.runners):
        keys.append((runner_label(method), shown.get(index) or _outline(theme, index)))
    return tuple(keys)


def _outline(theme: Theme, index: int) -> Style:
    return Style(theme.muted, 1.0, shape=theme.run(index).shape, opacity=0.6, hollow=True)


def runs_on_plane(frame: Frame[FunctionResult, Any], axes: tuple[int, int]) -> list[Mark]:
    """The start and every run on show, seen along two variables."""
    result, styles = frame.result, run_styles(frame).items()
    trails = [
        Trail(result.runs[index].path, frame.position, style, axes) for index, style in styles
    ]
    start = start_handle(np.take(result.scene.start, axes), frame.theme)
    return [start, Trails(trails), StepOverlay(frame, axes)]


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


def graph_line(
    viewport: Viewport, line: Slice, style: Style, slope: bool = False
) -> Iterator[Mark]:
    yield Line(graph(line, viewport.box[:2], int(viewport.width), slope), style)


def straight_line(
    viewport: Viewport, x: float, y: float, slope: float, style: Style, reach: float = 1e4
) -> Iterator[Mark]:
    """The line through a point, for `reach` pixels each way."""
    across, down = viewport.scales
    run = reach / math.hypot(across, min(abs(slope), 1e100) * down)
    yield Line([(x - run, y - slope * run), (x + run, y + slope * run)], style)
