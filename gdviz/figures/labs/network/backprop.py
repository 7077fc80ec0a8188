"""The Network lab's Backpropagation figure: one row's values and gradients on the diagram."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath

from gdviz.figures.backprop.cards import paint_arrowhead, paint_box, short
from gdviz.figures.backprop.walk import (
    NAME,
    TITLE,
    GraphWalk,
    gradient_colour,
    graph_area,
    refusal_chart,
    value_colour,
    walk_chart,
)
from gdviz.figures.figure import Figure
from gdviz.figures.labs.network.diagram import (
    LEAST_FULL_WEIGHT,
    Captions,
    Edges,
    NetworkFrame,
    layout_in,
)
from gdviz.figures.labs.network.layout import MOST_SHOWN, DiagramLayout
from gdviz.figures.shades import blend
from gdviz.model.analysis.backprop.network_graph import (
    NetworkGraph,
    network_graph,
    stage_count,
    weight_update,
)
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import joined, tr
from gdviz.model.fitting.network.model import Network
from gdviz.model.fitting.problem import FitProblem
from gdviz.render.chart import Chart
from gdviz.render.marks import Clickable
from gdviz.render.painter import PlotPainter, pen
from gdviz.render.polylines import separate
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport

# In pixels: the loss's box, the gap before it, and how near a click must be to an edge.
LOSS_SIDE, LOSS_GAP, REACH = 60, 26, 7
# A smaller neuron has no room for its numbers, and more edges than this none for their weights.
LEAST_NUMBERED, MOST_LABELLED = 30, 6


def is_drawable(network: Network) -> bool:
    """Whether the diagram has a square for every neuron."""
    return max(network.sizes) <= MOST_SHOWN


def _charts(frame: NetworkFrame) -> list[Chart]:
    if not is_drawable(frame.result.network):
        refusal = tr(
            "This network is too large to draw: the limit is {limit} neurons in a layer, and as "
            "many inputs.",
            limit=MOST_SHOWN,
        )
        return [refusal_chart(refusal)]
    result, view, fit = frame.result, frame.view, frame.result.fits[frame.focus]
    step, row = min(frame.step, fit.run.steps), view.row_index(fit.problem)
    traced = network_graph(fit, step, row, view.weight)
    stage = view.stage_index(len(traced.graph.stages))
    update = None if frame.predicting else weight_update(fit, step, traced.weight)
    walk = GraphWalk(traced.graph, stage, update)
    weights = [layer.weights for layer in result.network.layers(fit.point(step))]
    subject = tr("row {row}", row=row + 1)
    if row in fit.problem.validation_rows:
        subject = tr("row {row}, held out", row=row + 1)
    subject = joined([subject, result.runner_name(frame.focus) if result.racing else ""], " · ")
    return [
        walk_chart(walk, [SignalDiagram(walk, traced, fit.problem, weights)], frame.theme, subject)
    ]


@dataclass(frozen=True, eq=False)
class SignalDiagram(Clickable):
    """The diagram in grey. Each neuron shows what it sends forward, and the ∂ℓ/∂z it sends back."""

    walk: GraphWalk
    traced: NetworkGraph
    problem: FitProblem
    weights: list[Floats]

    def layout(self, viewport: Viewport) -> DiagramLayout:
        return layout_in(_diagram_part(viewport), self.problem)

    def boxes(self, viewport: Viewport) -> dict[tuple[int, ...], QRectF]:
        """The squares of the neurons and of the loss, by their nodes."""
        layout, found = self.layout(viewport), {}
        for column, centres, side in zip(
            self.traced.columns, layout.centres, layout.sides, strict=True
        ):
            for nodes, (left, top) in zip(column, (centres - side / 2).tolist(), strict=True):
                found[nodes] = QRectF(left, top, side, side)
        top = float(layout.centres[-1][:, 1].mean()) - LOSS_SIDE / 2
        loss = QRectF(layout.width + LOSS_GAP, top, LOSS_SIDE, LOSS_SIDE)
        return {**found, (len(self.walk.graph.nodes) - 1,): loss}

    def changes_at(self, viewport: Viewport, pixel: tuple[float, float]) -> dict[str, Any]:
        """A click on a neuron shows its working, and one on an edge shows its weight's update."""
        for nodes, box in self.boxes(viewport).items():
            if box.contains(QPointF(*pixel)):
                return {"view.stage": self.walk.graph.stage_of(nodes[0], self.walk.stage) + 1}
        layout, network = self.layout(viewport), self.problem.network
        assert network
        for layer, indices in enumerate(network.layers(np.arange(float(len(network.names))))):
            tails, heads = layout.edges(layer).reshape(-1, 2, 2).swapaxes(0, 1)
            if tails[0, 0] < pixel[0] < heads[0, 0]:
                (across, down), (right, below) = (heads - tails).T, (pixel - tails).T
                distances = np.abs(across * below - down * right) / np.hypot(across, down)
                if distances.min() < REACH:
                    axis = int(indices.weights.ravel()[distances.argmin()])
                    return {"view.weight": network.names[axis], "view.stage": None}
        return {}

    def paint(self, painter: PlotPainter) -> None:
        theme, part = painter.viewport.theme, _diagram_part(painter.viewport)
        # Colour here tells values from gradients, so the edges give up the colours of their signs.
        shade = QColor(*blend((theme.rule, theme.muted), np.array([0.3]))[0].astype(int).tolist())
        grey = replace(theme, runs=(shade.name(),) * len(theme.runs))
        largest = max(float(np.abs(np.nan_to_num(each)).max()) for each in self.weights)
        edges = Edges(self.problem, self.weights, max(largest, LEAST_FULL_WEIGHT) / 2)
        edges.paint(replace(painter, viewport=replace(part, theme=grey)))
        Captions(self.problem).paint(replace(painter, viewport=part))
        boxes = self.boxes(painter.viewport)
        self._paint_loss_lines(painter, boxes)
        self._paint_flowing_edges(painter)
        for nodes, box in boxes.items():
            self._paint_neuron(painter, nodes, box)
        self._paint_chosen_weight(painter)

    def _paint_flowing_edges(self, painter: PlotPainter) -> None:
        """The edges into this stage's neuron on the way forward, or out of it on the way back."""
        walk, columns, layout = self.walk, self.traced.columns, self.layout(painter.viewport)
        forward = walk.phase == "forward"
        for layer, weights in enumerate(self.weights):
            for neuron, nodes in enumerate(columns[layer + forward]):
                if nodes[0] in walk.active:
                    part = np.s_[neuron, :] if forward else np.s_[:, neuron]
                    self._paint_flow(painter, layout.edges(layer)[part], weights[part])

    def _paint_flow(self, painter: PlotPainter, ends: Floats, weights: Floats) -> None:
        walk, few = self.walk, len(ends) <= MOST_LABELLED
        style = Style(walk.colour(painter.viewport.theme), 2.4 if few else 1.2)
        painter.line(separate(*ends.swapaxes(0, 1)), style)
        # The edges fan out from the neuron, so there is room for labels towards their other ends.
        near, far = ends.swapaxes(0, 1)[:: -1 if walk.phase == "forward" else 1]
        for start, end, weight in zip(near, far, weights.tolist() * few, strict=False):
            inner = start + 0.5 * (end - start)
            paint_arrowhead(painter, _segment(inner, start), style, backward=False)
            if abs(end[0] - start[0]) > 56:
                at = start + 0.62 * (end - start)
                painter.text(short(weight, 3), tuple(at), (0.5, 0.5), size=12, plate=True)

    def _paint_loss_lines(self, painter: PlotPainter, boxes: dict[tuple[int, ...], QRectF]) -> None:
        """From each output, beyond its name, to the loss."""
        walk, theme, loss = self.walk, painter.viewport.theme, len(self.walk.graph.nodes) - 1
        end = np.array([boxes[loss,].left(), boxes[loss,].center().y()])
        for nodes in self.traced.columns[-1]:
            line = _segment(np.array([end[0] - LOSS_GAP + 3, boxes[nodes].center().y()]), end)
            flows = walk.flows(nodes[0], loss)
            style = Style(walk.colour(theme), 2.4) if flows else Style(theme.rule, 1.5)
            painter.qpainter.strokePath(line, pen(style))
            if flows:
                paint_arrowhead(painter, line, style, backward=walk.phase != "forward")
        box = boxes[loss,]
        painter.text(joined([tr("loss"), "ℓ"]), (box.center().x(), box.top() - 3), (0.5, 1))

    def _paint_neuron(self, painter: PlotPainter, nodes: tuple[int, ...], box: QRectF) -> None:
        walk, theme, side = self.walk, painter.viewport.theme, box.width()
        paint_box(painter, walk, nodes[0], box, side / 9)
        known, graded = nodes[0] in walk.with_values, nodes[0] in walk.with_gradients
        if side < LEAST_NUMBERED:
            # A tint shows how far the passes have come.
            colour = gradient_colour(theme) if graded else value_colour(theme)
            painter.qpainter.fillRect(box, Style(colour, opacity=0.3 * known).qcolour())
            return
        graph, middle, size = walk.graph, box.center(), min(int(side / 4), 14)
        rise = 0.19 * side * graph.nodes[nodes[0]].varies
        if known:
            value, at = short(graph.nodes[nodes[-1]].value, 3, 6), (middle.x(), middle.y() - rise)
            painter.text(value, at, (0.5, 0.5), value_colour(theme), size)
        if graded:
            gradient, at = short(graph.gradients[nodes[0]], 3, 6), (middle.x(), middle.y() + rise)
            painter.text(gradient, at, (0.5, 0.5), gradient_colour(theme), size - 1, bold=True)

    def _paint_chosen_weight(self, painter: PlotPainter) -> None:
        """Its edge and its name, in the stages that are about it. A bias is named by its neuron."""
        walk, weight, layout = self.walk, self.traced.weight, self.layout(painter.viewport)
        if walk.phase == "forward" or walk.graph.chosen not in walk.active:
            return
        colour, name = walk.colour(painter.viewport.theme), walk.graph.nodes[walk.graph.chosen].name
        if weight.source is None:
            at = layout.centres[weight.layer + 1][weight.neuron]
            at = at - (0, layout.sides[weight.layer + 1] / 2 + 12)
        else:
            ends, style = layout.edges(weight.layer)[weight.neuron, weight.source], Style(colour, 3)
            painter.line(ends, style)
            paint_arrowhead(painter, _segment(ends[1], ends.mean(axis=0)), style, backward=False)
            at = ends[0] + 0.4 * (ends[1] - ends[0]) - (0, 16)
        painter.text(name, tuple(at), (0.5, 0.5), colour, 14, bold=True, plate=True)


def _diagram_part(viewport: Viewport) -> Viewport:
    """The top left part of the plot, which the working and the loss leave to the diagram."""
    width = max(viewport.width - LOSS_SIDE - LOSS_GAP - 2, 1)
    return replace(viewport, width=width, height=graph_area(viewport).bottom())


def _segment(start: Floats, end: Floats) -> QPainterPath:
    path = QPainterPath(QPointF(*start))
    path.lineTo(QPointF(*end))
    return path


BACKPROP = Figure(
    NAME,
    TITLE,
    _charts,
    main=True,
    stages=lambda frame: stage_count(frame.result.network) * is_drawable(frame.result.network),
)
