"""Any objective on a plane, with a race's paths: its contours from above, and slices through it."""

import functools
from collections.abc import Iterator

import numpy as np

from gdviz.figures.figure import Figure, Frame
from gdviz.figures.paths import Trail, Trails, run_styles, runs_legend, start_handle
from gdviz.figures.terrain import FilledContours, filled_contours, graph_line, straight_line
from gdviz.model.analysis.ellipses import ellipses
from gdviz.model.analysis.landscape import Slice, graph, height_span
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import FARTHEST
from gdviz.model.base.messages import number, tr
from gdviz.model.labs.landscape import LandscapeResult, LandscapeView, current_point
from gdviz.model.labs.race import MOST_RUNNERS
from gdviz.model.optimize import Run
from gdviz.render.chart import Chart, notice
from gdviz.render.marks import Layer, Mark, Note, Rule, dot
from gdviz.render.theme import DASHED, Style
from gdviz.render.viewport import Viewport

LandscapeFrame = Frame[LandscapeResult, LandscapeView]


def has_plane(result: LandscapeResult) -> bool:
    return len(result.names) > 1


def contour_chart(frame: LandscapeFrame, through: Floats | None = None) -> Chart:
    """The contours and the runs. The plane goes `through` a point, or where the run stands."""
    result, view = frame.result, frame.view
    here = current_point(result, view, frame.step) if through is None else through
    plane = result.plane(view, here)
    chart = chart_from_above(frame, plane, (Layer(ground, plane),), result.height_label)
    if view.side != SLICES.name:
        return chart
    place = plane.project(here[None])[0]
    cuts = [
        Rule(1 - side, place[1 - side], _slice_style(frame, side, 1.3, DASHED)) for side in (0, 1)
    ]
    return chart.plus(under=cuts)


def chart_from_above(
    frame: LandscapeFrame, plane: Slice, backdrop: tuple[Mark, ...], colour_bar: str
) -> Chart:
    """The start and the runs on show, projected onto a plane, over any backdrop."""
    result, view = frame.result, frame.view
    runs, (across, up) = result.shown_runs, result.axis_labels(plane)
    trails = [
        _trail(runs[index], plane, frame.position, style)
        for index, style in run_styles(frame).items()
    ]
    start = start_handle(plane.project(runs[0].path[:1])[0], frame.theme)
    return Chart(
        result.box(view, plane),
        across,
        up,
        backdrop=backdrop,
        marks=[start, Trails(trails), *plane_note(result, plane)],
        legend=runs_legend(frame),
        equal=result.equal_scales(view),
        colour_bar=colour_bar,
        name="map",
        zoom="box",
        probe=functools.partial(result.place_text, plane),
        locate=plane.project,
    )


def plane_note(result: LandscapeResult, plane: Slice) -> list[Mark]:
    return [Note(text)] if (text := result.plane_note(plane)) else []


def _trail(run: Run, plane: Slice, position: float, style: Style) -> Trail:
    if plane.axes:
        # A trail picks out two columns of only those steps that it draws.
        return Trail(run.path, position, style, (plane.axes[0], plane.axes[1]))
    return Trail(_projected(run, plane), position, style)


@functools.lru_cache(maxsize=MOST_RUNNERS)
def _projected(run: Run, plane: Slice) -> Floats:
    return plane.project(run.path)


def ground(viewport: Viewport, plane: Slice) -> Iterator[Mark]:
    """The filled contours of a plane, which are exact ellipses where it is a quadratic."""
    if exact := ellipses(plane, viewport.padded(3), viewport.width, viewport.height):
        yield FilledContours(exact, keyed=True)
    else:
        yield from filled_contours(viewport, plane)


def slice_charts(frame: LandscapeFrame) -> list[Chart]:
    """The graph along each of the plane's directions through the current point, and its tangent."""
    result, view = frame.result, frame.view
    here = current_point(result, view, frame.step)
    plane = result.plane(view, here)
    box, place = result.box(view, plane), plane.project(here[None])
    value, slopes = float(plane.values(place)[0]), plane.gradients(place)[0].tolist()
    if not abs(value) < FARTHEST:
        return [notice(tr("Here {f} has no value, or is too large to draw.", f=result.symbol))]
    names = zip(result.axis_labels(plane), result.axis_symbols(plane), strict=True)
    charts = []
    for side, (label, name) in enumerate(names):
        line, span = plane.line(side, place[0]), (box[2 * side], box[2 * side + 1])
        x, slope = float(np.take(place, side)), slopes[side]
        title = tr(
            "{f} along {name}:  ∂{f}/∂{name} = {slope}",
            f=result.symbol,
            name=name,
            slope=number(slope),
        )
        charts.append(
            Chart(
                (*span, *height_span(graph(line, span, 50)[:, 1])),
                label,
                title=title,
                marks=[
                    Layer(graph_line, line, _slice_style(frame, side, 2.0)),
                    Layer(straight_line, x, value, slope, Style(frame.theme.ink, 1.4), 60),
                    dot((x, value), frame.theme.run(frame.focus), 10),
                ],
            )
        )
    return charts


def _slice_style(
    frame: LandscapeFrame, side: int, width: float, dash: tuple[int, ...] = ()
) -> Style:
    return Style((frame.theme.accent, frame.theme.good)[side], width, dash)


SLICES = Figure("slices", tr("Slices"), slice_charts, applies=has_plane)
