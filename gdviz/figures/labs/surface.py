"""The Surface lab's figures."""

from dataclasses import replace

from gdviz.figures.backprop.formula import BACKPROP
from gdviz.figures.basins.layers import basin_layers
from gdviz.figures.figure import Figure, Frame
from gdviz.figures.history import run_histories
from gdviz.figures.labs.regions import walls_in, with_region, with_walls
from gdviz.figures.landscape import SLICES, chart_from_above, contour_chart
from gdviz.figures.shades import failure_legend
from gdviz.figures.solid.figure import SOLID, solid_charts
from gdviz.figures.steps.line import LINE_SEARCH
from gdviz.figures.steps.overlay import StepOverlay
from gdviz.figures.sweeps import SWEEPS
from gdviz.figures.terrain import slope_field
from gdviz.model.analysis.basins.maps import basins_of
from gdviz.model.base.messages import tr
from gdviz.model.labs.function import FunctionResult
from gdviz.model.labs.landscape import plane_in_view
from gdviz.model.labs.surface import SurfaceView
from gdviz.render.chart import Chart
from gdviz.render.marks import Layer

SurfaceFrame = Frame[FunctionResult, SurfaceView]


def contour_map(frame: SurfaceFrame) -> list[Chart]:
    result, view, chart = frame.result, frame.view, contour_chart(frame)
    plane = plane_in_view(result, view, frame.step)
    if view.field:
        arrows = Layer(slope_field, plane, result.scene.ascend)
        chart = replace(chart, backdrop=(*chart.backdrop, arrows))
    # A penalty changes the ground just where the veil would hide it.
    veiled = not (walls_in(frame) and result.runs[frame.focus].method.handling == "penalty")
    chart = with_region(with_walls(chart, frame, plane), frame, plane, veiled)
    return [chart.plus(StepOverlay(frame, view.plane(len(result.names))))]


def basin_map(frame: SurfaceFrame) -> list[Chart]:
    result, axes = frame.result, frame.view.plane(len(frame.result.names))
    basins = basins_of(result.sweep_spec(frame.focus), axes)
    chart = chart_from_above(frame, basins.starts, (Layer(basin_layers, basins),), tr("steps"))
    title = tr("Where each start ends: {name}", name=result.runner_label(frame.focus))
    # A lone run is named by the title. Its rate would make the legend rewrap under the slider.
    runs = chart.legend if result.racing else chart.legend[:1]
    chart = replace(chart, title=title, legend=(*runs, *failure_legend(frame.theme)))
    return [with_region(chart, frame, basins.starts, veiled=False).plus(StepOverlay(frame, axes))]


FIGURES = (
    Figure("contours", tr("Contours"), contour_map, main=True),
    replace(SOLID, draw=lambda frame: solid_charts(frame, arrows=frame.view.field)),
    Figure("basins", tr("Basins"), basin_map, main=True, shows_outcome=True),
    SWEEPS,
    BACKPROP,
    Figure("loss", tr("Progress"), lambda frame: run_histories(frame, "f", "‖∇f‖")),
    SLICES,
    LINE_SEARCH,
)
