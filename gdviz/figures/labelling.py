"""Putting the user's own labels on the charts of any figure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from gdviz.model.labs.base import View
from gdviz.model.labs.labels import NO_LABELS, Annotation, Labels, PanelLabels
from gdviz.render.chart import Chart
from gdviz.render.marks import Arrows, Handle
from gdviz.render.painter import PlotPainter
from gdviz.render.text.markup import Markup, text_size
from gdviz.render.theme import Style

# A handle of this name belongs to the annotations of one panel: "annotations", figure, panel.
HANDLE = "annotations"
TEXT_SIZE = 13


def labelled(
    charts: Sequence[Chart], figure: str, labels: Labels, panel: int | None = None
) -> list[Chart]:
    """A figure's charts as the user has labelled them; with `panel`, only the one at that index."""
    if labels == NO_LABELS and panel is None:
        return list(charts)
    own = labels.of(figure)
    shown = [
        _labelled_chart(chart, own.panel(index), labels, f"{HANDLE} {figure} {index}")
        for index, chart in enumerate(charts)
        if panel in (None, index)
    ]
    if own.title and len(shown) == 1:
        shown[0] = replace(shown[0], title=_text(own.title, ""))
    elif own.title and shown:
        shown[0] = replace(shown[0], heading=_text(own.title, ""))
    return shown


def run_label(view: View, index: int, usual: str) -> str:
    """A run's entry in a legend: the name that the user gave it, or else the `usual` one."""
    return _text(view.labels.run_name(index), usual)


def takes_limits(chart: Chart) -> bool:
    """A 3D view or a diagram has no region to set."""
    return chart.axes or bool(chart.zoom)


def _text(own: str, usual: str) -> str:
    return Markup(" ".join(own.split())) if own else usual


def _labelled_chart(chart: Chart, own: PanelLabels, labels: Labels, handle: str) -> Chart:
    chart = replace(
        chart,
        x_label=_text(own.x_label, chart.x_label),
        y_label=_text(own.y_label, chart.y_label),
        legend=chart.legend if labels.legend else (),
        colour_bar=chart.colour_bar if labels.colour_bar else "",
    )
    if own.limits and takes_limits(chart) and fits_log_axes(own, chart):
        chart = replace(chart, box=own.limits, exact_box=True, zero_floor=False)
    if own.annotations:
        points = [end for each in own.annotations for end in (each.at, each.to or (np.nan,) * 2)]
        chart = chart.plus(Annotations(handle, points, Style(""), own.annotations))
    return chart


def fits_log_axes(own: PanelLabels, chart: Chart) -> bool:
    """Whether the limits are positive wherever the chart's axis is logarithmic."""
    lows = own.limits[::2] if own.limits else ()
    return all(low > 0 for low, log in zip(lows, chart.log, strict=False) if log)


@dataclass(frozen=True, eq=False)
class Annotations(Handle):
    """The user's notes and arrows. Each has two `points` to drag: its text and its arrow's tip."""

    annotations: Sequence[Annotation] = ()

    def paint(self, painter: PlotPainter) -> None:
        for annotation in self.annotations:
            _paint_annotation(painter, annotation)


def _paint_annotation(painter: PlotPainter, annotation: Annotation) -> None:
    viewport, text = painter.viewport, _text(annotation.text, "")
    middle = viewport.pixels(annotation.at)[0].clip(-1e6, 1e6)
    size = 12 if viewport.theme.compact else TEXT_SIZE
    half = np.array(text_size(text, size)) / 2 + (3, 1) if text else np.zeros(2)
    if annotation.to:
        way = viewport.pixels(annotation.to)[0].clip(-1e6, 1e6) - middle
        # The arrow begins at the edge of the text.
        share = (half / np.maximum(np.abs(way), 1e-9)).min()
        if share < 1:
            tail = viewport.points(middle + share * way)
            Arrows(tail, annotation.to, Style(viewport.theme.ink, 1.3)).paint(painter)
    if text:
        painter.plate(QRectF(*(middle - half), *(2 * half)), 4, 0.85)
        painter.text(text, tuple(middle), (0.5, 0.5), size=size)


def dragging_annotation(
    labels: Labels, handle: str, index: int, point: tuple[float, float]
) -> dict[str, Any]:
    """The change that moves point `index` of an `Annotations` handle."""
    _, figure, panel = handle.split(" ")
    own, (which, is_tip) = labels.of(figure).panel(int(panel)), divmod(index, 2)
    moved = tuple(
        each if at != which else replace(each, to=point) if is_tip else replace(each, at=point)
        for at, each in enumerate(own.annotations)
    )
    return {"view.labels": labels.with_panel(figure, int(panel), replace(own, annotations=moved))}
