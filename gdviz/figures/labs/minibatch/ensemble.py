"""Many runs at once: a moving cloud, the band of their losses, and where they end."""

import functools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gdviz.figures.figure import withheld
from gdviz.figures.history import Series
from gdviz.figures.labs.fitting.classes.charts import model_line, scatter_in
from gdviz.figures.labs.fitting.data import data_chart
from gdviz.figures.labs.fitting.loss import on_loss_chart
from gdviz.figures.labs.minibatch.common import (
    MinibatchFrame,
    bars,
    compared_loss_chart,
    full_style,
    run_style,
    unanswered,
)
from gdviz.figures.labs.minibatch.progress import (
    above,
    baseline,
    loss_history,
    loss_title,
    losses_chart,
)
from gdviz.figures.paths import Trail, Trails
from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import span_of
from gdviz.model.base.messages import tr
from gdviz.model.labs.fitting.class_points import OnLine, OnPlane
from gdviz.model.labs.fitting.points import Scatter
from gdviz.model.labs.minibatch.ensemble import EnsembleComparison, compare_ensemble, tally
from gdviz.model.labs.minibatch.refusal import Refusal
from gdviz.render.chart import Chart, Legend, notice
from gdviz.render.marks import Area, Dots, Layer, Line, Mark, Note, Rule
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport

MOST_CURVES = 20


def ask_for_ensemble(frame: MinibatchFrame) -> object:
    """The latest answer, unless it is about another model's coefficients."""
    answer = frame.ask(compare_ensemble, frame.result, frame.view.runs)
    stale = isinstance(answer, EnsembleComparison) and answer.result.names != frame.result.names
    return None if stale else answer


def many_runs(frame: MinibatchFrame) -> list[Chart]:
    ensemble, result = ask_for_ensemble(frame), frame.result
    if not isinstance(ensemble, EnsembleComparison):
        notes = [Note(ensemble.message)] if isinstance(ensemble, Refusal) else []
        return [data_chart(frame), compared_loss_chart(frame, *notes)]
    coefficients = ensemble.coefficients(frame.position)
    points = on_loss_chart(frame, result.units.from_data(coefficients))
    style = Style(frame.theme.ink, 0, shape="o", size=4.5, opacity=0.55)
    marks: list[Mark] = [Dots(points, style)]
    legend: Legend = ((tr("{count} runs", count=ensemble.count), style),)
    if ensemble.escaped is not None and not frame.predicting:
        escaped = Style(frame.theme.runs[5], 0, shape="d", size=6.9, opacity=0.8)
        marks = [
            Dots(points[~ensemble.escaped], style),
            Dots(points[ensemble.escaped], escaped),
            Note(ensemble.outcome),
        ]
        legend += ((tr("ends lower"), escaped),)
    chart = compared_loss_chart(frame)
    # One run's whole scribble would hide the cloud, so only its moving point stays.
    *under, trails = chart.marks
    assert isinstance(trails, Trails)
    (trail,) = trails.trails
    chart = replace(chart, marks=under, legend=chart.legend[1:])
    return [_fan_chart(frame, coefficients), chart.plus(*marks, _head(trail), legend=legend)]


def _head(trail: Trail) -> Trail:
    first = max(min(int(trail.position), len(trail.path) - 1) - 12, 0)
    recent = trail.path[first : int(trail.position) + 2]
    return replace(trail, path=recent, position=trail.position - first)


def _fan_chart(frame: MinibatchFrame, coefficients: Floats) -> Chart:
    chart, scatter = data_chart(frame), Scatter(frame.result.scene.problem)
    style, few = Style(frame.theme.ink, 1.0, opacity=0.22), coefficients[:MOST_CURVES]
    key = (tr("{count} of the runs", count=len(few)), replace(style, opacity=0.6))
    if scatter.problem.classes:
        if not isinstance(shown := scatter_in(frame), OnPlane | OnLine):
            return chart
        return chart.plus(*(model_line(shown, each, style) for each in few), legend=(key,))
    if not scatter.input:
        return chart
    straight = not scatter.problem.typed and scatter.problem.degree == 1
    places = np.linspace(*chart.box[:2], 2 if straight else 80)
    # A line each, so that they darken where they overlap, in every format.
    curves = [Line(scatter.curves(each[None], places), style) for each in few]
    return chart.plus(under=curves, legend=(key,))


def band_chart(frame: MinibatchFrame, by_rows: bool = False) -> Chart:
    ensemble, least = ask_for_ensemble(frame), baseline(frame)
    if not isinstance(ensemble, EnsembleComparison) or frame.predicting:
        return loss_history(frame, by_rows)
    style, band = replace(run_style(frame), shape=""), _band_series(ensemble, least, by_rows)
    legend = ((tr("median"), style), (tr("10–90%"), replace(style, width=9, opacity=0.25)))
    return losses_chart(frame, by_rows, [], legend, band, (Layer(_band, band, style),))


@functools.lru_cache(maxsize=2)
def _band_series(
    ensemble: EnsembleComparison, least: float | None, by_rows: bool
) -> tuple[Series, ...]:
    summary = ensemble.summary
    places = ensemble.epochs if by_rows else summary.steps.astype(float)
    return tuple(
        Series(above(losses, least), places)
        for losses in (summary.low, summary.median, summary.high)
    )


def _band(viewport: Viewport, band: tuple[Series, ...], style: Style) -> Iterator[Mark]:
    low, median, high = (np.minimum(series.drawn_in(viewport), 1e300) for series in band)
    yield Area(np.concatenate([low, high[::-1]]), replace(style, opacity=0.25))
    yield Line(median, style)


def ending_chart(frame: MinibatchFrame) -> Chart:
    if frame.predicting:
        return withheld()
    ensemble, least = ask_for_ensemble(frame), baseline(frame)
    if not isinstance(ensemble, EnsembleComparison):
        return unanswered(ensemble)
    log, full = least is not None, full_style(frame)
    edges, counts = tally(above(ensemble.summary.final_losses, least), log)
    if not counts.any():
        return notice(tr("Every run overflows, or ends at exactly the least loss."))
    ended = float(above(ensemble.result.full.run.values[-1:], least)[0])
    left, right = (edges[0] / 1.3, edges[-1] * 1.3) if log else span_of([*edges, ended])
    spans = np.column_stack([edges[:-1], edges[1:]])
    ends = bars(spans, counts, replace(run_style(frame), opacity=0.7))
    return Chart(
        (left, right, 0, 1.1 * max(counts.max(), 1)),
        loss_title(frame),
        tr("runs"),
        tr("where the runs end"),
        marks=[ends, Rule(0, ended, full)],
        legend=((tr("full batch"), replace(full, shape="")),),
        log=(log, False),
        whole=(False, True),
    )
