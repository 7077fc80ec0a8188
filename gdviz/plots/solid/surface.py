"""A relief as a lit, solid surface, which hides what lies behind it."""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from gdviz.model.arrays import Floats, Progress
from gdviz.model.landscape import Contours, contours, level_lines, levels_in
from gdviz.model.solid.camera import Camera
from gdviz.model.solid.relief import HEIGHT, Mesh, Relief, mesh_of
from gdviz.plots.easel import Easel
from gdviz.plots.shades import blend
from gdviz.plots.solid.raster import Depths, behind, rasterise
from gdviz.plots.theme import Style
from gdviz.plots.viewport import Viewport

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
_MOST_PIXELS = 12e6
_CONTOURS = Style("#0c1830", 0.8, opacity=0.3)


@dataclass(frozen=True, eq=False)
class Rendering:
    """The `image` covers `area`. `nearness` has `density` cells to a pixel of the figure."""

    subject: object
    is_fine: bool
    image: QImage
    area: QRectF
    nearness: Depths
    density: float
    contours: Floats  # in the world


@dataclass(frozen=True)
class Solid:
    relief: Relief
    camera: Camera

    def rendering(self, easel: Easel) -> Rendering:
        """A draft while things move, and until the fine one has been made in the background."""
        viewport = easel.viewport
        if not viewport.draft:
            scale = easel.painter.deviceTransform().m11() if easel.on_bitmap else 1
            fine: Rendering | None = viewport.ask(_fine, self, viewport, scale)
            if fine and fine.subject == (self, viewport, scale):
                return fine
        return _draft(self, viewport)

    def pixels(self, viewport: Viewport, points: Floats) -> Floats:
        return viewport.pixels(self.camera.project(points)[:, :2])

    def seen(self, easel: Easel, points: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        """The pixels of world points, and whether the surface stands between each and the eye."""
        rendering, projected = self.rendering(easel), self.camera.project(points)
        pixels = easel.viewport.pixels(projected[:, :2])
        cells = pixels * rendering.density
        return pixels, behind(rendering.nearness, cells, projected[:, 2] + _SKIN)

    def paint(self, easel: Easel) -> None:
        painter, rendering = easel.painter, self.rendering(easel)
        if easel.on_bitmap:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, rendering.is_fine)
            painter.drawImage(rendering.area, rendering.image)
        else:
            self._paint_facets(easel)
        pixels, hidden = self.seen(easel, rendering.contours)
        easel.line(only(pixels, ~hidden), _CONTOURS)

    def _paint_facets(self, easel: Easel) -> None:
        """For a vector file: flat faces, the farthest first."""
        mesh, viewport, painter = mesh_of(self.relief, VECTOR_SIDE), easel.viewport, easel.painter
        pixels = self.pixels(viewport, mesh.points)
        corners = pixels[mesh.quads]
        one, other = (corners[:, 2] - corners[:, 0]).T, (corners[:, 3] - corners[:, 1]).T
        under = (one[0] * other[1] > one[1] * other[0]).astype(int)
        colours = _lit(self, mesh, viewport.theme.name)[under[:, None], mesh.quads].mean(axis=1)
        # On a graph, what stands farther away on the floor can never hide what stands nearer.
        away = np.hypot(*(mesh.points[mesh.quads, :2].mean(axis=1) - self.camera.eye[:2]).T)
        order = np.argsort(-away)
        order = order[viewport.shows(pixels, 60)[mesh.quads[order]].any(axis=1)]
        painter.save()
        for face, shade in zip(
            corners[order].round(2).tolist(), colours[order].astype(int).tolist(), strict=True
        ):
            colour = QColor(*shade)
            # An outline in the face's own colour closes the seams that viewers leave.
            painter.setPen(QPen(colour, 0.7, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(colour)
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in face]))
        painter.restore()


def only(pixels: Floats, kept: NDArray[np.bool_]) -> Floats:
    """A polyline, broken wherever a point is not kept."""
    return np.where(kept[:, None], pixels, np.nan)


@functools.lru_cache(maxsize=1)
def _draft(solid: Solid, viewport: Viewport) -> Rendering:
    return _render(solid, viewport, 1, is_fine=False)


def _fine(solid: Solid, viewport: Viewport, scale: float, *, progress: Progress) -> Rendering:
    """Rendered at twice the screen's density, for smooth edges. Only what is needed is kept."""
    found = _render(solid, viewport, 2 * max(scale, 1), is_fine=True)
    floor_map(solid.relief, is_fine=True)  # so that it is ready too
    image, stride = found.image, max(int(found.density / 2), 1)
    if scale < found.density:
        size = (image.size() * (scale / found.density)).expandedTo(QSize(1, 1))
        image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    nearness = np.ascontiguousarray(found.nearness[::stride, ::stride])
    kept = replace(found, image=image, nearness=nearness, density=found.density / stride)
    return replace(kept, subject=(solid, viewport, scale))


def _render(solid: Solid, viewport: Viewport, density: float, is_fine: bool) -> Rendering:
    density = min(density, math.sqrt(_MOST_PIXELS / (viewport.width * viewport.height)))
    mesh = mesh_of(solid.relief, FINE_SIDE if is_fine else DRAFT_SIDE)
    corners = solid.camera.project(mesh.points)
    corners[:, :2] = viewport.pixels(corners[:, :2]) * density
    size = QSize(*(math.ceil(max(side, 3) * density) for side in (viewport.width, viewport.height)))
    image, nearness = rasterise(corners, _lit(solid, mesh, viewport.theme.name), mesh.quads, size)
    area = QRectF(QPointF(), size.toSizeF() / density)
    lines = _lifted_levels(solid.relief, 240 if is_fine else 48)
    return Rendering(None, is_fine, image, area, nearness, density, lines)


@functools.lru_cache(maxsize=2)
def floor_map(relief: Relief, *, is_fine: bool) -> Contours:
    side = 200 if is_fine else 64
    return contours(relief.plane, relief.box, side, side)


@functools.lru_cache(maxsize=2)
def _lifted_levels(relief: Relief, side: int) -> Floats:
    return relief.lifted(relief.to_world(level_lines(relief.plane, relief.box, side, side)))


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
    return np.ascontiguousarray(blend(GROUND[theme], shares).T)
