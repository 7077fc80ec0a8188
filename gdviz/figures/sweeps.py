"""What the rate does to one run: the steps that each rate needs, alone and with each momentum."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from gdviz.figures.figure import Figure, Frame
from gdviz.figures.shades import (
    HATCHED_ALPHA,
    SHADES,
    HatchedPicture,
    StepBar,
    blend,
    failure_colours,
    failure_legend,
    rgb,
    shade_of,
)
from gdviz.model.analysis.sweeps import (
    MOMENTA,
    MomentumSweep,
    RateSweep,
    SweepSpec,
    momentum_setting,
    momentum_sweep,
    rate_sweep,
)
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import Span, log_span_of
from gdviz.model.base.messages import number, tr
from gdviz.model.labs.function import FunctionResult, runner_name
from gdviz.render.chart import Chart
from gdviz.render.marks import Dots, Label, Layer, Line, Mark, Note, Rule, Veil, dot
from gdviz.render.theme import DASHED, Style, Theme
from gdviz.render.viewport import Viewport

SweepFrame = Frame[FunctionResult, Any]
# Pale for few steps and deep for many, as in a basin map.
STEP_COLOURS = ("#fdf6b2", "#a5dba0", "#45b3b8", "#2f7fc0", "#31439b")
USUAL_RATES = (1e-5, 10.0)


def sweeps(frame: SweepFrame) -> list[Chart]:
    result = frame.result
    scene, method = result.scene, result.scene.runners[frame.focus]
    if not method.definition.uses_rate:
        reason = tr("{name} has no rate to sweep.", name=runner_name(method))
        return [Chart((0, 1, 0, 1), marks=[Note(reason, (0.5, 0.5))], axes=False)]
    trial = SweepSpec(result.objective, scene.start, method, scene.limits, scene.ascend)
    return [_rate_chart(frame, trial), _momentum_chart(frame, trial)]


def _asked(frame: SweepFrame, query: Any, trial: SweepSpec) -> tuple[Any, list[Mark]]:
    """The sweep, and a note if it is not ready. One of a moment ago may stand in under a drag."""
    sweep = frame.ask(query, trial)
    if not (sweep and sweep.trial.resembles(trial)):
        sweep = None
    elif frame.draft or sweep.trial == trial:
        return sweep, []
    return sweep, [Veil(Note(tr("The sweep for these settings is not ready yet."), (0.5, 0.5)))]


def _rate_chart(frame: SweepFrame, trial: SweepSpec) -> Chart:
    theme, focus = frame.theme, frame.focus
    run, style, rate = frame.result.runs[focus], theme.run(focus), trial.method.lr
    sweep: RateSweep | None
    sweep, marks = _asked(frame, rate_sweep, trial.for_rates())
    most = max(trial.limits.max_steps, 10)
    steps = sweep.steps[sweep.status == "converged"] if sweep else np.empty(0)
    span = log_span_of(np.append(np.maximum(steps, 1), most - 1))[0] * 0.8, most * 1.6
    if span[1] < 100 * span[0]:
        span = max(span[1] / 100, 0.8), span[1]
    marks.insert(0, Rule(0, rate, replace(style, width=1.2, dash=())))
    if run.status == "converged":
        marks.append(dot((rate, max(run.steps, 1)), style))

    def probe(at: Floats) -> str:
        if not sweep:
            return ""
        index = _nearest(sweep.rates, at[0])
        outcome = _outcome(sweep.status[index], sweep.steps[index])
        return tr("rate {rate}: {outcome}", rate=number(sweep.rates[index]), outcome=outcome)

    return Chart(
        (*_rate_span(sweep), *span),
        tr("rate"),
        title=tr("Steps to converge: {name}", name=runner_name(trial.method)),
        backdrop=(Layer(_rate_layers, sweep),) if sweep else (),
        marks=marks,
        legend=failure_legend(theme)[1:],
        y_label=tr("steps"),
        log=(True, True),
        colour_bar=" ",  # The same margin as the map, so that their rates line up.
        name="rates",
        probe=probe,
    )


def _rate_layers(viewport: Viewport, sweep: RateSweep) -> Iterator[Mark]:
    theme, converged = viewport.theme, sweep.status == "converged"
    box = (*_cell_span(sweep.rates), 10 ** viewport.box[2], 10 ** viewport.box[3])
    colours = _failures(sweep.status[None], theme)
    colours[0, converged] = (*rgb([theme.paper])[0], 255)
    yield HatchedPicture(colours, box)
    points = np.column_stack([sweep.rates, np.where(converged, np.maximum(sweep.steps, 1), np.nan)])
    yield Line(points, Style(theme.accent, 2.0))
    yield Dots(points, Style(theme.accent, size=4))
    if sweep.limit:
        limit = tr("limit {rate}", rate=number(sweep.limit, 3))
        yield Rule(0, sweep.limit, _limit_style(theme), limit)
    if sweep.best_rate and converged[index := _nearest(sweep.rates, sweep.best_rate)]:
        yield Dots(points[index], _best_style(theme))
        steps, rate = int(sweep.steps[index]), number(sweep.best_rate)
        best = tr("best: {steps} steps at {rate}", steps=steps, rate=rate)
        yield Label(points[index], best, offset=(-20, 2))


def _momentum_chart(frame: SweepFrame, trial: SweepSpec) -> Chart:
    theme, method = frame.theme, trial.method
    asked = trial.for_momenta()
    name = momentum_setting(asked.method)
    sweep: MomentumSweep | None
    sweep, marks = _asked(frame, momentum_sweep, asked)
    # Plain descent is momentum with none.
    if method.optimizer in ("gd", asked.method.optimizer):
        here = method.lr, method.values.get(name or "", 0.0)
        marks.append(dot(here, theme.run(frame.focus), 13))

    def probe(at: Floats) -> str:
        if not sweep:
            return ""
        row, column = int(np.abs(MOMENTA - at[1]).argmin()), _nearest(sweep.rates, at[0])
        return tr(
            "rate {rate}, momentum {momentum}: {outcome}",
            rate=number(sweep.rates[column]),
            momentum=number(MOMENTA[row]),
            outcome=_outcome(sweep.status[row, column], sweep.steps[row, column]),
        )

    legend = [(tr("best"), _best_style(theme))]
    if asked.method.stability:
        legend.append((tr("limit"), _limit_style(theme)))
    return Chart(
        (*_rate_span(sweep), -0.035, 1),
        tr("rate"),
        tr("momentum"),
        title=tr("Rate × momentum: {name}", name=runner_name(asked.method)),
        backdrop=(Layer(_momentum_layers, sweep),) if sweep else (),
        marks=marks,
        legend=tuple(legend),
        log=(True, False),
        colour_bar=tr("steps"),
        name="momenta",
        probe=probe,
    )


def _momentum_layers(viewport: Viewport, sweep: MomentumSweep) -> Iterator[Mark]:
    theme, converged = viewport.theme, sweep.status == "converged"
    colours = _failures(sweep.status, theme)
    if converged.any():
        steps = sweep.steps[converged]
        span = max(float(steps.min()), 1), max(float(steps.max()), steps.min() + 4.0, 5)
        scale = blend(STEP_COLOURS, np.linspace(0, 1, SHADES))
        colours[converged, :3] = scale[shade_of(steps, span)]
        yield StepBar(span, scale)
    yield HatchedPicture(colours, (*_cell_span(sweep.rates), 0.0, 1.0))
    if sweep.limits is not None:
        edge = np.column_stack([sweep.limits, MOMENTA])
        yield Line(edge, Style(theme.paper, 4.0, opacity=0.8))
        yield Line(edge, _limit_style(theme))
    if sweep.best:
        yield Dots(sweep.best, _best_style(theme))


def _failures(status: Any, theme: Theme) -> Any:
    """Colours for a table of verdicts, as if none had converged."""
    greys, broken = failure_colours(theme), np.isin(status, ("diverged", "undefined"))
    table = rgb([greys["unsettled"], greys["diverged"]])
    alphas = np.where(broken, HATCHED_ALPHA, 255)
    return np.dstack([table[broken.astype(int)], alphas]).astype(np.uint8)


def _outcome(status: str, steps: int) -> str:
    return {
        "converged": tr("{steps} steps", steps=int(steps)),
        "diverged": tr("diverges"),
        "undefined": tr("meets a place where f or its step is not defined"),
        "oscillating": tr("oscillates"),
    }.get(status, tr("runs out of steps"))


def _nearest(rates: Floats, rate: float) -> int:
    return int(np.abs(np.log(rates) - np.log(rate)).argmin())


def _rate_span(sweep: RateSweep | MomentumSweep | None) -> Span:
    return (float(sweep.rates[0]), float(sweep.rates[-1])) if sweep else USUAL_RATES


def _cell_span(rates: Floats) -> Span:
    """The span of a row of cells that have the rates at their middles."""
    half = (rates[-1] / rates[0]) ** (0.5 / (len(rates) - 1))
    return float(rates[0] / half), float(rates[-1] * half)


def _limit_style(theme: Theme) -> Style:
    return Style(theme.bad, 1.8, DASHED)


def _best_style(theme: Theme) -> Style:
    return Style(theme.ink, 0, shape="star", size=15)


SWEEPS = Figure("sweep", tr("Rate sweep"), sweeps, main=True)
