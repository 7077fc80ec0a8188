"""A figure on screen, and what the mouse and keys do to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QWheelEvent,
)

from gdviz.figures.figure import Frame
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box
from gdviz.model.base.numbers import rounded
from gdviz.render.chart import Chart
from gdviz.render.grid import ChartGrid
from gdviz.render.marks import Clickable, Handle
from gdviz.render.plot import Plot
from gdviz.ui.views.zoomer import Zoomer, notches_for
from gdviz.ui.widgets.look import current_theme

GRAB_RADIUS = 14
NUDGE = 6
WHEEL_NOTCH = 120
PINCH = Qt.NativeGestureType.ZoomNativeGesture
ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
Action = Literal["drag", "release", "click", "double-click", "right-click", "wheel"]


@dataclass(frozen=True)
class PointerEvent:
    """A mouse action on the named `chart`.

    `handle` names the draggable mark under the pointer, or is "", and `index` is which of its
    points. `point` is in the data's units. `pixels` is how far a drag moved, or the wheel turned.
    """

    action: Action
    chart: str
    handle: str
    index: int
    point: tuple[float, float]
    pixels: tuple[float, float] = (0.0, 0.0)

    @property
    def picks(self) -> bool:
        return self.action in ("click", "drag")

    @property
    def moves_start(self) -> bool:
        return (self.action, self.handle) in (("drag", "start"), ("click", ""))


@dataclass
class _Press:
    """The state of a mouse button that is held down on a plot."""

    plot: Plot
    handle: str
    index: int
    offset: QPointF  # from the pointer to the handle, so that it does not jump
    last: QPointF
    moved: bool = False


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """Paints charts, pans and zooms them (`zoomed`), and emits PointerEvents (`touched`)."""

    touched = Signal(object)
    zoomed = Signal(str, object)
    picked = Signal(object)  # the changes to the document that a click on a Clickable mark asks for

    def __init__(self) -> None:
        super().__init__(background=None)
        self.chart_grid = ChartGrid(live=True, opaque=True)
        self.magnification = 1.0
        self._placeholder = ""
        self._zoomer = Zoomer()
        self._zoomer.zoomed.connect(self.zoomed)
        self.addItem(self._zoomer)
        self.setMinimumSize(200, 140)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        # The scene shows nothing, and would ask for each frame to be painted a second time.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._shown: tuple[Sequence[Chart], Frame[Any, Any]] | None = None
        self._press: _Press | None = None

    def show_charts(self, charts: Sequence[Chart], frame: Frame[Any, Any]) -> None:
        self._shown, self._zoomer.plot = (charts, frame), None
        size = self.size().toSizeF() / self.magnification
        self.chart_grid.show_charts(charts, frame, QRectF(QPointF(), size))
        self.viewport().update()

    def show_placeholder(self, text: str) -> None:
        """Text to show for as long as there are no charts."""
        self._placeholder = text
        self.viewport().update()

    def magnify(self, factor: float) -> None:
        """Enlarge text, lines and markers together."""
        self.magnification = factor
        self.resizeEvent(None)

    def boxes(self) -> dict[str, Box]:
        """The boxes on show, by the view's fields that keep them."""
        return {
            plot.chart.zoom: plot.chart.box for plot in self.chart_grid.plots if plot.chart.zoom
        }

    def widened_boxes(self) -> dict[str, Box]:
        """The regions of the charts with equal scales, which show more than their boxes."""
        plots = (plot for plot in self.chart_grid.plots if plot.chart.zoom and plot.chart.equal)
        return {plot.chart.zoom: plot.viewport.box for plot in plots}

    def place_of(self, point: Sequence[float], chart: int = 0) -> QPointF:
        """Where a point of a chart lies in this widget."""
        plot = self.chart_grid.plots[chart]
        return (plot.area.topLeft() + QPointF(*plot.viewport.pixels(point)[0])) * self.magnification

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        # pyqtgraph calls this while it is still being constructed.
        if shown := getattr(self, "_shown", None):
            self.show_charts(*shown)

    def hideEvent(self, event: QHideEvent) -> None:
        for plot in self.chart_grid.plots:
            plot.release()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._shown[1].theme if self._shown else current_theme()
        # Plots paint their own background, so only the rest is filled.
        whole = QRectF(QPointF(), self.size().toSizeF() / self.magnification).toAlignedRect()
        uncovered = QRegion(whole)
        for plot in self.chart_grid.plots:
            uncovered -= QRegion(plot.cell.toRect())
        with QPainter(self.viewport()) as qpainter:
            qpainter.scale(self.magnification, self.magnification)
            qpainter.setClipRegion(uncovered)
            qpainter.fillRect(whole, QColor(theme.paper))
            qpainter.setClipping(False)
            self.chart_grid.paint(qpainter)
            if not self._shown:
                qpainter.setPen(QColor(theme.muted))
                qpainter.drawText(whole, Qt.AlignmentFlag.AlignCenter, self._placeholder)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press = self._press_at(event.position())
        if self._pans():
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        press, place = self._press, event.position()
        if press and event.buttons():
            move = place - press.last
            if press.moved or move.manhattanLength() > (0 if press.handle else 4):
                press.moved, press.last = True, place
                if event.buttons() & Qt.MouseButton.LeftButton:
                    self._emit_pointer_event("drag", press, (move.x(), move.y()))
        self._hover(None if event.buttons() else self._press_at(place))
        if self._pans():
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        # The scene must hear of every button that it saw go down, or it would go on dragging.
        if self._pans() or not (self._press and self._press.handle):
            super().mouseReleaseEvent(event)
        press, self._press = self._press, None
        if press:
            click: Action = (
                "click" if event.button() == Qt.MouseButton.LeftButton else "right-click"
            )
            self._emit_pointer_event("release" if press.moved else click, press)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if press := self._press_at(event.position()):
            self._emit_pointer_event("double-click", press)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._turn_wheel(event.position(), event.angleDelta().y())

    def viewportEvent(self, event: QEvent) -> bool:
        """A pinch on a trackpad is as the wheel, turned so far that the picture follows it."""
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == PINCH:
            self._turn_wheel(event.position(), WHEEL_NOTCH * notches_for(1 + event.value()))
            return True
        return bool(super().viewportEvent(event))

    def _turn_wheel(self, place: QPointF, turn: float) -> None:
        for plot in self.chart_grid.plots:
            if plot.chart.zoom and plot.cell.contains(place / self.magnification):
                self._zoomer.cover(plot, self.magnification)
                self._zoomer.turn(turn / WHEEL_NOTCH, place)
        if press := self._press_at(place):
            self._emit_pointer_event("wheel", press, (0, turn))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Shift and an arrow moves the start. Keys that do nothing here go on to the window."""
        direction = ARROWS.get(Qt.Key(event.key()))
        if self._orbit_by_key(event):
            return
        if direction and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            for index, plot in enumerate(self.chart_grid.plots):
                for mark in plot.chart.marks:
                    if isinstance(mark, Handle) and mark.name == "start":
                        place = self.place_of(np.ravel(mark.points).tolist(), index)
                        nudge = QPointF(*direction) * NUDGE
                        self._emit_pointer_event("drag", _Press(plot, mark.name, 0, nudge, place))
                        return
        event.ignore()

    def _orbit_by_key(self, event: QKeyEvent) -> bool:
        """Ctrl and an arrow stands for a drag, and + and − for the wheel."""
        key = Qt.Key(event.key())
        chart = next((plot.chart for plot in self.chart_grid.plots if plot.chart.orbits), None)
        if chart and key in ZOOM_KEYS:
            turn = (0, WHEEL_NOTCH * ZOOM_KEYS[key])
            self.touched.emit(PointerEvent("wheel", chart.name, "", 0, (0, 0), turn))
        elif chart and key in ARROWS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            across, down = (2 * NUDGE * way for way in ARROWS[key])
            self.touched.emit(PointerEvent("drag", chart.name, "", 0, (0, 0), (across, down)))
        else:
            return False
        return True

    def _pans(self) -> bool:
        """Whether the mouse holds a plot that can be moved. If so, the zoomer is made ready."""
        press = self._press
        if not press or press.handle or not press.plot.chart.zoom:
            return False
        self._zoomer.cover(press.plot, self.magnification)
        return True

    def _press_at(self, place: QPointF) -> _Press | None:
        for plot in self.chart_grid.plots:
            if not plot.area.contains(place / self.magnification):
                continue
            press, nearest = _Press(plot, "", 0, QPointF(), place), float(GRAB_RADIUS)
            for mark in plot.chart.marks:
                if isinstance(mark, Handle) and np.size(mark.points):
                    offsets = plot.viewport.pixels(mark.points) - self._pixel(plot, place)
                    distances = np.nan_to_num(np.hypot(*offsets.T), nan=np.inf)
                    if distances[index := int(distances.argmin())] < nearest:
                        nearest = distances[index]
                        offset = QPointF(*offsets[index]) * self.magnification
                        press = _Press(plot, mark.name, index, offset, place)
            return press
        return None

    def _emit_pointer_event(
        self, action: Action, press: _Press, pixels: tuple[float, float] = (0, 0)
    ) -> None:
        if action == "click" and (changes := self._changes_at(press)):
            self.picked.emit(changes)
            return
        viewport = press.plot.viewport
        pixel = self._pixel(press.plot, press.last + press.offset)
        if np.isfinite(pixel).all():
            pixel = pixel.clip(0, (viewport.width, viewport.height))
            point, beside = viewport.points(np.array([pixel, pixel + 1]))
            x, y = map(rounded, point, np.maximum(np.abs(beside - point), 1e-300))
            touch = PointerEvent(
                action, press.plot.chart.name, press.handle, press.index, (x, y), pixels
            )
            self.touched.emit(touch)

    def _changes_at(self, press: _Press) -> dict[str, Any]:
        across, down = self._pixel(press.plot, press.last).tolist()
        marks = (mark for mark in press.plot.chart.marks if isinstance(mark, Clickable))
        found = (mark.changes_at(press.plot.viewport, (across, down)) for mark in marks)
        return next(filter(None, found), {})

    def _hover(self, over: _Press | None) -> None:
        grabbing = self._press and self._press.moved
        shape = (
            Qt.CursorShape.OpenHandCursor if over and over.handle else Qt.CursorShape.ArrowCursor
        )
        if over and not over.handle and self._changes_at(over):
            shape = Qt.CursorShape.PointingHandCursor
        self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor if grabbing else shape)
        for plot in self.chart_grid.plots:
            hint = ""
            if over and over.plot is plot and plot.chart.probe:
                hint = plot.chart.probe(plot.viewport.points(self._pixel(plot, over.last))[0])
            if hint != plot.hint:
                plot.hint = hint
                self.viewport().update()

    def _pixel(self, plot: Plot, place: QPointF) -> Floats:
        local = place / self.magnification - plot.area.topLeft()
        return np.array([local.x(), local.y()])
