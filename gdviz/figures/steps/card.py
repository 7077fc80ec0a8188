"""A small card in a corner of a plot: a key to what is drawn there, with its numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from gdviz.render.painter import PlotPainter, pen, restoring, text_size
from gdviz.render.text.language import say
from gdviz.render.theme import Style

TEXT = 12
LINE = 18.0
SWATCH = 30.0
PADDING = 8.0
CLEARANCE = 40.0
# Room for a number of three digits, so that the card keeps its width while they change.
VALUE = 64.0
# On a compact page, the share of the plot that it may cover, and how far it may shrink for that.
MOST_SHARE, LEAST_SCALE = 0.25, 0.65


@dataclass(frozen=True)
class Entry:
    """The swatch shows `style`; with a `share` from 0 to 1, it is a bar of that length."""

    label: str
    value: str = ""
    style: Style | None = None
    share: float | None = None


@dataclass(frozen=True, eq=False)
class Card:
    """It takes the corner that keeps clearest of the points to `avoid`."""

    title: str
    entries: Sequence[Entry]
    avoid: ArrayLike

    def paint(self, painter: PlotPainter) -> None:
        """On a compact page, the card shrinks to leave most of the picture in view."""
        viewport, size = painter.viewport, self._size()
        share = size[0] * size[1] / (viewport.width * viewport.height)
        scale = max(math.sqrt(MOST_SHARE / share), LEAST_SCALE) if share > MOST_SHARE else 1.0
        if not viewport.theme.compact or painter.buffer:
            scale = 1.0
        place = self._place(painter, scale * size[0], scale * size[1])
        with restoring(painter.qpainter):
            painter.qpainter.translate(place.topLeft() * (1 - scale))
            painter.qpainter.scale(scale, scale)
            self._paint_in(painter, QRectF(place.left(), place.top(), *size))

    def _paint_in(self, painter: PlotPainter, place: QRectF) -> None:
        outline = painter.plate(place, 6, 0.9)
        painter.qpainter.strokePath(outline, pen(Style(painter.viewport.theme.rule, 1.0)))
        left, level = place.left() + PADDING, place.top() + PADDING / 2 + LINE / 2
        painter.text(self.title, (left, level), size=TEXT, bold=True)
        for entry in self.entries:
            level += LINE
            if entry.style:
                _paint_swatch(painter, entry.style, entry.share, left, level)
            painter.text(entry.label, (left + SWATCH, level), size=TEXT)
            painter.text(entry.value, (place.right() - PADDING, level), (1, 0.5), size=TEXT)

    def _size(self) -> tuple[float, float]:
        widths = [
            SWATCH + text_size(say(entry.label), TEXT)[0] + VALUE * bool(entry.value)
            for entry in self.entries
        ]
        width = 2 * PADDING + max([text_size(say(self.title), TEXT, bold=True)[0], *widths])
        return width, (len(self.entries) + 1) * LINE + PADDING

    def _place(self, painter: PlotPainter, width: float, height: float) -> QRectF:
        viewport = painter.viewport
        inset = 3.0 if viewport.theme.compact else 8.0
        right, low = viewport.width - width - inset, viewport.height - height - inset
        corners = np.array([(right, inset), (right, low), (inset, low), (inset, inset)])
        half = np.array([width, height]) / 2
        outside = np.abs(viewport.pixels(self.avoid) - (corners + half)[:, None]) - half
        # A point counts fully under the card, and less and less with its distance.
        nearness = np.clip(1 - outside.max(axis=2) / CLEARANCE, 0, 1) ** 2
        left, top = corners[np.nansum(nearness, axis=1).argmin()].tolist()
        return QRectF(left, top, width, height)


def _paint_swatch(
    painter: PlotPainter, style: Style, share: float | None, left: float, level: float
) -> None:
    length = SWATCH - 8
    if share is not None:
        painter.qpainter.fillRect(QRectF(left, level - 4, length, 8), painter.viewport.theme.rule)
        painter.qpainter.fillRect(QRectF(left, level - 4, length * share, 8), style.qcolour())
    elif style.shape:
        painter.markers(np.array([[left + length / 2, level]]), replace(style, size=11))
    else:
        painter.line(np.array([[left, level], [left + length, level]]), style)
