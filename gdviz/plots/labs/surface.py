"""The Surface lab's figures."""

import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.formula import name_text
from gdviz.model.geometry import Box, box_around
from gdviz.model.labs.function import FunctionResult
from gdviz.model.labs.surface import SurfaceView
from gdviz.model.landscape import Slice, graph, height_span
from gdviz.model.messages import number, point, tr
from gdviz.plots.chart import Chart, Figure, Frame
from gdviz.plots.history import run_histories
from gdviz.plots.labs.function import graph_line, runs_legend, runs_on_plane, straight_line
from gdviz.plots.marks import Layer, Mark, Note, Rule, dot
from gdviz.plots.terrain import filled_contours, slope_field
from gdviz.plots.theme import DASHED, Style

SurfaceFrame = Frame[FunctionResult, SurfaceView]


def contour_map(frame: SurfaceFrame) -> list[Chart]:
    result, view = frame.result, frame.view
    axes, here = view.plane(len(result.names)), current_point(frame)
    plane = Slice.at(result.objective, axes, here)
    across, up = (name_text(result.names[axis]) for axis in axes)
    backdrop = [Layer(filled_contours, plane)]
    if view.field:
        backdrop.append(Layer(slope_field, plane, result.scene.ascend))

    marks: list[Mark] = []
    if view.side == "slices":
        marks += [
            Rule(1 - side, here[axes[1 - side]], _slice_style(frame, side, 1.3, DASHED))
            for side in (0, 1)
        ]
    marks += runs_on_plane(frame, axes)
    if len(here) > 2:
        held = [
            f"{name_text(name)} = {number(here[axis])}"
            for axis, name in enumerate(result.names)
            if axis not in axes
        ]
        values = ", ".join(held[:3] + ["…"] * (len(held) > 3))
        marks.append(Note(tr("Slice at {values}; the path is a projection.", values=values)))

    def probe(at: Floats) -> str:
        full = plane.embed(at[None])[0]
        value, gradient = result.objective.value(full), result.objective.gradient(full)
        place = f"{across} = {number(at[0])}    {up} = {number(at[1])}"
        if np.isnan(value):
            return tr("{place}    f is not defined here", place=place)
        return f"{place}    f = {number(value)}    ∇f = {point(gradient)}"

    return [
        Chart(
            view_box(frame),
            across,
            up,
            backdrop=tuple(backdrop),
            marks=marks,
            legend=runs_legend(frame),
            equal=view.equal,
            colour_bar="f",
            name="map",
            zoom="box",
            probe=probe,
        )
    ]


def slices(frame: SurfaceFrame) -> list[Chart]:
    """The graph along each axis through the current point; its slope is the partial derivative."""
    result, here, box = frame.result, current_point(frame), view_box(frame)
    value, gradient = result.objective.value(here), result.objective.gradient(here)
    charts = []
    for side, axis in enumerate(frame.view.plane(len(result.names))):
        name, line = name_text(result.names[axis]), Slice.at(result.objective, (axis,), here)
        span = (box[2 * side], box[2 * side + 1])
        x, slope = float(here[axis]), float(gradient[axis])
        charts.append(
            Chart(
                (*span, *height_span(graph(line, span, 50)[:, 1])),
                name,
                title=tr("f along {name}:  ∂f/∂{name} = {slope}", name=name, slope=number(slope)),
                marks=[
                    Layer(graph_line, line, _slice_style(frame, side, 2.0)),
                    Layer(straight_line, x, value, slope, Style(frame.theme.ink, 1.4), 60),
                    dot((x, value), frame.theme.run(result.focus(frame.view)), 10),
                ],
            )
        )
    return charts


def current_point(frame: SurfaceFrame) -> Floats:
    """Where the run in focus stands, or last stood before it overflowed."""
    run = frame.result.runs[frame.result.focus(frame.view)]
    step = min(frame.step, run.steps)
    return np.asarray(run.path[step if np.isfinite(run.path[step]).all() else step - 1])


def view_box(frame: SurfaceFrame) -> Box:
    axes = frame.view.plane(len(frame.result.names))
    return frame.view.box or box_around(frame.result.landmarks[:, axes])


def _slice_style(frame: SurfaceFrame, side: int, width: float, dash: tuple[int, ...] = ()) -> Style:
    return Style((frame.theme.accent, frame.theme.good)[side], width, dash)


FIGURES = (
    Figure("contours", tr("Contours"), contour_map, main=True),
    Figure("loss", tr("Progress"), lambda frame: run_histories(frame, "f", "‖∇f‖")),
    Figure("slices", tr("Slices"), slices),
)
