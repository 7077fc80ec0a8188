"""Basin maps: each start in the colour of the minimum that it reaches, darker if it is slow."""

import functools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gdviz.model.arrays import Floats
from gdviz.model.basins.maps import (
    DIVERGED,
    UNDEFINED,
    BasinMap,
    Basins,
    live_basin_map,
)
from gdviz.model.geometry import Box
from gdviz.model.landscape import level_lines
from gdviz.model.messages import tr
from gdviz.plots.basins.labels import MOST_LABELLED, MinimaMarks
from gdviz.plots.chart import Legend
from gdviz.plots.marks import Line, Mark, Note, Picture, Veil
from gdviz.plots.shades import (
    HATCHED_ALPHA,
    SHADES,
    Hatching,
    StepBar,
    failure_colours,
    rgb,
    shade_of,
    swatch,
)
from gdviz.plots.theme import Style, Theme
from gdviz.plots.viewport import Viewport

# After Paul Tol's colour-blind-safe sets, ordered so that the first few differ most.
HUES = (
    *("#5b9fe0", "#f0c040", "#44bb99", "#c583d6", "#ee8866", "#99ddff"),
    *("#aacc44", "#ffaabb", "#8f8ae8", "#c9a878", "#2fb5c9"),
)
STRIP_HEIGHT = 26


def basins_legend(theme: Theme) -> Legend:
    colours = failure_colours(theme)
    return (
        (tr("stopped elsewhere"), swatch(colours["elsewhere"])),
        (tr("unsettled"), swatch(colours["unsettled"])),
        (tr("diverged"), swatch(colours["diverged"])),
    )


def hue_of(found: BasinMap, minimum: int) -> str:
    return HUES[found.numbers[minimum] % len(HUES)]


def basin_layers(viewport: Viewport, basins: Basins) -> Iterator[Mark]:
    """For a chart that has a `colour_bar`."""
    theme = viewport.theme
    found = _asked(viewport, basins, viewport.box, viewport.cells(1))
    if found:
        yield from _coloured(viewport, found, found.box)
        yield StepBar(found.step_span, _ramps(("#aab1bd",), theme)[0])
    cells = viewport.cells(max(viewport.width, viewport.height) / (70 if viewport.draft else 240))
    yield Line(level_lines(basins.starts, viewport.box, *cells), Style(theme.ink, 0.8, opacity=0.2))
    if found:
        yield _minima(found, found.minima.points[:, basins.starts.axes])
    yield from _while_waiting(viewport, basins, found)


def basin_strip(viewport: Viewport, basins: Basins) -> Iterator[Mark]:
    """The basins of a function of one variable, along the foot of its graph."""
    left, right, bottom, _ = viewport.box
    found = _asked(viewport, basins, (left, right, 0, 1), (viewport.cells(1)[0], 1))
    if found:
        top = viewport.points((0, viewport.height - STRIP_HEIGHT))[0, 1]
        yield from _coloured(viewport, found, (*found.box[:2], bottom, top))
        yield _minima(found, np.insert(found.minima.points, 1, (bottom + top) / 2, axis=1))
    yield from _while_waiting(viewport, basins, found)


def _asked(viewport: Viewport, basins: Basins, box: Box, cells: tuple[int, int]) -> BasinMap | None:
    found: BasinMap | None = viewport.ask(live_basin_map, basins, box, *cells)
    # While a slider moves, the map of a moment ago is better than a blank.
    return found if found and found.basins.resembles(basins) else None


def _minima(found: BasinMap, places: Floats) -> Mark:
    labelled = range(min(len(places), MOST_LABELLED))
    return MinimaMarks(found, places, [hue_of(found, index) for index in labelled])


def _while_waiting(viewport: Viewport, basins: Basins, found: BasinMap | None) -> Iterator[Mark]:
    if not found or (found.basins != basins and not viewport.draft):
        yield Veil()
        yield Note(tr("The map for these settings is not ready yet."), (0.5, 0))


def _coloured(viewport: Viewport, found: BasinMap, box: Box) -> Iterator[Mark]:
    if found.share(DIVERGED):
        yield Hatching(box)
    yield Picture(_colours(found, viewport.theme), box)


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
