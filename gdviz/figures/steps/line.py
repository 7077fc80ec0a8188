"""The side plot of a line search: f along the step's direction, with its tests and trials."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from gdviz.figures.figure import Figure, Frame, withheld
from gdviz.figures.steps.searches import trial_styles
from gdviz.model.analysis.steps.anatomy import step_on_show
from gdviz.model.analysis.steps.line import LineProfile, line_profile, searches_a_line
from gdviz.model.base.geometry import Box
from gdviz.model.base.messages import tr
from gdviz.model.labs.base import Result
from gdviz.render.chart import Chart, Legend, notice
from gdviz.render.marks import Dots, Label, Line, Mark, block
from gdviz.render.theme import DASHED, DOTTED, Style

# Trials that are nearer to each other than this share of the plot's width share one number.
_LABEL_ROOM = 0.05


def line_charts(frame: Frame[Result, Any]) -> list[Chart]:
    run, theme = frame.result.runs[frame.focus], frame.theme
    if not searches_a_line(run):
        return [notice(tr("The run in focus has no line search to show."))]
    if (step := frame.explained_step) is None:
        return [withheld()]
    details = step_on_show(frame.result.objective, run, step)
    if not (profile := line_profile(run, details)):
        return [notice(tr("There is no step to show here."))]
    box, ends = _box(profile, run.ascend), profile.rates[[0, -1]]
    tangent = Style(theme.muted, 1.4, DOTTED)
    marks: list[Mark] = []
    legend: Legend = ((tr("tangent"), tangent),)
    if profile.c1 is not None:
        shade, limit = Style(theme.good, 10, opacity=0.2), Style(theme.good, 1.6, DASHED)
        passing = profile.ranges(profile.gains_enough & profile.is_level_enough)
        marks += [block((low, high, *box[2:]), shade) for low, high in passing]
        marks.append(Line(np.c_[ends, details.value + profile.c1 * profile.slope * ends], limit))
        legend = (tr("accepted"), shade), (tr("least gain"), limit)
    marks += [
        Line(np.c_[ends, details.value + profile.slope * ends], tangent),
        Line(np.c_[profile.rates, profile.values], Style(theme.accent, 2.4)),
        *_trials(frame, profile, box),
    ]
    title = tr("f along step {step} → {next}", step=details.step, next=details.step + 1)
    return [Chart(box, tr("rate s"), "f", title, marks=marks, legend=legend)]


def _box(profile: LineProfile, ascend: bool) -> Box:
    """Tall enough for all the gain, and for a loss of up to one and a half times as much."""
    start, sign = float(profile.values[0]), -1 if ascend else 1
    with np.errstate(all="ignore"):
        losses = sign * (profile.values - start)
    losses = losses[np.abs(losses) < 1e150]
    gain = max(-float(losses.min()), 1e-13 * abs(start), 1e-300)
    worst = min(float(losses.max()), 1.5 * gain)
    low, high = sorted((start - sign * 1.2 * gain, start + sign * (worst + 0.15 * gain)))
    return -0.02 * profile.rates[-1], profile.rates[-1], low, high


def _trials(frame: Frame[Result, Any], profile: LineProfile, box: Box) -> Iterator[Mark]:
    """A trial whose value is off the plot, or missing, is marked at the plot's bad edge."""
    refused, taken = trial_styles(frame.theme, frame.theme.run(frame.focus))
    margin = 0.04 * (box[3] - box[2])
    worst = -np.inf if frame.result.runs[frame.focus].ascend else np.inf
    values = np.where(np.isnan(profile.trial_values), worst, profile.trial_values)
    places = np.c_[profile.trial_rates, values.clip(box[2] + margin, box[3] - margin)]
    room = _LABEL_ROOM * box[1]
    apart = np.abs(places[:, 0] - places[-1, 0]) > room / 2
    yield Dots(places[apart], refused)
    yield Dots(places[-1], replace(taken, width=2.6))
    numbered: list[float] = []
    for order, place in reversed([*enumerate(places, 1)]):
        if all(abs(place[0] - other) > room for other in numbered):
            numbered.append(place[0])
            yield Label(place, str(order), offset=(10, -11))


LINE_SEARCH = Figure(
    "line",
    tr("Line search"),
    line_charts,
    applies=lambda result: any(map(searches_a_line, result.runs)),
)
