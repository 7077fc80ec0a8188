"""What stands round a 3D surface: two walls, the floor with its map, and the labelled axes."""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPolygonF, QTransform

from gdviz.figures.solid.surface import Solid, floor_map
from gdviz.figures.terrain import FilledContours
from gdviz.figures.veil import veil
from gdviz.model.analysis.landscape import grid
from gdviz.model.analysis.solid.camera import FLOOR
from gdviz.model.analysis.solid.relief import HEIGHT, Relief
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import round_places
from gdviz.model.base.messages import number
from gdviz.render.axis import signed
from gdviz.render.marks import Arrows
from gdviz.render.painter import PlotPainter, restoring, text_size
from gdviz.render.polylines import separate
from gdviz.render.text.markup import elided
from gdviz.render.theme import Style, Theme
from gdviz.render.viewport import Viewport

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)], dtype=float)
_SHORTEST_AXIS = 60
_CARPET_SIDE = 320


@dataclass(frozen=True, kw_only=True)
class _FloorViewport(Viewport):
    """Lays flat marks on the floor."""

    solid: Solid

    def pixels(self, points: ArrayLike, columns: tuple[int, int] | None = None) -> Floats:
        flat = np.take(points, columns, axis=1) if columns else np.reshape(points, (-1, 2))
        places = self.solid.relief.to_world(flat)
        return super().pixels(self.solid.camera.project(_at(places, FLOOR))[:, :2])


@dataclass(frozen=True)
class Floor:
    """The contour map beneath the surface, with arrows along `field` × ∇f unless that is 0."""

    solid: Solid
    field: int

    def paint(self, painter: PlotPainter) -> None:
        qpainter, viewport, relief = painter.qpainter, painter.viewport, self.solid.relief
        flat = _FloorViewport(**vars(viewport), solid=self.solid)
        if self.solid.rendering(painter).is_fine:
            _paint_floor(replace(painter, viewport=flat), relief, self.field)
            return
        # In a draft, a bitmap of the floor is laid in place.
        corners = flat.pixels(relief.to_data(_SQUARE[3::-1])).tolist()
        laying = QTransform()
        if QTransform.squareToQuad(QPolygonF([QPointF(*each) for each in corners]), laying):
            with restoring(qpainter):
                qpainter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                qpainter.setTransform(laying, combine=True)
                qpainter.drawImage(QRectF(0, 0, 1, 1), _carpet(relief, self.field, viewport.theme))


@functools.lru_cache(maxsize=1)
def _carpet(relief: Relief, field: int, theme: Theme) -> QImage:
    image = QImage(_CARPET_SIDE, _CARPET_SIDE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    viewport = Viewport(relief.box, _CARPET_SIDE, _CARPET_SIDE, theme, draft=True)
    with QPainter(image) as qpainter:
        _paint_floor(PlotPainter(qpainter, viewport, 1, live=True), relief, field)
    return image


def _paint_floor(painter: PlotPainter, relief: Relief, field: int) -> None:
    FilledContours(floor_map(relief, is_fine=not painter.viewport.draft)).paint(painter)
    for mark in veil(painter.viewport, relief.plane, relief.box):
        mark.paint(painter)
    if field:
        tails = grid((-0.9, 0.9, -0.9, 0.9), 11, 11)
        tips = tails + 0.1 * field * relief.uphill(tails)
        style = Style(painter.viewport.theme.ink, 1.0, opacity=0.5)
        Arrows(relief.to_data(tails), relief.to_data(tips), style).paint(painter)


@dataclass(frozen=True)
class Walls:
    """The two far walls, ruled at the ticks, and the axes along the nearest edges."""

    solid: Solid
    names: tuple[str, str, str]

    def paint(self, painter: PlotPainter) -> None:
        viewport, camera = painter.viewport, self.solid.camera
        near = np.where(camera.frame[1, :2] - camera.frame[2, :2] > 0, -1.0, 1.0)
        corners = np.array([(-near[0], near[1]), -near, (near[0], -near[1])])
        feet, tops = _at(corners, FLOOR), _at(corners, HEIGHT)
        outline = self.solid.pixels(viewport, np.vstack([feet, tops[::-1]]))
        painter.fill(outline, Style(viewport.theme.grid, opacity=0.45).qcolour())
        post = corners[::2][camera.project(feet[::2])[:, 0].argmin()]
        edges = (
            (np.array([(-1, near[1], FLOOR), (1, near[1], FLOOR)]), (0, near[1], 0)),
            (np.array([(near[0], -1, FLOOR), (near[0], 1, FLOOR)]), (near[0], 0, 0)),
            (np.array([(*post, 0), (*post, HEIGHT)]), -camera.frame[0]),
        )
        xs, ys, zs = (self._paint_axis(painter, axis, *edge) for axis, edge in enumerate(edges))
        gap = (np.nan,) * 3
        rulings = [*_at(_SQUARE, FLOOR).tolist(), gap]
        for z in (HEIGHT, *zs):
            rulings += [*((x, y, z) for x, y in corners.tolist()), gap]
        for x, y in (*corners, *((x, -near[1]) for x in xs), *((-near[0], y) for y in ys)):
            rulings += [(x, y, FLOOR), (x, y, HEIGHT), gap]
        lines = self.solid.pixels(viewport, np.array(rulings))
        painter.line(lines, Style(viewport.theme.rule, 1.0, opacity=0.75))

    def _paint_axis(
        self, painter: PlotPainter, axis: int, ends: Floats, outwards: ArrayLike
    ) -> Floats:
        """Returns the ticks' places in the world. An axis seen end-on is left bare."""
        viewport, theme = painter.viewport, painter.viewport.theme
        centre = (ends[0] + ends[1]) / 2
        marks = np.array([*ends, centre, centre + np.multiply(outwards, 0.1)])
        first, last, middle, beyond = self.solid.pixels(viewport, marks)
        run = last - first
        length = math.hypot(*run)
        if length < _SHORTEST_AXIS:
            return np.empty(0)
        low, high = self.solid.relief.to_data(ends)[:, axis].tolist()
        for count in range(min(int(length / 22), 7), 0, -1):
            shares, labels, size = _ticks(low, high, count)
            if (np.abs(run) / max(len(labels), 1) > size + 6).any():
                break
        points = ends[0] + shares[:, None] * (ends[1] - ends[0])
        feet = self.solid.pixels(viewport, points)
        out = np.array([run[1], -run[0]]) / length
        out *= 1 if out @ (beyond - middle) > 0 else -1
        strokes = separate(np.vstack([first, feet]), np.vstack([last, feet + 5 * out]))
        painter.line(strokes, Style(theme.muted, 1.0))
        anchor = (0.5 - 0.5 * out / np.abs(out).max()).tolist()
        for place, label in zip((feet + 8 * out).tolist(), labels, strict=True):
            painter.text(label, place, anchor, theme.muted, 12)
        name = elided(self.names[axis], 110, 15)
        if axis == 2:
            painter.text(name, (last[0] - 4, last[1] - 12), (0.5, 1), size=15)
        else:
            painter.text(name, tuple(middle + out * (16 + np.abs(out) @ size)), anchor, size=15)
        return np.asarray(points[:, axis])


@functools.lru_cache(maxsize=32)
def _ticks(low: float, high: float, count: int) -> tuple[Floats, list[str], Floats]:
    """How far along an axis about `count` ticks lie, their labels, and the largest one's size."""
    values, digits = round_places(low, high, count)
    labels = [signed(number(value, digits)) for value in values]
    widest = max((text_size(label, 12)[0] for label in labels), default=0)
    return (values - low) / (high - low), labels, np.array([widest, 15])


def _at(places: Floats, height: float) -> Floats:
    return np.column_stack([places, np.full(len(places), height)])
