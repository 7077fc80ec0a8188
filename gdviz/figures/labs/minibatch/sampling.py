"""The samplers against their theory: variance by size, how often rows come up, and batch sizes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from gdviz.figures.labs.minibatch.common import MinibatchFrame, bars, batch_style, unanswered
from gdviz.figures.labs.minibatch.unbiased import held_point
from gdviz.model.base.geometry import log_span_of
from gdviz.model.base.messages import tr
from gdviz.model.fitting.sampling.experiment import VarianceCurve
from gdviz.model.labs.minibatch.bias import BiasExperiment, variances_at
from gdviz.render.chart import Chart
from gdviz.render.marks import Dots, Line, Mark, Rule
from gdviz.render.polylines import separate
from gdviz.render.theme import DASHED, Style

_NESTED: tuple[dict[str, Any], ...] = (
    {"width": 5.0, "dash": (), "size": 11, "opacity": 0.5},
    {"width": 2.8, "dash": (10, 3), "size": 6.9},
    {"width": 2.0, "dash": (5, 5), "size": 6},
    {"width": 1.5, "dash": (2.5, 3.5), "size": 5},
    {"width": 1.2, "dash": (1.2, 3), "size": 4},
)


def variance_chart(frame: MinibatchFrame) -> Chart:
    batching, theme = frame.result.scene.batching, frame.theme
    curves = frame.ask(variances_at, held_point(frame), batching.seed)
    if not isinstance(curves, dict):
        return unanswered(curves)
    # Samplers may have the same variance. Each is painted narrower than the one before, and the one
    # in use comes first, so that every curve shows.
    order = sorted(curves, key=lambda name: name != batching.sampler)
    styles = {
        name: replace(theme.run(index + 1), **_NESTED[min(order.index(name), len(_NESTED) - 1)])
        for index, name in enumerate(curves)
    }
    heights = np.concatenate([curve.variances for curve in curves.values()])
    rows = int(curves[batching.sampler].sizes[-1])
    return Chart(
        (0.9, max(1.1 * rows, 11), *log_span_of(heights, 7)),
        tr("batch size k"),
        title=tr("variance, with measured points"),
        marks=[
            Rule(0, batching.size, Style(theme.muted, 1.0, opacity=0.6)),
            *(mark for name in order for mark in _curve(curves[name], styles[name])),
        ],
        legend=tuple(styles.items()),
        log=(True, True),
    )


def _curve(curve: VarianceCurve, style: Style) -> Iterator[Mark]:
    # At k = N there is no variance, and the line leaves by the floor.
    yield Line(np.column_stack([curve.sizes, curve.variances]), style)
    low, high = (
        np.column_stack([curve.measured_sizes, curve.measured + way * curve.standard_errors])
        for way in (-2, 2)
    )
    yield Line(separate(low, high), Style(style.colour, 1.0))
    yield Dots(np.column_stack([curve.measured_sizes, curve.measured]), style)


def frequency_chart(frame: MinibatchFrame, bias: BiasExperiment) -> Chart:
    """Each pair stands over its first row."""
    seen, theme = bias.experiment.frequencies, frame.theme
    count = len(seen.rows)
    rows = Style(batch_style(frame).colour, 0, shape="o", size=6)
    pairs = Style(theme.run(1).colour, 0, shape="s", size=3, opacity=0.6)
    firsts, seconds = np.triu_indices(count, 1)
    expected = Style(theme.ink, 1.25, DASHED)
    return Chart(
        (-1, count, *_share_span(max(seen.rows.max(), seen.row_probability))),
        tr("row") if count == bias.experiment.population.rows else tr("row, of the first few"),
        title=tr("how often drawn"),
        marks=[
            Dots(np.column_stack([firsts, seen.pairs[firsts, seconds]]), pairs),
            Dots(np.column_stack([np.arange(count), seen.rows]), rows),
            Rule(1, seen.row_probability, expected),
            Rule(1, seen.pair_probability, expected),
        ],
        legend=((tr("row"), rows), (tr("pair"), pairs), ("P₁, P₂", expected)),
        whole=(True, False),
    )


def size_chart(frame: MinibatchFrame, bias: BiasExperiment) -> Chart:
    seen, theme = bias.experiment.histogram, frame.theme
    expected = Style(theme.ink, 0, shape="o", size=5 if len(seen.sizes) < 60 else 2)
    edges = seen.sizes[:, None] + np.array([-0.42, 0.42])
    top = max(seen.shares.max(), seen.probabilities.max())
    return Chart(
        (max(seen.sizes[0] - 2.5, -0.8), seen.sizes[-1] + 2.5, *_share_span(top)),
        tr("rows in the batch"),
        title=tr("batch sizes"),
        marks=[
            bars(edges, seen.shares, replace(batch_style(frame), opacity=0.55)),
            Dots(np.column_stack([seen.sizes, seen.probabilities]), expected),
        ],
        legend=((tr("probability"), expected),),
        whole=(True, False),
    )


def _share_span(top: float) -> tuple[float, float]:
    return -0.06 * top, 1.15 * top
