"""Pieces of the figures of a typed function, whatever its dimension."""

import functools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.descent import Run
from gdviz.model.geometry import Span
from gdviz.model.labs.function import FunctionResult, runner_label
from gdviz.model.landscape import Slice, graph
from gdviz.model.messages import tr
from gdviz.plots.chart import Frame, Legend
from gdviz.plots.marks import Line, Mark
from gdviz.plots.paths import Trail, start_handle
from gdviz.plots.theme import Style
from gdviz.plots.viewport import Viewport


def runs_legend(frame: Frame[FunctionResult, Any]) -> Legend:
    runs = enumerate(frame.result.scene.runners)
    return (
        (tr("start"), Style(frame.theme.ink, size=11, shape="o", hollow=True)),
        *((runner_label(method), frame.theme.run(index)) for index, method in runs),
    )


def runs_on_plane(frame: Frame[FunctionResult, Any], axes: tuple[int, int]) -> list[Mark]:
    """The start and every run, seen along two variables."""
    result, theme = frame.result, frame.theme
    marks: list[Mark] = [start_handle(np.take(result.scene.start, axes), theme)]
    for index, run in enumerate(result.runs):
        marks.append(Trail(run.path, frame.position, theme.run(index), axes))
    return marks


def runs_on_graph(frame: Frame[FunctionResult, Any]) -> list[Mark]:
    """The start and every run, on the graph of a function of one variable."""
    result, theme = frame.result, frame.theme
    marks: list[Mark] = [start_handle(_on_graph(result.runs[0])[0], theme)]
    for index, run in enumerate(result.runs):
        marks.append(Trail(_on_graph(run), frame.position, replace(theme.run(index), width=1.6)))
    return marks


@functools.lru_cache(maxsize=8)
def _on_graph(run: Run) -> Floats:
    return np.column_stack([run.path[:, 0], run.values])


def graph_line(
    viewport: Viewport, line: Slice, style: Style, slope: bool = False
) -> Iterator[Mark]:
    span: Span = viewport.box[:2]
    yield Line(graph(line, span, int(viewport.width), slope), style)


def straight_line(
    viewport: Viewport, x: float, y: float, slope: float, style: Style, reach: float = 1e4
) -> Iterator[Mark]:
    """The line through a point, for `reach` pixels each way."""
    left, right, bottom, top = viewport.box
    across, up = viewport.width / (right - left), viewport.height / (top - bottom)
    run = reach / abs(complex(across, min(abs(slope), 1e100) * up))
    yield Line([(x - run, y - slope * run), (x + run, y + slope * run)], style)
