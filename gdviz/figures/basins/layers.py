"""Basin maps: each start in the colour of the minimum that it reaches, darker if it is slow."""

import functools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gdviz.figures.basins.labels import HUES, MinimaMarks
from gdviz.figures.shades import (
    HATCHED_ALPHA,
    SHADES,
    HatchedPicture,
    StepBar,
    failure_colours,
    rgb,
    shade_of,
)
from gdviz.model.analysis.basins.maps import DIVERGED, UNDEFINED, BasinMap, Basins, live_basin_map
from gdviz.model.analysis.landscape import level_lines
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box
from gdviz.model.base.messages import tr
from gdviz.render.marks import Line, Mark, Note, Picture, Veil
from gdviz.render.theme import Style, Theme
from gdviz.render.viewport import Viewport

STRIP_HEIGHT = 26


def basin_layers(viewport: Viewport, basins: Basins) -> Iterator[Mark]:
    """For a chart that has a `colour_bar`."""
    theme = viewport.theme
    found = _asked(viewport, basins, viewport.box, viewport.cells(1))
    if found:
        yield _coloured(found, theme, found.box)
        yield StepBar(found.step_span, _ramps(("#aab1bd",), theme)[0])
    cells = viewport.cells(max(viewport.width, viewport.height) / (70 if viewport.draft else 240))
    yield Line(level_lines(basins.starts, viewport.box, *cells), Style(theme.ink, 0.8, opacity=0.2))
    if found:
        yield MinimaMarks(found, found.minima.points[:, basins.starts.axes])
    yield from _while_waiting(viewport, basins, found)


def basin_strip(viewport: Viewport, basins: Basins) -> Iterator[Mark]:
    """The basins of a function of one variable, along the foot of its graph."""
    left, right, bottom, _ = viewport.box
    found = _asked(viewport, basins, (left, right, 0, 1), (viewport.cells(1)[0], 1))
    if found:
        top = viewport.points((0, viewport.height - STRIP_HEIGHT))[0, 1]
        yield _coloured(found, viewport.theme, (*found.box[:2], bottom, top))
        yield MinimaMarks(found, np.insert(found.minima.points, 1, (bottom + top) / 2, axis=1))
    yield from _while_waiting(viewport, basins, found)


def _asked(viewport: Viewport, basins: Basins, box: Box, cells: tuple[int, int]) -> BasinMap | None:
    found: BasinMap | None = viewport.ask(live_basin_map, basins, box, *cells)
    # While a slider moves, the map of a moment ago is better than a blank.
    return found if found and found.basins.resembles(basins) else None


def _while_waiting(viewport: Viewport, basins: Basins, found: BasinMap | None) -> Iterator[Mark]:
    if not found or (found.basins != basins and not viewport.draft):
        yield Veil(Note(tr("The map for these settings is not ready yet."), (0.5, 0)))


def _coloured(found: BasinMap, theme: Theme, box: Box) -> Picture:
    return (HatchedPicture if found.share(DIVERGED) else Picture)(_colours(found, theme), box)


@functools.lru_cache(maxsize=2)
def _colours(found: BasinMap, theme: Theme) -> NDArray[np.uint8]:
    failures = failure_colours(theme)
    # In the order of the fates, from UNDEFINED up.
    plain = rgb([theme.paper, *(failures[name] for name in ("diverged", "unsettled", "elsewhere"))])
    table = np.full((len(plain) + len(HUES), SHADES, 4), 255, np.uint8)
    table[..., :3] = np.concatenate([plain[:, None].repeat(SHADES, axis=1), _ramps(HUES, theme)])
    table[DIVERGED - UNDEFINED, :, 3] = HATCHED_ALPHA
    rows = np.concatenate([np.arange(len(plain)), len(plain) + found.numbers % len(HUES)])
    index = (rows * SHADES).take(found.fates - UNDEFINED) + shade_of(found.steps, found.step_span)
    return table.view(np.uint32).take(index).view(np.uint8).reshape(*index.shape, 4)


def _ramps(hues: tuple[str, ...], theme: Theme) -> Floats:
    """For each hue, its SHADES from pale (few steps) to deep (many)."""
    shares = np.linspace(0, 1, SHADES)[:, None]
    if theme.name == "dark":
        return np.asarray(rgb(hues)[:, None] * (0.92 - 0.54 * shares))
    paleness = np.maximum(0.8 - 1.15 * shares, 0)
    depth = 1 - np.maximum(shares - 0.6, 0) * 0.55
    return np.asarray((rgb(hues)[:, None] * (1 - paleness) + 255 * paleness) * depth)
