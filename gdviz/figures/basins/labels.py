"""The minima that a basin map found, marked and named on the picture."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor

from gdviz.model.analysis.basins.maps import BasinMap
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import joined, number, point, tr
from gdviz.render.axis import signed
from gdviz.render.marks import Dots, Note, free_place
from gdviz.render.painter import PlotPainter, text_size
from gdviz.render.text.language import say
from gdviz.render.theme import Style

# After Paul Tol's colour-blind-safe sets, ordered so that the first few differ most.
HUES = (
    *("#5b9fe0", "#f0c040", "#44bb99", "#c583d6", "#ee8866", "#99ddff"),
    *("#aacc44", "#ffaabb", "#8f8ae8", "#c9a878", "#2fb5c9"),
)
MOST_LABELLED, MOST_STARRED, MOST_MARKED = 6, 20, 400
MOST_COORDINATES = 4


def hue_of(found: BasinMap, minimum: int) -> str:
    return HUES[found.numbers[minimum] % len(HUES)]


def minimum_text(found: BasinMap, minimum: int) -> str:
    """Where a minimum is, less the digits that are only rounding."""
    width, place = found.box[1] - found.box[0], found.minima.points[minimum]
    size = float(np.abs(place).max())
    digits = min(max(math.ceil(math.log10(size / width + 1e-9)) + 2, 3), 9)
    place = np.where(np.abs(place) < 1e-4 * min(width, 10), 0, place)
    text = signed(point(place[:MOST_COORDINATES], digits))
    text = text[:-1] + ", …)" if len(place) > MOST_COORDINATES else text
    if not found.minima.valleys[minimum]:
        return text
    if found.basins.ascend:
        return tr("ridge through {point}", point=text)
    return tr("valley through {point}", point=text)


def percentage(share: float) -> str:
    return f"{number(100 * share, 2)}%" if share >= 0.001 else "<0.1%"


@dataclass(frozen=True, eq=False)
class MinimaMarks:
    """A star at each of the minima's `places`. A few get labels; a crowd is counted."""

    found: BasinMap
    places: Floats

    def paint(self, painter: PlotPainter) -> None:
        count, ink = len(self.places), painter.viewport.theme.ink
        if count <= MOST_STARRED:
            Dots(self.places, Style(ink, shape="star", size=17)).paint(painter)
        elif count <= MOST_MARKED:
            Dots(self.places, Style(ink, size=4)).paint(painter)
        if count <= MOST_LABELLED:
            painter.last(self._paint_labels)
        elif self.found.basins.ascend:
            Note(tr("{count} maxima found", count=count), (1, 0)).paint(painter)
        else:
            Note(tr("{count} minima found", count=count), (1, 0)).paint(painter)

    def _paint_labels(self, painter: PlotPainter) -> None:
        found, viewport = self.found, painter.viewport
        for index, pixel in enumerate(viewport.pixels(self.places)):
            text = say(joined([minimum_text(found, index), percentage(found.share(index))], " · "))
            width, height = text_size(text, 12)
            # The label of a minimum out of view waits at the nearest edge.
            x, y = pixel.clip(0, (viewport.width, viewport.height)).tolist()
            # Paths mostly come from the middle, so labels go on the outer side.
            offset = 0, 12 if y >= viewport.height / 2 else -12
            place = free_place(painter, QSizeF(width + 24, height + 3), (x, y), offset)
            painter.plate(place, 4, 0.88)
            middle = place.center().y()
            swatch = QRectF(place.left() + 5, middle - 5, 10, 10)
            painter.qpainter.fillRect(swatch, QColor(hue_of(found, index)))
            painter.text(text, (place.left() + 20, middle), size=12)
