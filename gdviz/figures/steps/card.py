"""A small card in a corner of a plot: a key to what is drawn there, with its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from gdviz.render.painter import PlotPainter, pen, text_size
from gdviz.render.text.language import say
from gdviz.render.theme import Style

TEXT = 12
LINE = 18.0
SWATCH = 30.0
PADDING = 8.0
# Room for a number of three digits, so that the card keeps its width while they change.
VALUE = 64.0


@dataclass(frozen=True)
class Entry:
    """The swatch shows `style`; with a `share` from 0 to 1, it is a bar of that length."""

    label: str
    value: str = ""
    style: Style | None = None
    share: float | None = None


@dataclass(frozen=True, eq=False)
class Card:
    """It takes the corner where it covers fewest of the points to `avoid`."""

    title: str
    entries: Sequence[Entry]
    avoid: ArrayLike

    def paint(self, painter: PlotPainter) -> None:
        place = self._place(painter)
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

    def _place(self, painter: PlotPainter) -> QRectF:
        viewport = painter.viewport
        widths = [
            SWATCH + text_size(say(entry.label), TEXT)[0] + VALUE * bool(entry.value)
            for entry in self.entries
        ]
        width = 2 * PADDING + max([text_size(say(self.title), TEXT, bold=True)[0], *widths])
        height = (len(self.entries) + 1) * LINE + PADDING
        right, low = viewport.width - width - 8, viewport.height - height - 8
        lefts_and_tops = ((right, 8.0), (right, low), (8.0, low), (8.0, 8.0))
        corners = [QRectF(left, top, width, height) for left, top in lefts_and_tops]
        busy = [QPointF(*pixel) for pixel in viewport.pixels(self.avoid).tolist()]
        return min(
            corners, key=lambda place: sum(map(place.adjusted(-40, -40, 40, 40).contains, busy))
        )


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
