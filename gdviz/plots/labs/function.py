"""Pieces of the figures of a typed function, whatever its dimension."""

from collections.abc import Iterator
from typing import Any

from gdviz.model.geometry import Span
from gdviz.model.labs.function import FunctionResult, runner_label
from gdviz.model.landscape import Slice, graph
from gdviz.model.messages import tr
from gdviz.plots.chart import Frame, Legend
from gdviz.plots.marks import Line, Mark
from gdviz.plots.theme import Style
from gdviz.plots.viewport import Viewport


def runs_legend(frame: Frame[FunctionResult, Any]) -> Legend:
    runs = enumerate(frame.result.scene.runners)
    return (
        (tr("start"), Style(frame.theme.ink, size=11, shape="o", hollow=True)),
        *((runner_label(method), frame.theme.run(index)) for index, method in runs),
    )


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
