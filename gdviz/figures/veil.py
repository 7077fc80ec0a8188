"""The forbidden region, veiled, with its edge drawn."""

from collections.abc import Iterator

import numpy as np

from gdviz.model.analysis.landscape import Slice
from gdviz.model.analysis.regions import excesses, outline
from gdviz.model.base.geometry import Box
from gdviz.model.constraints.region import region_of
from gdviz.render.marks import Area, Line, Mark, Rule, block
from gdviz.render.theme import Style, Theme
from gdviz.render.viewport import Viewport


def edge_style(theme: Theme) -> Style:
    return Style(theme.ink, 1.3 if theme.compact else 1.8)


def veil(
    viewport: Viewport, plane: Slice, box: Box | None = None, veiled: bool = True
) -> Iterator[Mark]:
    """Over a plane, within `box` or else the whole view. Unless `veiled`, just the edge."""
    if not region_of(plane.objective):
        return
    cell = max(viewport.width, viewport.height) / (110 if viewport.draft else 450)
    found, theme = outline(plane, box or viewport.padded(3), *viewport.cells(cell)), viewport.theme
    if veiled:
        yield Area(found.forbidden, Style(theme.paper if theme.dark else theme.grid, opacity=0.7))
    yield Line(found.edge, edge_style(theme))


def line_veil(viewport: Viewport, line: Slice) -> Iterator[Mark]:
    """Over the graph of a function of one variable."""
    left, right, bottom, top = viewport.padded(3)
    xs, theme = np.linspace(left, right, 2 * int(viewport.width)), viewport.theme
    worst, equalities = excesses(line, xs[:, None])
    changes = np.flatnonzero(np.diff(worst > 0, prepend=False, append=False))
    for start, end in changes.reshape(-1, 2):
        yield block((xs[start], xs[end - 1], bottom, top), Style(theme.muted, opacity=0.2))
    crossings = np.diff(np.column_stack([worst, equalities]) > 0, axis=0).any(axis=1)
    for x in ((xs[1:] + xs[:-1]) / 2)[crossings]:
        yield Rule(0, x, edge_style(theme))
