"""A result's charts and caption arranged on a page, to be painted on any device.

The page has its own pixels, so that a figure looks the same at every size.
"""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTextLayout, QTextOption

from gdviz.export.options import Options
from gdviz.figures.figure import Figure, Frame, chosen, offered
from gdviz.model.base.arrays import Progress
from gdviz.model.base.drafts import final
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import unknown
from gdviz.model.documents.document import Document
from gdviz.model.labs.base import Result
from gdviz.render.chart import Chart
from gdviz.render.grid import ChartGrid, cells
from gdviz.render.header import SWATCH
from gdviz.render.painter import PlotPainter, text_size
from gdviz.render.text.language import NO_HANGUL, lacks_hangul, say
from gdviz.render.theme import DARK, LIGHT, font
from gdviz.render.viewport import Ask, Viewport

MARGIN = 10
LONG_LEVELS = 26  # room for a colour bar whose numbers need many digits
CAPTION_FONT, CAPTION_LINE = 12, 17
# The page's area, and the least width and height, that the main plot and each side plot want.
MAIN_AREA, MAIN_LEAST = 880 * 495, (400, 260)
SIDE_AREA, SIDE_LEAST = 340 * 250, (270, 170)
LONGEST_LABEL = 600
MARGINS = (120, 210)  # the width that a plot needs beside its legend, without a colour bar and with
REMEMBERED_ANSWERS = 2  # to each query


class Composition:
    """A `moving` one keeps its backdrops, and counts the steps."""

    def __init__(
        self,
        document: Document,
        result: Result,
        options: Options,
        progress: Progress,
        moving: bool = False,
    ) -> None:
        if options.log_steps is not None:
            document = document.changed({"view.log_steps": options.log_steps})
        self.result, self.options, self._view = result, options, document.view
        self._ask, self._moving = _patiently(progress), moving
        self._theme = DARK if options.dark else LIGHT
        step = document.view.step if options.step is None else options.step
        self.step = result.steps if step is None or moving else min(step, result.steps)
        self._main, self._sides = _figures(document, result, options.plot)
        main, *sides = self._charts(self._frame(self.step))
        self._lay_out(main, len(sides))
        labels = (label for chart in main for label in (chart.x_label, chart.y_label))
        if lacks_hangul(*labels, *self._caption):
            raise InputError(NO_HANGUL)
        if any(chart.colour_bar for chart in main):
            self._main_area.adjust(0, 0, -LONG_LEVELS, 0)
        self._boards = defaultdict[int, ChartGrid](lambda: ChartGrid(live=moving))

    def paint(self, qpainter: QPainter, size: tuple[float, float], position: float) -> None:
        """Fill a device of this size with the run at a step, which may have a fraction."""
        if not self.options.transparent:
            qpainter.fillRect(QRectF(0, 0, *size), QColor(self._theme.paper))
        scale = size[0] / self._width
        qpainter.scale(scale, scale)
        frame = self._frame(position)
        groups = self._charts(frame)
        areas = [self._main_area, *_grid(self._side_area, len(groups) - 1)]
        for index, (charts, area) in enumerate(zip(groups, areas, strict=True)):
            self._boards[index].show_charts(charts, frame, area)
            for plot in self._boards[index].plots:
                plot.paint(qpainter)
        painter = PlotPainter(
            qpainter, Viewport((0, 1, 0, 1), 1, 1, self._theme), scale, live=False
        )
        top = self._side_area.bottom() + 2
        for row, line in enumerate(self._caption):
            painter.text(line, (2 * MARGIN, top + row * CAPTION_LINE), (0, 0), size=CAPTION_FONT)
        if self._moving:
            corner = self._main_area.right() - MARGIN, self._main_area.bottom() - 14
            painter.text(self._count(frame.step), corner, (1, 0.5), self._theme.muted, CAPTION_FONT)

    def image(self, position: float, size: tuple[int, int]) -> QImage:
        formats, clear = QImage.Format, self.options.transparent
        image = QImage(
            *size, formats.Format_ARGB32_Premultiplied if clear else formats.Format_RGB32
        )
        if clear:
            image.fill(0)
        with QPainter(image) as qpainter:
            self.paint(qpainter, size, position)
        return image

    def _frame(self, position: float) -> Frame[Any, Any]:
        return Frame(self.result, self._view, position, self._theme, ask=self._ask)

    def _charts(self, frame: Frame[Any, Any]) -> list[Sequence[Chart]]:
        """The main figure's charts, and then each side chart alone."""
        sides = ([chart] for figure in self._sides for chart in figure.charts(frame))
        return [self._main.charts(frame), *sides]

    def _count(self, step: int) -> str:
        return tr("step {step} of {steps}", step=step, steps=self.result.steps)

    def _lay_out(self, main: Sequence[Chart], sides: int) -> None:
        """Start from the page that gives the right size of text, and grow it until all fits."""
        shape = self.options.size[0] / self.options.size[1]
        area = MAIN_AREA + SIDE_AREA * (sides + max(len(main) - 2, 0))
        width = math.sqrt(area * shape) / self.options.text_size
        while True:
            self._caption = _lines(self._caption_text(), width - 4 * MARGIN)
            below = len(self._caption) * CAPTION_LINE + 2 * bool(self._caption)
            page = QRectF(MARGIN, MARGIN, width - 2 * MARGIN, width / shape - 2 * MARGIN - below)
            self._main_area, self._side_area = _parted(page, sides)
            room = [_room(cell, SIDE_LEAST) for cell in _grid(self._side_area, sides)]
            room += map(_room, cells(self._main_area, main), map(_least_for, main))
            if below < page.height() and min(_room(self._main_area, MAIN_LEAST), *room, 1) == 1:
                self._width = width
                return
            width *= 1.05

    def _caption_text(self) -> list[str]:
        if not self.options.caption:
            return []
        heading, *verdicts = map(say, self._main.caption(self._frame(self.step)))
        if self.step < self.result.steps:
            heading += f" · {say(self._count(self.step))}"
        lines = [heading]
        for verdict in verdicts:
            # One run's verdict may already quote another's.
            if verdict not in lines[-1]:
                lines.append(verdict)
        return lines


def _patiently(progress: Progress) -> Ask:
    """Waits for final answers. The export is no further on meanwhile, but can be cancelled."""
    answers = defaultdict[object, deque[Any]](lambda: deque(maxlen=REMEMBERED_ANSWERS))

    def waiting(share: float) -> None:
        progress(0.0)

    def ask(query: Callable[..., Any], *arguments: object) -> Any:
        for earlier, answer in answers[query]:
            if earlier == arguments:
                return answer
        answer = final(query(*arguments, progress=waiting), waiting)
        answers[query].appendleft((arguments, answer))
        return answer

    return ask


def _figures(document: Document, result: Result, plot: str) -> tuple[Figure, list[Figure]]:
    """The figure that gets most of the page, and any that stand beside it."""
    lab = document.lab
    main, sides = chosen(lab, result, document.view, True), offered(lab, result, False)
    named = {"main": main, "all": main}
    named |= {figure.name: figure for figure in offered(lab, result, True) + sides}
    if plot not in named:
        raise unknown(tr("There is no plot “{name}” here.", name=plot[:60]), plot, named)
    return named[plot], sides if plot == "all" else []


def _parted(page: QRectF, sides: int) -> tuple[QRectF, QRectF]:
    """Room for the main plot, and for the side plots beside it or, on a tall page, below it."""
    share = min(0.26 + 0.05 * sides, 0.62) if sides else 0
    main, rest = QRectF(page), QRectF(page)
    if page.width() >= 1.1 * page.height():
        main.setWidth(page.width() * (1 - share) // 1)
        rest.setLeft(main.right())
    else:
        main.setHeight(page.height() * (1 - share) // 1)
        rest.setTop(main.bottom())
    return main, rest


def _grid(area: QRectF, count: int) -> list[QRectF]:
    """The roomiest rows of cells. Those of a short last row share its width."""

    def in_columns(columns: int) -> list[QRectF]:
        height, found = area.height() // math.ceil(count / columns), []
        for index in range(count):
            row, column = divmod(index, columns)
            width = area.width() // min(columns, count - row * columns)
            found.append(QRectF(area.x() + column * width, area.y() + row * height, width, height))
        return found

    grids = map(in_columns, range(1, count + 1))
    return max(grids, key=lambda grid: _room(grid[0], SIDE_LEAST), default=[])


def _least_for(chart: Chart) -> tuple[float, float]:
    """The cell in which no label is cut short, unless it is absurdly long."""
    labels = chart.y_label, chart.x_label, *(label for label, _ in chart.legend)
    up, *across = (min(text_size(say(label), 12)[0], LONGEST_LABEL) for label in labels)
    margins = MARGINS[bool(chart.colour_bar)] if chart.axes else SWATCH
    return max(SIDE_LEAST[0], max(across) + margins), max(SIDE_LEAST[1], up)


def _room(cell: QRectF, least: tuple[float, float]) -> float:
    """At least 1 if the cell is large enough."""
    return min(cell.width() / least[0], cell.height() / least[1])


def _lines(paragraphs: list[str], width: float) -> list[str]:
    """Unlike a title, a caption is never cut short: a long formula breaks where it must."""
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    lines = []
    for paragraph in paragraphs:
        text = " ".join(paragraph.split())
        units = text.encode("utf-16-le", "replace")  # what Qt counts in
        layout = QTextLayout(text, font(CAPTION_FONT))
        layout.setTextOption(wrapping)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(max(width, 100))
            first = 2 * line.textStart()
            lines.append(units[first : first + 2 * line.textLength()].decode("utf-16-le"))
        layout.endLayout()
    return lines
