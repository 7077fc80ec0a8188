"""One step's batch: its rows in the data, and its own loss and gradient over the full ones."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from gdviz.figures.labs.fitting.classes.charts import scatter_in
from gdviz.figures.labs.fitting.classes.points import class_dots
from gdviz.figures.labs.fitting.data import coefficients_at, data_chart
from gdviz.figures.labs.fitting.loss import loss_axes, loss_chart, on_loss_chart
from gdviz.figures.labs.minibatch.common import (
    MinibatchFrame,
    batch_style,
    compared_loss_chart,
    full_style,
)
from gdviz.figures.terrain import graph_line
from gdviz.model.analysis.landscape import Contours, Slice, contours, levels_in
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box, norms
from gdviz.model.base.messages import tr
from gdviz.model.fitting.parts.design import sample_rows
from gdviz.model.fitting.stochastic import BatchStep
from gdviz.model.labs.fitting.points import Scatter
from gdviz.render.chart import Chart
from gdviz.render.marks import Arrows, Dots, Label, Layer, Line, Mark, Note
from gdviz.render.painter import PlotPainter
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport

MOST_LIT = 600
LONGEST_ARROW = 84


def one_draw(frame: MinibatchFrame) -> list[Chart]:
    batch = frame.result.alone(frame.focus).batch(frame.step)
    # A batch's own contours would bury a race's paths, so they wait for a run to be highlighted.
    crowded = frame.result.racing and not frame.view.highlight
    return [_rows_chart(frame, batch), loss_chart(frame) if crowded else _loss_chart(frame, batch)]


def _rows_chart(frame: MinibatchFrame, batch: BatchStep) -> Chart:
    rows, colour = batch.rows, batch_style(frame).colour
    size = 15 if len(rows) <= 40 else 9 if len(rows) <= 200 else 6
    problem = frame.result.scene.problem
    scatter = scatter_in(frame) if problem.classes else Scatter(problem)
    shown = problem.training_rows[rows[sample_rows(len(rows), MOST_LIT)]]
    lit = Style(colour, 0, shape="d", size=size + 2)
    if problem.classes:
        lit = replace(lit, width=2.5, size=size + 11, hollow=True)
    marks: list[Mark] = [Dots(scatter.points(coefficients_at(frame), shown), lit)]
    if not len(rows):
        marks.append(Note(tr("This batch is empty: no row was drawn."), colour=colour))
    elif len(rows) > MOST_LIT:
        note = tr("{lit} of the batch's {rows:,} rows are lit", lit=MOST_LIT, rows=len(rows))
        marks.append(Note(note, (1, 1)))
    chart = data_chart(frame).plus(*marks, legend=((tr("rows drawn"), lit),))
    if problem.classes:  # The rows are drawn again inside their frames, to show their classes.
        chart = chart.plus(
            *class_dots(scatter_in(frame), coefficients_at(frame), shown, frame.theme)
        )
    return chart


def _loss_chart(frame: MinibatchFrame, batch: BatchStep) -> Chart:
    axes = loss_axes(frame)
    style = batch_style(frame)
    legend = ((tr("this batch's loss"), style),)
    if not np.isfinite(batch.point).all():
        return compared_loss_chart(frame).plus(legend=legend)
    plane = Slice.at(batch.loss, axes, batch.point)
    own: Mark = Layer(_own_contours, plane, tuple(batch.point.take(axes)), style)
    if not len(batch.rows):
        own = Note(tr("An empty batch has a flat loss, so ĝ = 0."), (1, 1), style.colour)
    elif len(axes) == 1:
        own = Layer(graph_line, plane, style)
    ways = frame.result.downhill(np.array([batch.full_gradient, batch.gradient]))[:, axes]
    arrows = Gradients(
        on_loss_chart(frame, batch.point[None])[0],
        np.pad(ways, ((0, 0), (0, 2 - len(axes)))),
        (("−∇L", full_style(frame).colour), ("−ĝ", style.colour)),
    )
    return compared_loss_chart(frame, own).plus(arrows, legend=legend)


def _own_contours(
    viewport: Viewport, plane: Slice, here: tuple[float, ...], style: Style
) -> Iterator[Mark]:
    """A few contours, so that the full loss's show through. The boldest runs through `here`."""
    box, cells = viewport.padded(6), viewport.cells(7 if viewport.draft else 3)
    yield from _faint_contours(plane, box, cells, replace(style, width=1.0, opacity=0.7))
    level, bold = plane.values(np.array([here])), replace(style, width=1.6, opacity=0.85)
    yield from _lines(contours(plane, box, *cells, level[np.abs(level) < 1e300]), bold)


@functools.lru_cache(maxsize=2)
def _faint_contours(plane: Slice, box: Box, cells: tuple[int, int], style: Style) -> list[Line]:
    return _lines(contours(plane, box, *cells, levels_in(plane, box)[:12:3]), style)


def _lines(found: Contours, style: Style) -> list[Line]:
    # Every other band's outline holds each level once.
    return [Line(outline, style) for outline in found.bands[1::2]]


@dataclass(frozen=True, eq=False)
class Gradients:
    """Named arrows from one point, to one scale that suits the longest."""

    tail: Floats
    ways: Floats
    names: tuple[tuple[str, str], ...]  # each one's text and colour

    def paint(self, painter: PlotPainter) -> None:
        viewport = painter.viewport
        with np.errstate(all="ignore"):
            moves = self.ways * viewport.scales
            moves *= min(LONGEST_ARROW, viewport.height / 3) / norms(moves).max()
            tips = viewport.points(viewport.pixels(self.tail) + moves)
            # Each name stands on the side of its arrow that faces away from the other arrow.
            sides = moves[:, ::-1] * (1, -1)
            sides *= np.array([[-1], [1]]) * (1 if sides[0] @ moves[1] > 0 else -1)
        for tip, side, (name, colour) in zip(tips, sides, self.names, strict=True):
            if np.isfinite(tip).all() and side.any():
                Line([self.tail, tip], Style(viewport.theme.paper, 6.0, opacity=0.8)).paint(painter)
                Arrows(self.tail, tip, Style(colour, 3.25)).paint(painter)
                across, down = side / norms(side)
                Label(tip, name, colour, (14 * across, 10 * down)).paint(painter)
