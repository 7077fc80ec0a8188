"""Layers over a plane of two features: a wash of each class's probability, and boundaries."""

import functools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QColor

from gdviz.figures.labs.fitting.classes.points import class_style
from gdviz.figures.shades import blend
from gdviz.figures.terrain import Tiles
from gdviz.model.base.geometry import Box
from gdviz.model.labs.fitting.class_points import OnPlane
from gdviz.model.labs.fitting.regions import Regions
from gdviz.render.marks import Line, Mark
from gdviz.render.theme import DOTTED, Style, Theme
from gdviz.render.viewport import Viewport

# How many cells span the plot while things move, and at rest.
DRAFT_CELLS, RESTING_CELLS = 56, 200
# The share of a class's colour where it is certain. More would drown the points.
DEEPEST = 0.24


def wash(viewport: Viewport, scatter: OnPlane, coefficients: tuple[float, ...]) -> Iterator[Mark]:
    """Each class's colour where it is predicted, deeper where the model is surer."""
    regions, theme = _regions_in(viewport, scatter, coefficients), viewport.theme
    if bands := regions.bands():
        colours = [_shade(theme, band.position, band.confidence) for band in bands]
        yield Tiles([band.rings for band in bands], colours)
    yield Line(regions.margin(), margin_style(theme))


def boundary(
    viewport: Viewport, scatter: OnPlane, coefficients: tuple[float, ...], style: Style
) -> Iterator[Mark]:
    """The line where the predicted class changes."""
    yield Line(_regions_in(viewport, scatter, coefficients).boundary(), replace(style, shape=""))


def margin_style(theme: Theme) -> Style:
    return Style(theme.ink, 1.6, DOTTED)


def _regions_in(viewport: Viewport, scatter: OnPlane, coefficients: tuple[float, ...]) -> Regions:
    problem = scatter.problem
    # A weighted sum of the two columns is a plane, which its four corners decide.
    planar = problem.definition.linear and not problem.typed and problem.degree == 1
    across = DRAFT_CELLS if viewport.draft else RESTING_CELLS
    cells = viewport.cells(max(viewport.width, viewport.height) / across)
    columns, rows = (2, 2) if planar and problem.definition.outputs == 1 else cells
    return _regions(scatter, coefficients, viewport.padded(4), columns, rows)


@functools.lru_cache(maxsize=4)
def _regions(
    scatter: OnPlane, coefficients: tuple[float, ...], box: Box, columns: int, rows: int
) -> Regions:
    return Regions(scatter, np.array(coefficients), box, columns, rows)


@functools.lru_cache(maxsize=256)
def _shade(theme: Theme, position: int, confidence: float) -> QColor:
    scale = (theme.paper, class_style(theme, position).colour)
    red, green, blue = blend(scale, np.array([DEEPEST * confidence]))[0].tolist()
    return QColor.fromRgbF(red / 255, green / 255, blue / 255)
