"""A formula's graph, drawn as a card for each node with its value and its gradient."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from gdviz.figures.backprop.arrangement import (
    LINE,
    NUMBER,
    PADDING,
    TYPE,
    Arrangement,
    arranged,
    card_label,
)
from gdviz.figures.backprop.walk import (
    GraphWalk,
    gradient_colour,
    graph_area,
    rounded,
    value_colour,
)
from gdviz.model.analysis.backprop.notation import figure
from gdviz.render.marks import Clickable
from gdviz.render.painter import PlotPainter, pen
from gdviz.render.text.markup import elided
from gdviz.render.theme import Style
from gdviz.render.viewport import Viewport


@dataclass(frozen=True, eq=False)
class GraphCards(Clickable):
    """`variables` are the names of the leaves that descent moves, by the index of their nodes."""

    walk: GraphWalk
    variables: Mapping[int, str]

    def changes_at(self, viewport: Viewport, pixel: tuple[float, float]) -> dict[str, Any]:
        """A click on a variable shows its update, and one on any other node shows its working."""
        graph = self.walk.graph
        way = arranged(graph, graph_area(viewport))
        for index in range(len(graph.nodes)):
            if way.cards[index].contains(QPointF(*pixel)):
                if index in self.variables:
                    return {"view.weight": self.variables[index], "view.stage": None}
                return {"view.stage": graph.stage_of(index, self.walk.stage) + 1}
        return {}

    def paint(self, painter: PlotPainter) -> None:
        walk, theme = self.walk, painter.viewport.theme
        way = arranged(walk.graph, graph_area(painter.viewport))
        links = [
            (link.source, user) for user, node in enumerate(walk.graph.nodes) for link in node.links
        ]
        for source, user in links:
            done = user in walk.with_values
            style = Style(theme.muted if done else theme.rule, 1.3, opacity=0.7 if done else 1)
            painter.qpainter.strokePath(way.line(source, user), pen(style))
        flowing = [way.line(*link) for link in links if walk.flows(*link)]
        style = Style(walk.colour(theme), max(2.2 * way.scale, 2))
        for line in flowing:
            painter.qpainter.strokePath(line, pen(style))
        for index in range(len(walk.graph.nodes)):
            self._paint_card(painter, way, index)
        for line in flowing:
            paint_arrowhead(painter, line, style, backward=walk.phase != "forward")

    def _paint_card(self, painter: PlotPainter, way: Arrangement, index: int) -> None:
        walk, theme = self.walk, painter.viewport.theme
        node, place, scale = walk.graph.nodes[index], way.cards[index], way.scale
        paint_box(painter, walk, index, place, (6 if node.links else 11) * scale)
        known = index in walk.with_values
        inside = place.adjusted(PADDING * scale, 0, -PADDING * scale, 0)
        middle, size, room = inside.center(), max(int(TYPE * scale + 0.3), 1), inside.width()
        if way.flat:
            room -= 2 * NUMBER * scale
            # The gradient is bold, so it gets a little more of the room.
            lefts = (inside.left(), inside.right() - 1.08 * NUMBER * scale, inside.right())
            spots = [((x, middle.y()), (min(at, 1.0), 0.5)) for at, x in enumerate(lefts)]
        else:
            spots = [
                ((middle.x(), middle.y() + at * LINE * scale), (0.5, 0.5)) for at in (-1, 0, 1)
            ]
        label = elided(card_label(node), room + PADDING * scale, size)
        painter.text(label, *spots[0], theme.ink if known else theme.muted, size)
        if known:
            painter.text(short(node.value), *spots[1], value_colour(theme), size)
        if index in walk.with_gradients:
            gradient = short(walk.graph.gradients[index])
            painter.text(gradient, *spots[2], gradient_colour(theme), size, bold=True)


def paint_box(
    painter: PlotPainter, walk: GraphWalk, index: int, place: QRectF, radius: float
) -> None:
    """A node's box: pale until it has a value, lit in its own stages, dashed if it never varies."""
    theme, qpainter, node = painter.viewport.theme, painter.qpainter, walk.graph.nodes[index]
    outline, colour = (
        rounded(place, radius),
        theme.muted if index in walk.with_values else theme.rule,
    )
    qpainter.fillPath(outline, Style(theme.paper if node.links else theme.panel).qcolour())
    border = Style(colour, 1.1, () if node.varies else (4, 3))
    if index in walk.active:
        border = Style(walk.colour(theme), 2.4)
        qpainter.fillPath(outline, replace(border, opacity=0.09).qcolour())
    qpainter.strokePath(outline, pen(border))


def short(value: float, digits: int = 4, characters: int = 7) -> str:
    """A number with as many of these digits as fit in so many characters."""
    texts = [figure(value, count) for count in range(digits, 0, -1)]
    texts += [f"{value:.0e}".replace("e-0", "e-").replace("-", "−")]
    return next((text for text in texts if len(text) <= characters), texts[-1])


def paint_arrowhead(painter: PlotPainter, line: QPainterPath, style: Style, backward: bool) -> None:
    """An arrowhead in the middle of a line, which says which way things flow along it."""
    before, middle, after = (line.pointAtPercent(share) for share in (0.49, 0.5, 0.51))
    along = np.array((before - after if backward else after - before).toTuple())
    along *= (2.5 + 1.4 * style.width) / (np.hypot(*along) or 1)
    centre, wing = np.array(middle.toTuple()), 0.85 * along[::-1] * (1, -1)
    corners = [centre + along, centre - along + wing, centre - along - wing]
    painter.fill(np.array(corners), style.qcolour())
