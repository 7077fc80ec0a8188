"""A penalty drawn apart from the loss: its circle or diamond, and the contour that touches it."""

from dataclasses import dataclass, replace

import numpy as np

from gdviz.figures.labs.fitting.data import FittingFrame
from gdviz.figures.landscape import chart_from_above, ground
from gdviz.figures.terrain import contour_line
from gdviz.model.analysis.landscape import Slice
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Box, box_around
from gdviz.model.base.messages import tr
from gdviz.model.fitting.parts.penalty import PenaltyWeights
from gdviz.model.labs.fitting.regularisation import lowest_place, penalty_outline
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.render.chart import Chart
from gdviz.render.marks import Area, Dots, Layer, Line, Mark, Rule
from gdviz.render.painter import PlotPainter
from gdviz.render.theme import Style

DRAFT_SPACING = 1 / 32  # in standardised units


def draws_penalty_apart(frame: FittingFrame) -> bool:
    prepared = frame.result.fit.prepared
    has_both = prepared.penalty and prepared.reference and len(frame.result.names) > 1
    return bool(has_both and frame.view.penalty_apart)


def penalty_contours(frame: FittingFrame) -> Chart:
    """The loss alone, on the plane through the optimum, where one contour touches the penalty."""
    result, theme = frame.result, frame.theme
    prepared, axes = result.fit.prepared, frame.view.plane(len(result.names))
    through = _rounded_answer(result) if frame.draft and prepared.linear else result.answer
    plane = Slice.at(prepared.unpenalised.picture(result.units), axes, through)
    place, lowest = result.answer[list(axes)], lowest_place(plane)
    penalty = PenaltyWeights(*(each[list(axes)] for each in prepared.penalty_in(result.units)))
    edge, touching = Style(theme.runs[3], 2.25), Style(theme.ink, 1.6)
    marks: list[Mark] = [
        *(Rule(side, 0.0, Style(theme.ink, 1.0, opacity=0.35)) for side in (0, 1)),
        _Region(penalty, place, edge),
        Layer(contour_line, plane, float(plane.values(place[None])[0]), touching),
    ]
    legend = [(tr("equal penalty"), edge), (tr("equal loss"), touching)]
    if lowest is not None:
        cross = Style(theme.ink, 0, shape="+", size=12)
        marks.append(Dots(lowest, cross))
        legend.append((tr("least loss"), cross))
    chart = chart_from_above(frame, plane, (Layer(ground, plane),), result.height_label)
    start = plane.project(result.path[:1])[0]
    box = frame.view.box or _box(penalty, start, 1.6 * place if lowest is None else lowest)
    return replace(chart.plus(under=marks), box=box, legend=tuple(legend))


def _rounded_answer(result: FittingResult) -> Floats:
    """A point near the answer that mostly holds still under a slider, so contours can be reused.

    In the data's units only an intercept is rounded, since a weight may multiply huge numbers.
    """
    prepared, answer = result.fit.prepared, result.answer
    spacing = DRAFT_SPACING * (1 if result.rescaled else prepared.standard.target_scale)
    exact = np.array(prepared.design.model.penalised) & (not result.rescaled)
    return np.where(exact, answer, np.round(answer / spacing) * spacing)


def _box(penalty: PenaltyWeights, start: Floats, pull: Floats) -> Box:
    """Round the start, the place that the loss pulls towards, and the penalty's centre.

    It leaves out the optimum, which lies between those, so that it holds still under a slider.
    """
    penalised = (penalty.l1 > 0) | (penalty.l2 > 0)
    reach = np.where(penalised, 0.7 * np.abs(pull * penalised).max(), 0.3 * np.abs(pull))
    centre = np.where(penalised, 0, pull)
    return box_around(np.array([start, pull, centre - reach, centre + reach]), 0.16)


@dataclass(frozen=True, eq=False)
class _Region:
    """The points whose penalty is no more than that of `place`, shaded and outlined."""

    penalty: PenaltyWeights
    place: Floats
    style: Style

    def paint(self, painter: PlotPainter) -> None:
        outline = penalty_outline(self.penalty, self.place, 2 * max(map(abs, painter.viewport.box)))
        Area(outline, replace(self.style, opacity=0.2)).paint(painter)
        Line(outline, self.style).paint(painter)
