"""Colours as numbers, for pictures that are made a pixel at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.geometry import Span
from gdviz.model.base.messages import tr
from gdviz.render.chart import Legend
from gdviz.render.colour_bar import ColourBar
from gdviz.render.marks import Picture
from gdviz.render.painter import PlotPainter
from gdviz.render.polylines import separate
from gdviz.render.theme import Style, Theme

SHADES = 64
HATCHED_ALPHA = 205
# A scale of values tells apart those that differ by its span over this.
_DETAIL = 1000
_HEIGHTS = np.linspace(0, 1, SHADES)


def rgb(colours: Sequence[str]) -> Floats:
    """Rows of red, green and blue, from 0 to 255."""
    return np.array(
        [(each.red(), each.green(), each.blue()) for each in map(QColor, colours)], float
    )


def blend(colours: Sequence[str], shares: Floats) -> Floats:
    """The colours (n, 3) at shares of the way along a scale."""
    stops = np.linspace(0, 1, len(colours))
    return np.column_stack([np.interp(shares, stops, channel) for channel in rgb(colours).T])


def shade_of(steps: Ints, span: Span) -> Ints:
    """From 0 to SHADES - 1, by the logarithm of the steps."""
    low, high = np.log(span)
    shares = (np.log(steps.clip(*span), dtype=np.float32) - low) / (high - low)
    return np.asarray(shares * (SHADES - 1) + 0.5, np.int64)


def failure_colours(theme: Theme) -> dict[str, str]:
    """Greys for runs that do not get there, which leaves colour to those that do."""
    light = not theme.dark
    return {
        "elsewhere": "#f3ecd9" if light else "#b8b2a2",
        "unsettled": "#c3c7ce" if light else "#4a505c",
        "diverged": "#5d6470" if light else "#08090c",
    }


def failure_legend(theme: Theme) -> Legend:
    labels = tr("stopped elsewhere"), tr("unsettled"), tr("diverged")
    swatches = (Style(grey, 0, shape="s", size=11) for grey in failure_colours(theme).values())
    return tuple(zip(labels, swatches, strict=True))


class HatchedPicture(Picture):
    """Stripes show through the parts that have HATCHED_ALPHA."""

    def paint(self, painter: PlotPainter) -> None:
        viewport = painter.viewport
        corners = viewport.pixels(np.reshape(self.box, (2, 2)).T)
        (left, bottom), (right, top) = corners.clip(0, (viewport.width, viewport.height))
        lefts = np.arange(left - (bottom - top), right, 9.0)
        starts = np.column_stack([lefts, np.full_like(lefts, bottom)])
        ends = starts + (bottom - top) * np.array([1, -1])
        with painter.clipped(QRectF(left, top, right - left, bottom - top)):
            painter.line(separate(starts, ends), Style(viewport.theme.ink, 1.0))
        super().paint(painter)


@dataclass(frozen=True, eq=False)
class StepBar:
    """The scale of steps, right of a plot that has a `colour_bar`. `colours` are SHADES rows."""

    span: Span
    colours: Floats

    def paint(self, painter: PlotPainter) -> None:
        steps = np.geomspace(*self.span, SHADES)
        ColourBar(_qcolours(self.colours), steps, _HEIGHTS, whole=True).paint(painter)


@dataclass(frozen=True, eq=False)
class ValueBar:
    """A scale of values, with the best at the bottom: the lowest or, if `ascend`, the highest.

    It is logarithmic in the distance from the best, so that good runs can be told apart.
    """

    span: Span
    colours: Floats
    ascend: bool = False

    def shades(self, values: Floats) -> Ints:
        best, worst = self.span[::-1] if self.ascend else self.span
        with np.errstate(all="ignore"):
            shares = np.nan_to_num((values - best) / (worst - best), nan=1).clip(0, 1)
        heights = np.log1p(shares * _DETAIL) / math.log1p(_DETAIL)
        return np.asarray(heights * (SHADES - 1) + 0.5, np.int64)

    def paint(self, painter: PlotPainter) -> None:
        best, worst = self.span[::-1] if self.ascend else self.span
        values = best + (worst - best) * np.expm1(_HEIGHTS * math.log1p(_DETAIL)) / _DETAIL
        ColourBar(_qcolours(self.colours), values, _HEIGHTS).paint(painter)


def _qcolours(colours: Floats) -> list[QColor]:
    return [QColor(*colour) for colour in colours.astype(int).tolist()]
