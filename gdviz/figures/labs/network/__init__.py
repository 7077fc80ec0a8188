"""The Network lab's figures."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gdviz.figures.figure import Figure
from gdviz.figures.labs.fitting.classes.confusion import confusion_charts
from gdviz.figures.labs.fitting.data import coefficients_at, data_chart
from gdviz.figures.labs.fitting.plane import PLANE
from gdviz.figures.labs.network.backprop import BACKPROP
from gdviz.figures.labs.network.diagram import NetworkFrame, diagram_chart
from gdviz.figures.labs.network.layers import layer_charts
from gdviz.figures.labs.network.training import progress_charts, sharpness_charts
from gdviz.figures.sweeps import SWEEPS
from gdviz.model.base.messages import tr
from gdviz.model.labs.fitting.points import Scatter
from gdviz.model.labs.network.neurons import share_curves
from gdviz.model.labs.network.result import NetworkResult
from gdviz.model.labs.network.scene import SIGNALS
from gdviz.render.chart import Chart
from gdviz.render.marks import Layer, Line, Mark, Note
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport

MOST_SHARES = 32


def fitted_chart(frame: NetworkFrame) -> Chart:
    """The data with the network's decisions or, for one input, its curve and the shares in it."""
    chart, scene = data_chart(frame, name_runners=True), frame.result.scene
    scatter = Scatter(scene.problem)
    if scene.problem.classes or scatter.text or not (scatter.input and scene.layers):
        return chart
    style = Style(frame.theme.runs[2], 1.3, opacity=0.7)
    shares = Layer(_shares, scatter, tuple(coefficients_at(frame).tolist()), style)
    return chart.plus(under=[shares], legend=((tr("each neuron's share, centred"), style),))


def _shares(
    viewport: Viewport, scatter: Scatter, coefficients: tuple[float, ...], style: Style
) -> Iterator[Mark]:
    across = np.linspace(*viewport.box[:2], int(viewport.width / 4) + 2)
    curves = share_curves(scatter, np.array(coefficients), across)
    for heights in curves[np.argsort(-np.ptp(curves, axis=1))[:MOST_SHARES]]:
        yield Line(np.column_stack([across, heights]), style)


def _network_and_data(frame: NetworkFrame) -> list[Chart]:
    """In so low a plot, the note of the accuracy would hide points. Progress has that figure."""
    data = fitted_chart(frame)
    marks = [each for each in data.marks if not (isinstance(each, Note) and each.corner == (0, 0))]
    is_map = frame.result.scene.problem.classes
    return [diagram_chart(frame), replace(data, marks=marks) if is_map else data]


def _has_classes(result: NetworkResult) -> bool:
    return result.scene.problem.classes is not None


FIGURES = (
    Figure("both", tr("Overview"), _network_and_data, main=True),
    Figure("diagram", tr("Network"), lambda frame: [diagram_chart(frame)], main=True),
    Figure("data", tr("Data"), lambda frame: [fitted_chart(frame)], main=True),
    PLANE,
    SWEEPS,
    Figure("sharpness", tr("Sharpness"), sharpness_charts, main=True),
    BACKPROP,
    Figure("loss", tr("Progress"), progress_charts),
    Figure(SIGNALS, tr("Layers"), layer_charts),
    Figure("confusion", tr("Confusion matrix"), confusion_charts, applies=_has_classes),
)
