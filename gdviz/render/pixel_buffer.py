"""A bitmap that Qt and the compiled strokes both draw on."""

import functools
import math
import threading
from collections.abc import Sequence
from typing import cast

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPainter, qRgba

from gdviz.model.base.arrays import Floats, Progress, no_progress
from gdviz.render import strokes
from gdviz.render.strokes import DASH_DETAIL, Clip, Pen, Pixels, Placing
from gdviz.render.theme import Style
from gdviz.render.viewport import Ask

Format = QImage.Format
_prepared = threading.Event()
# Set while another process compiles the strokes. Doing so here too would hold up every lab, since
# numba compiles or loads one function at a time.
compiling_elsewhere = threading.Event()


class PixelBuffer:
    """One bitmap, seen both as a Qt `image` and as an array of `pixels`."""

    def __init__(self, size: QSize, opaque: bool = False) -> None:
        self.image = QImage(
            size, Format.Format_RGB32 if opaque else Format.Format_ARGB32_Premultiplied
        )
        self.pixels = pixels = pixels_of(self.image)
        self._layers = pixels, np.zeros(pixels.shape, np.uint8)
        self._placing: Placing = (1.0, 0.0, 0.0)
        self._clip: Clip = (0, 0, size.width(), size.height())

    def wipe(self, paper: str) -> None:
        """Clear to the background colour, or to transparent if the image can be."""
        self.image.fill(0 if self.image.hasAlphaChannel() else QColor(paper).rgb())

    def match_painter(self, qpainter: QPainter) -> None:
        """Draw from now on with the scale, shift and clip of a painter that is on `image`."""
        transform, seen = qpainter.deviceTransform(), self.image.rect()
        if qpainter.hasClipping():
            seen &= transform.mapRect(qpainter.clipBoundingRect()).toRect()
        left, top, width, height = cast(Clip, seen.getRect())
        self._placing = transform.m11(), transform.dx(), transform.dy()
        self._clip = left, top, left + width, top + height

    def line(self, pixels: Floats, style: Style, budget: float) -> None:
        """A polyline, thinned out if it would cover more than `budget` pixels in all."""
        pen = _pen(style, self._placing[0])
        strokes.stroke(
            self._layers, _contiguous(pixels), self._placing, self._clip, pen, float(budget)
        )

    def markers(self, pixels: Floats, stamps: Pixels) -> None:
        strokes.stamp(self.pixels, _contiguous(pixels), self._placing, self._clip, stamps)

    def tiles(self, pixels: Floats, ends: Sequence[int], colours: Sequence[QColor]) -> None:
        """Fill shapes that do not overlap. `ends` has the row of `pixels` after each one's last."""
        stops = np.array(ends, np.int64)
        table = np.array([colour.rgb() for colour in colours], np.uint32)
        strokes.tile(self._layers, _contiguous(pixels), stops, self._placing, self._clip, table)


def pixels_of(image: QImage) -> Pixels:
    """The image's own memory, as rows."""
    return np.frombuffer(image.bits(), np.uint32).reshape(image.height(), -1)


def strokes_are_compiled(ask: Ask) -> bool:
    """Whether `strokes` can be used yet. The first call ever starts some seconds of compiling."""
    return _prepared.is_set() or (not compiling_elsewhere.is_set() and bool(ask(_prepare)))


def _prepare(*, progress: Progress = no_progress) -> bool:
    buffer = PixelBuffer(QSize(1, 1))
    buffer.line(np.zeros((2, 2)), Style("black"), math.inf)
    buffer.tiles(np.zeros((1, 2)), [1], [QColor()])
    buffer.markers(np.zeros((1, 2)), np.zeros((2, 2, 1, 1), np.uint32))
    _prepared.set()
    return True


def _contiguous(pixels: Floats) -> Floats:
    """Compiled code is specific to an array's type and layout, and to whether it may be written."""
    return np.array(pixels, float, order="C", copy=None if pixels.flags.writeable else True)


@functools.lru_cache(maxsize=128)
def _pen(style: Style, scale: float) -> Pen:
    entries = [round(length * scale * DASH_DETAIL) for length in style.dash]
    dashes = np.repeat([1.0, 0.0] * (len(entries) // 2), entries) if entries else np.empty(0)
    # Averaging over a pixel's length gives each dash smooth ends.
    smooth = sum(np.roll(dashes, shift) for shift in range(DASH_DETAIL)) / DASH_DETAIL
    colour = style.qcolour()
    red, green, blue = (
        part * colour.alpha() // 255 for part in (colour.red(), colour.green(), colour.blue())
    )
    return float(style.width * scale), qRgba(red, green, blue, colour.alpha()), np.asarray(smooth)
