"""One chart laid out in a cell, with its axes and header, and painted."""

import math
import operator
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gdviz.model.base.geometry import Box, drawable
from gdviz.render.axis import Axis, paint_grid, paint_ticks
from gdviz.render.caches import BackdropCache
from gdviz.render.chart import Chart, Conditions
from gdviz.render.header import Header, elided
from gdviz.render.marks import Mark, Note
from gdviz.render.painter import PlotPainter, restoring, text_size
from gdviz.render.pixel_buffer import can_ink
from gdviz.render.recorder import paint_reusing
from gdviz.render.text.language import say
from gdviz.render.theme import LIGHT, Theme
from gdviz.render.viewport import Viewport

LABEL_ROOM = 20
LABEL_SIZES = (13, 12, 11, 10, 9)
COLOUR_BAR_ROOM = 78
_what_shapes = operator.attrgetter(
    *("box", "x_label", "y_label", "title", "legend"),
    *("log", "zero_floor", "whole", "equal", "axes", "colour_bar"),
)


class Plot:
    """`live` plots keep bitmaps between frames; the others paint true vectors every time.

    The `area` within the axes is, like the `cell`, in the board's pixels.
    """

    def __init__(self, live: bool, opaque: bool) -> None:
        self._live, self._opaque = live, opaque
        self.chart = Chart((0, 1, 0, 1))
        self.viewport = Viewport(self.chart.box, 1, 1, LIGHT)
        self.cell = self.area = QRectF()
        self.header = Header((), (), 0)
        self.hint = ""
        self._axes = Axis(), Axis()
        self._layout: object = None
        self._kept: BackdropCache | None = None

    def show_chart(self, chart: Chart, frame: Conditions, cell: QRectF) -> None:
        self.chart, self.cell = chart, cell
        if self._layout != (layout := (_what_shapes(chart), frame.theme, cell)):
            self._layout = layout
            self._lay_out(frame.theme)
        self.viewport = replace(self.viewport, draft=frame.draft, ask=frame.ask)

    def release(self) -> None:
        """Give up the bitmaps until the next painting."""
        self._kept = None

    def _lay_out(self, theme: Theme) -> None:
        chart, width, height = self.chart, self.cell.width(), self.cell.height()
        box = _in_axis_units(chart)
        left, right, bottom = 8.0, 18.0, 8.0
        if chart.colour_bar:
            right = max(COLOUR_BAR_ROOM, min(text_size(say(chart.colour_bar))[0] + 16, width / 4))
        if chart.axes:
            bottom += 20 + LABEL_ROOM * bool(chart.x_label)
            rough = _widened(box, width, height) if chart.equal else box
            # Coarse steps keep the plot from twitching as the labels change.
            labels = self._axis(1, rough, height - bottom).widest
            left += max(12 * math.ceil(labels / 12), 36) + 6 + LABEL_ROOM * bool(chart.y_label)
        across = max(width - left - right, 20)
        self.header = Header.fit(chart.title, chart.legend, across)
        top = 6 + max(self.header.height, 20 if chart.colour_bar else 6)
        area = QRectF(left, top, across, max(height - top - bottom, 20))
        self.area = area.translated(self.cell.topLeft())
        if chart.equal:
            box = _widened(box, area.width(), area.height())
        self.viewport = Viewport(box, area.width(), area.height(), theme, chart.log)
        if chart.axes:
            self._axes = self._axis(0, box, area.width()), self._axis(1, box, area.height())

    def _axis(self, index: int, box: Box, pixels: float) -> Axis:
        log, whole = self.chart.log[index], self.chart.whole[index]
        low, high = box[2 * index], box[2 * index + 1]
        axis = Axis.fit(low, high, pixels, log=log, whole=whole, upright=index == 1)
        return axis.from_zero() if index == 1 and self.chart.zero_floor else axis

    def paint(self, qpainter: QPainter) -> None:
        marks = [*self.chart.marks, *([Note(self.hint, (0, 1))] if self.hint else [])]
        if self._live:
            self._paint_by_bitmap(qpainter, marks)
            return
        with restoring(qpainter):
            painter = PlotPainter(
                _moved(qpainter, self.area.topLeft()), self.viewport, 1.0, live=False
            )
            chart, place = self.chart, (self.cell, self.area, self.viewport, self._axes)
            backdrop = (place, chart.backdrop, chart.colour_bar, chart.axes)
            paint_reusing(qpainter, backdrop, lambda: self._paint_backdrop(painter))
            axes = (place, chart.x_label, chart.y_label, chart.axes)
            paint_reusing(qpainter, axes, lambda: self._paint_axes(painter))
            paint_reusing(qpainter, (place, self.header), lambda: self.header.paint(painter))
            self._paint_marks(painter, marks)

    def _paint_by_bitmap(self, qpainter: QPainter, marks: Iterable[Mark]) -> None:
        chart, viewport, scale = self.chart, self.viewport, qpainter.deviceTransform().m11()
        kept, corner = self._kept_at(scale), self.area.topLeft() - self.cell.topLeft()
        inked, pixels = kept.buffer if can_ink(viewport.ask) else None, kept.buffer.pixels
        labels = say(chart.x_label), say(chart.y_label), say(chart.colour_bar), chart.axes
        look = (self.area, corner, viewport.theme, labels, inked)
        # The margins begin outside the line round the area.
        left, top = math.ceil((corner.x() - 1) * scale), int((corner.y() - 1) * scale)
        bottom = int((corner.y() + viewport.height + 1) * scale)
        # The header's soft edges reach a little left of the area.
        banner = pixels[:top, int((corner.x() - 3) * scale) :]

        def paint_backdrop(painter: PlotPainter) -> None:
            self._paint_backdrop(painter)
            margins = pixels[:bottom, :left], pixels[bottom:]
            kept.axes.lay(painter, (look, self._axes), self._paint_axes, margins)

        with QPainter(kept.buffer.image) as own:
            painter = PlotPainter(_moved(own, corner), viewport, scale, True, inked)
            kept.lay_backdrop(painter, (look, self._axes, viewport, chart.backdrop), paint_backdrop)
            kept.header.lay(painter, (look, self.header), self.header.paint, [banner])
            self._paint_marks(painter, marks)
        qpainter.drawImage(self.cell.topLeft(), kept.buffer.image)

    def _kept_at(self, scale: float) -> BackdropCache:
        # Rounding up leaves no seam between plots at any scale.
        width, height = self.cell.width() * scale, self.cell.height() * scale
        size = QSize(math.ceil(width), math.ceil(height)).expandedTo(QSize(1, 1))
        if not self._kept or (self._kept.size, self._kept.scale) != (size, scale):
            self._kept = BackdropCache(size, scale, self._opaque)
        return self._kept

    def _paint_marks(self, painter: PlotPainter, marks: Iterable[Mark]) -> None:
        with painter.clipped(QRectF(QPointF(), self.area.size())):
            for mark in marks:
                mark.paint(painter)

    def _paint_backdrop(self, painter: PlotPainter) -> None:
        chart, qpainter, theme = self.chart, painter.qpainter, self.viewport.theme
        width, height = self.viewport.width, self.viewport.height
        if chart.axes and not chart.colour_bar:
            paint_grid(painter, *self._axes)
        self._paint_marks(painter, chart.backdrop)
        if chart.colour_bar:
            title, size = _fitted(chart.colour_bar, self.cell.right() - self.area.right() - 14)
            painter.text(title, (width + 12, -12), colour=theme.muted, size=size)
        if chart.axes:
            qpainter.setPen(QPen(QColor(theme.rule), 1))
            qpainter.setBrush(Qt.BrushStyle.NoBrush)
            qpainter.drawRect(QRectF(-0.5, -0.5, width + 1, height + 1))

    def _paint_axes(self, painter: PlotPainter) -> None:
        chart, area, qpainter = self.chart, self.area, painter.qpainter
        if not chart.axes:
            return
        paint_ticks(painter, *self._axes, self.cell.right() - area.left())
        label, size = _fitted(chart.x_label, area.width())
        painter.text(label, (area.width() / 2, area.height() + 34), (0.5, 0.5), size=size)
        above = min(area.top() - self.cell.top(), 30)
        label, size = _fitted(chart.y_label, area.height() + 2 * above)
        with restoring(qpainter):
            qpainter.translate(self.cell.left() + 15 - area.left(), area.height() / 2)
            qpainter.rotate(-90)
            painter.text(label, (0, 0), (0.5, 0.5), size=size)


def _moved(qpainter: QPainter, origin: QPointF) -> QPainter:
    qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)
    qpainter.translate(origin)
    return qpainter


def _fitted(text: str, room: float) -> tuple[str, int]:
    """A label and its size: it shrinks to fit before it is cut short."""
    text = say(text)
    size = next((size for size in LABEL_SIZES if text_size(text, size)[0] <= room), LABEL_SIZES[-1])
    return elided(text, room, size), size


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
