"""Painting lines, markers and text in a plot's pixels, quickly on screen and truly in files."""

import functools
import math
from dataclasses import dataclass

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QTransform,
)

from gdviz.model.arrays import Floats
from gdviz.plots import polylines
from gdviz.plots.language import say
from gdviz.plots.theme import Style, font
from gdviz.plots.viewport import Viewport

# The pixels of hairline that one line may cost in a frame: about two milliseconds' worth.
INK_BUDGET = 300_000


@dataclass(frozen=True)
class Easel:
    """`scale` is device pixels to a figure pixel. `live` allows shortcuts that give bitmaps."""

    painter: QPainter
    viewport: Viewport
    scale: float
    live: bool

    def line(self, pixels: Floats, style: Style) -> None:
        pixels = polylines.without_crowding(pixels, (1.0 if self.live else 0.1) / self.scale)
        if self.live:
            pixels = polylines.as_envelope(pixels, 1 / self.scale)
        pixels = polylines.within_reach(pixels)
        if len(pixels) < 2:
            return
        if self.live and len(pixels) > 3:
            self._hairlines(pixels, style)
        else:
            self.painter.strokePath(polylines.qpath(pixels), pen(style))

    def _hairlines(self, pixels: Floats, style: Style) -> None:
        """Qt strokes a wide zigzag hundreds of times slower than a bundle of one-pixel lines."""
        width = style.width * self.scale
        strands = 1 if width < 1.3 else 3 if width < 2.3 else math.ceil(1.6 * width)
        ink = polylines.lengths(pixels).sum() * self.scale
        if ink > INK_BUDGET:
            pixels = polylines.within_budget(pixels, INK_BUDGET / self.scale)
        strands = max(1, min(strands, int(INK_BUDGET / (ink + 1))))
        colour = style.qcolour()
        colour.setAlphaF(1 - (1 - colour.alphaF()) ** (min(width, strands) / strands))
        hair = QPen(colour, 0)
        if style.dash:
            hair.setDashPattern([length * self.scale for length in style.dash])
        path = polylines.qpath(pixels)
        radius = min(width - 0.8, strands * 0.6) / 2 / self.scale if strands > 1 else 0.0
        for strand in range(strands):
            # A spiral fills the pen's disc evenly; three strands make a triangle.
            turn = strand * (2.4 if strands > 3 else math.tau / 3)
            out = radius * (math.sqrt((strand + 1) / strands) if strands > 3 else 1)
            shift = QPointF(out * math.cos(turn), out * math.sin(turn))
            self.painter.translate(shift)
            self.painter.strokePath(path, hair)
            self.painter.translate(-shift)

    def fill(self, pixels: Floats, colour: QColor) -> None:
        self.painter.fillPath(polylines.qpath(pixels.clip(-1e6, 1e6)), colour)

    def markers(self, pixels: Floats, style: Style) -> None:
        paper = self.viewport.theme.paper
        if len(pixels) > 2000:
            cells = np.round(pixels).astype(np.int64) @ (1, 1 << 20)
            pixels = pixels[np.unique(cells, return_index=True)[1]]
        if not self.live:
            for across, down in pixels.tolist():
                _paint_marker(self.painter, QPointF(across, down), style, paper)
            return
        if len(pixels) < 8:
            for across, down in pixels.tolist():
                self._stamp_finely(across, down, style)
            return
        stamp = _stamp(style, paper, self.scale)
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(pixels))
        table = fragments.ndarray()
        table[:, :2] = pixels
        table[:, 2:] = (0, 0, stamp.width(), stamp.height(), 1 / self.scale, 1 / self.scale, 0, 1)
        first, count = fragments.drawargs()
        self.painter.drawPixmapFragments(first, count, stamp)

    def _stamp_finely(self, across: float, down: float, style: Style) -> None:
        """A marker to the nearest half of a device pixel, so that it glides as it plays."""
        if not abs(across) + abs(down) < polylines.REACH:
            return
        scale, half = self.scale, _stamp_side(style, self.scale) / 2
        (left, odd_x), (top, odd_y) = (
            divmod(round(2 * (at * scale - half)), 2) for at in (across, down)
        )
        stamp = _stamp(style, self.viewport.theme.paper, scale, (odd_x / 2, odd_y / 2))
        place = QRectF(left / scale, top / scale, 2 * half / scale, 2 * half / scale)
        self.painter.drawPixmap(place, stamp, QRectF())

    def text(
        self,
        text: str,
        at: tuple[float, float],
        anchor: tuple[float, float] = (0.0, 0.5),
        colour: str = "",
        size: int = 13,
        bold: bool = False,
        plate: bool = False,
    ) -> None:
        """Plain text, with the `anchor` share of its box at a pixel.

        On a `plate` it has a backing, and is moved to stay inside the plot.
        """
        text, theme = say(text), self.viewport.theme
        width, height = text_size(text, size, bold)
        left, top = at[0] - anchor[0] * width, at[1] - anchor[1] * height
        if plate:
            left = max(min(left, self.viewport.width - width - 7), 7)
            top = max(min(top, self.viewport.height - height - 4), 4)
            backing = QPainterPath()
            backing.addRoundedRect(QRectF(left - 5, top - 2, width + 10, height + 4), 4, 4)
            self.painter.fillPath(backing, Style(theme.paper, opacity=0.85).qcolour())
        self.painter.setFont(font(size, bold))
        self.painter.setPen(QColor(colour or theme.ink))
        self.painter.drawText(QRectF(left, top, width, height), Qt.TextFlag.TextDontClip, text)


def text_size(text: str, size: int = 13, bold: bool = False) -> tuple[float, float]:
    box = QFontMetricsF(font(size, bold)).size(0, text)
    return box.width(), box.height()


def pen(style: Style) -> QPen:
    stroke = QPen(style.qcolour(), style.width)
    stroke.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    stroke.setCapStyle(Qt.PenCapStyle.FlatCap if style.dash else Qt.PenCapStyle.RoundCap)
    if style.dash:
        stroke.setDashPattern([length / style.width for length in style.dash])
    return stroke


def _paint_marker(painter: QPainter, at: QPointF, style: Style, paper: str) -> None:
    placed = QTransform(style.size, 0, 0, style.size, at.x(), at.y())
    outline = placed.map(Symbols[style.shape or "o"])
    if style.hollow:
        painter.fillPath(outline, Style(paper, opacity=0.75 * style.opacity).qcolour())
        painter.strokePath(outline, QPen(style.qcolour(), max(style.width, 1.0)))
        return
    if style.size >= 7:
        # A rim of paper keeps a marker distinct from the line that it sits on.
        rim = Style(paper, style.size / 4, opacity=style.opacity)
        painter.strokePath(outline, pen(rim))
    painter.fillPath(outline, style.qcolour())


def _stamp_side(style: Style, scale: float) -> int:
    return math.ceil((1.3 * style.size + 4) * scale)


@functools.lru_cache(maxsize=256)
def _stamp(style: Style, paper: str, scale: float, shift: tuple[float, float] = (0, 0)) -> QPixmap:
    return QPixmap.fromImage(marker_image(style, paper, scale, shift))


def marker_image(
    style: Style, paper: str, scale: float, shift: tuple[float, float] = (0, 0)
) -> QImage:
    """A marker in device pixels, off the centre by `shift`."""
    side = _stamp_side(style, scale)
    stamp = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(*shift)
        painter.scale(scale, scale)
        _paint_marker(painter, QPointF(side, side) / (2 * scale), style, paper)
    return stamp
