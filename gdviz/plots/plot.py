"""One chart as a pyqtgraph item: its layout, axes, kept backdrop and marks."""

import contextlib
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen

from gdviz.model.geometry import Box, drawable
from gdviz.plots.axis import Axis
from gdviz.plots.chart import Chart, Frame
from gdviz.plots.easel import Easel, text_size
from gdviz.plots.header import Header, elided
from gdviz.plots.language import say
from gdviz.plots.marks import Mark, Note
from gdviz.plots.piecewise import PiecewiseEasel
from gdviz.plots.theme import LIGHT, Style, Theme
from gdviz.plots.viewport import Viewport

LABEL_ROOM = 20
LABEL_SIZES = (13, 12, 11, 10, 9)
COLOUR_BAR_ROOM = 78


class Plot(pg.GraphicsWidget):  # type: ignore[misc]
    """`live` plots keep bitmaps between frames; the others paint true vectors every time."""

    zoomed = Signal(str, object)

    def __init__(self, parent: pg.GraphicsWidget, live: bool) -> None:
        super().__init__(parent)
        self.live = live
        self.chart = Chart((0, 1, 0, 1))
        self.viewport = Viewport(self.chart.box, 1, 1, LIGHT)
        self.area = QRectF()
        self.hint = ""
        self.view_box = pg.ViewBox(self, enableMenu=False, defaultPadding=0)
        self.view_box.disableAutoRange()
        self.view_box.sigRangeChangedManually.connect(self._report_zoom)
        self._axes = (Axis("bottom", self, self.view_box), Axis("left", self, self.view_box))
        self._header = Header((), (), 0)
        self._layout: object = None
        self._backdrop = QImage()
        self._backdrop_of: object = None
        self._backdrop_is_draft = False

    def show_chart(self, chart: Chart, frame: Frame[Any, Any], cell: QRectF) -> None:
        self.chart = chart
        bare = replace(chart, backdrop=(), marks=(), probe=None, locate=None)
        if self._layout != (bare, frame.theme, cell):
            self._layout = (bare, frame.theme, cell)
            self.setGeometry(cell)
            self._lay_out(frame.theme)
        self.viewport = replace(self.viewport, draft=frame.draft, ask=frame.ask)
        self.update()

    def forget_backdrop(self) -> None:
        self._backdrop_of = None

    def _lay_out(self, theme: Theme) -> None:
        chart, width, height = self.chart, self.size().width(), self.size().height()
        box = _in_axis_units(chart)
        for index, axis in enumerate(self._axes):
            axis.dress(theme, chart.log[index], chart.whole[index])
            axis.setVisible(chart.axes)
        left, right, bottom = 8.0, 18.0, 8.0
        if chart.colour_bar:
            right = max(COLOUR_BAR_ROOM, min(text_size(say(chart.colour_bar))[0] + 16, width / 4))
        if chart.axes:
            bottom += 20 + LABEL_ROOM * bool(chart.x_label)
            rough = _widened(box, width, height) if chart.equal else box
            # Coarse steps keep the plot from twitching as the labels change.
            labels = self._axes[1].widest_label(*rough[2:], height - bottom)
            left += max(12 * math.ceil(labels / 12), 36) + 6 + LABEL_ROOM * bool(chart.y_label)
        across = max(width - left - right, 20)
        self._header = Header.fit(chart.title, chart.legend, across)
        top = 6 + max(self._header.height, 20 if chart.colour_bar else 6)
        self.area = area = QRectF(left, top, across, max(height - top - bottom, 20))
        if chart.equal:
            box = _widened(box, area.width(), area.height())
        self.viewport = Viewport(box, area.width(), area.height(), theme, chart.log)
        self.view_box.setGeometry(area)
        self.view_box.setRange(xRange=box[:2], yRange=box[2:], padding=0)
        self.view_box.setMouseEnabled(bool(chart.zoom), bool(chart.zoom))
        places = QRectF(left, area.bottom(), across, 20), QRectF(0, top, left, area.height())
        for axis, place in zip(self._axes, places, strict=True):
            axis.setMinimumSize(place.size())
            axis.setMaximumSize(place.size())
            axis.setGeometry(place)

    def _report_zoom(self) -> None:
        spans = [
            drawable(*(10 ** np.clip(span, -99, 99) if log else span))
            for span, log in zip(self.view_box.viewRange(), self.chart.log, strict=True)
        ]
        self._layout = None
        self.zoomed.emit(self.chart.zoom, (*spans[0], *spans[1]))

    def paint(self, painter: QPainter, *_: Any) -> None:
        scale = painter.deviceTransform().m11() if self.live else 1.0
        with _restoring(painter):
            if self.live:
                painter.drawImage(QPointF(), self._kept_backdrop(scale))
            easel = self._easel(painter, scale)
            if not self.live:
                self._paint_backdrop(easel)
            hint = [Note(self.hint, (0, 1))] if self.hint else []
            self._paint_marks(easel, [*self.chart.marks, *hint])

    def paint_alone(self, painter: QPainter) -> None:
        """Paint the plot and its axes where they stand, with no scene to do it."""
        for item in (self, *(self._axes if self.chart.axes else ())):
            with _restoring(painter):
                painter.translate(item.scenePos())
                item.paint(painter)

    def _kept_backdrop(self, scale: float) -> QImage:
        wanted = (self._layout, self.chart.backdrop, scale)
        if self._backdrop_of != wanted or self._backdrop_is_draft > self.viewport.draft:
            self._backdrop_of, self._backdrop_is_draft = wanted, self.viewport.draft
            size = (self.size() * scale).toSize()
            if self._backdrop.size() != size:
                self._backdrop = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
            self._backdrop.setDevicePixelRatio(scale)
            self._backdrop.fill(Qt.GlobalColor.transparent)
            with QPainter(self._backdrop) as painter:
                self._paint_backdrop(self._easel(painter, scale))
        return self._backdrop

    def _easel(self, painter: QPainter, scale: float) -> Easel:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(self.area.topLeft())
        bitmap_file = not self.live and painter.paintEngine().type() == QPaintEngine.Type.Raster
        return (PiecewiseEasel if bitmap_file else Easel)(painter, self.viewport, scale, self.live)

    def _paint_marks(self, easel: Easel, marks: Iterable[Mark]) -> None:
        with _restoring(easel.painter):
            easel.painter.setClipRect(QRectF(QPointF(), self.area.size()))
            for mark in marks:
                mark.paint(easel)

    def _paint_backdrop(self, easel: Easel) -> None:
        chart, painter, theme = self.chart, easel.painter, self.viewport.theme
        width, height = self.viewport.width, self.viewport.height
        if chart.axes and not chart.colour_bar:
            self._paint_grid(easel)
        self._paint_marks(easel, chart.backdrop)
        self._header.paint(easel)
        if chart.colour_bar:
            title, size = _fitted(chart.colour_bar, self.size().width() - self.area.right() - 14)
            easel.text(title, (width + 12, -12), colour=theme.muted, size=size)
        if chart.axes:
            painter.setPen(QPen(QColor(theme.rule), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(-0.5, -0.5, width + 1, height + 1))
            label, size = _fitted(chart.x_label, width)
            easel.text(label, (width / 2, height + 34), (0.5, 0.5), size=size)
            with _restoring(painter):
                painter.translate(15 - self.area.left(), height / 2)
                painter.rotate(-90)
                label, size = _fitted(chart.y_label, height + 2 * min(self.area.top(), 30))
                easel.text(label, (0, 0), (0.5, 0.5), size=size)

    def _paint_grid(self, easel: Easel) -> None:
        left, right, bottom, top = self.viewport.box
        width, height = self.viewport.width, self.viewport.height
        easel.painter.setPen(QPen(Style(self.viewport.theme.grid).qcolour(), 1))
        for place in self._axes[0].ticks(left, right, width)[1]:
            across = int((place - left) / (right - left) * width) + 0.5
            easel.painter.drawLine(QPointF(across, 0), QPointF(across, height))
        for place in self._axes[1].ticks(bottom, top, height)[1]:
            down = int((top - place) / (top - bottom) * height) + 0.5
            easel.painter.drawLine(QPointF(0, down), QPointF(width, down))


@contextlib.contextmanager
def _restoring(painter: QPainter) -> Iterator[None]:
    """Even if an export is cancelled in the middle of painting."""
    painter.save()
    try:
        yield
    finally:
        painter.restore()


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
