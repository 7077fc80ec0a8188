"""The network as a diagram: an edge for each weight, and in each neuron a map of its values."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from gdviz.figures.figure import Frame
from gdviz.figures.labs.fitting.classes.points import class_name, class_style
from gdviz.figures.labs.fitting.data import coefficients_at
from gdviz.figures.labs.network.layout import CAPTION_ROOM, MOST_SHOWN, DiagramLayout
from gdviz.figures.shades import blend
from gdviz.model.analysis.network import signals
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import Message, joined, number, tr
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.network.neurons import NeuronMaps
from gdviz.model.labs.network.result import NetworkResult
from gdviz.model.labs.network.scene import NetworkView
from gdviz.render.chart import Chart, Legend
from gdviz.render.painter import PlotPainter, restoring, text_size
from gdviz.render.text.language import say
from gdviz.render.text.markup import elided
from gdviz.render.theme import Style, Theme
from gdviz.render.viewport import Viewport

NetworkFrame = Frame[NetworkResult, NetworkView]
# Between two layers, only this many edges are drawn: the largest.
MOST_EDGES = 160
EDGE_LEVELS, THICKEST = 6, 3.8
# Weights are drawn against at least this size, so that they are seen to grow as they train.
LEAST_FULL_WEIGHT = 2.5
# The share of a colour at a neuron's largest value.
DEEPEST = 0.42
_SHADES = 127
_NAME_GAP, _LEAST_NAME = 7, 36


def diagram_chart(frame: NetworkFrame) -> Chart:
    """The run in focus at this moment. Its edges show the weights or their gradients."""
    result, view, network = frame.result, frame.view, frame.result.network
    problem, fit, here = result.scene.problem, result.fits[frame.focus], coefficients_at(frame)
    step, by_gradient = min(frame.step, fit.run.steps), view.edges == "gradients"
    can_die = problem.activation == "relu"
    found = signals(fit, step) if by_gradient or can_die else None
    layers = found.gradients if found and by_gradient else network.layers(here)
    values = [layer.weights for layer in layers]
    largest = max(float(np.abs(np.nan_to_num(each, posinf=0, neginf=0)).max()) for each in values)
    slopes = found.forward.slopes if found and can_die else []
    dead = [(each == 0).all(axis=1) for each in slopes]
    scale = tr("largest {size}", size=number(largest, 2))
    title = tr("Gradients") if by_gradient else tr("Weights")
    return Chart(
        (0, 1, 0, 1),
        title=joined([result.runner_name(frame.focus) if result.racing else "", title], ": "),
        backdrop=(Captions(problem),),
        marks=[
            Edges(problem, values, largest if by_gradient else max(largest, LEAST_FULL_WEIGHT)),
            Neurons(NeuronMaps(problem, view.pair, view.data_box), here, dead),
            _Corner(scale),
        ],
        legend=_legend(frame.theme, problem),
        axes=False,
        name="diagram",
    )


def layout_in(viewport: Viewport, problem: FitProblem) -> DiagramLayout:
    """The layout of a problem's network in a plot, with room for the names at its two ends."""
    assert problem.network
    most = max(viewport.width / 6, _LEAST_NAME)
    margins = (
        min(max(text_size(say(name))[0] for name in names), most) + _NAME_GAP + 1
        for names in _end_names(problem)
    )
    return _layout(problem.network.sizes, viewport.width, viewport.height, *margins)


_layout = functools.lru_cache(maxsize=4)(DiagramLayout)


def _end_names(problem: FitProblem) -> tuple[list[str], list[str]]:
    """The names of the input neurons, and of the outputs."""
    inputs = [Message("{name}", {"name": name}) for name in problem.terms.names[:MOST_SHOWN]]
    if problem.classes and problem.classes.outputs > 1:
        return [*inputs], [class_name(problem, at) for at in range(problem.classes.outputs)]
    return [*inputs], [Message("{name}", {"name": problem.target})]


def sign_style(theme: Theme, positive: bool) -> Style:
    """Orange is positive and blue negative. On paper a negative edge is dashed as well."""
    colour = class_style(theme, int(positive)).colour
    return Style(colour, 3.0, () if positive else theme.dashes[1])


def _legend(theme: Theme, problem: FitProblem) -> Legend:
    keys = (tr("positive"), sign_style(theme, True)), (tr("negative"), sign_style(theme, False))
    dead = tr("dead"), Style(theme.ink, 0, shape="x", size=10)
    return (*keys, dead) if problem.activation == "relu" else keys


@dataclass(frozen=True, eq=False)
class Edges:
    """A line for each of the layers' `values` (outputs, inputs), thickest at the size `full`."""

    problem: FitProblem
    values: Sequence[Floats]
    full: float

    def paint(self, painter: PlotPainter) -> None:
        layout, theme = layout_in(painter.viewport, self.problem), painter.viewport.theme
        lines, numbers = [], []
        for layer, values in enumerate(self.values):
            ends = layout.edges(layer)
            shown = np.nan_to_num(values[: ends.shape[0], : ends.shape[1]]).ravel()
            kept = np.argsort(-np.abs(shown), kind="stable")[:MOST_EDGES]
            lines.append(ends.reshape(-1, 2, 2)[kept])
            numbers.append(shown[kept])
        signed = np.concatenate(numbers)
        # A third point, of NaN, parts each line from the next.
        ends = np.concatenate([np.concatenate(lines), np.full((len(signed), 1, 2), np.nan)], axis=1)
        with np.errstate(all="ignore"):
            sizes = np.abs(signed / (self.full or 1)).clip(0, 1)
        levels = np.round(EDGE_LEVELS * sizes**0.75) * np.sign(signed)
        thickest = min(THICKEST, max(min(layout.sides) / 11, 1.3))
        # Edges of one level share a style, so a few strokes draw them all, the thickest last.
        for level in sorted(set(levels.tolist()), key=abs):
            share, style = abs(level) / EDGE_LEVELS, Style(theme.rule, 0.7, opacity=0.7)
            if level:
                width, opacity = 0.5 + (thickest - 0.5) * share, 0.25 + 0.5 * share
                style = replace(sign_style(theme, level > 0), width=width, opacity=opacity)
            painter.line(ends[levels == level].reshape(-1, 2), style)


@dataclass(frozen=True, eq=False)
class Neurons:
    """Each neuron's square, with its map or, along one feature, its curve.

    `dead` says, for each hidden layer, which neurons to cross out.
    """

    maps: NeuronMaps
    coefficients: Floats
    dead: Sequence[NDArray[np.bool_]] = ()

    def paint(self, painter: PlotPainter) -> None:
        layout, theme = layout_in(painter.viewport, self.maps.problem), painter.viewport.theme
        cells = int(np.clip(layout.sides[1] / (2.5 if painter.viewport.draft else 1), 6, 48))
        axes = len(self.maps.axes)
        values = self.maps.values(self.coefficients, cells) if axes else []
        frames = []
        for column, (centres, side) in enumerate(zip(layout.centres, layout.sides, strict=True)):
            if axes == 2:
                self._paint_maps(painter, column, values[column], centres - side / 2, side)
            elif axes:
                _paint_curves(painter, values[column][: len(centres), 0], centres, side)
            frames.append((centres[:, None] + side / 2 * _SQUARE).reshape(-1, 2))
        painter.line(np.concatenate(frames), Style(theme.muted, 1.0, opacity=0.7))
        for centres, side, dead in zip(
            layout.centres[1:], layout.sides[1:], self.dead, strict=False
        ):
            cross = Style(theme.ink, 0, shape="x", size=min(round(0.7 * side), 14))
            painter.markers(centres[dead[: len(centres)]], cross)

    def _paint_maps(
        self, painter: PlotPainter, column: int, maps: Floats, corners: Floats, side: float
    ) -> None:
        problem, theme = self.maps.problem, painter.viewport.theme
        # With several outputs, each is a class's probability, in that class's colour.
        by_class = column > len(problem.layers or ()) and len(maps) > 1
        shades = np.round(_SHADES * (maps[: len(corners), ::-1] + 1)).astype(np.uint8)
        cells = shades.shape[-1]
        with restoring(painter.qpainter):
            painter.qpainter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for neuron, (left, top) in enumerate(corners.tolist()):
                pixels = _palette(theme, neuron if by_class else 1)[shades[neuron]].tobytes()
                image = QImage(pixels, cells, cells, QImage.Format.Format_RGBX8888).copy()
                painter.qpainter.drawImage(QRectF(left, top, side, side), image)


_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1), (np.nan, np.nan)])


def _paint_curves(painter: PlotPainter, heights: Floats, centres: Floats, side: float) -> None:
    across = np.append(np.linspace(-0.46, 0.46, heights.shape[1]), np.nan)
    down = -0.42 * np.pad(heights, ((0, 0), (0, 1)))
    curves = centres[:, None] + side * np.stack(np.broadcast_arrays(across, down), axis=2)
    painter.line(curves.reshape(-1, 2), Style(painter.viewport.theme.ink, min(side / 14, 1.6)))


@functools.lru_cache(maxsize=32)
def _palette(theme: Theme, position: int) -> NDArray[np.uint8]:
    """Opaque colours for values from −1 to 1: blue, through the paper's, to that of a class."""
    scale = class_style(theme, 0).colour, theme.paper, class_style(theme, position).colour
    colours = blend(scale, 0.5 + DEEPEST * np.linspace(-0.5, 0.5, 2 * _SHADES + 1))
    return np.column_stack([colours, np.full(len(colours), 255)]).round().astype(np.uint8)


@dataclass(frozen=True)
class Captions:
    """The names of the inputs and outputs, and under each column what it is."""

    problem: FitProblem

    def paint(self, painter: PlotPainter) -> None:
        layout, theme = layout_in(painter.viewport, self.problem), painter.viewport.theme
        for column, names in zip((0, -1), _end_names(self.problem), strict=True):
            side, way = layout.sides[column], 1 if column else -1
            size, room = int(min(1.2 * side, 13)), (layout.right if column else layout.left)
            for name, (across, down) in zip(names, layout.centres[column].tolist(), strict=False):
                cut = Message("{name}", {"name": elided(say(name), room - _NAME_GAP, size)})
                at = across + way * (side / 2 + _NAME_GAP), down
                painter.text(cut, at, ((1 - way) / 2, 0.5), size=size)
        pitch = layout.centres[1][0, 0] - layout.centres[0][0, 0]
        for column, (size, shown) in enumerate(zip(layout.sizes, layout.shown, strict=True)):
            text = ""
            if shown < size:
                text = f"{shown}/{size}"
            elif 0 < column < len(layout.sizes) - 1:
                text = tr("layer {number}", number=column) if pitch > 52 else str(column)
            at = float(layout.centres[column][0, 0]), layout.foot + CAPTION_ROOM / 2
            painter.text(text, at, (0.5, 0.5), theme.muted, 12)


@dataclass(frozen=True)
class _Corner:
    """Quiet text at the right end of the header. It changes too often to be laid out there."""

    text: str

    def paint(self, painter: PlotPainter) -> None:
        viewport = painter.viewport
        if viewport.width > 440:
            with painter.clipped(None):
                painter.text(self.text, (viewport.width, -13), (1, 0.5), viewport.theme.muted, 12)
