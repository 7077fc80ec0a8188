"""The loss over the coefficients, with the paths and the answer, and its history."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gdviz.figures.history import history_chart, run_lines
from gdviz.figures.labelling import run_label
from gdviz.figures.labs.fitting.data import FittingFrame, answer_style
from gdviz.figures.labs.fitting.penalty import draws_penalty_apart, penalty_contours
from gdviz.figures.landscape import contour_chart, has_plane
from gdviz.figures.paths import Trail, Trails, run_styles, runs_legend, start_handle, start_key
from gdviz.figures.terrain import graph_line
from gdviz.model.analysis.landscape import Slice, graph, height_span
from gdviz.model.base.arrays import Floats
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.geometry import span_of
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import Numbers
from gdviz.model.labs.landscape import plane_in_view
from gdviz.model.optimize import Run
from gdviz.render.chart import Chart
from gdviz.render.marks import Dots, Layer, Note, Rule
from gdviz.render.theme import Style


def loss_axes(frame: FittingFrame) -> tuple[int, ...]:
    """The coefficients along the loss chart's axes: two, unless the model has only one."""
    return frame.view.plane(len(frame.result.names)) if has_plane(frame.result) else (0,)


def on_loss_chart(frame: FittingFrame, points: Floats) -> Floats:
    """Where points in the result's units lie: on its plane, or on the graph of one coefficient."""
    result = frame.result
    if has_plane(result):
        return plane_in_view(result, frame.view, frame.step).project(points)
    return np.column_stack([points, result.landscape.values(points)])


def moved(frame: FittingFrame, point: ArrayLike, place: tuple[float, float]) -> Numbers:
    """The coefficients of a point in the result's units, once moved to a place on the chart."""
    result = frame.result
    plane = plane_in_view(result, frame.view, frame.step)
    return result.scene.problem.named(
        result.units.to_data(plane.moved(np.nan_to_num(point), place))
    )


def loss_chart(frame: FittingFrame, through: Floats | None = None) -> Chart:
    """Contours in the result's `units`, or a graph if there is one coefficient.

    A slice goes `through` a given point, or else where the run in focus stands.
    """
    chart = contour_chart(frame, through) if has_plane(frame.result) else _graph(frame)
    return _with_answer(frame, replace(chart, legend=()), tr("Slice at this step"))


def loss_and_penalty_chart(frame: FittingFrame) -> Chart:
    """`loss_chart`, but with any penalty drawn apart from the loss if the view says so."""
    if not draws_penalty_apart(frame):
        return loss_chart(frame)
    return _with_answer(frame, penalty_contours(frame), tr("Slice through the optimum"))


def _with_answer(frame: FittingFrame, chart: Chart, slice_title: str) -> Chart:
    result, theme = frame.result, frame.theme
    star = Style(theme.ink, 1.3, shape="star", hollow=True, size=11)
    answer = Dots(on_loss_chart(frame, result.answer[None]), replace(star, size=30))
    sliced = len(result.names) > 2
    way = run_label(frame.view, 0, tr("projection of the path") if sliced else tr("descent"))
    keys = runs_legend(frame) if result.racing else (start_key(theme), (way, theme.run(0)))
    return replace(
        chart,
        # The title says what a note would, and leaves the corners of so small a chart free.
        title=slice_title if sliced else "",
        marks=[answer, *(mark for mark in chart.marks if not isinstance(mark, Note))],
        legend=(*keys, *[(result.answer_name, star)] * bool(result.fit.exact), *chart.legend),
        name="loss",
        locate=lambda points: on_loss_chart(frame, result.units.from_data(points)),
    )


def _graph(frame: FittingFrame) -> Chart:
    result, line = frame.result, Slice(frame.result.landscape, (0,))
    span, runs = span_of(result.landmarks[:, 0], 0.2), result.shown_runs
    colour = frame.theme.muted if result.racing else frame.theme.accent
    trails = [
        Trail(_on_graph(runs[index]), frame.position, style)
        for index, style in run_styles(frame).items()
    ]
    return Chart(
        frame.view.box or (*span, *height_span(graph(line, span, 100)[:, 1])),
        result.coefficient_label(0),
        result.height_label,
        backdrop=(Layer(graph_line, line, Style(colour)),),
        marks=[start_handle(_on_graph(runs[0])[0], frame.theme), Trails(trails)],
        zoom="box",
    )


@cached_with_first
def _on_graph(run: Run) -> Floats:
    return np.column_stack([run.path[:, 0], run.curve])


def progress_charts(frame: FittingFrame) -> list[Chart]:
    """The loss, and the gradient that the stopping test sees."""
    result = frame.result
    title = tr("‖∇L‖, standardised") if result.scene.problem.standardised else "‖∇L‖"
    lines, every = run_lines(frame, [fit.working_run for fit in result.fits], "residuals")
    return [_loss_history(frame), history_chart(frame, title, lines, fitted_to=every)]


def _loss_history(frame: FittingFrame) -> Chart:
    """With the answer's loss as a floor, unless that is too far below to show."""
    result, floor = frame.result, answer_style(frame.theme)
    (lines, every), least = run_lines(frame, result.runs, "values"), result.fit.prepared.least_loss
    heights = np.nan_to_num(np.concatenate([each.outline[:, 1] for each in every])).clip(0, 1e300)
    log = bool(heights.max() > 30 * heights.min())
    title = tr("{name} loss", name=result.scene.problem.loss)
    if result.fit.prepared.penalty:
        title = tr("{name} loss + penalty", name=result.scene.problem.loss)
    chart = history_chart(frame, title, lines, log, fitted_to=every)
    left, right, bottom, top = chart.box
    if frame.predicting or np.isnan(least) or (log and least <= bottom / 1000):
        return chart
    under = least / 2 if log else least - (top - least) / 12
    return replace(
        chart,
        box=(left, right, min(bottom, under), top),
        backdrop=(Rule(1, least, floor), *chart.backdrop),
        legend=((result.answer_name, floor),),
    )
