"""The data of a classifier with its decisions: on a plane, along one feature, or by score."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gdviz.figures.figure import Frame
from gdviz.figures.labelling import run_label
from gdviz.figures.labs.fitting.classes.confusion import accuracy_text
from gdviz.figures.labs.fitting.classes.decision_map import boundary, margin_style, wash
from gdviz.figures.labs.fitting.classes.points import (
    class_legend,
    class_name,
    class_points,
    class_style,
)
from gdviz.figures.paths import run_styles, runs_legend
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import along, span_of
from gdviz.model.base.messages import joined, number, tr
from gdviz.model.labs.fitting.class_points import (
    ByScore,
    ClassScatter,
    OnLine,
    OnPlane,
    class_scatter,
)
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.model.labs.fitting.view import FittingView
from gdviz.render.chart import Chart, Legend
from gdviz.render.marks import Label, Layer, Line, Mark, Note, Rule
from gdviz.render.theme import DASHED, Style
from gdviz.render.viewport import Viewport

ClassFrame = Frame[FittingResult, FittingView]
# The charts' names, by which the controls know which one was touched.
DATA, SCORES = "data", "scores"


def scatter_in(frame: ClassFrame) -> ClassScatter:
    return class_scatter(frame.result.scene.problem, frame.view.pair)


def class_chart(frame: ClassFrame, name_runners: bool = False) -> Chart:
    """The picture that suits the model's columns. With `name_runners`, its legend lists a race."""
    scatter, theme = scatter_in(frame), frame.theme
    if not isinstance(scatter, OnPlane | OnLine):
        return scores_chart(frame)
    problem, here = scatter.problem, _coefficients(frame, frame.focus)
    lines, legend = _models(frame)
    marks = [model_line(scatter, coefficients, style) for coefficients, style in lines]
    hinged = problem.row_loss.kinked and problem.row_loss.loss.classifies
    if isinstance(scatter, OnPlane):
        marks.insert(0, Layer(wash, scatter, tuple(here.tolist())))
    elif hinged:
        marks[:0] = [Rule(1, height, margin_style(theme)) for height in (0, 1)]
    # Along one feature, the points lie at the top and the bottom.
    corner = (0, 0) if isinstance(scatter, OnPlane) else (0, 0.35)
    marks += [*class_points(scatter, here, theme), Note(accuracy_text(frame), corner)]
    if scatter.hidden:
        marks.append(Note(tr("other features: typical for each place"), (1, 1)))
    legend = (*class_legend(problem, theme), *legend)
    if frame.result.racing and name_runners:
        # A runner's entry can be clicked only where it follows one other entry.
        legend = (legend[-1], *runs_legend(frame)[1:], *legend[:-1])
    return Chart(
        frame.view.data_box or scatter.box,
        scatter.axes[0],
        scatter.axes[1] if isinstance(scatter, OnPlane) else _height_label(scatter),
        marks=marks,
        legend=(*legend, *[(tr("margin"), margin_style(theme))] * hinged),
        name=DATA,
        zoom="data_box",
        probe=functools.partial(_place_text, scatter, here),
    )


def model_line(scatter: OnPlane | OnLine, coefficients: Floats, style: Style) -> Mark:
    """What stands for a model: its boundary on a plane, or its curve along one feature."""
    make = boundary if isinstance(scatter, OnPlane) else _curves
    return Layer(make, scatter, tuple(coefficients.tolist()), style)


def _coefficients(frame: ClassFrame, index: int) -> Floats:
    return along(frame.result.runs[index].path, frame.position)


def _models(frame: ClassFrame) -> tuple[Sequence[tuple[Floats, Style]], Legend]:
    """The coefficients to draw, with their styles: the reference answer's, then each run's."""
    result, theme, prepared = frame.result, frame.theme, frame.result.fit.prepared
    styles, keys = dict(run_styles(frame)), []
    if not result.racing:
        # The colours belong to the classes.
        styles = {0: Style(theme.ink, 2.6)}
        keys.append((run_label(frame.view, 0, tr("descent")), styles[0]))
    lines = [(_coefficients(frame, index), style) for index, style in styles.items()]
    if prepared.reference:
        answer = Style(theme.muted, 1.5, DASHED)
        lines.insert(0, (prepared.answer_in(prepared.data), answer))
        keys.append((result.answer_name, answer))
    return lines, tuple(keys)


def _curves(
    viewport: Viewport, scatter: OnLine, coefficients: tuple[float, ...], style: Style
) -> Iterator[Mark]:
    across = np.linspace(*viewport.box[:2], int(viewport.width / 2) + 2)
    curves = scatter.curves(np.array(coefficients), across)
    for position, heights in enumerate(curves):
        colour = class_style(viewport.theme, position).colour if len(curves) > 1 else style.colour
        yield Line(np.column_stack([across, heights]), replace(style, colour=colour, shape=""))


def _height_label(scatter: ClassScatter) -> str:
    problem = scatter.problem
    if not problem.row_loss.loss.classifies:
        return problem.target
    if problem.row_loss.kinked:
        return "(z + 1) / 2"
    if scatter.classes.outputs > 1:
        return tr("probability")
    return tr("probability of {name}", name=class_name(problem, 1))


def _place_text(scatter: ClassScatter, coefficients: Floats, place: Floats) -> str:
    """The place under the pointer, and what the model says of it."""
    problem, place = scatter.problem, place[: len(scatter.axes)]
    outputs, loss = scatter.outputs_at(coefficients, place[None]), problem.row_loss
    parts = [f"{name} = {number(at)}" for name, at in zip(scatter.axes, place, strict=True)]
    position = int(scatter.classes.predicted(outputs, loss.loss)[0])
    if loss.kinked or not loss.loss.classifies:
        return joined([*parts, f"z = {number(outputs[0])}", class_name(problem, position)], "    ")
    share = scatter.classes.probabilities(outputs)[0, position]
    return joined([*parts, joined([class_name(problem, position), f"{share:.0%}"], ": ")], "    ")


def scores_chart(frame: ClassFrame) -> Chart:
    """Each class's rows in a band, by the score that the run in focus gives them now."""
    result, theme, scatter = frame.result, frame.theme, ByScore(frame.result.scene.problem)
    problem, here = scatter.problem, _coefficients(frame, frame.focus)
    count, loss = len(scatter.classes.labels), problem.row_loss
    # The scores at both ends of the run decide the span, so that it holds still while that plays.
    path = result.runs[frame.focus].path
    ends = [scatter.points(each, scatter.drawn_rows)[:, 0] for each in (path[0], path[-1])]
    left, right = span_of(np.concatenate([*ends, [-1.2, 1.2]]))
    decides = Style(theme.ink, 2.0)
    rules = [Rule(0, 0 if loss.loss.classifies else 0.5, decides)]
    legend = (
        *class_legend(problem, theme)[-1 - bool(problem.validation) :],
        (tr("boundary"), decides),
    )
    if loss.kinked and loss.loss.classifies:
        rules += [Rule(0, side, margin_style(theme)) for side in (-1, 1)]
        legend += ((tr("margin"), margin_style(theme)),)
    inset = left + 1e-3 * (right - left)
    names = [
        Label(
            (inset, each + 0.42), class_name(problem, each), class_style(theme, each).colour, (8, 0)
        )
        for each in range(count)
    ]
    points = class_points(scatter, here, theme)
    return Chart(
        (left, right, -0.5, count - 0.4),
        tr("score z") if count == 2 else tr("own score less the best other"),
        tr("actual {target}", target=problem.target),
        marks=[*rules, *points, *names, Note(accuracy_text(frame), (1, 1))],
        legend=legend,
        whole=(False, True),
        name=SCORES,
    )
