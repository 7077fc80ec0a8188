"""A run on a chart: the trail so far, the way ahead, the moving point and the start."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gdviz.figures.figure import Frame
from gdviz.figures.labelling import run_label
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import along
from gdviz.model.base.messages import tr
from gdviz.model.labs.race import RaceResult, RaceView
from gdviz.model.objectives.objective import Objective
from gdviz.render.chart import Legend
from gdviz.render.marks import Handle, kept_visible
from gdviz.render.painter import PlotPainter
from gdviz.render.polylines import lengths
from gdviz.render.theme import Style, Theme

MOST_POINTS = 12_000
MOST_DOTS = 300
# Runs that agree for this many steps are taken to coincide.
OPENING = 200
# In pixels.
DOT_GAP = 7
DOT_SIZE = 5.5
HEAD_SIZE = 12


def run_styles(frame: Frame[Any, Any]) -> Mapping[int, Style]:
    """The runs on show by index, in the order to paint them: the one in focus comes last."""
    view, count = frame.view, len(frame.result.runs)
    racing = isinstance(view, RaceView) and count > 1
    hidden, highlight = (view.hidden, view.highlight) if racing else ((), False)
    return _styles(frame.theme, count, frame.focus, hidden, highlight)


@functools.lru_cache(maxsize=4)
def _styles(
    theme: Theme, count: int, focus: int, hidden: tuple[int, ...], highlight: bool
) -> Mapping[int, Style]:
    def style(index: int) -> Style:
        if not highlight or focus in hidden:
            return theme.run(index)
        if index == focus:
            return replace(theme.run(index), width=3.0)
        return replace(theme.run(index), width=1.2, opacity=0.4)

    order = sorted(range(count), key=lambda index: index == focus)
    return {index: style(index) for index in order if index not in hidden}


@dataclass(frozen=True, eq=False)
class Trail:
    """A path (steps + 1, d) up to `position`, seen along two of its coordinates."""

    path: Floats
    position: float
    style: Style
    axes: tuple[int, int] = (0, 1)
    shows_ahead: bool = True

    def so_far(self) -> "Trail":
        return replace(self, shows_ahead=False)

    def points(self) -> tuple[Floats, int]:
        """The way behind, the moving point and the way ahead; and that point's row."""
        step = min(int(self.position), len(self.path) - 1)
        if step == len(self.path) - 1 < MOST_POINTS:
            return self.path, step
        behind, ahead = _thinned(self.path[: step + 1]), _thinned(self.path[step + 1 :])
        here = along(self.path, self.position)[None]
        return np.concatenate([*behind, here, *ahead]), sum(map(len, behind))

    def paint(self, painter: PlotPainter, share: float = 1.0) -> None:
        points, here = self.points()
        pixels = painter.viewport.pixels(points, self.axes)
        faint, step, head = _parts(self.style)
        if self.shows_ahead:
            painter.line(pixels[here:], faint, share)
        painter.line(pixels[: here + 1], self.style, share)
        # Steps get a dot for as long as the eye can tell them apart.
        early = pixels[: min(here, MOST_DOTS) + 1]
        painter.markers(early[:-1].compress(lengths(early) > DOT_GAP, axis=0), step)
        painter.markers(pixels[here : here + 1], head)


@dataclass(frozen=True, eq=False)
class Trails:
    """The trails of a race, which share the time that a frame has."""

    trails: Sequence[Trail]

    def so_far(self) -> "Trails":
        return Trails([trail.so_far() for trail in self.trails])

    def paint(self, painter: PlotPainter) -> None:
        trails = self.trails
        if len(trails) > 1:
            openings = [each.path[:OPENING, each.axes] for each in trails]
            styles = kept_visible(
                openings, [each.style for each in trails], painter.viewport.scales
            )
            trails = [
                each if style is each.style else replace(each, style=style)
                for each, style in zip(trails, styles, strict=True)
            ]
        for trail in trails:
            trail.paint(painter, share=2 / (len(trails) + 1))


@functools.lru_cache(maxsize=64)
def _parts(style: Style) -> tuple[Style, Style, Style]:
    """The styles of the way ahead, of a step's dot and of the moving point."""
    return style.faint(), replace(style, size=DOT_SIZE), replace(style, size=HEAD_SIZE)


def _thinned(path: Floats) -> tuple[Floats, ...]:
    """A very long path's two ends in full, and a sample between. An odd stride keeps a zigzag."""
    if len(path) <= MOST_POINTS:
        return (path,)
    end = MOST_POINTS // 4
    return path[:end], path[end : -end : len(path) // (2 * end) | 1], path[-end:]


def start_handle(point: Floats, theme: Theme) -> Handle:
    return Handle("start", point, Style(theme.ink, 2.0, size=15, hollow=True))


def start_key(theme: Theme) -> tuple[str, Style]:
    return tr("start"), Style(theme.ink, size=11, shape="o", hollow=True)


def runs_legend(frame: Frame[RaceResult, Any]) -> Legend:
    """The start, then every runner in order. A hidden one keeps its place, as an empty outline."""
    result, shown, theme = frame.result, run_styles(frame), frame.theme
    keys = [start_key(theme)]
    for index in range(len(result.runs)):
        label = run_label(frame.view, index, result.runner_label(index))
        keys.append((label, shown.get(index) or _outline(theme, index)))
    return tuple(keys)


def _outline(theme: Theme, index: int) -> Style:
    return Style(theme.muted, 1.0, shape=theme.run(index).shape, opacity=0.6, hollow=True)


def places(objective: Objective, axes: tuple[int, ...], points: Floats) -> Floats:
    """Where points of a problem lie on a chart: along two axes, or on the graph of just one."""
    if len(axes) > 1:
        return points[:, axes]
    return np.column_stack([points, objective.values(points)])
