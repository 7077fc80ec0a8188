"""Layers that show a function of two coordinates: filled contours and the field of slopes."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gdviz.model.arrays import Floats
from gdviz.model.landscape import Contours, Slice, contours, grid
from gdviz.model.messages import number
from gdviz.plots.axis import signed
from gdviz.plots.easel import Easel
from gdviz.plots.marks import Arrows, Mark
from gdviz.plots.polylines import qpath
from gdviz.plots.theme import Style
from gdviz.plots.viewport import Viewport


@dataclass(frozen=True, eq=False)
class FilledContours:
    contours: Contours

    def paint(self, easel: Easel) -> None:
        painter, theme = easel.painter, easel.viewport.theme
        pixels = easel.viewport.pixels(np.concatenate(self.contours.bands))
        ends = list(itertools.accumulate(map(len, self.contours.bands)))
        bands = [pixels[start:end] for start, end in itertools.pairwise([0, *ends])]
        colours = theme.relief_colours(len(bands))
        # The lines hide the bands' edges, so the fills can do without antialiasing.
        if easel.sheet:
            easel.sheet.tiles(pixels, ends, colours)
        else:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for band, colour in zip(bands, colours, strict=True):
                painter.fillPath(qpath(band), colour)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ink = Style(theme.ink, 0.8, opacity=0.24)
        # Every other band's outline holds each level once.
        for band in bands[1::2]:
            easel.line(band, ink)


@dataclass(frozen=True, eq=False)
class ColourBar:
    """Equal blocks of colour right of the plot, with the levels that part them."""

    levels: Floats
    colours: Sequence[QColor]

    def paint(self, easel: Easel) -> None:
        viewport, count = easel.viewport, len(self.colours)
        left, block = viewport.width + 12, viewport.height / count
        stride = int(26 / block) + 1
        with easel.clipped(None):
            for index, colour in enumerate(self.colours):
                # Each block runs under the next, so that no seam shows.
                bottom = viewport.height - index * block
                top = max(bottom - block - 1, 0)
                easel.painter.fillRect(QRectF(left, top, 12, bottom - top), colour)
            for index, text in enumerate(_told_apart(self.levels[::stride].tolist())):
                bar_label(easel, text, viewport.height - (index * stride + 1) * block)


def bar_label(easel: Easel, text: str, down: float) -> None:
    """A number beside a plot's colour bar, unless it would stand beyond the bar's end."""
    viewport = easel.viewport
    if 4 < down < viewport.height - 4:
        easel.text(text, (viewport.width + 28, down), colour=viewport.theme.muted, size=11)


def _told_apart(levels: list[float]) -> list[str]:
    """Numbers with the fewest digits that show them to differ."""
    for digits in range(3, 7):
        texts = [signed(number(level, digits)) for level in levels]
        if len(set(texts)) == len(texts):
            break
    return texts


def filled_contours(viewport: Viewport, plane: Slice) -> Iterator[Mark]:
    """For a chart that has a `colour_bar`."""
    cell = max(viewport.width, viewport.height) / (90 if viewport.draft else 300)
    found = contours(plane, viewport.padded(3), *viewport.cells(cell))
    yield FilledContours(found)
    yield ColourBar(found.levels, viewport.theme.relief_colours(len(found.bands)))


def slope_field(viewport: Viewport, plane: Slice, ascend: bool = False) -> Iterator[Mark]:
    """Arrows along −∇f (or ∇f), longer where the ground is steeper."""
    points = grid(viewport.padded(-24), *viewport.cells(46))
    gradients = plane.gradients(points) * (1 if ascend else -1)
    with np.errstate(all="ignore"):
        slopes = np.hypot(*gradients.T)
        steep = np.isfinite(slopes) & (slopes > 0)
    if steep.any():
        points, gradients, slopes = points[steep], gradients[steep], slopes[steep]
        typical = np.quantile(slopes, 0.85)
        lengths = 7 + 15 * np.sqrt(np.minimum(slopes, typical) / typical)
        tips = points + gradients / slopes[:, None] * (viewport.box[1] - viewport.box[0])
        yield Arrows(points, tips, Style(viewport.theme.ink, 1.0, opacity=0.36), lengths)
