"""How training goes over the run: the loss, the accuracy, and the sharpness against its limit."""

from dataclasses import replace

import numpy as np

from gdviz.figures.history import Series, history_chart, run_lines
from gdviz.figures.labs.fitting.validation import loss_styles, validation_chart
from gdviz.figures.labs.network.diagram import NetworkFrame
from gdviz.figures.paths import runs_legend
from gdviz.model.analysis.network import Curve, accuracy_curves, sharpness_curve, stability_edge
from gdviz.model.base.arrays import Progress
from gdviz.model.base.drafts import fewer_first
from gdviz.model.base.messages import number, tr
from gdviz.model.fitting.fit import Fit
from gdviz.render.chart import Chart, Legend, notice
from gdviz.render.marks import Note
from gdviz.render.theme import DASHED, Style


def loss_chart(frame: NetworkFrame) -> Chart:
    """The training and validation loss or, in a race, every runner's training loss."""
    result = frame.result
    if result.fit.validation and not result.racing:
        return validation_chart(frame)
    lines, every = run_lines(frame, result.runs, "curve")
    name = result.scene.problem.loss
    penalised = result.fit.prepared.penalty
    title = tr("{name} loss + penalty", name=name) if penalised else tr("{name} loss", name=name)
    heights = np.nan_to_num(np.concatenate([each.outline[:, 1] for each in every]))
    log = bool(heights.max() / 30 > heights.min())
    return history_chart(frame, title, lines, log, fitted_to=every)


def progress_charts(frame: NetworkFrame) -> list[Chart]:
    classes = frame.result.scene.problem.classes
    return [loss_chart(frame), *([_accuracy_chart(frame)] if classes else [])]


def _at_every_step(curve: Curve) -> Series:
    return Series(np.interp(np.arange(curve.steps[-1] + 1), *curve))


def _accuracies(fit: Fit, progress: Progress) -> object:
    """A Series in percent for each set of rows. Rough ones come first, to keep up with a drag."""

    def measured(count: int, progress: Progress) -> list[Series]:
        curves = accuracy_curves(fit, progress, count)
        return [_at_every_step(Curve(steps, 100 * shares)) for steps, shares in curves]

    return fewer_first(measured, 60, 8, progress)


def _accuracy_chart(frame: NetworkFrame) -> Chart:
    result, title = frame.result, tr("accuracy (%)")
    found = frame.ask(_accuracies, result.fits[frame.focus])
    if not found:
        return notice()
    styles = loss_styles(frame.theme)
    legend: Legend = ()
    if result.racing or len(found) == 1:
        own = replace(frame.theme.run(frame.focus), dash=())
        styles = own, replace(own, dash=DASHED, hollow=True)
    if result.racing and len(found) > 1:
        legend = (tr("training"), styles[0]), (tr("validation"), styles[1])
    chart = history_chart(frame, title, [*zip(found, styles, strict=False)], False, legend)
    return replace(chart, box=(*chart.box[:2], min(chart.box[2], 90), 104))


def _sharpness(fit: Fit, progress: Progress) -> tuple[Series, Series | None]:
    """The sharpness, and the limit for stable steps if the optimizer has one."""
    limit = stability_edge(fit, np.arange(fit.run.steps + 1))
    series = _at_every_step(sharpness_curve(fit, progress))
    return series, None if limit is None else Series(limit)


def sharpness_charts(frame: NetworkFrame) -> list[Chart]:
    """The run in focus's sharpness beside 2/lr, over the loss."""
    result, theme = frame.result, frame.theme
    fit, loss = result.fits[frame.focus], loss_chart(frame)
    if result.racing:
        loss = replace(loss, legend=runs_legend(frame)[1:])
    if not (found := frame.ask(_sharpness, fit)):
        return [notice(), loss]
    (sharpness, limit), stability = found, fit.run.method.stability
    own, edge = theme.run(frame.focus), Style(theme.ink, 1.6, DASHED)
    lines, legend = [(sharpness, own)], [(tr("the Hessian's largest eigenvalue"), own)]
    heights = [0.0, *sharpness.outline[:, 1]]
    if limit and stability:
        lines.insert(0, (limit, edge))
        legend.append((tr("{top}/lr, the edge of stability", top=number(stability, 3)), edge))
        # A decaying rate sends the limit to infinity, so only its least value must show.
        heights.append(limit.values.min())
    fitted_to = [] if frame.predicting else [Series(np.array(heights))]
    chart = history_chart(frame, tr("Sharpness"), lines, False, tuple(legend), fitted_to=fitted_to)
    if not stability:
        chart = chart.plus(Note(tr("This optimizer has no limit like 2/lr."), (1, 0)))
    return [chart, loss]
