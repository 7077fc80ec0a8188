"""Many batches drawn at one held point: their cloud, and its mean closing on the full gradient."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from gdviz.figures.history import Beads
from gdviz.figures.labs.fitting.data import answer_style
from gdviz.figures.labs.fitting.loss import loss_axes, loss_chart, on_loss_chart
from gdviz.figures.labs.minibatch.common import (
    MinibatchFrame,
    batch_style,
    full_style,
    run_style,
    unanswered,
)
from gdviz.model.analysis.steps.worked_search import brief
from gdviz.model.base.geometry import log_span_of
from gdviz.model.base.messages import tr
from gdviz.model.labs.fitting.points import density
from gdviz.model.labs.minibatch.bias import BiasExperiment, HeldPoint, experiment_at
from gdviz.render.chart import Chart, Legend
from gdviz.render.marks import Arrows, Dots, Handle, Label, Layer, Line, Mark, Note, Rule, dot, tint
from gdviz.render.theme import DOTTED, Style
from gdviz.render.viewport import Viewport

MOST_DOTS = 1500


def held_point(frame: MinibatchFrame) -> HeldPoint:
    return HeldPoint.held(frame.result, frame.view, frame.step)


def ask_for_experiment(frame: MinibatchFrame) -> object:
    """The latest answer, unless it is about another model's coefficients."""
    batching, count = frame.result.scene.batching, frame.view.draws
    answer = frame.ask(experiment_at, held_point(frame), batching, count, loss_axes(frame))
    return (
        None
        if isinstance(answer, BiasExperiment) and answer.names != frame.result.names
        else answer
    )


def of_experiment(
    frame: MinibatchFrame, *charts: Callable[[MinibatchFrame, BiasExperiment], Chart]
) -> list[Chart]:
    answer = ask_for_experiment(frame)
    if not isinstance(answer, BiasExperiment):
        return [unanswered(answer)]
    return [draw(frame, answer) for draw in charts]


def unbiased(frame: MinibatchFrame) -> list[Chart]:
    return [_held_chart(frame), *of_experiment(frame, _cloud_chart)]


def _held_chart(frame: MinibatchFrame) -> Chart:
    result, theme, point = frame.result, frame.theme, np.array(held_point(frame).point)
    chart = loss_chart(frame, through=point if np.isfinite(point).all() else None)
    held = Style(theme.ink, 0, shape="o", size=16)
    path = replace(run_style(frame).faint(), shape="")
    place = on_loss_chart(frame, point[None])
    return replace(
        chart,
        marks=[
            Line(on_loss_chart(frame, result.path[:: result.steps // 2000 | 1]), path),
            # Under this name the keyboard moves it too.
            Handle("start", place, held),
            Label(place, brief(point)),
        ],
        legend=((tr("parameters, held still"), held), (tr("the run"), path)),
        title="",
        name="held",
    )


def _styles(frame: MinibatchFrame) -> tuple[Style, ...]:
    """Of an estimate, the ellipse, the running mean and the full gradient."""
    colour = batch_style(frame).colour
    return (
        Style(colour, 0, shape="o", size=6),
        Style(frame.theme.ink, 1.3, DOTTED),
        Style(run_style(frame).colour, 1.5, shape="d"),
        Style(full_style(frame).colour, 2.25, shape="o", size=19, hollow=True),
    )


def _cloud_chart(frame: MinibatchFrame, bias: BiasExperiment) -> Chart:
    count = len(bias.experiment.estimates)
    estimate, ellipse, mean, full = styles = _styles(frame)
    labels = [
        tr("slope along {name}", name=frame.result.coefficient_label(axis)) for axis in bias.axes
    ]
    legend: Legend = (
        (tr("1 estimate ĝ") if count == 1 else tr("{count:,} estimates ĝ", count=count), estimate),
        (tr("running mean"), mean),
        (tr("full gradient"), full if len(labels) > 1 else Style(full.colour)),
    )
    if len(labels) > 1:
        legend += ((tr("2σ ellipse"), ellipse),)
    across, up = (tr("draw"), *labels)[-2:]
    return Chart(
        bias.box,
        across,
        up,
        backdrop=(Layer(_cloud, bias, styles),),
        legend=legend,
        whole=(len(labels) == 1, False),
    )


def _cloud(viewport: Viewport, bias: BiasExperiment, styles: tuple[Style, ...]) -> Iterator[Mark]:
    made, theme = bias.experiment, viewport.theme
    estimate, ellipse, mean, full = styles
    points, means = bias.plotted(made.estimates), bias.plotted(made.running_mean)
    if len(points) > MOST_DOTS:
        # Every estimate darkens its cell. A few are dots too, in case there are few kinds.
        counts = density(points[:, 0], points[:, 1], viewport.box, *viewport.cells(3))
        shares = np.log1p(counts) / np.log(counts.max() + 2)
        yield tint(estimate.colour, np.where(counts, 50 + 170 * shares, 0), viewport.box)
        if np.count_nonzero(counts) < MOST_DOTS / 4:
            yield Dots(np.unique(points[:MOST_DOTS], axis=0), replace(estimate, opacity=0.35))
    else:
        size, opacity = (
            (11, 1.0) if len(points) < 10 else (6, 0.6) if len(points) < 400 else (4, 0.5)
        )
        yield Dots(points, replace(estimate, size=size, opacity=opacity))
    if len(bias.axes) == 1:
        yield Rule(1, float(made.full_gradient[0]), Style(full.colour))
    else:
        truth = bias.plotted(made.full_gradient[None])
        yield from (Rule(axis, 0, Style(theme.muted, 1.0, opacity=0.6)) for axis in (0, 1))
        yield Line(made.ellipse((bias.axes[0], bias.axes[1])), ellipse)
        yield Arrows((0, 0), truth, Style(full.colour, 1.5))
        yield Dots(truth, full)
    yield Line(means[bias.misses[:, 0].astype(int) - 1], mean)
    empty = made.histogram.shares[made.histogram.sizes == 0].sum()
    if empty >= 0.005 and len(bias.axes) > 1:
        yield Dots((0, 0), replace(estimate, size=11))
        # On the side of the origin that is away from the mean.
        right, up = np.where(means[-1] > 0, -1, 1)
        share = tr("{share:.0%} are empty", share=empty)
        yield Label((0, 0), share, estimate.colour, (14 * right, -14 * up))
    yield dot(means[-1], mean, 13)


def closing_chart(frame: MinibatchFrame, bias: BiasExperiment) -> Chart:
    """An unbiased mean's distance falls as 1/√n for ever. A biased one's levels off."""
    counts, measured, expected = bias.misses.T
    style, theory = replace(run_style(frame), width=1.5, shape=""), answer_style(frame.theme)
    exact = [] if measured.any() else [Note(tr("Every estimate is exact."), (0.5, 0.5))]
    return Chart(
        (0.8, max(1.25 * counts[-1], 12), *log_span_of([*expected, *measured, *expected / 3], 6)),
        tr("batches drawn"),
        title=tr("‖running mean − full gradient‖"),
        marks=[
            Line(np.column_stack([counts, expected]), theory),
            Line(np.column_stack([counts, measured]), style),
            Beads((counts[-1], measured[-1]), [style]),
            *exact,
        ],
        legend=((tr("measured"), style), (tr("typical, by formula"), theory)),
        log=(True, True),
    )
