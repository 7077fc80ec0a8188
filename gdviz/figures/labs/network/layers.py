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

Named = tuple[str, Floats]  # a size for each layer, with its name in the legend
_sizes_kept = cached_with_first(layer_sizes)


def layer_charts(frame: NetworkFrame) -> list[Chart]:
    """Root mean squares over the training rows. The output is the last layer."""
    fit, scene = frame.result.fits[frame.focus], frame.result.scene
    now = layer_sizes(fit, min(frame.step, fit.run.steps))
    start, end = _sizes_kept(fit, 0), _sizes_kept(fit, 0 if frame.predicting else fit.run.steps)
    forward = _chart(
        frame,
        tr("Activations"),
        (tr("now"), now.activations),
        (tr("start"), start.activations),
        [end.activations],
    )
    if scene.problem.activation == "relu" and now.dead.any():
        dead = round(float(now.dead[:-1] @ scene.layers))
        text = tr("dead: {dead} of {count}", dead=dead, count=sum(scene.layers))
        forward = forward.plus(Note(text, (0, 0)))
    backward = _chart(
        frame,
        tr("Gradients"),
        ("∂ℓ/∂z", now.deltas),
        ("∂L/∂W", now.gradients),
        [start.deltas, start.gradients, end.deltas, end.gradients],
    )
    return [forward, backward]


def _chart(
    frame: NetworkFrame, title: str, main: Named, other: Named, also_in_view: list[Floats]
) -> Chart:
    """The heights take in both ends of the run, so that they mostly hold still while it plays."""
    sizes = np.concatenate([main[1], other[1], *also_in_view])
    low, high = log_span_of(sizes)
    if has_zeros := bool((sizes == 0).any()):
        low /= max(10, (high / low) ** 0.15)
    layers, own = np.arange(1, len(main[1]) + 1), replace(frame.theme.run(frame.focus), dash=())
    quiet = Style(frame.theme.muted, 1.5, DASHED)
    points, others = (np.column_stack([layers, of.clip(low, high)]) for _, of in (main, other))
    return Chart(
        (0.6, len(layers) + 0.4, low, high),
        tr("layer"),
        title=title,
        marks=[Line(others, quiet), Line(points, own), Dots(points, own)],
        legend=((main[0], own), (other[0], quiet)),
        log=(False, True),
        zero_floor=has_zeros,
        whole=(True, False),
    )
