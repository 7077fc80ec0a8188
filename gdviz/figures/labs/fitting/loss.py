"""The loss over the coefficients, with the path and the answer, and its history."""

import functools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gdviz.figures.history import history_chart, series_of
from gdviz.figures.labs.fitting.data import FittingFrame, answer_style
from gdviz.figures.paths import Trail, places, start_handle, start_key
from gdviz.figures.terrain import FilledContours, filled_contours, graph_line
from gdviz.model.analysis.ellipses import ellipses
from gdviz.model.analysis.landscape import Slice, graph, height_span
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box, box_around, span_of
from gdviz.model.base.messages import number, tr
from gdviz.model.base.settings import Numbers
from gdviz.model.labs.fitting.lab import FittingResult
from gdviz.render.chart import Chart
from gdviz.render.marks import Dots, Layer, Mark, Rule
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport


def loss_axes(frame: FittingFrame) -> tuple[int, ...]:
    """The coefficients along the loss chart's axes: two, unless the model has only one."""
    count = len(frame.result.names)
    return frame.view.plane(count) if count > 1 else (0,)


def _current_point(frame: FittingFrame) -> Floats:
    """Where the run stands, or last stood before it overflowed, in the result's `units`."""
    path = frame.result.path
    step = min(frame.step, len(path) - 1)
    return np.asarray(path[step if np.isfinite(path[step]).all() else step - 1])


def on_loss_chart(frame: FittingFrame, points: Floats) -> Floats:
    """Where points in the result's units lie: along its two axes, or on the graph of just one."""
    return places(frame.result.landscape, loss_axes(frame), points)


def moved(frame: FittingFrame, point: ArrayLike, place: tuple[float, float]) -> Numbers:
    """The coefficients of a point in the result's units, once moved to a place on the chart."""
    result, axes, point = frame.result, list(loss_axes(frame)), np.nan_to_num(point)
    point[axes] = place[: len(axes)]
    return result.scene.problem.named(result.units.to_data(point))


def loss_chart(frame: FittingFrame, through: Floats | None = None) -> Chart:
    """Contours in the result's `units`, or a graph if there is one coefficient.

    A slice goes `through` a given point, or else where the run stands.
    """
    result, theme, axes = frame.result, frame.theme, loss_axes(frame)
    plane = Slice.at(result.landscape, axes, _current_point(frame) if through is None else through)
    if len(axes) == 1:
        chart, path, axes = _graph(frame, plane), _on_graph(result), (0, 1)
    else:
        chart, path = _contours(frame, plane), result.path
    star = Style(theme.ink, 1.3, shape="star", hollow=True, size=11)
    way = tr("projection of the path") if len(result.names) > 2 else tr("descent")
    return replace(
        chart,
        marks=[
            start_handle(np.take(path[0], axes), theme),
            Dots(on_loss_chart(frame, result.answer[None]), replace(star, size=30)),
            Trail(path, frame.position, theme.run(0), (axes[0], axes[1])),
        ],
        legend=(start_key(theme), (way, theme.run(0)), (result.answer_name, star)),
        name="loss",
        locate=lambda points: on_loss_chart(frame, result.units.from_data(points)),
        zoom="box",
    )


def axis_label(result: FittingResult, axis: int) -> str:
    name, problem = result.names[axis], result.scene.problem
    if not problem.typed:
        weighs = axis < len(problem.features)
        name = tr("weight of {name}", name=problem.features[axis]) if weighs else tr("intercept")
    if (centring := result.units.centring) and not centring.to_typed.expressions[axis].is_Symbol:
        return tr("{name}, centred", name=name)
    return tr("{name}, standardised", name=name) if result.rescaled else name


def _loss_label(result: FittingResult) -> str:
    name = result.scene.problem.loss
    return tr("scaled {loss}", loss=name) if result.rescaled else name


def _contours(frame: FittingFrame, plane: Slice) -> Chart:
    result, view = frame.result, frame.view
    across, up = (result.names[axis] for axis in plane.axes)

    def probe(at: Floats) -> str:
        point = plane.embed(at[None])[0]
        shown = result.units.to_data(point)[list(plane.axes)]
        unit = result.fit.prepared.loss.unit(result.units.target_scale)
        value = result.landscape.value(point) * unit
        return f"{across} = {number(shown[0])}    {up} = {number(shown[1])}    L = {number(value)}"

    return Chart(
        view.box or box_around(result.landmarks[:, plane.axes], 0.16),
        axis_label(result, plane.axes[0]),
        axis_label(result, plane.axes[1]),
        backdrop=(Layer(_ground, plane),),
        title=tr("Slice at this step") if len(result.names) > 2 else "",
        equal=view.equal and result.fit.prepared.linear,
        colour_bar=_loss_label(result),
        probe=probe,
    )


def _ground(viewport: Viewport, plane: Slice) -> Iterator[Mark]:
    if found := ellipses(plane, viewport.padded(3), viewport.width, viewport.height):
        yield FilledContours(found, keyed=True)
    else:
        yield from filled_contours(viewport, plane)


def _graph(frame: FittingFrame, line: Slice) -> Chart:
    result = frame.result
    span = span_of(result.landmarks[:, 0], 0.2)
    box: Box = frame.view.box or (*span, *height_span(graph(line, span, 100)[:, 1]))
    return Chart(
        box,
        axis_label(result, 0),
        _loss_label(result),
        backdrop=(Layer(graph_line, line, Style(frame.theme.accent)),),
    )


@functools.lru_cache(maxsize=2)
def _on_graph(result: FittingResult) -> Floats:
    run = result.fit.shown_run
    return np.column_stack([run.path[:, 0], run.curve])


def progress_charts(frame: FittingFrame) -> list[Chart]:
    """The loss, and the gradient that the stopping test sees."""
    fit = frame.result.fit
    title = tr("‖∇L‖, standardised") if fit.problem.standardised else "‖∇L‖"
    norms = series_of(fit.working_run, "gradients")
    return [_loss_history(frame), history_chart(frame, title, [(norms, frame.theme.run(0))])]


def _loss_history(frame: FittingFrame) -> Chart:
    """With the answer's loss as a floor, unless that is too far below to show."""
    result, floor = frame.result, answer_style(frame.theme)
    losses, least = series_of(result.runs[0], "values"), result.fit.prepared.least_loss
    heights = np.nan_to_num(losses.outline[:, 1]).clip(0, 1e300)
    log = bool(heights.max() > 30 * heights.min())
    title = tr("loss ({name})", name=result.scene.problem.loss)
    chart = history_chart(frame, title, [(losses, frame.theme.run(0))], log)
    left, right, bottom, top = chart.box
    if log and least <= bottom / 1000:
        return chart
    under = least / 2 if log else least - (top - least) / 12
    return replace(
        chart,
        box=(left, right, min(bottom, under), top),
        backdrop=(Rule(1, least, floor), *chart.backdrop),
        legend=((result.answer_name, floor),),
    )
