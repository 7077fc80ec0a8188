"""Marks that lie on a 3D surface. What a hill hides is dimmed, or left out."""

import functools
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gdviz.figures.paths import MOST_DOTS
from gdviz.figures.solid.surface import Solid, only
from gdviz.model.analysis.solid.camera import FLOOR
from gdviz.model.analysis.solid.relief import Relief, draped, tangent_patch
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import along
from gdviz.model.optimize import Run
from gdviz.render.painter import PlotPainter
from gdviz.render.polylines import lengths, separate
from gdviz.render.theme import DOTTED, Style

PATCH_REACH = 0.3
_BEHIND = 0.5


@dataclass(frozen=True, eq=False)
class SurfaceTrail:
    """A run up to `position` on the surface. A `prominent` one has a halo, dots and a shadow."""

    solid: Solid
    run: Run
    position: float
    style: Style
    prominent: bool
    shows_ahead: bool = True

    def so_far(self) -> "SurfaceTrail":
        return replace(self, shows_ahead=False)

    def paint(self, painter: PlotPainter) -> None:
        style, paper = self.style, painter.viewport.theme.paper
        points, at_step, cut = _travelled(self.solid.relief, self.run, self.position)
        pixels, hidden = self.solid.seen(painter, points)
        visible = only(pixels, ~hidden)
        if self.shows_ahead:
            painter.line(visible[cut:], style.faint())
        if hidden[: cut + 1].any():
            behind = only(pixels, hidden | np.roll(hidden, 1))[: cut + 1]
            if self.prominent:
                painter.line(behind, Style(paper, 2.2, opacity=_BEHIND * style.opacity))
            painter.line(behind, replace(style, width=1.2, dash=(4, 3)))
        if self.prominent:
            self._paint_shadow(painter, points[: cut + 1])
            halo = Style(paper, style.width + 2.4, opacity=0.6 * style.opacity)
            painter.line(visible[: cut + 1], halo)
        painter.line(visible[: cut + 1], style)
        if self.prominent:
            steps = visible[:cut][at_step][: MOST_DOTS + 1]
            painter.markers(steps[:-1][lengths(steps) > 8], replace(style, size=6))
        if np.isfinite(pixels[cut]).all():
            opacity = style.opacity * (_BEHIND if hidden[cut] else 1)
            painter.markers(pixels[cut : cut + 1], replace(style, size=14, opacity=opacity))

    def _paint_shadow(self, painter: PlotPainter, points: Floats) -> None:
        """The path on the floor, and a plumb line down to it."""
        shadow = points * (1, 1, 0) + (0, 0, FLOOR)
        plumb = np.linspace(shadow[-1], points[-1], 40)
        pixels, hidden = self.solid.seen(painter, np.vstack([shadow, plumb]))
        on_floor, above = np.split(only(pixels, ~hidden), [len(shadow)])
        painter.line(on_floor, replace(self.style, width=1.2))
        painter.line(above, replace(self.style, width=1.0, dash=DOTTED))
        if np.isfinite(on_floor[-1]).all():
            painter.markers(on_floor[-1:], replace(self.style, size=6))


@functools.lru_cache(maxsize=8)
def _travelled(relief: Relief, run: Run, position: float) -> tuple[Floats, NDArray[np.bool_], int]:
    """The draped path with the moving point at an index, and which points before it are steps."""
    points, positions = _draped(relief, run)
    cut = int(np.searchsorted(positions, position, "right"))
    points = np.insert(points, cut, standing(relief, run, position), axis=0)
    return points, positions[:cut] % 1 == 0, cut


def standing(relief: Relief, run: Run, position: float) -> Floats:
    """The world point where a run stands, or NaN if that is off the surface."""
    place = relief.plane.project(along(run.path, position)[None])
    return np.asarray(relief.lifted(relief.to_world(place))[0])


@functools.lru_cache(maxsize=8)
def _draped(relief: Relief, run: Run) -> tuple[Floats, Floats]:
    return draped(relief, relief.plane.project(run.path))


@dataclass(frozen=True, eq=False)
class TangentPlane:
    """A pane of glass that touches the surface at a world point. Its cross runs along x and y."""

    solid: Solid
    point: Floats

    def paint(self, painter: PlotPainter) -> None:
        if not np.isfinite(self.point).all():
            return
        solid, viewport, theme = self.solid, painter.viewport, painter.viewport.theme
        ways = tangent_patch(solid.relief, self.point, PATCH_REACH)
        corners = self.point + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) @ ways
        strength = _BEHIND if solid.seen(painter, self.point[None])[1][0] else 1
        outline = solid.pixels(viewport, corners)
        painter.fill(outline, Style("#ffffff", opacity=0.3 * strength).qcolour())
        cross = separate(*(solid.pixels(viewport, self.point + way) for way in (-ways, ways)))
        painter.line(cross, Style(theme.ink, 1.0, opacity=0.45 * strength))
        painter.line(outline, Style(theme.ink, 1.2, opacity=0.8 * strength))
