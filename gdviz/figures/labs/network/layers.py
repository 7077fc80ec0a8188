"""The sizes of the signals in each layer: activations going forward, and gradients coming back."""

from dataclasses import replace

import numpy as np

from gdviz.figures.labs.network.diagram import NetworkFrame
from gdviz.model.analysis.network import layer_sizes
from gdviz.model.base.arrays import Floats
from gdviz.model.base.caching import cached_with_first
from gdviz.model.base.geometry import log_span_of
from gdviz.model.base.messages import tr
from gdviz.render.chart import Chart
from gdviz.render.marks import Dots, Line, Note
from gdviz.render.theme import DASHED, Style

_sizes_kept = cached_with_first(layer_sizes)


def layer_charts(frame: NetworkFrame) -> list[Chart]:
    """Root mean squares over the training rows, now and at the start. The output comes last."""
    fit = frame.result.fits[frame.focus]
    now = layer_sizes(fit, min(frame.step, fit.run.steps))
    start, end = _sizes_kept(fit, 0), _sizes_kept(fit, fit.run.steps)
    forward = _chart(frame, tr("Activations"), now.activations, start.activations, end.activations)
    if frame.result.scene.problem.activation == "relu" and now.dead.any():
        dead = round(float(now.dead[:-1] @ frame.result.scene.layers))
        text = tr("dead: {dead} of {count}", dead=dead, count=sum(frame.result.scene.layers))
        forward = forward.plus(Note(text, (0, 1)))
    return [forward, _chart(frame, tr("Gradients"), now.gradients, start.gradients, end.gradients)]


def _chart(frame: NetworkFrame, title: str, now: Floats, start: Floats, end: Floats) -> Chart:
    # The heights take in both ends of the run, so that they mostly hold still while it plays.
    sizes = np.concatenate([now, start, end])
    low, high = log_span_of(sizes)
    if has_zeros := bool((sizes == 0).any()):
        low /= max(10, (high / low) ** 0.15)
    layers, own = np.arange(1, len(now) + 1), replace(frame.theme.run(frame.focus), dash=())
    first = Style(frame.theme.muted, 1.5, DASHED)
    points, started = (np.column_stack([layers, each.clip(low, high)]) for each in (now, start))
    return Chart(
        (0.6, len(now) + 0.4, low, high),
        tr("layer"),
        title=title,
        marks=[Line(started, first), Line(points, own), Dots(points, own)],
        legend=((tr("now"), own), (tr("start"), first)),
        log=(False, True),
        zero_floor=has_zeros,
        whole=(True, False),
    )
