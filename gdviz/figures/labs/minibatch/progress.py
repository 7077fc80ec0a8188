"""How a run goes: its loss against steps and against rows read, its gradients and its rate."""

import functools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdviz.figures.history import BY_EPOCH, Series, history_chart
from gdviz.figures.labs.fitting.data import answer_style
from gdviz.figures.labs.minibatch.common import (
    MinibatchFrame,
    batch_style,
    full_style,
    is_compared,
    run_style,
)
from gdviz.figures.paths import run_styles
from gdviz.model.base.arrays import Floats
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.geometry import FARTHEST, Span, norms
from gdviz.model.base.messages import tr
from gdviz.model.labs.minibatch.result import MinibatchResult
from gdviz.render.chart import Chart, Legend
from gdviz.render.marks import Mark, Rule
from gdviz.render.theme import Style


def baseline(frame: MinibatchFrame) -> float | None:
    """What to subtract from the losses, if anything. A nonlinear model's least is unknown."""
    prepared = frame.result.fit.prepared
    return (
        prepared.least_loss
        if frame.view.excess and prepared.linear and prepared.reference
        else None
    )


def above(losses: Floats, least: float | None) -> Floats:
    return losses if least is None else np.maximum(losses - least, 0)


def loss_title(frame: MinibatchFrame) -> str:
    name = frame.result.scene.problem.loss
    if baseline(frame) is None:
        return tr("{name} loss", name=name)
    return tr("{name} loss above the least", name=name)


def loss_history(frame: MinibatchFrame, by_rows: bool = False) -> Chart:
    result, least = frame.result, baseline(frame)
    every = [_losses(result.alone(index), least, by_rows) for index in range(len(result.runs))]
    lines = [
        (every[index], replace(style, width=style.width - 0.75))
        for index, style in run_styles(frame).items()
    ]
    legend = () if result.racing else ((tr("minibatch"), lines[0][1]),)
    return losses_chart(frame, by_rows, lines, legend, every)


def losses_chart(
    frame: MinibatchFrame,
    by_rows: bool,
    lines: Sequence[tuple[Series, Style]],
    legend: Legend,
    fitted_to: Sequence[Series],
    under: tuple[Mark, ...] = (),
) -> Chart:
    """Some lines, over the full-batch run's if that is wanted."""
    result, theme, least = frame.result, frame.theme, baseline(frame)
    if is_compared(frame):
        full = _full_losses(result, least)
        lines = [(full, full_style(frame)), *lines]
        legend = (*legend, (tr("full batch"), full_style(frame)))
        # Above the least loss, full batch would take the axis down to rounding error.
        fitted_to = [*fitted_to, full] if least is None else fitted_to
    if least is None and result.fit.prepared.reference:
        under = (*under, Rule(1, result.fit.prepared.least_loss, answer_style(theme)))
    low, high = _extremes(tuple(fitted_to))
    log = least is not None or high > 10 * low
    places = result.alone(frame.focus).epochs if by_rows else None
    chart = history_chart(frame, loss_title(frame), lines, log, legend, under, fitted_to, places)
    left, right, bottom, top = chart.box
    if log and low > 0 and not frame.predicting:
        # Whole powers of ten would leave much of so short a chart empty.
        bottom, top = max(bottom / 1.5, low / 1.5), min(top * 1.5, high * 1.5)
    if not by_rows:
        return replace(chart, box=(left, right, bottom, top))
    return replace(
        chart,
        box=(left, right, bottom, top),
        x_label=tr("rows read, in epochs of {rows:,}", rows=result.fit.rows),
        whole=(False, False),
        name=BY_EPOCH,
    )


@functools.lru_cache(maxsize=4)
def _extremes(series: tuple[Series, ...]) -> Span:
    values = np.concatenate([each.outline[:, 1] for each in series])
    values = values[values < FARTHEST]
    return (float(values.min()), float(values.max())) if values.size else (0, 0)


@cached_with_first
def _losses(result: MinibatchResult, least: float | None, by_rows: bool) -> Series:
    return Series(above(result.runs[0].curve, least), result.epochs if by_rows else None)


@cached_with_first
def _full_losses(result: MinibatchResult, least: float | None) -> Series:
    """A full-batch step is an epoch, so its places are its steps on either axis."""
    return Series(above(result.full.run.values, least))


def noise_charts(frame: MinibatchFrame) -> list[Chart]:
    """The batches' gradients do not shrink with the full one, so only the rate can calm a run."""
    batch, full, rates = _noise(frame.result.alone(frame.focus))
    styles = replace(batch_style(frame), width=1.0), replace(full_style(frame), width=1.5, shape="")
    return [
        history_chart(
            frame,
            tr("gradient"),
            list(zip((batch, full), styles, strict=True)),
            legend=tuple(zip(("‖ĝ‖", "‖∇L‖"), styles, strict=True)),
        ),
        history_chart(frame, tr("rate"), [(rates, run_style(frame))], log=False),
    ]


@functools.lru_cache(maxsize=2)
def _noise(result: MinibatchResult) -> tuple[Series, Series, Series]:
    run = result.fit.shown_run
    rates = run.rates if run.steps else np.array([run.method.lr])
    return Series(norms(run.gradients)), Series(result.full_slopes), Series(rates)
