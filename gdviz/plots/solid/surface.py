"""A relief as a lit, solid surface, which hides what lies behind it."""

import functools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from gdviz.model.arrays import Floats
from gdviz.model.landscape import levels_in
from gdviz.model.solid.camera import Camera
from gdviz.model.solid.relief import HEIGHT, Mesh, Relief, mesh_of
from gdviz.plots.easel import Easel
from gdviz.plots.shades import blend
from gdviz.plots.solid.raster import Depths, behind, rasterise
from gdviz.plots.strokes import Pixels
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


@dataclass(frozen=True)
class Solid:
    relief: Relief
    camera: Camera

    def pixels(self, viewport: Viewport, points: Floats) -> Floats:
        return viewport.pixels(self.camera.project(points)[:, :2])

    def seen(self, viewport: Viewport, points: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        """The pixels of world points, and whether the surface stands between each and the eye."""
        density = _density(viewport, viewport.draft, 1)
        nearness = _rendered(self, viewport, viewport.draft, density)[1]
        projected = self.camera.project(points)
        pixels = viewport.pixels(projected[:, :2])
        return pixels, behind(nearness, pixels * density, projected[:, 2] + _SKIN)

    def paint(self, easel: Easel) -> None:
        painter, viewport = easel.painter, easel.viewport
        if not easel.on_bitmap:
            self._paint_facets(easel)
            return
        density = _density(viewport, viewport.draft, painter.deviceTransform().m11())
        pixels = _rendered(self, viewport, viewport.draft, density)[0]
        height, width = pixels.shape
        image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not viewport.draft)
        painter.drawImage(QRectF(0, 0, width / density, height / density), image)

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


def _density(viewport: Viewport, draft: bool, scale: float) -> float:
    """Pixels rendered to one of the figure's. At rest there are spare ones, for smooth edges."""
    most = math.sqrt(_MOST_PIXELS / (viewport.width * viewport.height))
    return min(1 if draft else 2 * max(scale, 1), most)


@functools.lru_cache(maxsize=2)
def _rendered(
    solid: Solid, viewport: Viewport, draft: bool, density: float
) -> tuple[Pixels, Depths]:
    mesh = mesh_of(solid.relief, DRAFT_SIDE if draft else FINE_SIDE)
    corners = solid.camera.project(mesh.points)
    corners[:, :2] = viewport.pixels(corners[:, :2]) * density
    size = (max(math.ceil(length * density), 3) for length in (viewport.width, viewport.height))
    return rasterise(corners, _lit(solid, mesh, viewport.theme.name), mesh.quads, *size)


def _lit(solid: Solid, mesh: Mesh, theme: str) -> Floats:
    """The colour of each point, seen from above and from below."""
    paint = _paint(solid.relief, mesh, theme)
    lamp, glint = np.array([_LAMP, _GLINT]) @ solid.camera.frame @ mesh.normals.T
    top = paint * (_SHADOW + (1.04 - _SHADOW) * ((lamp + 0.35) / 1.3).clip(0, 1))
    top = np.minimum(top, 255)
    top += (255 - top) * 0.3 * np.maximum(glint, 0.5) ** 36
    under = (0.6 * paint + _UNDERSIDE) * (0.48 - 0.13 * lamp)
    return np.array([top.T, under.T])


@functools.lru_cache(maxsize=4)
def _paint(relief: Relief, mesh: Mesh, theme: str) -> Floats:
    """Colour goes half by height and half by contour, so that a valley's floor has some too."""
    shares = mesh.points[:, 2] / HEIGHT
    levels = levels_in(relief.plane, relief.box)
    low, high = relief.span
    levels = np.concatenate([[low], levels[(levels > low) & (levels < high)], [high]])
    shares = (shares + np.interp(mesh.values, levels, np.linspace(0, 1, len(levels)))) / 2
    return np.ascontiguousarray(blend(GROUND[theme], shares).T)
