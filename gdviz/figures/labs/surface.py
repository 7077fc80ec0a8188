"""The Surface lab's figures."""

import functools
from dataclasses import replace

from gdviz.figures.basins.layers import basin_layers
from gdviz.figures.figure import Figure, Frame
from gdviz.figures.history import run_histories
from gdviz.figures.labs.function import graph_line, runs_legend, runs_on_plane, straight_line
from gdviz.figures.labs.plane import axis_names, point_text, slice_note
from gdviz.figures.labs.surface_3d import surface_3d
from gdviz.figures.shades import failure_legend
from gdviz.figures.sweeps import SWEEPS
from gdviz.figures.terrain import filled_contours, slope_field
from gdviz.model.analysis.basins.maps import basins_of
from gdviz.model.analysis.landscape import Slice, graph, height_span
from gdviz.model.base.messages import number, tr
from gdviz.model.formula import name_text
from gdviz.model.labs.function import FunctionResult, runner_label
from gdviz.model.labs.surface import SurfaceView, box_in_view, current_point
from gdviz.render.chart import Chart
from gdviz.render.marks import Layer, Mark, Rule, dot
from gdviz.render.theme import DASHED, Style

SurfaceFrame = Frame[FunctionResult, SurfaceView]


def contour_map(frame: SurfaceFrame) -> list[Chart]:
    result, view = frame.result, frame.view
    axes, here = view.plane(len(result.names)), current_point(result, view, frame.step)
    plane = Slice.at(result.objective, axes, here)
    backdrop = [Layer(filled_contours, plane)]
    if view.field:
        backdrop.append(Layer(slope_field, plane, result.scene.ascend))
    chart = _map(frame, plane, tuple(backdrop), "f")
    if view.side != "slices":
        return [chart]
    cuts = (
        Rule(1 - side, here[axes[1 - side]], _slice_style(frame, side, 1.3, DASHED))
        for side in (0, 1)
    )
    return [chart.plus(under=[*cuts])]


def basin_map(frame: SurfaceFrame) -> list[Chart]:
    result, view = frame.result, frame.view
    basins = basins_of(result.scene, frame.focus, view.plane(len(result.names)))
    chart = _map(frame, basins.starts, (Layer(basin_layers, basins),), tr("steps"))
    title = tr("Where each start ends: {name}", name=runner_label(basins.method))
    # A lone run is named by the title. Its rate would make the legend rewrap under the slider.
    runs = chart.legend if len(result.runs) > 1 else chart.legend[:1]
    return [replace(chart, title=title, legend=(*runs, *failure_legend(frame.theme)))]


def _map(frame: SurfaceFrame, plane: Slice, backdrop: tuple[Mark, ...], scale: str) -> Chart:
    """The runs seen from above."""
    result, view = frame.result, frame.view
    return Chart(
        box_in_view(result, view),
        *axis_names(result, plane),
        backdrop=backdrop,
        marks=[*runs_on_plane(frame, view.plane(len(result.names))), *slice_note(result, plane)],
        legend=runs_legend(frame),
        equal=view.equal,
        colour_bar=scale,
        name="map",
        zoom="box",
        probe=functools.partial(point_text, result, plane),
        locate=lambda path: path[:, plane.axes],
    )


def slices(frame: SurfaceFrame) -> list[Chart]:
    """The graph along each axis through the current point; its slope is the partial derivative."""
    result, view = frame.result, frame.view
    here, box = current_point(result, view, frame.step), box_in_view(result, view)
    value, gradient = result.objective.value(here), result.objective.gradient(here)
    charts = []
    for side, axis in enumerate(view.plane(len(result.names))):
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
                    dot((x, value), frame.theme.run(frame.focus), 10),
                ],
            )
        )
    return charts


def _slice_style(frame: SurfaceFrame, side: int, width: float, dash: tuple[int, ...] = ()) -> Style:
    return Style((frame.theme.accent, frame.theme.good)[side], width, dash)


FIGURES = (
    Figure("contours", tr("Contours"), contour_map, main=True),
    Figure("3d", tr("3D"), surface_3d, main=True),
    Figure("basins", tr("Basins"), basin_map, main=True),
    SWEEPS,
    Figure("loss", tr("Progress"), lambda frame: run_histories(frame, "f", "‖∇f‖")),
    Figure("slices", tr("Slices"), slices),
)
