"""Painting lines, markers and text in a plot's pixels, quickly on screen and truly in files."""

import contextlib
import functools
import itertools
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from gdviz.model.base.arrays import Floats
from gdviz.render import polylines
from gdviz.render.pixel_buffer import PixelBuffer
from gdviz.render.recorder import recorder_of
from gdviz.render.strokes import Pixels
from gdviz.render.text.language import say
from gdviz.render.theme import Style, font
from gdviz.render.viewport import Viewport

# How many times over one line may ink the plot, while things move and at rest.
DRAFT_COATS, RESTING_COATS = 0.8, 2.5
# In square pixels. A smaller plot may have as much ink as one of this area.
USUAL_AREA = 600_000
# In pixels of length. A line up to the first is stroked whole, so its dashes and joins are exact.
LONGEST_WHOLE, PIECE = 5000, 300


@dataclass(frozen=True)
class PlotPainter:
    """`scale` is device pixels to a figure pixel. `live` allows shortcuts that give bitmaps.

    With the `buffer` that the painter is on, lines and markers are inked there.
    """

    qpainter: QPainter
    viewport: Viewport
    scale: float
    live: bool
    buffer: PixelBuffer | None = None

    def __post_init__(self) -> None:
        self._follow()

    @contextlib.contextmanager
    def clipped(self, area: QRectF | None) -> Iterator[None]:
        """Paint within an area or, with None, beyond the plot's edge too."""
        with restoring(self.qpainter):
            if area is None:
                self.qpainter.setClipping(False)
            else:
                self.qpainter.setClipRect(area, Qt.ClipOperation.IntersectClip)
            self._follow()
            yield
        self._follow()

    def _follow(self) -> None:
        if self.buffer:
            self.buffer.follow(self.qpainter)

    def line(self, pixels: Floats, style: Style, share: float = 1.0) -> None:
        """While things move, it has this `share` of the ink that one line may use."""
        if len(pixels) < 2:
            return
        if self.buffer:
            viewport = self.viewport
            area = max(viewport.width * viewport.height, USUAL_AREA) * self.scale
            coats = DRAFT_COATS * share if viewport.draft else RESTING_COATS
            self.buffer.line(pixels, style, coats * area)
        else:
            self._stroke(pixels, style)

    def _stroke(self, pixels: Floats, style: Style) -> None:
        """With Qt's pens, whose time on a bitmap grows with the square of a line's crossings."""
        pixels = polylines.within_reach(polylines.without_crowding(pixels, 0.1 / self.scale))
        reached, stroke = np.cumsum(polylines.lengths(pixels)), pen(style)
        cuts: list[int] = []
        if not len(reached):
            return
        if reached[-1] > LONGEST_WHOLE and self.live:
            stroke.setWidth(0)
        elif reached[-1] > LONGEST_WHOLE and self.on_bitmap:
            cuts = (np.flatnonzero(np.diff(reached // PIECE)) + 1).tolist()
        for count, (first, last) in enumerate(itertools.pairwise([0, *cuts, len(pixels)]), 1):
            self.qpainter.strokePath(polylines.qpath(pixels[first : last + 1]), stroke)
            if not count % 50:
                # Each piece frees Python's lock too briefly for the window's thread to take it.
                time.sleep(1e-4)

    @property
    def on_bitmap(self) -> bool:
        return self.qpainter.paintEngine().type() == QPaintEngine.Type.Raster

    @property
    def takes_bitmaps(self) -> bool:
        """Whether what has thousands of faces is better painted as an image."""
        return self.on_bitmap or recorder_of(self.qpainter) is not None

    def fill(self, pixels: Floats, colour: QColor) -> None:
        # Smoothing hundreds of edges is too slow for a draft.
        rough = self.viewport.draft and len(pixels) > 400
        self.qpainter.setRenderHint(QPainter.RenderHint.Antialiasing, not rough)
        self.qpainter.fillPath(polylines.qpath(pixels.clip(-1e6, 1e6)), colour)
        self.qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def markers(self, pixels: Floats, style: Style) -> None:
        paper = self.viewport.theme.paper
        if not len(pixels):
            return
        if len(pixels) > 2000:
            cells = np.round(pixels).astype(np.int64) @ (1, 1 << 20)
            pixels = pixels[np.unique(cells, return_index=True)[1]]
        if self.buffer:
            self.buffer.markers(pixels, _stamps(style, paper, self.scale))
            return
        if recorder := recorder_of(self.qpainter):
            marker = functools.partial(_paint_marker, self.qpainter, QPointF(), style, paper)
            recorder.stamp((style, paper), marker, pixels)
            return
        for across, down in pixels.tolist():
            if abs(across) + abs(down) < polylines.REACH:
                _paint_marker(self.qpainter, QPointF(across, down), style, paper)

    def plate(self, place: QRectF, radius: float, opacity: float) -> QPainterPath:
        """Lay paper with round corners for text to stand on, and give its outline."""
        outline = QPainterPath()
        outline.addRoundedRect(place, radius, radius)
        self.qpainter.fillPath(outline, Style(self.viewport.theme.paper, opacity=opacity).qcolour())
        return outline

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
            self.plate(QRectF(left - 5, top - 2, width + 10, height + 4), 4, 0.85)
        self.qpainter.setFont(font(size, bold))
        self.qpainter.setPen(QColor(colour or theme.ink))
        self.qpainter.drawText(QRectF(left, top, width, height), Qt.TextFlag.TextDontClip, text)


@contextlib.contextmanager
def restoring(qpainter: QPainter) -> Iterator[None]:
    """Put the painter back as it was, even if an export is cancelled in the middle of painting."""
    qpainter.save()
    try:
        yield
    finally:
        qpainter.restore()


@functools.lru_cache(maxsize=1024)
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


def _paint_marker(qpainter: QPainter, at: QPointF, style: Style, paper: str) -> None:
    placed = QTransform(style.size, 0, 0, style.size, at.x(), at.y())
    outline = placed.map(Symbols[style.shape or "o"])
    if style.hollow:
        qpainter.fillPath(outline, Style(paper, opacity=0.75 * style.opacity).qcolour())
        qpainter.strokePath(outline, QPen(style.qcolour(), max(style.width, 1.0)))
        return
    if style.size >= 7:
        # A rim of paper keeps a marker distinct from the line that it sits on.
        rim = Style(paper, style.size / 4, opacity=style.opacity)
        qpainter.strokePath(outline, pen(rim))
    qpainter.fillPath(outline, style.qcolour())


@functools.lru_cache(maxsize=128)
def _stamps(style: Style, paper: str, scale: float) -> Pixels:
    """A marker in device pixels, at each of the four shifts by half a pixel."""
    side = math.ceil((1.3 * style.size + 4) * scale)
    stamps = np.empty((2, 2, side, side), np.uint32)
    for down, across in np.ndindex(2, 2):
        stamp = PixelBuffer(QSize(side, side))
        stamp.wipe(paper)
        with QPainter(stamp.image) as qpainter:
            qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)
            qpainter.translate((side + across) / 2, (side + down) / 2)
            qpainter.scale(scale, scale)
            _paint_marker(qpainter, QPointF(), style, paper)
        stamps[down, across] = stamp.pixels
    return stamps
