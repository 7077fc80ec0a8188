"""Marks that lie on a 3D surface. What a hill hides is dimmed, or left out."""

import functools
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gdviz.model.arrays import Floats
from gdviz.model.camera import FLOOR
from gdviz.model.descent import Run
from gdviz.model.geometry import along
from gdviz.model.landscape import level_lines
from gdviz.model.relief import Relief, draped, tangent_patch
from gdviz.plots.easel import Easel
from gdviz.plots.paths import MOST_DOTS
from gdviz.plots.polylines import lengths, separate
from gdviz.plots.solid import Solid
from gdviz.plots.theme import DOTTED, Style

PATCH_REACH = 0.3
_BEHIND = 0.5


@dataclass(frozen=True)
class SurfaceContours:
    solid: Solid

    def paint(self, easel: Easel) -> None:
        viewport = easel.viewport
        points = _lifted_levels(self.solid.relief, 56 if viewport.draft else 240)
        pixels = self.solid.pixels(viewport, points)
        pixels[self.solid.hides(viewport, points)] = np.nan
        easel.line(pixels, Style("#0c1830", 0.8, opacity=0.3))


@functools.lru_cache(maxsize=4)
def _lifted_levels(relief: Relief, side: int) -> Floats:
    return relief.lifted(relief.to_world(level_lines(relief.plane, relief.box, side, side)))


@dataclass(frozen=True, eq=False)
class SurfaceTrail:
    """A run up to `position` on the surface, with its shadow on the floor. `halo` sets it off."""

    solid: Solid
    run: Run
    position: float
    style: Style
    halo: bool

    def paint(self, easel: Easel) -> None:
        solid, viewport, style = self.solid, easel.viewport, self.style
        points, positions = _draped(solid.relief, self.run)
        here = standing(solid.relief, self.run, self.position)
        cut = int(np.searchsorted(positions, self.position, "right"))
        points = np.insert(points, cut, here, axis=0)
        pixels, hidden = solid.pixels(viewport, points), solid.hides(viewport, points)

        shadow = points[: cut + 1] * (1, 1, 0) + (0, 0, FLOOR)
        on_floor, covered = solid.pixels(viewport, shadow), solid.hides(viewport, shadow)
        easel.line(_only(on_floor, ~covered), replace(style, width=1.2))
        easel.markers(on_floor[-1:][~covered[-1:] & np.isfinite(here[0])], replace(style, size=6))
        plumb = np.linspace(here, shadow[-1], 40)
        plumb_line = _only(solid.pixels(viewport, plumb), ~solid.hides(viewport, plumb))
        easel.line(plumb_line, replace(style, width=1.0, dash=DOTTED))

        easel.line(_only(pixels, ~hidden)[cut:], style.faint())
        behind = replace(style, width=1.6, dash=(4, 3), opacity=0.7 * style.opacity)
        easel.line(_only(pixels, hidden | np.roll(hidden, 1))[: cut + 1], behind)
        seen = _only(pixels, ~hidden)[: cut + 1]
        if self.halo:
            easel.line(
                seen, Style(viewport.theme.paper, style.width + 2.6, opacity=0.6 * style.opacity)
            )
        easel.line(seen, replace(style, width=style.width + 0.4 * self.halo))
        steps = seen[:cut][positions[:cut] % 1 == 0][: MOST_DOTS + 1]
        easel.markers(steps[:-1][lengths(steps) > 8], replace(style, size=6))
        if np.isfinite(here).all():
            opacity = style.opacity * (_BEHIND if hidden[cut] else 1)
            easel.markers(pixels[cut : cut + 1], replace(style, size=14, opacity=opacity))


def standing(relief: Relief, run: Run, position: float) -> Floats:
    """The world point where a run stands, or NaN if that is off the surface."""
    place = along(run.path, position)[None, relief.plane.axes]
    return np.asarray(relief.lifted(relief.to_world(place))[0])


@functools.lru_cache(maxsize=8)
def _draped(relief: Relief, run: Run) -> tuple[Floats, Floats]:
    return draped(relief, run.path[:, relief.plane.axes])


def _only(pixels: Floats, kept: NDArray[np.bool_]) -> Floats:
    return np.where(kept[:, None], pixels, np.nan)


@dataclass(frozen=True, eq=False)
class TangentPlane:
    """A pane of glass that touches the surface at a world point. Its cross runs along x and y."""

    solid: Solid
    point: Floats

    def paint(self, easel: Easel) -> None:
        if not np.isfinite(self.point).all():
            return
        solid, viewport, theme = self.solid, easel.viewport, easel.viewport.theme
        ways = tangent_patch(solid.relief, self.point, PATCH_REACH)
        corners = self.point + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) @ ways
        strength = _BEHIND if solid.hides(viewport, self.point[None])[0] else 1
        outline = solid.pixels(viewport, corners)
        easel.fill(outline, Style("#ffffff", opacity=0.3 * strength).qcolour())
        cross = separate(*(solid.pixels(viewport, self.point + way) for way in (-ways, ways)))
        easel.line(cross, Style(theme.ink, 1.0, opacity=0.45 * strength))
        easel.line(outline, Style(theme.ink, 1.2, opacity=0.8 * strength))
