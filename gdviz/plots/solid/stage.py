"""What stands round a 3D surface: two walls, the floor with its map, and the labelled axes."""

import functools
import itertools
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPolygonF, QTransform

from gdviz.model.arrays import Floats
from gdviz.model.geometry import round_places
from gdviz.model.landscape import contours_in, grid
from gdviz.model.messages import number
from gdviz.model.solid.camera import FLOOR, Camera
from gdviz.model.solid.relief import HEIGHT, Relief
from gdviz.plots.axis import signed
from gdviz.plots.easel import Easel, text_size
from gdviz.plots.header import elided
from gdviz.plots.marks import Arrows
from gdviz.plots.polylines import separate
from gdviz.plots.terrain import FilledContours
from gdviz.plots.theme import Style, Theme
from gdviz.plots.viewport import Viewport

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)], dtype=float)
_SHORTEST_AXIS = 60
_CARPET_SIDE = 320


@dataclass(frozen=True, kw_only=True)
class _FloorViewport(Viewport):
    """Lays flat marks on the floor."""

    relief: Relief
    camera: Camera

    def pixels(self, points: ArrayLike, columns: tuple[int, int] | None = None) -> Floats:
        flat = np.take(points, columns, axis=1) if columns else np.reshape(points, (-1, 2))
        places = self.relief.to_world(flat)
        return super().pixels(self.camera.project(_at(places, FLOOR))[:, :2])


@dataclass(frozen=True)
class Floor:
    """The contour map beneath the surface, with arrows along `field` × ∇f unless that is 0."""

    relief: Relief
    camera: Camera
    field: int

    def paint(self, easel: Easel) -> None:
        painter, viewport = easel.painter, easel.viewport
        flat = _FloorViewport(**vars(viewport), relief=self.relief, camera=self.camera)
        if not viewport.draft:
            _paint_floor(replace(easel, viewport=flat), self.relief, self.field)
            return
        # While the camera moves, a bitmap of the floor is laid in place.
        corners = flat.pixels(self.relief.to_data(_SQUARE[3::-1])).tolist()
        laying = QTransform()
        if QTransform.squareToQuad(QPolygonF([QPointF(*each) for each in corners]), laying):
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setTransform(laying, combine=True)
            painter.drawImage(QRectF(0, 0, 1, 1), _carpet(self.relief, self.field, viewport.theme))
            painter.restore()


@functools.lru_cache(maxsize=1)
def _carpet(relief: Relief, field: int, theme: Theme) -> QImage:
    image = QImage(_CARPET_SIDE, _CARPET_SIDE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    viewport = Viewport(relief.box, _CARPET_SIDE, _CARPET_SIDE, theme, draft=True)
    with QPainter(image) as painter:
        _paint_floor(Easel(painter, viewport, 1, live=True), relief, field)
    return image


def _paint_floor(easel: Easel, relief: Relief, field: int) -> None:
    side = 64 if easel.viewport.draft else 200
    FilledContours(contours_in(relief.plane, relief.box, side, side)).paint(easel)
    if field:
        tails = grid((-0.9, 0.9, -0.9, 0.9), 11, 11)
        tips = tails + 0.1 * field * relief.uphill(tails)
        style = Style(easel.viewport.theme.ink, 1.0, opacity=0.5)
        Arrows(relief.to_data(tails), relief.to_data(tips), style).paint(easel)


@dataclass(frozen=True)
class Walls:
    """The two far walls, ruled at the ticks, and the axes along the nearest edges."""

    relief: Relief
    camera: Camera
    names: tuple[str, str, str]

    def paint(self, easel: Easel) -> None:
        theme = easel.viewport.theme
        near = np.where(self.camera.frame[1, :2] - self.camera.frame[2, :2] > 0, -1.0, 1.0)
        corners = np.array([(-near[0], near[1]), -near, (near[0], -near[1])])
        for wall in (corners[:2], corners[1:]):
            outline = np.vstack([_at(wall, FLOOR), _at(wall[::-1], HEIGHT)])
            easel.fill(self._pixels(easel, outline), Style(theme.grid, opacity=0.45).qcolour())
        post = corners[::2][self.camera.project(_at(corners[::2], 0))[:, 0].argmin()]
        edges = (
            (np.array([(-1, near[1], FLOOR), (1, near[1], FLOOR)]), (0, near[1], 0)),
            (np.array([(near[0], -1, FLOOR), (near[0], 1, FLOOR)]), (near[0], 0, 0)),
            (np.array([(*post, 0), (*post, HEIGHT)]), -self.camera.frame[0]),
        )
        rulings = [_at(corners, HEIGHT), _at(_SQUARE, FLOOR)]
        rulings += [np.array([(*corner, FLOOR), (*corner, HEIGHT)]) for corner in corners]
        for axis, (ends, outwards) in enumerate(edges):
            for place in self._paint_axis(easel, axis, ends, np.array(outwards)):
                foot = np.where(np.arange(2) == axis, place, -near)
                upright = np.array([(*foot, FLOOR), (*foot, HEIGHT)])
                rulings.append(_at(corners, place) if axis == 2 else upright)
        gap = np.full((1, 3), np.nan)
        lines = np.vstack(list(itertools.chain.from_iterable((each, gap) for each in rulings)))
        easel.line(self._pixels(easel, lines), Style(theme.rule, 1.0, opacity=0.75))

    def _paint_axis(self, easel: Easel, axis: int, ends: Floats, outwards: Floats) -> Floats:
        """Returns the ticks' places in the world. An axis seen end-on is left bare."""
        theme, line = easel.viewport.theme, self._pixels(easel, ends)
        run = line[1] - line[0]
        length = float(np.hypot(*run))
        if length < _SHORTEST_AXIS:
            return np.empty(0)
        low, high = self.relief.to_data(ends)[:, axis]
        for count in range(min(int(length / 22), 7), 0, -1):
            values, digits = round_places(low, high, count)
            labels = [signed(number(value, digits)) for value in values]
            size = np.array([max((text_size(each, 12)[0] for each in labels), default=0), 15])
            if (np.abs(run) / max(len(values), 1) > size + 6).any():
                break
        shares = ((values - low) / (high - low))[:, None]
        points = ends[0] + shares * (ends[1] - ends[0])
        feet, (middle, beyond) = (
            self._pixels(easel, points),
            self._pixels(easel, ends.mean(axis=0) + np.outer([0, 0.1], outwards)),
        )
        out = np.array([run[1], -run[0]]) / length
        out *= 1 if out @ (beyond - middle) > 0 else -1
        easel.line(
            separate(np.vstack([line[:1], feet]), np.vstack([line[1:], feet + 5 * out])),
            Style(theme.muted, 1.0),
        )
        anchor = tuple(0.5 - 0.5 * out / np.abs(out).max())
        for foot, label in zip(feet, labels, strict=True):
            easel.text(label, tuple(foot + 8 * out), anchor, theme.muted, 12)
        name = elided(self.names[axis], 110, 15)
        if axis == 2:
            easel.text(name, tuple(line[1] + (-4, -12)), (0.5, 1), size=15)
        else:
            easel.text(name, tuple(middle + out * (16 + np.abs(out) @ size)), anchor, size=15)
        return np.asarray(points[:, axis])

    def _pixels(self, easel: Easel, points: Floats) -> Floats:
        return easel.viewport.pixels(self.camera.project(points)[:, :2])


def _at(places: Floats, height: float) -> Floats:
    return np.column_stack([places, np.full(len(places), height)])
