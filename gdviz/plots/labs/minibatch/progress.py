"""How a run goes: its loss against steps and against rows read, its gradients and its rate."""

import functools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdviz.model.arrays import Floats
from gdviz.model.geometry import norms
from gdviz.model.labs.minibatch import MinibatchResult
from gdviz.model.messages import tr
from gdviz.plots.chart import Chart, Legend
from gdviz.plots.history import Series, history_chart
from gdviz.plots.labs.fitting_data import answer_style
from gdviz.plots.labs.minibatch.common import MinibatchFrame, batch_style, full_style, run_style
from gdviz.plots.marks import Mark, Rule


def baseline(frame: MinibatchFrame) -> float | None:
    """What to subtract from the losses, if anything. A nonlinear model's least is unknown."""
    regression = frame.result.fit.regression
    return regression.least_loss if frame.view.excess and regression.linear else None


def above(losses: Floats, least: float | None) -> Floats:
    return losses if least is None else np.maximum(losses - least, 0)


def loss_history(
    frame: MinibatchFrame,
    by_rows: bool = False,
    under: tuple[Mark, ...] = (),
    legend: Legend = (),
    heights: Sequence[Series] = (),
) -> Chart:
    """With marks `under` it, which reach the given `heights`, the run's own line gives way."""
    result, theme, least = frame.result, frame.theme, baseline(frame)
    ours, full = _losses(result, least, by_rows)
    style, name = replace(run_style(theme), width=1.5), result.scene.problem.loss
    lines = [(ours, replace(style, width=1.0, opacity=0.45, shape="") if under else style)]
    legend = legend or ((tr("minibatch"), style),)
    if frame.view.compare:
        lines.insert(0, (full, full_style(theme)))
        legend = (*legend, (tr("full batch"), full_style(theme)))
    title, log = tr("loss above the least ({name})", name=name), True
    if least is None:
        values = np.nan_to_num(ours.outline[:, 1]).clip(0, 1e300)
        title, log = tr("loss ({name})", name=name), bool(values.max() > 8 * values.min())
        under = (*under, Rule(1, result.fit.regression.least_loss, answer_style(theme)))
        heights = (*heights, full) if frame.view.compare else heights
    chart = history_chart(frame, title, lines, log, legend, under, (ours, *heights))
    if not by_rows:
        return chart
    # At least one full-batch step stays in view, however little the minibatches read.
    last = max(result.epochs[-1], 1.0)
    return replace(
        chart,
        box=(-0.03 * last, 1.03 * last, *chart.box[2:]),
        x_label=tr("rows read, in epochs of {rows:,}", rows=result.fit.rows),
        whole=(False, False),
        name="epochs",
    )


@functools.lru_cache(maxsize=4)
def _losses(result: MinibatchResult, least: float | None, by_rows: bool) -> tuple[Series, Series]:
    """A full-batch step is an epoch, so that run's places are its steps on either axis."""
    return (
        Series(above(result.runs[0].values, least), result.epochs if by_rows else None),
        Series(above(result.full.run.values, least)),
    )


def noise_charts(frame: MinibatchFrame) -> list[Chart]:
    """The batches' gradients do not shrink with the full one, so only the rate can calm a run."""
    theme = frame.theme
    batch, full, rates = _noise(frame.result)
    styles = replace(batch_style(theme), width=1.0), replace(full_style(theme), width=1.5, shape="")
    return [
        history_chart(
            frame,
            tr("gradient"),
            list(zip((batch, full), styles, strict=True)),
            legend=tuple(zip(("‖ĝ‖", "‖∇L‖"), styles, strict=True)),
        ),
        history_chart(frame, tr("rate"), [(rates, run_style(theme))], log=False),
    ]


@functools.lru_cache(maxsize=2)
def _noise(result: MinibatchResult) -> tuple[Series, Series, Series]:
    run = result.fit.working_run if result.rescaled else result.runs[0]
    rates = run.rates if run.steps else np.array([run.method.lr])
    return Series(norms(run.gradients)), Series(norms(result.full_gradients)), Series(rates)
