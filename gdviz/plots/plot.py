"""One chart as a pyqtgraph item: its layout, axes, kept backdrop and marks."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen

from gdviz.model.geometry import Box, drawable
from gdviz.plots.axis import Axis, paint_grid, paint_ticks
from gdviz.plots.chart import Chart, Frame
from gdviz.plots.easel import Easel, text_size
from gdviz.plots.header import Header, elided
from gdviz.plots.language import say
from gdviz.plots.marks import Mark, Note
from gdviz.plots.sheet import Sheet, can_ink
from gdviz.plots.theme import LIGHT, Theme
from gdviz.plots.viewport import Viewport

LABEL_ROOM = 20
LABEL_SIZES = (13, 12, 11, 10, 9)
COLOUR_BAR_ROOM = 78


class Plot(pg.GraphicsWidget):  # type: ignore[misc]
    """`live` plots keep bitmaps between frames; the others paint true vectors every time."""

    zoomed = Signal(str, object)

    def __init__(self, parent: pg.GraphicsWidget, live: bool, opaque: bool) -> None:
        super().__init__(parent)
        self.live, self._opaque = live, opaque
        self.chart = Chart((0, 1, 0, 1))
        self.viewport = Viewport(self.chart.box, 1, 1, LIGHT)
        self.area = QRectF()
        self.hint = ""
        self.view_box = pg.ViewBox(self, enableMenu=False, defaultPadding=0)
        self.view_box.disableAutoRange()
        self.view_box.sigRangeChangedManually.connect(self._report_zoom)
        self.header = Header((), (), 0)
        self._axes = Axis(), Axis()
        self._layout: object = None
        self._sheet = Sheet(QSize(1, 1))
        self._backdrop = self._sheet.pixels.copy()
        self._banner = self._backdrop
        self._banner_of: Header | None = None
        self._backdrop_of: object = None
        self._backdrop_is_draft = False
        self._backdrop_answers: list[tuple[tuple[Any, ...], object]] = []

    def show_chart(self, chart: Chart, frame: Frame[Any, Any], cell: QRectF) -> None:
        self.chart = chart
        bare = replace(chart, backdrop=(), marks=(), probe=None, locate=None)
        if self._layout != (bare, frame.theme, cell):
            self._layout = (bare, frame.theme, cell)
            self.setGeometry(cell)
            self._lay_out(frame.theme)
        self.viewport = replace(self.viewport, draft=frame.draft, ask=frame.ask)
        self.update()

    def _lay_out(self, theme: Theme) -> None:
        chart, width, height = self.chart, self.size().width(), self.size().height()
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
        self.area = area = QRectF(left, top, across, max(height - top - bottom, 20))
        if chart.equal:
            box = _widened(box, area.width(), area.height())
        self.viewport = Viewport(box, area.width(), area.height(), theme, chart.log)
        if chart.axes:
            self._axes = self._axis(0, box, area.width()), self._axis(1, box, area.height())
        self.view_box.setVisible(bool(chart.zoom))
        if chart.zoom:
            self.view_box.setGeometry(area)
            self.view_box.setRange(xRange=box[:2], yRange=box[2:], padding=0)
            # A view box made inside a scene is never told to do this, and would zoom askew.
            self.view_box.prepareForPaint()

    def _axis(self, index: int, box: Box, pixels: float) -> Axis:
        log, whole = self.chart.log[index], self.chart.whole[index]
        low, high = box[2 * index], box[2 * index + 1]
        return Axis.fit(low, high, pixels, log=log, whole=whole, upright=index == 1)

    def _report_zoom(self) -> None:
        # pyqtgraph sends drags even to a view box that is hidden.
        if not self.chart.zoom:
            return
        spans = [
            drawable(*(10 ** np.clip(span, -99, 99) if log else span))
            for span, log in zip(self.view_box.viewRange(), self.chart.log, strict=True)
        ]
        self._layout = None
        self.zoomed.emit(self.chart.zoom, (*spans[0], *spans[1]))

    def paint(self, painter: QPainter, *_: Any) -> None:
        marks = [*self.chart.marks, *([Note(self.hint, (0, 1))] if self.hint else [])]
        if not self.live:
            with _restoring(painter):
                easel = Easel(self._at_area(painter), self.viewport, 1.0, live=False)
                self._paint_backdrop(easel)
                self.header.paint(easel)
                self._paint_marks(easel, marks)
            return
        scale, inking = painter.deviceTransform().m11(), can_ink(self.viewport.ask)
        size = (self.size() * scale).toSize().expandedTo(QSize(1, 1))
        if self._sheet.image.size() != size:
            self._sheet, self._backdrop_of = Sheet(size, self._opaque), None
        sheet = self._sheet
        sheet.image.setDevicePixelRatio(scale)
        with QPainter(sheet.image) as own:
            easel = Easel(self._at_area(own), self.viewport, scale, True, sheet if inking else None)
            self._lay_backdrop(easel)
            self._lay_header(easel)
            self._paint_marks(easel, marks)
        painter.drawImage(QPointF(), sheet.image)

    def paint_alone(self, painter: QPainter) -> None:
        """Paint the plot where it stands, with no scene to do it."""
        with _restoring(painter):
            painter.translate(self.scenePos())
            self.paint(painter)

    def _lay_backdrop(self, easel: Easel) -> None:
        """The kept one serves while its marks, and the answers to what they ask, are the same."""
        viewport, sheet = self.viewport, self._sheet
        chart = self.chart
        labels = say(chart.x_label), say(chart.y_label), say(chart.colour_bar), chart.axes
        wanted = (viewport, self.area, self._axes, labels, chart.backdrop, easel.scale, easel.sheet)
        if (
            self._backdrop_of == wanted
            and self._backdrop_is_draft <= viewport.draft
            and all(viewport.ask(*asked) is answer for asked, answer in self._backdrop_answers)
        ):
            sheet.pixels[:] = self._backdrop
            return

        def ask(query: Callable[..., Any], *arguments: object) -> Any:
            answer = viewport.ask(query, *arguments)
            self._backdrop_answers.append(((query, *arguments), answer))
            return answer

        self._backdrop_of, self._backdrop_answers, self._banner_of = None, [], None
        sheet.pixels[:] = QColor(viewport.theme.paper).rgba() if self._opaque else 0
        self._paint_backdrop(replace(easel, viewport=replace(viewport, ask=ask)))
        if self._backdrop.shape != sheet.pixels.shape:
            self._backdrop = np.empty_like(sheet.pixels)
        self._backdrop[:] = sheet.pixels
        self._backdrop_of, self._backdrop_is_draft = wanted, viewport.draft

    def _lay_header(self, easel: Easel) -> None:
        """It is kept apart, so that a new rate in the legend leaves the contours as they are."""
        rows = self._sheet.pixels[: math.ceil(self.area.top() * easel.scale)]
        if self._banner_of == self.header:
            rows[:] = self._banner
        else:
            self.header.paint(easel)
            self._banner, self._banner_of = rows.copy(), self.header

    def _at_area(self, painter: QPainter) -> QPainter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(self.area.topLeft())
        return painter

    def _paint_marks(self, easel: Easel, marks: Iterable[Mark]) -> None:
        with easel.clipped(QRectF(QPointF(), self.area.size())):
            for mark in marks:
                mark.paint(easel)

    def _paint_backdrop(self, easel: Easel) -> None:
        chart, painter, theme = self.chart, easel.painter, self.viewport.theme
        width, height = self.viewport.width, self.viewport.height
        if chart.axes and not chart.colour_bar:
            paint_grid(easel, *self._axes)
        self._paint_marks(easel, chart.backdrop)
        if chart.colour_bar:
            title, size = _fitted(chart.colour_bar, self.size().width() - self.area.right() - 14)
            easel.text(title, (width + 12, -12), colour=theme.muted, size=size)
        if chart.axes:
            paint_ticks(easel, *self._axes, self.size().width() - self.area.left())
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
