"""Layers that show an objective: filled contours, the field of slopes, a graph, a tangent."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QColor, QPainter

from gdviz.figures.shades import blend
from gdviz.model.analysis.landscape import Contours, Slice, contours, graph, grid, level_line
from gdviz.model.base.arrays import Floats
from gdviz.render.colour_bar import ColourBar
from gdviz.render.marks import Arrows, Line, Mark
from gdviz.render.painter import PlotPainter
from gdviz.render.polylines import qpath
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport


@dataclass(frozen=True, eq=False)
class Tiles:
    """Opaque shapes that do not overlap. Each is rings parted by NaN rows, and has a colour."""

    shapes: Sequence[Floats]
    colours: Sequence[QColor]

    def paint(self, painter: PlotPainter) -> None:
        pixels = painter.viewport.pixels(np.concatenate(self.shapes))
        ends = list(itertools.accumulate(map(len, self.shapes)))
        if painter.buffer:
            painter.buffer.tiles(pixels, ends, self.colours)
            return
        # Antialiasing would leave seams between them.
        painter.qpainter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for shape, colour in zip(np.split(pixels, ends[:-1]), self.colours, strict=True):
            painter.qpainter.fillPath(qpath(shape), colour)
        painter.qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)


@dataclass(frozen=True, eq=False)
class FilledContours:
    """Bands of colour between contour lines. With `keyed`, it paints the chart's colour bar too."""

    contours: Contours
    keyed: bool = False

    def paint(self, painter: PlotPainter) -> None:
        theme, bands = painter.viewport.theme, self.contours.bands
        colours = _band_colours(theme.relief, len(bands))
        Tiles(bands, colours).paint(painter)
        ink = Style(theme.ink, 0.55 if theme.compact else 0.8, opacity=0.24)
        # Every other band's outline holds each level once.
        for band in bands[1::2]:
            Line(band, ink).paint(painter)
        if self.keyed:
            levels = self.contours.levels
            heights = np.arange(1, len(levels) + 1) / len(colours)
            ColourBar(colours, levels, heights).paint(painter)


@functools.lru_cache(maxsize=128)
def _band_colours(relief: tuple[str, ...], count: int) -> list[QColor]:
    shades = blend(relief, (np.arange(count) + 0.5) / count) / 255
    return [QColor.fromRgbF(*shade) for shade in shades.tolist()]


# A backdrop is painted again when any layer changes, such as the veil over the same ground.
_traced = functools.lru_cache(maxsize=1)(contours)


def filled_contours(viewport: Viewport, plane: Slice) -> Iterator[Mark]:
    """The objective's contours over the viewport, and their colour bar."""
    yield FilledContours(_traced(plane, viewport.padded(3), *_cells(viewport)), keyed=True)


def contour_line(viewport: Viewport, plane: Slice, level: float, style: Style) -> Iterator[Mark]:
    """The objective's contour at one level."""
    yield Line(level_line(plane, viewport.padded(3), *_cells(viewport), level), style)


def _cells(viewport: Viewport) -> tuple[int, int]:
    return viewport.cells(max(viewport.width, viewport.height) / (90 if viewport.draft else 300))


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


def graph_line(
    viewport: Viewport, line: Slice, style: Style, slope: bool = False
) -> Iterator[Mark]:
    yield Line(graph(line, viewport.box[:2], int(viewport.width), slope), style)


def straight_line(
    viewport: Viewport, x: float, y: float, slope: float, style: Style, reach: float = 1e4
) -> Iterator[Mark]:
    """The line through a point, for `reach` pixels each way."""
    across, down = viewport.scales
    run = reach / math.hypot(across, min(abs(slope), 1e100) * down)
    yield Line([(x - run, y - slope * run), (x + run, y + slope * run)], style)
