"""What the figure is for any graph: the state of the walk, its colours, and the working."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from gdviz.model.analysis.backprop.graph import Graph, Phase
from gdviz.model.analysis.backprop.working import MOST_LINES, Equation, Update, working
from gdviz.model.base.messages import joined, tr
from gdviz.render.chart import Chart
from gdviz.render.marks import Mark
from gdviz.render.painter import PlotPainter
from gdviz.render.text.language import say
from gdviz.render.text.markup import elided, text_size, wrapped
from gdviz.render.theme import Style, Theme
from gdviz.render.viewport import Viewport

NAME, TITLE = "backprop", tr("Backpropagation")
PHASES = {"forward": tr("Forward pass"), "backward": tr("Backward pass"), "update": tr("Update")}
# The sizes of the working's type, in pixels, and a line's height as a multiple of it.
LARGEST_TYPE, SMALLEST_TYPE, LEADING = 18, 9, 1.42
PADDING = 12


def value_colour(theme: Theme) -> str:
    return theme.runs[1]


def gradient_colour(theme: Theme) -> str:
    return theme.runs[0]


@dataclass(frozen=True, eq=False)
class GraphWalk:
    """A graph at the stage with the index `stage`. `update` is None while it is kept back."""

    graph: Graph
    stage: int
    update: Update | None

    @property
    def phase(self) -> Phase:
        return self.graph.stages[self.stage].phase

    @property
    def active(self) -> tuple[int, ...]:
        """The nodes that this stage is about."""
        return self.graph.stages[self.stage].nodes

    @functools.cached_property
    def with_values(self) -> set[int]:
        return self.graph.reached("forward", self.stage)

    @functools.cached_property
    def with_gradients(self) -> set[int]:
        return self.graph.reached("backward", self.stage)

    def colour(self, theme: Theme) -> str:
        """The colour of what is flowing now."""
        return value_colour(theme) if self.phase == "forward" else gradient_colour(theme)

    def flows(self, source: int, user: int) -> bool:
        """Whether this stage's value, or its gradient, passes between two nodes."""
        return (user if self.phase == "forward" else source) in self.active


def walk_chart(walk: GraphWalk, marks: Sequence[Mark], theme: Theme, subject: str = "") -> Chart:
    """A chart of `marks`, which draw the graph in `graph_area`, with the working below them."""
    count = tr("{stage} of {count}", stage=walk.stage + 1, count=len(walk.graph.stages))
    legend = (
        (tr("value"), Style(value_colour(theme), 3)),
        (tr("gradient"), Style(gradient_colour(theme), 3)),
    )
    return Chart(
        (0, 1, 0, 1),
        title=joined([PHASES[walk.phase], count, subject], " · "),
        marks=[*marks, WorkingCard(walk)],
        legend=legend,
        axes=False,
        name=NAME,
    )


def graph_area(viewport: Viewport) -> QRectF:
    """The part of a plot that the working leaves free."""
    return QRectF(4, 4, viewport.width - 8, max(_working_area(viewport).top() - 12, 1))


def _type_size(viewport: Viewport) -> int:
    largest = 12 if viewport.theme.compact else LARGEST_TYPE
    return max(min(largest, int(viewport.height / 21), int(viewport.width / 34)), SMALLEST_TYPE)


def _working_area(viewport: Viewport) -> QRectF:
    """It has room for the longest working, so that the graph stays still from stage to stage."""
    height = (MOST_LINES + 1) * LEADING * _type_size(viewport) + PADDING
    return QRectF(0, viewport.height - height, viewport.width, height)


def rounded(place: QRectF, radius: float) -> QPainterPath:
    outline = QPainterPath()
    outline.addRoundedRect(place, radius, radius)
    return outline


@dataclass(frozen=True, eq=False)
class WorkingCard:
    """The stage's sentence, and its equations with their left sides aligned."""

    walk: GraphWalk

    def paint(self, painter: PlotPainter) -> None:
        viewport, walk = painter.viewport, self.walk
        theme, area, usual = viewport.theme, _working_area(viewport), _type_size(viewport)
        painter.qpainter.fillPath(rounded(area, 8), Style(theme.panel).qcolour())
        shown, room = working(walk.graph, walk.stage, walk.update), area.width() - 2 * PADDING
        line = LEADING * usual
        level, sentence = area.top() + (PADDING + line) / 2, say(shown.sentence)
        size = _size_to_fit(usual - 2, room, [[sentence]])
        painter.text(elided(sentence, room, size), (PADDING, level), colour=theme.muted, size=size)

        lefts = [equation[0][0] for equation in shown.equations]
        widest = max(lefts, key=lambda text: text_size(text, usual)[0])
        texts = [[widest, *(say(text) for text, _ in each[1:])] for each in shown.equations]
        size = _size_to_fit(usual, room, texts)
        for equation in shown.equations:
            level += line
            left = PADDING + text_size(widest, size)[0] - text_size(equation[0][0], size)[0]
            _paint_equation(painter, equation, left, level, size)


def _size_to_fit(size: int, room: float, lines: Sequence[Sequence[str]]) -> int:
    """The largest type, up to `size`, in which every line of pieces of text fits the room."""
    while size > SMALLEST_TYPE and any(
        sum(text_size(text, size)[0] for text in line) > room for line in lines
    ):
        size -= 1
    return size


def _paint_equation(
    painter: PlotPainter, equation: Equation, left: float, level: float, size: int
) -> None:
    theme = painter.viewport.theme
    colours = {"plain": theme.ink, "value": value_colour(theme), "gradient": gradient_colour(theme)}
    for text, role in equation:
        text = say(text)
        # An SVG viewer would drop spaces at the start of a piece.
        width = text_size(text, size)[0]
        if words := text.lstrip():
            start = left + width - text_size(words, size)[0]
            painter.text(words, (start, level), colour=colours[role], size=size)
        left += width


@dataclass(frozen=True)
class NoGraphNotice:
    """Says, in the middle of the plot, why there is no graph."""

    text: str

    def paint(self, painter: PlotPainter) -> None:
        viewport = painter.viewport
        lines = wrapped(say(self.text), min(viewport.width - 20, 460), 16)
        for index, line in enumerate(lines):
            level = viewport.height / 2 + 24 * (index - len(lines) / 2)
            painter.text(line, (viewport.width / 2, level), (0.5, 0.5), size=16)


def refusal_chart(text: str) -> Chart:
    return Chart((0, 1, 0, 1), marks=[NoGraphNotice(text)], axes=False, name=NAME)
