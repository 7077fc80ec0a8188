"""Painting one chart in its cell: the backdrop, axes, header, marks and labels."""

import math
import operator
from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gdviz.render.axis import Axis, paint_grid, paint_ticks
from gdviz.render.caches import BackdropCache
from gdviz.render.chart import Chart, Conditions
from gdviz.render.header import Header
from gdviz.render.layout import Layout, lay_out
from gdviz.render.marks import Mark, Note
from gdviz.render.painter import PlotPainter, restoring
from gdviz.render.pixel_buffer import strokes_are_compiled
from gdviz.render.placement import LabelLayout
from gdviz.render.recorder import paint_reusing
from gdviz.render.text.language import say
from gdviz.render.text.markup import elided, text_size
from gdviz.render.theme import LIGHT
from gdviz.render.viewport import Viewport

LABEL_SIZES = (13, 12, 11, 10, 9)
_fields_that_affect_layout = operator.attrgetter(
    *("box", "x_label", "y_label", "title", "legend"),
    *("log", "zero_floor", "whole", "equal", "exact_box", "axes", "colour_bar"),
)


class Plot:
    """A chart, laid out in a `cell` of the picture. `area` is the part inside the axes.

    A `live` plot is painted many times, so it paints on a bitmap and saves the parts that stay the
    same. Any other paints everything each time with Qt's pens, which gives vectors in a PDF or SVG.
    """

    def __init__(self, live: bool, opaque: bool) -> None:
        self._live, self._opaque = live, opaque
        self.chart = Chart((0, 1, 0, 1))
        self.viewport = Viewport(self.chart.box, 1, 1, LIGHT)
        self.cell = self.area = QRectF()
        self.hint = ""  # shown in the corner, about the point under the pointer
        self._layout = Layout(self.area, self.chart.box, (Axis(), Axis()), Header(), 0, 0)
        self._layout_key: object = None
        self._cache: BackdropCache | None = None

    @property
    def header(self) -> Header:
        return self._layout.header

    def show_chart(self, chart: Chart, frame: Conditions, cell: QRectF) -> None:
        """Take the chart that `paint` will paint, and lay it out if need be."""
        self.chart, self.cell = chart, cell
        if self._layout_key != (key := (_fields_that_affect_layout(chart), frame.theme, cell)):
            self._layout_key, self._layout = key, lay_out(chart, frame.theme, cell.size())
            self.area = self._layout.area.translated(cell.topLeft())
        self.viewport = Viewport(
            self._layout.box,
            self.area.width(),
            self.area.height(),
            frame.theme,
            chart.log,
            frame.draft,
            frame.ask,
            chart.colour_bar,
        )

    def release(self) -> None:
        """Free the bitmaps until the next painting."""
        self._cache = None

    def paint(self, qpainter: QPainter) -> None:
        marks = [*self.chart.marks, *([Note(self.hint, (0, 1))] if self.hint else [])]
        if self._live:
            self._paint_by_bitmap(qpainter, marks)
            return
        with restoring(qpainter):
            _move_origin(qpainter, self.area.topLeft())
            painter = PlotPainter(qpainter, self.viewport, 1.0, live=False)
            chart, place = self.chart, (self.cell, self.area, self.viewport, self._layout.axes)

            def paint_backdrop() -> LabelLayout:
                left_waiting = LabelLayout()
                self._paint_backdrop(replace(painter, labels=left_waiting))
                return left_waiting

            waiting = paint_reusing(qpainter, (place, chart.backdrop, chart.axes), paint_backdrop)
            painter = replace(painter, labels=waiting.copy())
            axes = (place, chart.x_label, chart.y_label, chart.axes)
            paint_reusing(qpainter, axes, lambda: self._paint_axes(painter))
            paint_reusing(qpainter, (place, self.header), lambda: self.header.paint(painter))
            self._paint_marks(painter, marks)

    def _paint_by_bitmap(self, qpainter: QPainter, marks: Iterable[Mark]) -> None:
        chart, viewport, scale = self.chart, self.viewport, qpainter.deviceTransform().m11()
        cache, corner, axes = self._cache_at(scale), self._layout.area.topLeft(), self._layout.axes
        buffer = cache.buffer if strokes_are_compiled(viewport.ask) else None
        pixels = cache.buffer.pixels
        labels = say(chart.x_label), say(chart.y_label), say(chart.colour_bar), chart.axes
        common_key = (self.area, corner, viewport.theme, labels, buffer)
        # The margins begin outside the line round the area.
        left, top = math.ceil((corner.x() - 1) * scale), int((corner.y() - 1) * scale)
        bottom = int((corner.y() + viewport.height + 1) * scale)
        # The header's soft edges reach a little to its left.
        banner = pixels[:top, max(int((corner.x() + self.header.left - 3) * scale), 0) :]
        header_key = (common_key, self.header, axes if self.header.left else None)

        def paint_backdrop(painter: PlotPainter) -> None:
            self._paint_backdrop(painter)
            margins = pixels[:bottom, :left], pixels[bottom:]
            cache.axes.restore_or_paint(painter, (common_key, axes), self._paint_axes, margins)

        with QPainter(cache.buffer.image) as on_bitmap:
            _move_origin(on_bitmap, corner)
            label_layout = LabelLayout()
            painter = PlotPainter(on_bitmap, viewport, scale, True, buffer, label_layout)
            backdrop_key = (common_key, axes, viewport, chart.backdrop)
            cache.restore_or_paint(painter, backdrop_key, paint_backdrop)
            cache.header.restore_or_paint(painter, header_key, self.header.paint, [banner])
            label_layout.start_from(cache.labels)
            self._paint_marks(painter, marks)
        qpainter.drawImage(self.cell.topLeft(), cache.buffer.image)

    def _cache_at(self, scale: float) -> BackdropCache:
        # Rounding up leaves no seam between plots at any scale.
        width, height = self.cell.width() * scale, self.cell.height() * scale
        size = QSize(math.ceil(width), math.ceil(height)).expandedTo(QSize(1, 1))
        if not self._cache or (self._cache.size, self._cache.scale) != (size, scale):
            self._cache = BackdropCache(size, scale, self._opaque)
        return self._cache

    def _paint_marks(self, painter: PlotPainter, marks: Iterable[Mark]) -> None:
        """The marks, and then the labels that they and the backdrop have left waiting."""
        with painter.clipped(QRectF(QPointF(), self.area.size())):
            for mark in marks:
                mark.paint(painter)
            for paint_label in painter.labels.waiting if painter.labels else ():
                paint_label(painter)

    def _paint_backdrop(self, painter: PlotPainter) -> None:
        chart, qpainter = self.chart, painter.qpainter
        width, height = self.viewport.width, self.viewport.height
        if chart.axes and not chart.colour_bar:
            paint_grid(painter, *self._layout.axes)
        with painter.clipped(QRectF(0, 0, width, height)):
            for mark in chart.backdrop:
                mark.paint(painter)
        if chart.axes:
            theme = self.viewport.theme
            thickness = 0.7 if theme.compact else 1
            qpainter.setPen(QPen(QColor(theme.rule), thickness))
            qpainter.setBrush(Qt.BrushStyle.NoBrush)
            out = thickness / 2
            qpainter.drawRect(QRectF(-out, -out, width + thickness, height + thickness))

    def _paint_axes(self, painter: PlotPainter) -> None:
        chart, area, layout, qpainter = self.chart, self.area, self._layout, painter.qpainter
        if not chart.axes:
            return
        paint_ticks(painter, *layout.axes, self.cell.right() - area.left())
        beside = min(area.left() - self.cell.left(), self.cell.right() - area.right())
        label, size = _shrunk_to_fit(chart.x_label, area.width() + 2 * beside)
        middle = area.width() / 2, area.height() + layout.x_label_drop
        painter.text(label, middle, (0.5, 0.5), size=size)
        above = 0 if self.header.left else min(area.top() - self.cell.top(), 30)
        label, size = _shrunk_to_fit(chart.y_label, area.height() + 2 * above)
        with restoring(qpainter):
            qpainter.translate(-layout.y_label_reach, area.height() / 2)
            qpainter.rotate(-90)
            painter.text(label, (0, 0), (0.5, 0.5), size=size)


def _move_origin(qpainter: QPainter, origin: QPointF) -> None:
    qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)
    qpainter.translate(origin)


def _shrunk_to_fit(text: str, room: float) -> tuple[str, int]:
    """An axis's name and its font size. It gets smaller before it is cut short."""
    text = say(text)
    size = next((size for size in LABEL_SIZES if text_size(text, size)[0] <= room), LABEL_SIZES[-1])
    return elided(text, room, size), size
