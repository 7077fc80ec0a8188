"""The optimum against the degree or a penalty: its two losses, and its weights.

Each chart is named after its setting, which a click on it sets.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gdviz.figures.figure import Figure
from gdviz.figures.labs.fitting.data import FittingFrame, data_chart
from gdviz.figures.labs.fitting.loss import loss_and_penalty_chart
from gdviz.figures.labs.fitting.validation import VALIDATION, best_marks, loss_styles
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Span, span_of
from gdviz.model.base.messages import joined, number, tr
from gdviz.model.base.settings import NO_NUMBERS, setting_of
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sweeps import SettingSweep, without
from gdviz.model.labs.fitting.regularisation import (
    OVERFITTING,
    PENALTY,
    Answered,
    sweep_query,
    swept_setting,
)
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.render.chart import Chart, notice
from gdviz.render.marks import Dots, Layer, Line, Mark, Note, Rule, Veil
from gdviz.render.theme import Style, Theme
from gdviz.render.viewport import Viewport

MOST_NAMED = 8
# How many times below and above the best validation loss a chart reaches, at most.
_BELOW, _ABOVE = 1e3, 1e4


def _asked(frame: FittingFrame) -> tuple[SettingSweep | None, list[Mark]]:
    """The sweep, and a veil if it is out of date. Under a drag, the one before stands in."""
    scene = frame.result.scene
    setting = swept_setting(scene.problem, frame.view)
    problem = without(scene.problem, setting)
    start = NO_NUMBERS if problem.definition.linear else scene.plan.start
    found: Answered | None = frame.ask(sweep_query, problem, setting, start)
    if not found or found.sweep.setting != setting:
        return None, []
    if frame.draft or found.problem == problem:
        return found.sweep, []
    return found.sweep, [
        Veil(Note(tr("The sweep for these settings is not ready yet."), (0.5, 0.5)))
    ]


def _against_setting(frame: FittingFrame, sweep: SettingSweep, heights: Span, log: bool) -> Chart:
    """Empty axes, with a line at the setting's present value."""
    value, values = getattr(frame.result.scene.problem, sweep.setting), sweep.values
    if whole := sweep.setting == "degree":
        across = 0.5, max(values[-1], value) + 0.5
    else:
        across = min(values[0], value or np.inf) / 1.3, max(values[-1], value) * 1.3
    return Chart(
        (*across, *heights),
        setting_of(FitProblem, sweep.setting).label,
        marks=[Rule(0, value, replace(frame.theme.run(0), width=1.5))] if value else [],
        log=(not whole, log),
        whole=(whole, False),
        name=sweep.setting,
    )


def _nearest(sweep: SettingSweep, value: float) -> int:
    apart = sweep.values - value if sweep.setting == "degree" else np.log(sweep.values / value)
    return int(np.abs(apart).argmin())


def losses_chart(frame: FittingFrame) -> Chart:
    """The optimum's training and validation loss, with the best value of the setting marked."""
    sweep, veil = _asked(frame)
    if not sweep:
        return notice()
    if np.isnan(sweep.training_losses).all():
        return notice(tr("No optimum exists without a penalty."))
    theme, best = frame.theme, sweep.best
    keys = tuple(zip((tr("training"), tr("validation")), loss_styles(theme), strict=True))
    marks: list[Mark] = [Note(tr("Raise Validation to judge these fits."), (0, 1))]
    if best is not None:
        text = tr("best: {value}", value=number(best, 2))
        least = best, float(np.nanmin(sweep.validation_losses))
        marks = [] if frame.predicting else best_marks(least, text, theme)

    def probe(at: Floats) -> str:
        index = _nearest(sweep, at[0])
        losses = sweep.training_losses[index], sweep.validation_losses[index]
        parts = [
            joined([name, number(loss)])
            for (name, _), loss in zip(keys, losses, strict=True)
            if not np.isnan(loss)
        ]
        return joined([f"{sweep.setting} = {number(sweep.values[index], 2)}", *parts], "    ")

    return replace(
        _against_setting(frame, sweep, *_loss_axis(sweep)).plus(*marks, *veil),
        title=tr("The optimum's {name} loss", name=frame.result.scene.problem.loss),
        backdrop=(Layer(_loss_lines, sweep),),
        legend=keys[: 1 + (best is not None)],
        probe=probe,
    )


def _loss_axis(sweep: SettingSweep) -> tuple[Span, bool]:
    """The heights to show, and whether on a log scale. A fit through every point has loss 0."""
    losses = np.concatenate([sweep.training_losses, sweep.validation_losses])
    low, high = float(np.nanmin(losses)), float(np.nanmax(losses))
    if not high > 30 * low:
        return span_of([0, high], 0.06), False
    typical = high if sweep.best is None else float(np.nanmin(sweep.validation_losses)) or high
    return (max(low, typical / _BELOW) / 1.5, 1.5 * min(high, typical * _ABOVE)), True


def _loss_lines(viewport: Viewport, sweep: SettingSweep) -> Iterator[Mark]:
    floor = 10 ** viewport.box[2] if viewport.log[1] else -np.inf
    both = sweep.training_losses, sweep.validation_losses
    for losses, style in zip(both, loss_styles(viewport.theme), strict=True):
        points = np.column_stack([sweep.values, np.maximum(losses, floor / 10)])
        yield Line(points, style)
        if sweep.setting == "degree":
            yield Dots(points, style)


def weights_chart(frame: FittingFrame) -> Chart:
    """Every penalised weight of the optimum against the penalty. The largest ones are named."""
    sweep, veil = _asked(frame)
    if not sweep:
        return notice()
    if not np.isfinite(sweep.weights).any():
        return notice(tr("This model has no weight to penalise."))
    prepared, styles = frame.result.fit.prepared, _weight_styles(sweep, frame.theme)
    problem, marks = prepared.problem, list[Mark]()
    if (value := getattr(problem, sweep.setting)) and prepared.reference:
        weights = prepared.penalised_weights
        marks = [
            Dots((value, weights[index]), replace(style, size=10))
            for index, style in styles.items()
            if len(weights) == len(sweep.names)
        ]
        if problem.l1:
            zeros = int((weights == 0).sum())
            marks.append(
                Note(tr("Exactly 0: {zeros} of {count}", zeros=zeros, count=len(weights)), (1, 0))
            )
    heights = span_of([0, np.nanmin(sweep.weights), np.nanmax(sweep.weights)], 0.1)
    rescaled = problem.standardised and prepared.linear
    return replace(
        _against_setting(frame, sweep, heights, False).plus(*marks, *veil),
        y_label=tr("w = weight × its feature's s.d.") if rescaled else tr("weight w"),
        backdrop=(Rule(1, 0.0, Style(frame.theme.muted, 1.0)), Layer(_weight_lines, sweep)),
        legend=tuple((sweep.names[index], style) for index, style in styles.items()),
        probe=lambda at: f"{sweep.setting} = {number(at[0], 2)}",
    )


def _weight_styles(sweep: SettingSweep, theme: Theme) -> dict[int, Style]:
    sizes = np.nan_to_num(np.abs(sweep.weights)).sum(axis=0)
    named = sorted(np.argsort(-sizes, kind="stable")[:MOST_NAMED].tolist())
    return {index: theme.run(place) for place, index in enumerate(named)}


def _weight_lines(viewport: Viewport, sweep: SettingSweep) -> Iterator[Mark]:
    styles, other = _weight_styles(sweep, viewport.theme), Style(viewport.theme.muted).faint()
    for index in sorted(range(len(sweep.names)), key=styles.__contains__):
        points = np.column_stack([sweep.values, sweep.weights[:, index]])
        yield Line(points, styles.get(index, other))


def _has_optima(result: FittingResult) -> bool:
    """Whether the model is one for which reference answers are worked out."""
    return result.fit.prepared.columns is not None


def _data_and_losses(frame: FittingFrame) -> list[Chart]:
    return [data_chart(frame, name_runners=True), losses_chart(frame)]


def _contours_and_weights(frame: FittingFrame) -> list[Chart]:
    return [loss_and_penalty_chart(frame), weights_chart(frame)]


# What a fitting lab adds to its own figures.
REGULARISATION = (
    Figure(OVERFITTING, tr("Overfitting"), _data_and_losses, main=True, applies=_has_optima),
    Figure(PENALTY, tr("Penalty"), _contours_and_weights, main=True, applies=_has_optima),
    VALIDATION,
)
