"""Sharing out a chart's cell between the plot, its axes, its header and its colour bar."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from gdviz.model.base.geometry import Box, drawable
from gdviz.render.axis import Axis
from gdviz.render.chart import Chart
from gdviz.render.colour_bar import colour_bar_room
from gdviz.render.header import Header
from gdviz.render.text.language import say
from gdviz.render.text.markup import text_size
from gdviz.render.theme import Theme

LEAST_SIDE = 20


@dataclass(frozen=True)
class Layout:
    """Where a chart's parts go, in pixels from the top left corner of its cell."""

    area: QRectF  # inside the axes
    box: Box  # the part of the plane that fills the area; on a log axis, powers of ten
    axes: tuple[Axis, Axis]
    header: Header
    x_label_drop: float  # from the area's bottom edge to the middle of the axis's name
    y_label_reach: float  # from its left edge


def lay_out(chart: Chart, theme: Theme, cell: QSizeF) -> Layout:
    """A compact theme gives each margin only what its text needs, and the rest to the plot."""
    width, height, compact = cell.width(), cell.height(), theme.compact
    box, edge = _in_axis_units(chart), 1.0 if compact else 8.0
    x_label, y_label = (_label_room(label, compact) for label in (chart.x_label, chart.y_label))
    bottom = edge + (x_label + (15 if compact else 20) if chart.axes else 0)
    right = 6.0 if compact else 18.0
    if chart.colour_bar:
        right = colour_bar_room(chart.colour_bar, theme) + (0 if compact else 3)

    def within(left: float) -> tuple[QRectF, Box, Header]:
        across = max(width - left - right, LEAST_SIDE)
        # The header may reach over the colour bar and, on a compact page, over the left margin.
        end = width - edge if compact or chart.colour_bar else left + across
        room = max(end - (edge if compact else left), across)
        header = Header.fit(chart.title, chart.legend, room, compact)
        top = max(header.height, 8) if compact else 6 + max(header.height, 6)
        area = QRectF(left, top, across, max(height - top - bottom, LEAST_SIDE))
        if chart.equal and chart.exact_box:
            area = _shrunk_to_shape(area, box)
        # A header that is wider than the plot begins further left.
        header = replace(header, left=min(end - header.width - area.left(), 0))
        widens = chart.equal and not chart.exact_box
        return area, _widened(box, area.width(), area.height()) if widens else box, header

    left, axes = edge, (Axis(), Axis())
    if chart.axes and compact:
        # The numbers up the side depend on the area, whose margin depends on their width.
        area, shown, _ = within(edge + y_label + 25)
        left += y_label + _axis(chart, 1, shown, area.height()).widest + 7
    elif chart.axes:
        rough = _widened(box, width, height) if chart.equal else box
        numbers = _axis(chart, 1, rough, height - bottom).widest
        # Coarse steps keep the plot from twitching as the numbers change.
        left += y_label + max(12 * math.ceil(numbers / 12), 36) + 6
    area, shown, header = within(left)
    if chart.axes:
        axes = _axis(chart, 0, shown, area.width()), _axis(chart, 1, shown, area.height())
    inset = edge if compact else 5
    drop = bottom - (edge if compact else 4) - x_label / 2
    return Layout(area, shown, axes, header, drop, left - inset - y_label / 2)


def _label_room(label: str, compact: bool) -> float:
    """The thickness of the strip that holds an axis's name."""
    return max(text_size(say(label), 12)[1], 14 if compact else 20) if label else 0


def _axis(chart: Chart, index: int, box: Box, pixels: float) -> Axis:
    low, high = box[2 * index], box[2 * index + 1]
    log, whole = chart.log[index], chart.whole[index]
    axis = Axis.fit(low, high, pixels, log=log, whole=whole, upright=index == 1)
    return axis.from_zero() if index == 1 and chart.zero_floor else axis


def _in_axis_units(chart: Chart) -> Box:
    spans = [
        drawable(*(np.log10(np.maximum(span, 1e-300)) if log else span))
        for span, log in zip((chart.box[:2], chart.box[2:]), chart.log, strict=True)
    ]
    return (*spans[0], *spans[1])


def _widened(box: Box, width: float, height: float) -> Box:
    """The smallest box round `box` that has one scale on both axes."""
    left, right, bottom, top = box
    half = max((right - left) / max(width, 1), (top - bottom) / max(height, 1)) / 2
    x, y = (left + right) / 2, (bottom + top) / 2
    return (
        *drawable(x - half * width, x + half * width),
        *drawable(y - half * height, y + half * height),
    )


def _shrunk_to_shape(area: QRectF, box: Box) -> QRectF:
    """The largest part of an area, in its middle, that shows `box` at one scale on both axes."""
    across, up = box[1] - box[0], box[3] - box[2]
    scale = min(area.width() / across, area.height() / up)
    width, height = (max(scale * side, LEAST_SIDE) for side in (across, up))
    spare_width, spare_height = area.width() - width, area.height() - height
    return QRectF(area.left() + spare_width // 2, area.top() + spare_height // 2, width, height)
