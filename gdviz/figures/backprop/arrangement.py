"""Where the cards of a formula's graph go in a plot, and the lines between them."""

import functools
import itertools
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from gdviz.model.analysis.backprop.graph import Graph, GraphNode
from gdviz.model.analysis.backprop.layers import Layers, layered
from gdviz.render.text.markup import text_size

# In pixels, before the graph is scaled to fit.
TYPE, LINE, NUMBER, WIDEST_LABEL, PADDING = 13, 19.0, 64.0, 170.0, 7.0
LARGEST_SCALE = 1.45
# Left to right is how a graph is usually drawn, so another way must be this much larger to win.
PREFERENCE = 1.2

Size = tuple[float, float]


def card_label(node: GraphNode) -> str:
    return f"{node.name} = {node.definition}" if node.links else node.name


def arranged(graph: Graph, area: QRectF) -> "Arrangement":
    """The way of drawing a graph in an area that makes its type largest."""
    sources = tuple(tuple(link.source for link in node.links) for node in graph.nodes)
    return _best(sources, tuple(map(card_label, graph.nodes)), area.getRect())


@functools.lru_cache(maxsize=8)
def _best(
    sources: tuple[tuple[int, ...], ...], labels: tuple[str, ...], area: tuple[float, ...]
) -> "Arrangement":
    widths = [min(1.04 * text_size(label, TYPE)[0], WIDEST_LABEL) for label in labels]
    # All but the longest few operations get one width, so that their numbers line up.
    operations = sorted(width for width, inputs in zip(widths, sources, strict=True) if inputs)
    usual = operations[int(0.7 * (len(operations) - 1))]
    widths = [max(w, usual if inputs else 14) for w, inputs in zip(widths, sources, strict=True)]
    ways = []
    for down, flat in itertools.product((False, True), repeat=2):
        inner = [width + 2 * NUMBER if flat else max(width, NUMBER) for width in widths]
        height = LINE * (1 if flat else 3) + 3
        sizes = [(height, each + 2 * PADDING) for each in inner]
        sizes = sizes if down else [size[::-1] for size in sizes]
        layers = layered(sources, tuple(across + (22 if down else 8) for _, across in sizes))
        ways.append(Arrangement(layers, down, flat, sizes, QRectF(*area)))
    return max(ways, key=lambda way: way.scale * (PREFERENCE if way is ways[0] else 1))


@dataclass(frozen=True, eq=False)
class Arrangement:
    """A graph that flows `down` or to the right, with `flat` cards of one line or cards of three.

    `sizes` are each card's, along the flow and across it, before scaling.
    """

    layers: Layers
    down: bool
    flat: bool
    sizes: list[Size]
    area: QRectF

    @functools.cached_property
    def scale(self) -> float:
        (along, across), layers = self._room, self.layers
        gap = (9 if self.flat else 18) if self.down else 24
        length = sum(self._lengths) + gap * (layers.count - 1)
        return max(min(along / length, across / layers.breadth, LARGEST_SCALE), 0.01)

    @functools.cached_property
    def cards(self) -> list[QRectF]:
        return [self._place(node, layer) for node, layer in enumerate(self.layers.layer)]

    @functools.cached_property
    def _lengths(self) -> list[float]:
        """Each layer's size along the flow."""
        lengths = [0.0] * self.layers.count
        for layer, (along, _) in zip(self.layers.layer, self.sizes, strict=True):
            lengths[layer] = max(lengths[layer], along)
        return lengths

    @property
    def _room(self) -> Size:
        width, height = self.area.width(), self.area.height()
        return (height, width) if self.down else (width, height)

    def _place(self, node: int, layer: int) -> QRectF:
        """A node's card or, in a later layer, the line that passes through. Spare room widens the
        gaps.
        """
        (along, across), scale, layers = self._room, self.scale, self.layers
        spare = along - scale * sum(self._lengths)
        gap = min(spare / (layers.count - 1), 70 * scale)
        start = (spare - gap * (layers.count - 1)) / 2
        start += scale * sum(self._lengths[:layer]) + gap * layer
        spread = min(across / layers.breadth, 1.4 * scale)
        middle = across / 2 + (layers.places[node, layer] - layers.breadth / 2) * spread
        breadth = scale * self.sizes[node][1] * (layer == layers.layer[node])
        place = QRectF(start, middle - breadth / 2, scale * self._lengths[layer], breadth)
        if self.down:
            place = QRectF(place.y(), place.x(), place.height(), place.width())
        return place.translated(self.area.topLeft())

    def line(self, source: int, user: int) -> QPainterPath:
        """Straight through each layer on its way, and an S-bend from each to the next."""
        passed = range(self.layers.layer[source], self.layers.layer[user])
        places = [*(self._place(source, layer) for layer in passed), self.cards[user]]
        path = QPainterPath()
        for here, there in itertools.pairwise(places):
            # Between flat cards there is little room, so a line goes from side to side if it can.
            sideways = not self.down or (
                bool(here.width() and there.width()) and self._face(here, there)
            )
            start, end = _ports(here, there, sideways)
            half = (end - start) / 2
            bend = QPointF(half.x(), 0) if sideways else QPointF(0, half.y())
            (path.lineTo if path.elementCount() else path.moveTo)(start)
            path.cubicTo(start + bend, end - bend, end)
        return path

    def _face(self, here: QRectF, there: QRectF) -> bool:
        """Whether two cards are apart from left to right, with no other card between them."""
        left, right = sorted((here, there), key=QRectF.left)
        between = QRectF(
            QPointF(left.right() + 1, here.top()), QPointF(right.left() - 1, there.bottom())
        )
        return between.width() > 8 and not any(map(between.intersects, self.cards))


def _ports(here: QRectF, there: QRectF, sideways: bool) -> tuple[QPointF, QPointF]:
    """Where a line leaves one place, and where it enters the next."""
    start, end = here.center(), there.center()
    if not sideways:
        return QPointF(start.x(), here.bottom()), QPointF(end.x(), there.top())
    if start.x() < end.x():
        return QPointF(here.right(), start.y()), QPointF(there.left(), end.y())
    return QPointF(here.left(), start.y()), QPointF(there.right(), end.y())
