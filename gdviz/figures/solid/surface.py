"""A relief as a lit, solid surface, which hides what lies behind it."""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from gdviz.figures.shades import blend
from gdviz.figures.veil import edge_style
from gdviz.model.analysis.landscape import Contours, contours, level_lines, levels_in
from gdviz.model.analysis.regions import is_forbidden, outline
from gdviz.model.analysis.solid.camera import Camera
from gdviz.model.analysis.solid.relief import HEIGHT, Mesh, Relief, mesh_of
from gdviz.model.base.arrays import Floats, Ints, Progress
from gdviz.model.constraints.region import region_of
from gdviz.render.painter import PlotPainter, restoring
from gdviz.render.pixel_buffer import pixels_of
from gdviz.render.raster import Depths, behind, rasterise
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport, ask_now

# From low ground to high, in even steps of lightness, and never so dark as to lose a path.
GROUND = {
    "light": ("#5a7fe6", "#3fb0ea", "#62dcd0", "#c4f2a4", "#fff6b8"),
    "dark": ("#34389a", "#2a67b4", "#2496a8", "#62bd96", "#d4dc94"),
}
DRAFT_SIDE, VECTOR_SIDE, FINE_SIDE = 81, 101, 289
# As the camera sees them: a lamp over the left shoulder, and where its glint is brightest.
_LAMP = np.array([-0.52, 0.62, 0.59])
_GLINT = np.array([-0.29, 0.35, 0.891])
# The red, green and blue that reach a face turned from the lamp. Grey shadows would be muddy.
_SHADOW = np.array([[0.42], [0.58], [0.74]])
_UNDERSIDE = np.array([[50.0], [140.0], [255.0]])
# A point this little under the surface counts as on it.
_SKIN = 0.03
_MOST_PIXELS, _STRIP = 12e6, 128
_CONTOURS = Style("#0c1830", 0.8, opacity=0.3)


@dataclass(frozen=True, eq=False)
class Rendering:
    """The `image` covers `size`. `nearness` has `density` cells to a pixel of the figure."""

    subject: object  # what it was asked for; a draft has none
    image: QImage
    size: QSizeF
    nearness: Depths
    density: float
    contours: Floats  # in the world

    @property
    def is_fine(self) -> bool:
        return self.subject is not None


@dataclass(frozen=True)
class Solid:
    relief: Relief
    camera: Camera

    def rendering(self, painter: PlotPainter) -> Rendering:
        """A draft while things move, and until the fine one has been made in the background."""
        # It is kept with the rendering, and its own `ask` would keep the page or the export too.
        viewport = replace(painter.viewport, ask=ask_now)
        if not viewport.draft:
            scale = painter.qpainter.deviceTransform().m11() if painter.takes_bitmaps else 1
            fine: Rendering | None = painter.viewport.ask(_fine, self, viewport, scale)
            if fine and fine.subject == (self, viewport, scale):
                return fine
        return _draft(self, viewport)

    def pixels(self, viewport: Viewport, points: Floats) -> Floats:
        return viewport.pixels(self.camera.project(points)[:, :2])

    def seen(self, painter: PlotPainter, points: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        """The pixels of world points, and whether the surface stands between each and the eye."""
        rendering, projected = self.rendering(painter), self.camera.project(points)
        pixels = painter.viewport.pixels(projected[:, :2])
        cells = pixels * rendering.density
        return pixels, behind(rendering.nearness, cells, projected[:, 2] + _SKIN)

    def paint(self, painter: PlotPainter) -> None:
        qpainter, rendering = painter.qpainter, self.rendering(painter)
        if painter.takes_bitmaps:
            qpainter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, rendering.is_fine)
            qpainter.drawImage(QRectF(QPointF(), rendering.size), rendering.image)
        else:
            self._paint_facets(painter)
        pixels, hidden = self.seen(painter, rendering.contours)
        painter.line(only(pixels, ~hidden), _CONTOURS)
        if region_of(self.relief.plane.objective):
            pixels, hidden = self.seen(painter, _lifted_edge(self.relief))
            painter.line(only(pixels, ~hidden), edge_style(painter.viewport.theme))

    def _paint_facets(self, painter: PlotPainter) -> None:
        """For a vector file: flat faces, the farthest first."""
        mesh, viewport, qpainter = (
            mesh_of(self.relief, VECTOR_SIDE),
            painter.viewport,
            painter.qpainter,
        )
        pixels = self.pixels(viewport, mesh.points)
        corners = pixels[mesh.quads]
        one, other = (corners[:, 2] - corners[:, 0]).T, (corners[:, 3] - corners[:, 1]).T
        under = (one[0] * other[1] > one[1] * other[0]).astype(int)
        colours = _lit(self, mesh, viewport.theme.name)[under[:, None], mesh.quads].mean(axis=1)
        # On a graph, what stands farther away on the floor can never hide what stands nearer.
        away = np.hypot(*(mesh.points[mesh.quads, :2].mean(axis=1) - self.camera.eye[:2]).T)
        order = np.argsort(-away)
        order = order[viewport.shows(pixels, 60)[mesh.quads[order]].any(axis=1)]
        faces, shades = corners[order].round(2).tolist(), colours[order].astype(int).tolist()
        with restoring(qpainter):
            for face, shade in zip(faces, shades, strict=True):
                colour = QColor(*shade)
                # An outline in the face's own colour closes the seams that viewers leave.
                qpainter.setPen(QPen(colour, 0.7, j=Qt.PenJoinStyle.RoundJoin))
                qpainter.setBrush(colour)
                qpainter.drawPolygon(QPolygonF([QPointF(*corner) for corner in face]))


def only(pixels: Floats, kept: NDArray[np.bool_]) -> Floats:
    """A polyline, broken wherever a point is not kept."""
    return np.where(kept[:, None], pixels, np.nan)


@functools.lru_cache(maxsize=1)
def _draft(solid: Solid, viewport: Viewport) -> Rendering:
    size = _size(viewport, 1)
    image, nearness = rasterise(*_faces(solid, viewport, DRAFT_SIDE, 1), size)
    return Rendering(None, image, size.toSizeF(), nearness, 1, _lifted_levels(solid.relief, 48))


def _fine(solid: Solid, viewport: Viewport, scale: float, *, progress: Progress) -> Rendering:
    """Rendered twice as large, for smooth edges, and a strip at a time, to spare memory."""
    density = min(max(scale, 1), math.sqrt(_MOST_PIXELS / (viewport.width * viewport.height)))
    corners, colours, quads = _faces(solid, viewport, FINE_SIDE, 2 * density)
    image = QImage(_size(viewport, density), QImage.Format.Format_ARGB32_Premultiplied)
    stride, depths = max(int(density), 1), []
    for top in range(0, image.height(), _STRIP * stride):
        progress(0.0)
        rows = pixels_of(image)[top : top + _STRIP * stride]
        size = QSize(image.width(), len(rows))
        large, nearness = rasterise(corners - (0, 2 * top, 0), colours, quads, size * 2)
        strip = large.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        rows[:] = pixels_of(strip)
        depths.append(np.ascontiguousarray(nearness[::stride, ::stride]))
    floor_map(solid.relief, is_fine=True)  # so that it is ready too
    return Rendering(
        (solid, viewport, scale),
        image,
        image.size().toSizeF() / density,
        np.concatenate(depths),
        2 * density / stride,
        _lifted_levels(solid.relief, 240),
    )


def _size(viewport: Viewport, density: float) -> QSize:
    return QSize(*(math.ceil(max(side, 3) * density) for side in (viewport.width, viewport.height)))


def _faces(
    solid: Solid, viewport: Viewport, side: int, density: float
) -> tuple[Floats, Floats, Ints]:
    """The corners, colours and quads to rasterise."""
    mesh = mesh_of(solid.relief, side)
    corners = solid.camera.project(mesh.points)
    corners[:, :2] = viewport.pixels(corners[:, :2]) * density
    colours = np.ascontiguousarray(_lit(solid, mesh, viewport.theme.name))
    return corners, colours, mesh.quads


@functools.lru_cache(maxsize=2)
def floor_map(relief: Relief, *, is_fine: bool) -> Contours:
    side = 200 if is_fine else 64
    return contours(relief.plane, relief.box, side, side)


@functools.lru_cache(maxsize=2)
def _lifted_levels(relief: Relief, side: int) -> Floats:
    return relief.lifted(relief.to_world(level_lines(relief.plane, relief.box, side, side)))


@functools.lru_cache(maxsize=2)
def _lifted_edge(relief: Relief) -> Floats:
    return relief.lifted(relief.to_world(outline(relief.plane, relief.box, 160, 160).edge))


def _lit(solid: Solid, mesh: Mesh, theme: str) -> Floats:
    """The colour of each point, seen from above and from below."""
    paint = _paint(solid.relief, mesh, theme)
    lamp, glint = np.array([_LAMP, _GLINT]) @ solid.camera.frame @ mesh.normals.T
    top = paint * (_SHADOW + (1.04 - _SHADOW) * ((lamp + 0.35) / 1.3).clip(0, 1))
    top = np.minimum(top, 255)
    top += (255 - top) * 0.3 * np.maximum(glint, 0.5) ** 36
    under = (0.6 * paint + _UNDERSIDE) * (0.48 - 0.13 * lamp)
    return np.array([top.T, under.T])


@functools.lru_cache(maxsize=2)
def _paint(relief: Relief, mesh: Mesh, theme: str) -> Floats:
    """Colour goes half by height and half by contour, so that a valley's floor has some too."""
    shares = mesh.points[:, 2] / HEIGHT
    levels = levels_in(relief.plane, relief.box)
    low, high = relief.span
    levels = np.concatenate([[low], levels[(levels > low) & (levels < high)], [high]])
    shares = (shares + np.interp(mesh.values, levels, np.linspace(0, 1, len(levels)))) / 2
    colours = blend(GROUND["dark" if theme == "dark" else "light"], shares).astype(float)
    forbidden = is_forbidden(relief.plane, relief.to_data(mesh.points[:, :2]))
    colours[forbidden] += 0.8 * ((70 if theme == "dark" else 232) - colours[forbidden])
    return np.ascontiguousarray(colours.T)
