"""The loss on a plane round a run of many coefficients, with the true loss beside it."""

from dataclasses import replace
from typing import Any

from gdviz.figures.figure import Figure, Frame
from gdviz.figures.history import history_chart, series_of
from gdviz.figures.labs.fitting.data import FittingFrame
from gdviz.figures.landscape import contour_chart
from gdviz.figures.solid.figure import solid_charts
from gdviz.model.base.messages import tr
from gdviz.model.labs.fitting.plane import FEWEST_COEFFICIENTS, LANDSCAPE, PlaneResult, plane_result
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.render.chart import Chart, notice
from gdviz.render.marks import Dots, Handle
from gdviz.render.theme import DASHED, Style


def landscape_charts(frame: FittingFrame) -> list[Chart]:
    """Contours or 3D, over a strip that shows how far the plane misleads."""
    view = frame.view
    seed = view.plane_seed if view.directions == "random" else None
    found: PlaneResult | None = frame.ask(plane_result, frame.result, frame.focus, seed)
    if not found:
        return [notice()]
    flat_view = replace(view, side="", tangent=False, focus=found.index)
    flat: Frame[Any, Any] = Frame(
        found, flat_view, frame.position, frame.theme, frame.draft, frame.ask
    )
    chart = solid_charts(flat)[0] if view.plane_in_3d else contour_chart(flat)
    # The plane follows from the run, so its start cannot be dragged there.
    marks = [
        Dots(each.points, each.style) if isinstance(each, Handle) else each for each in chart.marks
    ]
    own, under = frame.theme.run(found.index), Style(frame.theme.ink, 1.6, DASHED)
    lines = [(series_of(found, "heights"), under), (series_of(found, "losses"), own)]
    legend = (tr("true loss"), own), (tr("on the plane, under the path"), under)
    return [
        replace(
            chart, marks=marks, name=LANDSCAPE, zoom="", locate=chart.locate and found.places_of
        ),
        replace(history_chart(flat, "", lines, legend=legend), strip=True),
    ]


def _has_many_coefficients(result: FittingResult) -> bool:
    return len(result.names) >= FEWEST_COEFFICIENTS


PLANE = Figure(
    LANDSCAPE, tr("Landscape"), landscape_charts, True, _has_many_coefficients, shows_outcome=True
)
