"""Painting lines, markers and text in a plot's pixels: as bitmaps on screen, vectors in files."""

import contextlib
import functools
import itertools
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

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
from gdviz.render.placement import LabelLayout
from gdviz.render.recorder import recorder_of
from gdviz.render.strokes import Pixels
from gdviz.render.text.language import say
from gdviz.render.text.markup import Markup, extent, pieces, wrapped
from gdviz.render.text.markup import text_size as text_size
from gdviz.render.theme import Style, font
from gdviz.render.viewport import Viewport

# How many times the plot's area one line may cover, while things move and at rest. A line that
# would cover more is a scribble over itself, and is thinned out to save time.
DRAFT_OVERDRAW, RESTING_OVERDRAW = 0.8, 2.5
# On a compact page, markers are this much smaller.
COMPACT_MARKERS = 0.75
# In square pixels. A smaller plot counts as having this area.
USUAL_AREA = 600_000
# In pixels of length. A line up to the first is stroked whole, so its dashes and joins are exact.
LONGEST_WHOLE, PIECE = 5000, 300


@dataclass(frozen=True)
class PlotPainter:
    """What marks paint with. Places are in pixels from the plot's top left corner.

    `scale` is the device's pixels to one of those. A `live` painter may trade quality for speed.
    If there is a `buffer`, which is the bitmap that `qpainter` is on, compiled code draws the lines
    and markers there. `labels` records what labels must keep off.
    """

    qpainter: QPainter
    viewport: Viewport
    scale: float
    live: bool
    buffer: PixelBuffer | None = None
    labels: LabelLayout | None = None

    def __post_init__(self) -> None:
        self._sync_buffer()

    @contextlib.contextmanager
    def clipped(self, area: QRectF | None) -> Iterator[None]:
        """Paint within an area or, with None, beyond the plot's edge too."""
        with restoring(self.qpainter):
            if area is None:
                self.qpainter.setClipping(False)
            else:
                self.qpainter.setClipRect(area, Qt.ClipOperation.IntersectClip)
            self._sync_buffer()
            yield
        self._sync_buffer()

    def _sync_buffer(self) -> None:
        if self.buffer:
            self.buffer.match_painter(self.qpainter)

    def line(self, pixels: Floats, style: Style, share: float = 1.0) -> None:
        """A polyline, broken at NaN. In a draft it gets this `share` of a line's overdraw."""
        if len(pixels) < 2:
            return
        if self.buffer:
            viewport = self.viewport
            area = max(viewport.width * viewport.height, USUAL_AREA) * self.scale
            overdraw = DRAFT_OVERDRAW * share if viewport.draft else RESTING_OVERDRAW
            self.buffer.line(pixels, style, overdraw * area)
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
        """A polygon, or several parted by NaN."""
        # Smoothing hundreds of edges is too slow for a draft.
        rough = self.viewport.draft and len(pixels) > 400
        self.qpainter.setRenderHint(QPainter.RenderHint.Antialiasing, not rough)
        self.qpainter.fillPath(polylines.qpath(pixels.clip(-1e6, 1e6)), colour)
        self.qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def markers(self, pixels: Floats, style: Style) -> None:
        """The style's marker at each pixel."""
        paper = self.viewport.theme.paper
        if not len(pixels):
            return
        if self.labels:
            self.labels.note_markers(pixels, style.size)
        if self.viewport.theme.compact:
            style = replace(style, size=COMPACT_MARKERS * style.size, width=min(style.width, 1.2))
        if len(pixels) > 2000:
            cells = np.round(pixels).astype(np.int64) @ (1, 1 << 20)
            pixels = pixels[np.unique(cells, return_index=True)[1]]
        if self.buffer:
            self.buffer.markers(pixels, _marker_bitmaps(style, paper, self.scale))
            return
        if recorder := recorder_of(self.qpainter):
            marker = functools.partial(_paint_marker, self.qpainter, QPointF(), style, paper)
            recorder.stamp((style, paper), marker, pixels)
            return
        for across, down in pixels.tolist():
            if abs(across) + abs(down) < polylines.REACH:
                _paint_marker(self.qpainter, QPointF(across, down), style, paper)

    def plate(self, place: QRectF, radius: float, opacity: float) -> QPainterPath:
        """Paint a rounded patch of the background colour to go behind text. Gives its outline."""
        if self.labels:
            self.labels.plates.append(place)
        outline = QPainterPath()
        outline.addRoundedRect(place, radius, radius)
        self.qpainter.fillPath(outline, Style(self.viewport.theme.paper, opacity=opacity).qcolour())
        return outline

    def last(self, paint: "Callable[[PlotPainter], None]") -> None:
        """Have a label painted after all the marks, when it can tell which places are free."""
        if self.labels:
            self.labels.waiting.append(paint)
        else:
            paint(self)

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
        """Some text. `anchor` is the point of its box that goes `at` a pixel.

        (0, 0) is the box's top left corner, and (1, 1) its bottom right. With `plate`, the text has
        a patch of background behind it, and is wrapped and moved to stay inside the plot.
        """
        text, theme = say(text), self.viewport.theme
        size = min(size, 12) if theme.compact else size
        width, height = text_size(text, size, bold)
        if plate and width > (room := self.viewport.width - 14) and not isinstance(text, Markup):
            text = "\n".join(wrapped(text, room, size, bold))
            width, height = text_size(text, size, bold)
        left, top = at[0] - anchor[0] * width, at[1] - anchor[1] * height
        if plate:
            left = max(min(left, self.viewport.width - width - 7), 7)
            top = max(min(top, self.viewport.height - height - 4), 4)
            self.plate(QRectF(left - 5, top - 2, width + 10, height + 4), 4, 0.85)
        if isinstance(text, Markup):
            self._markup(text, left, top, colour or theme.ink, size, bold)
            return
        self.qpainter.setFont(font(size, bold))
        self.qpainter.setPen(QColor(colour or theme.ink))
        self.qpainter.drawText(QRectF(left, top, width, height), Qt.TextFlag.TextDontClip, text)

    def _markup(
        self, text: Markup, left: float, top: float, colour: str, size: int, bold: bool
    ) -> None:
        """The words as text, which a reader of the file can select, and the formulas as shapes."""
        line = pieces(text, size, bold)
        baseline = top + extent(line, size, bold)[0]
        words_top = baseline - QFontMetricsF(font(size, bold)).ascent()
        for content, width in line:
            if isinstance(content, str):
                # An SVG viewer would drop spaces at the start of a piece.
                indent = width - text_size(content.lstrip(), size, bold)[0]
                self.text(content.strip(), (left + indent, words_top), (0, 0), colour, size, bold)
            else:
                content.paint(self.qpainter, content.placed(left, baseline, 1), colour)
            left += width


@contextlib.contextmanager
def restoring(qpainter: QPainter) -> Iterator[None]:
    """Put the painter back as it was, even if an export is cancelled in the middle of painting."""
    qpainter.save()
    try:
        yield
    finally:
        qpainter.restore()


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
def _marker_bitmaps(style: Style, paper: str, scale: float) -> Pixels:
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
