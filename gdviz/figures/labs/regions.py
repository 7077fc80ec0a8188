"""Adds a problem's constraints to a chart of its function."""

from dataclasses import replace
from typing import Any

import numpy as np

from gdviz.figures.figure import Frame
from gdviz.figures.paths import places, start_handle
from gdviz.figures.steps.regions import has_arrived
from gdviz.figures.terrain import graph_line
from gdviz.figures.veil import edge_style, line_veil, veil
from gdviz.model.analysis.landscape import Slice
from gdviz.model.analysis.regions import Walled, walled_at
from gdviz.model.base.messages import number, tr
from gdviz.model.labs.function import FunctionResult
from gdviz.model.objectives.composite import smooth_part
from gdviz.model.objectives.objective import Objective
from gdviz.render.chart import Chart
from gdviz.render.marks import Handle, Layer, Line, Mark
from gdviz.render.theme import DOTTED, Style


def with_region(
    chart: Chart, frame: Frame[FunctionResult, Any], plane: Slice, veiled: bool = True
) -> Chart:
    """The chart with the region's edge, the veil, and the start where the user put it."""
    result, theme = frame.result, frame.theme
    if not result.scene.region:
        return chart
    asked, begun = places(
        result.objective,
        plane.axes,
        np.array([result.scene.start, result.runs[frame.focus].path[0]]),
    )
    marks = [
        start_handle(asked, theme) if isinstance(mark, Handle) and mark.name == "start" else mark
        for mark in chart.marks
    ]
    layer = Layer(veil, plane, None, veiled) if len(plane.axes) > 1 else Layer(line_veil, plane)
    return replace(
        chart,
        backdrop=(*chart.backdrop, layer),
        marks=[Line([asked, begun], Style(theme.ink, 1.3, DOTTED)), *marks],
        legend=(*chart.legend, (tr("edge of the region"), edge_style(theme))),
    )


def walls_in(frame: Frame[FunctionResult, Any]) -> Walled | None:
    """The function that the run in focus descends, while a penalty or a barrier is at work."""
    run = frame.result.runs[frame.focus]
    return walled_at(run, frame.step) if run.steps and not has_arrived(run, frame.step) else None


def with_walls(chart: Chart, frame: Frame[FunctionResult, Any], plane: Slice) -> Chart:
    """While a penalty or a barrier is at work, the ground is the function that it descends."""
    if not frame.result.scene.region:
        return chart
    if not (walled := walls_in(frame)):
        # Without its region, the ground stays equal while the region grows.
        return _showing(smooth_part(plane.objective), chart, plane)
    if len(plane.axes) > 1:
        return replace(_showing(walled, chart, plane), colour_bar="F")
    style = Style(frame.theme.runs[5], 2.0)
    graph = Layer(graph_line, replace(plane, objective=walled), style)
    key = tr("F at μ = {mu}", mu=number(walled.mu)), style
    return replace(chart, backdrop=(*chart.backdrop, graph), legend=(*chart.legend, key))


def _showing(objective: Objective, chart: Chart, plane: Slice) -> Chart:
    """The chart, with another objective in the layers that draw this plane."""
    changed = replace(plane, objective=objective)

    def redrawn(mark: Mark) -> Mark:
        if not isinstance(mark, Layer):
            return mark
        return Layer(mark.make, *(changed if each == plane else each for each in mark.arguments))

    return replace(chart, backdrop=tuple(map(redrawn, chart.backdrop)))
