"""The things that a chart is made of. Their points are in the data's units."""

import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box
from gdviz.render.painter import PlotPainter
from gdviz.render.placement import LabelLayout, Point
from gdviz.render.polylines import separate
from gdviz.render.text.language import say
from gdviz.render.text.markup import text_size
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport

# Shares of the way along a curve, closest at the start, where descent moves most.
_SAMPLES = np.linspace(0.15, 1, 12) ** 2
_PROBE = float(_SAMPLES[1])


class Mark(Protocol):
    """Anything that can be drawn on a chart."""

    def paint(self, painter: PlotPainter) -> None: ...


@dataclass(frozen=True, init=False)
class Layer:
    """Marks made at painting time by `make(viewport, *arguments)`.

    Layers with equal arguments are equal, so a backdrop of them is painted once and kept.
    """

    make: Callable[..., Iterable[Mark]]
    arguments: tuple[Hashable, ...]

    def __init__(self, make: Callable[..., Iterable[Mark]], *arguments: Hashable) -> None:
        object.__setattr__(self, "make", make)
        object.__setattr__(self, "arguments", arguments)

    def paint(self, painter: PlotPainter) -> None:
        for mark in self.make(painter.viewport, *self.arguments):
            mark.paint(painter)


@dataclass(frozen=True, eq=False)
class Line:
    """A polyline, broken at each point that is not finite."""

    points: ArrayLike
    style: Style

    def paint(self, painter: PlotPainter) -> None:
        painter.line(painter.viewport.pixels(self.points), self.style)


@dataclass(frozen=True, eq=False)
class Lines:
    """Several polylines, each with its style. One that a later one would hide is made wider."""

    lines: Sequence[tuple[ArrayLike, Style]]

    def paint(self, painter: PlotPainter) -> None:
        curves = [painter.viewport.pixels(points) for points, _ in self.lines]
        styles = kept_visible(curves, [style for _, style in self.lines])
        for pixels, style in zip(curves, styles, strict=True):
            painter.line(pixels, style)


def kept_visible(
    curves: Sequence[Floats], styles: Sequence[Style], scales: tuple[float, float] = (1, 1)
) -> Sequence[Style]:
    """Styles for curves that are painted in order, wider where one lies under a later one.

    Two curves coincide if most of a sample of their points, taken in step, are within a pixel.
    `scales` are the pixels to one unit of their points, across and down.
    """
    if len(curves) < 2 or min(map(len, curves)) < 2:
        return styles
    # One point of each is enough to show that most curves differ, and every frame asks.
    probes = [curve[int(_PROBE * (len(curve) - 1))].tolist() for curve in curves]
    if not any(
        abs((x - u) * scales[0]) < 1 and abs((y - v) * scales[1]) < 1
        for (x, y), (u, v) in itertools.combinations(probes, 2)
    ):
        return styles
    samples = np.array([curve[(_SAMPLES * (len(curve) - 1)).astype(int)] for curve in curves])
    with np.errstate(all="ignore"):
        close = np.abs((samples[:, None] - samples) * scales).max(axis=3) < 1
        # Runs that merely end at one minimum are close for most of their steps.
        coincide = close[..., :4].all(axis=2) & (close.mean(axis=2) > 0.7)
    shown = list(styles)
    for under, over in reversed(np.argwhere(np.triu(coincide, 1)).tolist()):
        width = max(shown[under].width, shown[over].width + 2.6)
        shown[under] = replace(shown[under], width=width)
    return shown


@dataclass(frozen=True, eq=False)
class Dots:
    """A marker at each point."""

    points: ArrayLike
    style: Style

    def paint(self, painter: PlotPainter) -> None:
        pixels = painter.viewport.pixels(self.points)
        if len(pixels) > 1:
            pixels = pixels[painter.viewport.shows(pixels, self.style.size)]
        painter.markers(pixels, self.style)


@dataclass(frozen=True, eq=False)
class Handle:
    """Points that the user can drag."""

    name: str
    points: ArrayLike
    style: Style

    def paint(self, painter: PlotPainter) -> None:
        Dots(self.points, self.style).paint(painter)


@dataclass(frozen=True, eq=False)
class UnseenHandle(Handle):
    """Lets the user grab points that other marks draw."""

    def paint(self, painter: PlotPainter) -> None:
        pass


class Clickable:
    """A mark that lays itself out in pixels, and so alone knows what a click on it means."""

    def changes_at(self, viewport: Viewport, pixel: tuple[float, float]) -> dict[str, Any]:
        """The changes to the document, by path, for a click on this pixel. Empty for a miss."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Area:
    """A filled polygon."""

    points: ArrayLike
    style: Style

    def paint(self, painter: PlotPainter) -> None:
        painter.fill(painter.viewport.pixels(self.points), self.style.qcolour())


def block(box: Box, style: Style) -> Area:
    """A filled rectangle."""
    left, right, bottom, top = box
    return Area([(left, bottom), (left, top), (right, top), (right, bottom)], style)


@dataclass(frozen=True, eq=False)
class Arrows:
    """Arrows from tails to tips, or towards the tips for `lengths` pixels."""

    tails: ArrayLike
    tips: ArrayLike
    style: Style
    lengths: ArrayLike | None = None

    def paint(self, painter: PlotPainter) -> None:
        tails = painter.viewport.pixels(self.tails)
        with np.errstate(all="ignore"):
            moves = painter.viewport.pixels(self.tips) - tails
            reach = np.hypot(*moves.T)[:, None]
            along = moves / reach
            if self.lengths is not None:
                reach = np.reshape(self.lengths, (-1, 1))
            reach = np.minimum(reach, 1e4)
            tips = tails + along * reach
            head = along * np.minimum(3 + 3 * self.style.width, 0.6 * reach)
            wing, neck = head[:, ::-1] * (0.42, -0.42), tips - head
        painter.line(separate(tails, neck), self.style)
        heads = np.stack([tips, neck + wing, neck - wing, np.full_like(tips, np.nan)], axis=1)
        painter.fill(heads.reshape(-1, 2), self.style.qcolour())


@dataclass(frozen=True)
class Rule:
    """A line right across the plot where coordinate `axis` equals `value`."""

    axis: int
    value: float
    style: Style
    label: str = ""

    def paint(self, painter: PlotPainter) -> None:
        viewport = painter.viewport
        ends = np.array([[0, 0], [viewport.width, viewport.height]], dtype=float)
        ends[:, self.axis] = viewport.pixels([self.value, self.value])[0, self.axis]
        if viewport.shows(ends, 1).all():
            painter.line(ends, self.style)
            if self.label:
                painter.text(self.label, tuple(ends[0] + 7), (0, 0), self.style.colour, plate=True)


@dataclass(frozen=True, eq=False)
class Label:
    """Text beside a point: `offset` pixels to the right and down, unless that hides something."""

    point: ArrayLike
    text: str
    colour: str = ""
    offset: tuple[float, float] = (14, -14)

    def paint(self, painter: PlotPainter) -> None:
        viewport = painter.viewport
        x, y = viewport.pixels(self.point)[0].tolist()
        if -1 <= x <= viewport.width + 1 and -1 <= y <= viewport.height + 1:
            painter.last(lambda later: self._paint_at(later, (x, y)))

    def _paint_at(self, painter: PlotPainter, pixel: Point) -> None:
        size, pad = (12, (3, 0.5)) if painter.viewport.theme.compact else (13, (5, 2))
        room = painter.viewport.width - 2 * pad[0] - 4
        while size > 9 and text_size(say(self.text), size)[0] > room:
            size -= 1
        width, height = text_size(say(self.text), size)
        # The offset is to the text, and the plate reaches beyond that.
        across, down = (
            float(part) - math.copysign(min(margin, abs(part) / 2), part)
            for part, margin in zip(self.offset, pad, strict=True)
        )
        plate = QSizeF(width + 2 * pad[0], height + 2 * pad[1])
        place = free_place(painter, plate, pixel, (across, down))
        painter.plate(place, 4, 0.85)
        middle = place.center()
        painter.text(self.text, (middle.x(), middle.y()), (0.5, 0.5), self.colour, size)


def free_place(painter: PlotPainter, size: QSizeF, pixel: Point, offset: Point) -> QRectF:
    """Where a label of this size can stand beside a pixel without hiding a marker or a label."""
    plot = QSizeF(painter.viewport.width, painter.viewport.height)
    return (painter.labels or LabelLayout()).free_place(size, pixel, offset, plot)


@dataclass(frozen=True)
class Note:
    """Text in a corner of the plot: (0, 0) is the top left and (1, 1) the bottom right."""

    text: str
    corner: tuple[float, float] = (0, 0)
    colour: str = ""

    def paint(self, painter: PlotPainter) -> None:
        across, down = self.corner
        at = (
            12 + across * (painter.viewport.width - 24),
            9 + down * (painter.viewport.height - 18),
        )
        painter.text(self.text, at, self.corner, self.colour, plate=True)


@dataclass(frozen=True, eq=False)
class Picture:
    """An image (rows, columns, RGBA) that fills a box, with its first row at the bottom."""

    colours: NDArray[np.uint8]
    box: Box

    def paint(self, painter: PlotPainter) -> None:
        left, right, bottom, top = self.box
        corners = painter.viewport.pixels([(left, top), (right, bottom)]).clip(-1e6, 1e6)
        rows, columns, _ = self.colours.shape
        data = self.colours[::-1].tobytes()
        image = QImage(data, columns, rows, QImage.Format.Format_RGBA8888).copy()
        painter.qpainter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.qpainter.drawImage(QRectF(QPointF(*corners[0]), QPointF(*corners[1])), image)


def tint(colour: str, alphas: Floats, box: Box) -> Picture:
    """A picture in one colour, each cell as opaque as its alpha out of 255."""
    colours = np.empty((*alphas.shape, 4), np.uint8)
    colours[..., :3], colours[..., 3] = tuple(bytes.fromhex(colour[1:])), alphas
    return Picture(colours, box)


@dataclass(frozen=True)
class Veil:
    """Fades all that is painted before it, such as an answer that is out of date."""

    note: Note

    def paint(self, painter: PlotPainter) -> None:
        viewport = painter.viewport
        paper = Style(viewport.theme.paper, opacity=0.7).qcolour()
        painter.qpainter.fillRect(QRectF(0, 0, viewport.width, viewport.height), paper)
        self.note.paint(painter)


def dot(point: ArrayLike, style: Style, size: float = 12) -> Dots:
    """One prominent marker, such as a run's current point."""
    return Dots(point, replace(style, size=size))
