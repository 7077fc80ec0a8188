"""What the rate does to one run of any objective, alone and with each momentum.

Runs are compared by the steps that they need or, where none converges, by their final values.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gdviz.figures.figure import Figure, Frame
from gdviz.figures.shades import (
    HATCHED_ALPHA,
    SHADES,
    HatchedPicture,
    StepBar,
    ValueBar,
    blend,
    failure_colours,
    failure_legend,
    rgb,
    shade_of,
)
from gdviz.model.analysis.sweeps import (
    MomentumSweep,
    RateSweep,
    Sweep,
    SweepSpec,
    momentum_setting,
    momentum_sweep,
    rate_sweep,
)
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import FARTHEST, Span, log_span_of, span_of
from gdviz.model.base.messages import number, tr
from gdviz.model.labs.landscape import LandscapeResult
from gdviz.model.labs.race import runner_name
from gdviz.render.chart import Chart
from gdviz.render.marks import Dots, Label, Layer, Line, Mark, Note, Rule, Veil, dot
from gdviz.render.theme import DASHED, Style, Theme
from gdviz.render.viewport import Viewport

SweepFrame = Frame[LandscapeResult, Any]
# Pale for the best runs and deep for the worst, as in a basin map.
STEP_COLOURS = ("#fdf6b2", "#a5dba0", "#45b3b8", "#2f7fc0", "#31439b")
USUAL_RATES = (1e-5, 10.0)


def sweeps(frame: SweepFrame) -> list[Chart]:
    spec = frame.result.sweep_spec(frame.focus)
    if not spec.method.definition.uses_rate:
        reason = tr("{name} has no rate to sweep.", name=runner_name(spec.method))
        return [Chart((0, 1, 0, 1), marks=[Note(reason, (0.5, 0.5))], axes=False)]
    return [_rate_chart(frame, spec), _momentum_chart(frame, spec)]


def _asked(frame: SweepFrame, query: Any, spec: SweepSpec) -> tuple[Any, list[Mark]]:
    """The sweep, and a note if it is not ready. One of a moment ago may stand in under a drag."""
    sweep = frame.ask(query, spec)
    if not (sweep and sweep.spec.resembles(spec)):
        sweep = None
    elif frame.draft or sweep.spec == spec:
        return sweep, []
    return sweep, [Veil(Note(tr("The sweep for these settings is not ready yet."), (0.5, 0.5)))]


def _rate_chart(frame: SweepFrame, spec: SweepSpec) -> Chart:
    result, theme, focus = frame.result, frame.theme, frame.focus
    run, style, rate = result.runs[focus], theme.run(focus), spec.method.lr
    sweep: RateSweep | None
    sweep, marks = _asked(frame, rate_sweep, spec.for_rates())
    marks.insert(0, Rule(0, rate, replace(style, width=1.2, dash=())))
    name, label = result.runner_name(focus), result.symbol
    if _counts_steps(sweep, spec):
        title, label = tr("Steps to converge: {name}", name=name), tr("steps")
        span, log, legend = _step_span(sweep, spec), True, failure_legend(theme)[1:]
        if run.status == "converged":
            marks.append(dot((rate, max(run.steps, 1)), style))
    else:
        title = tr("After {steps:,} steps: {name}", steps=spec.limits.max_steps, name=name)
        (span, log), legend = _value_axis(sweep), failure_legend(theme)[2:]
        marks.append(dot((rate, run.value(-1)), style))

    def probe(at: Floats) -> str:
        if not sweep:
            return ""
        index = _nearest(sweep.rates, at[0])
        outcome = _outcome(sweep, index, result.symbol)
        return tr("rate {rate}: {outcome}", rate=number(sweep.rates[index]), outcome=outcome)

    return Chart(
        (*_rate_span(sweep), *span),
        tr("rate"),
        label,
        title=title,
        backdrop=(Layer(_rate_layers, sweep, result.symbol),) if sweep else (),
        marks=marks,
        legend=legend,
        log=(True, log),
        colour_bar=" ",  # The same margin as the map, so that their rates line up.
        name="rates",
        probe=probe,
    )


def _counts_steps(sweep: Sweep | None, spec: SweepSpec) -> bool:
    return sweep.counts_steps if sweep else spec.may_count_steps


def _step_span(sweep: RateSweep | None, spec: SweepSpec) -> Span:
    """From the fewest steps to the step limit, and at least two decades where there is room."""
    most = max(spec.limits.max_steps, 10)
    steps = sweep.steps[sweep.converged] if sweep else np.empty(0)
    low, high = log_span_of(np.append(np.maximum(steps, 1), most - 1))[0] * 0.8, most * 1.6
    return (max(high / 100, 0.8) if high < 100 * low else low), high


def _value_range(sweep: Sweep) -> Span:
    """From the best final value to the start's. Runs that end worse than that are left out."""
    start, values = sweep.spec.start_value, sweep.values[~sweep.failed]
    ends = np.append(values[sweep.spec.sign * (start - values) > 0], start)
    ends = ends[np.abs(ends) < FARTHEST]
    return (float(ends.min()), float(ends.max())) if ends.size else (0.0, 1.0)


def _value_axis(sweep: RateSweep | None) -> tuple[Span, bool]:
    """The span for final values, and whether it is logarithmic."""
    low, high = _value_range(sweep) if sweep else (0.0, 1.0)
    if low <= 0 or high < 10 * low:
        return span_of([low, high], 0.15), False
    low = max(low, high * 1e-30)
    room = (high / low) ** 0.15
    return (low / room, high * room), True


def _rate_layers(viewport: Viewport, sweep: RateSweep, symbol: str) -> Iterator[Mark]:
    theme, measured = viewport.theme, _measured(sweep)
    bottom, top = viewport.points([(0, viewport.height), (0, 0)])[:, 1].tolist()
    colours = _failures(sweep.failed[None], theme)
    colours[0, measured] = (*rgb([theme.paper])[0], 255)
    yield HatchedPicture(colours, (*_cell_span(sweep.rates), bottom, top))
    heights = np.maximum(sweep.steps, 1) if sweep.counts_steps else sweep.values
    points = np.column_stack([sweep.rates, np.where(measured, heights, np.nan)])
    yield Line(points, Style(theme.accent, 2.0))
    yield Dots(points, Style(theme.accent, size=4))
    if sweep.limit:
        # With fewer digits, 0.0019968 would read as 0.002, which is past it.
        limit = tr("limit {rate}", rate=number(sweep.limit, 5))
        yield Rule(0, sweep.limit, _limit_style(theme), limit)
    if sweep.best_rate and measured[index := _nearest(sweep.rates, sweep.best_rate)]:
        yield Dots(points[index], _best_style(theme))
        outcome, rate = _outcome(sweep, index, symbol), number(sweep.best_rate)
        best = tr("best: {outcome} at {rate}", outcome=outcome, rate=rate)
        yield Label(points[index], best, offset=(-20, 2 if sweep.counts_steps else 14))


def _measured(sweep: Sweep) -> NDArray[np.bool_]:
    """Which runs have a number to show."""
    return sweep.converged if sweep.counts_steps else ~sweep.failed


def _momentum_chart(frame: SweepFrame, spec: SweepSpec) -> Chart:
    theme, method = frame.theme, spec.method
    asked = spec.for_momenta()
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
        row, column = int(np.abs(sweep.momenta - at[1]).argmin()), _nearest(sweep.rates, at[0])
        return tr(
            "rate {rate}, momentum {momentum}: {outcome}",
            rate=number(sweep.rates[column]),
            momentum=number(sweep.momenta[row]),
            outcome=_outcome(sweep, (row, column), frame.result.symbol),
        )

    legend = [(tr("best"), _best_style(theme))]
    if asked.method.stability and spec.may_count_steps:
        legend.append((tr("limit"), _limit_style(theme)))
    return Chart(
        (*_rate_span(sweep), -0.035, 1),
        tr("rate"),
        tr("momentum"),
        title=tr("Rate × momentum: {name}", name=runner_name(asked.method, asked.ascend)),
        backdrop=(Layer(_momentum_layers, sweep),) if sweep else (),
        marks=marks,
        legend=tuple(legend),
        log=(True, False),
        colour_bar=tr("steps") if _counts_steps(sweep, spec) else frame.result.symbol,
        name="momenta",
        probe=probe,
    )


def _momentum_layers(viewport: Viewport, sweep: MomentumSweep) -> Iterator[Mark]:
    theme, measured = viewport.theme, _measured(sweep)
    colours, scale = _failures(sweep.failed, theme), blend(STEP_COLOURS, np.linspace(0, 1, SHADES))
    if sweep.counts_steps:
        steps = sweep.steps[measured]
        span = max(float(steps.min()), 1), max(float(steps.max()), steps.min() + 4.0, 5)
        colours[measured, :3] = scale[shade_of(steps, span)]
        yield StepBar(span, scale)
    elif measured.any():
        bar = ValueBar(_value_range(sweep), scale, sweep.spec.ascend)
        colours[measured, :3] = scale[bar.shades(sweep.values[measured])]
        yield bar
    yield HatchedPicture(colours, (*_cell_span(sweep.rates), 0.0, 1.0))
    if sweep.limits is not None:
        edge = np.column_stack([sweep.limits, sweep.momenta])
        yield Line(edge, Style(theme.paper, 4.0, opacity=0.8))
        yield Line(edge, _limit_style(theme))
    if sweep.best:
        yield Dots(sweep.best, _best_style(theme))


def _failures(failed: NDArray[np.bool_], theme: Theme) -> Any:
    """Colours for a table of runs, as if each had either `failed` or not settled."""
    greys = failure_colours(theme)
    table = rgb([greys["unsettled"], greys["diverged"]])
    alphas = np.where(failed, HATCHED_ALPHA, 255)
    return np.dstack([table[failed.astype(int)], alphas]).astype(np.uint8)


def _outcome(sweep: Sweep, index: int | tuple[int, int], symbol: str) -> str:
    if not (sweep.counts_steps or sweep.failed[index]):
        return f"{symbol} = {number(sweep.values[index])}"
    return {
        "converged": tr("{steps} steps", steps=int(sweep.steps[index])),
        "diverged": tr("diverges"),
        "undefined": tr("meets a place where f or its step is not defined"),
        "oscillating": tr("oscillates"),
    }.get(sweep.status[index], tr("runs out of steps"))


def _nearest(rates: Floats, rate: float) -> int:
    return int(np.abs(np.log(rates) - np.log(rate)).argmin())


def _rate_span(sweep: Sweep | None) -> Span:
    return (float(sweep.rates[0]), float(sweep.rates[-1])) if sweep else USUAL_RATES


def _cell_span(rates: Floats) -> Span:
    """The span of a row of cells that have the rates at their middles."""
    half = (rates[-1] / rates[0]) ** (0.5 / (len(rates) - 1))
    return float(rates[0] / half), float(rates[-1] * half)


def _limit_style(theme: Theme) -> Style:
    return Style(theme.bad, 1.8, DASHED)


def _best_style(theme: Theme) -> Style:
    return Style(theme.ink, 0, shape="star", size=15)


SWEEPS = Figure("sweep", tr("Rate sweep"), sweeps, main=True, shows_outcome=True)
