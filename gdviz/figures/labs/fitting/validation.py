"""Training and validation loss against the step, with the best step marked."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gdviz.figures.figure import Figure
from gdviz.figures.history import Series, history_chart, series_of
from gdviz.figures.labs.fitting.data import FittingFrame
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.messages import tr
from gdviz.model.fitting.fit import Fit
from gdviz.model.fitting.scores import Validation
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.render.chart import Chart
from gdviz.render.marks import Dots, Label, Layer, Mark
from gdviz.render.theme import DASHED, Style, Theme
from gdviz.render.viewport import Viewport


def loss_styles(theme: Theme) -> tuple[Style, Style]:
    """For training and for validation. As among the points, the held-out marker is hollow."""
    training = replace(theme.run(1), dash=(), shape="o")
    return training, replace(training, colour=theme.runs[2], dash=DASHED, hollow=True)


def best_marks(point: tuple[float, float], text: str, theme: Theme) -> list[Mark]:
    """A labelled diamond at the least validation loss."""
    colour = loss_styles(theme)[1].colour
    return [
        Dots(point, Style(colour, 0, shape="d", size=15)),
        Label(point, text, colour, (10, -22)),
    ]


def validation_chart(frame: FittingFrame) -> Chart:
    """Of the run in focus. Neither loss includes the penalty, so the two can be compared."""
    result = frame.result
    fit = result.fits[frame.focus]
    assert fit.validation
    training, held_out = loss_styles(frame.theme)
    lines = [(_training_series(fit), training), (series_of(fit.validation, "curve"), held_out)]
    heights = np.concatenate([series.outline[:, 1] for series, _ in lines])
    title = tr("{name} loss", name=result.scene.problem.loss)
    chart = history_chart(
        frame,
        result.runner_name(frame.focus) if result.racing else title,
        lines,
        log=bool(np.nan_to_num(heights).max() / 30 > np.nan_to_num(heights).min()),
        legend=((tr("training"), training), (tr("validation"), held_out)),
        last_step=len(fit.validation.path) - 1,
    )
    return chart if frame.predicting else chart.plus(Layer(_best_step, fit.validation))


@cached_with_first
def _training_series(fit: Fit) -> Series:
    """Over every step that was taken, also those that early stopping has cut from the run."""
    prepared = fit.prepared
    assert fit.validation
    if not (prepared.penalty or fit.stopped_early):
        return Series(fit.run.curve)
    loss = prepared.unpenalised.objective(prepared.working)
    return Series(replace(fit.validation, objective=loss).curve)


def _best_step(viewport: Viewport, validation: Validation) -> Iterator[Mark]:
    step = validation.best_step
    across = max(step, 10 ** viewport.box[0]) if viewport.log[0] else step
    text = tr("best: step {step:,}", step=step)
    yield from best_marks((across, validation.curve[step]), text, viewport.theme)


def _holds_rows_out(result: FittingResult) -> bool:
    return result.fit.validation is not None


VALIDATION = Figure(
    "validation", tr("Validation"), lambda frame: [validation_chart(frame)], applies=_holds_rows_out
)
