"""A result's charts and caption arranged on a page, to be painted on any device.

The page is measured in pixels of its own, in which ordinary text is 12 high. Painting scales the
page to the device, so a figure looks the same at every resolution.
"""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from gdviz.export.caption import FONT, caption_lines
from gdviz.export.labels import figure_named, stage_count, with_labels
from gdviz.export.options import Options
from gdviz.export.view_choices import with_view_choices
from gdviz.figures.figure import Frame, offered
from gdviz.model.base.arrays import Progress
from gdviz.model.base.drafts import final
from gdviz.model.base.messages import InputError, joined, number, tr
from gdviz.model.documents.document import Document
from gdviz.model.labs.base import Result
from gdviz.render.chart import Chart
from gdviz.render.grid import ChartGrid, cells
from gdviz.render.header import SWATCH
from gdviz.render.painter import PlotPainter, text_size
from gdviz.render.text.language import NO_HANGUL, lacks_hangul, say
from gdviz.render.text.markup import require_valid_formulas
from gdviz.render.theme import DARK, LIGHT, PRINT
from gdviz.render.viewport import Ask, Viewport

MARGIN, COMPACT_MARGIN = 10, 1
POINTS_AN_INCH = 72
# In points. A figure whose size is given on paper has at least this, if there is room.
USUAL_FONT_SIZE = 8
# The cell below which a plot cannot be read, whatever font size was asked for.
SMALLEST_CELL = (70, 70)
# The cell that a plot on paper gets, if need be by smaller type, unless a font size was asked for.
COMPACT_LEAST = (150, 130)
# The page's area, and the least width and height, that the main plot and each side plot want.
MAIN_AREA, MAIN_LEAST = 880 * 495, (400, 260)
SIDE_AREA, SIDE_LEAST = 340 * 250, (270, 170)
LONGEST_LABEL = 600
MARGINS = (120, 210)  # the width that a plot needs beside its legend, without a colour bar and with
REMEMBERED_ANSWERS = 2  # to each query


class Composition:
    """The page of one export, laid out once and then painted at any step of the run.

    A `moving` one is for an animation: it reuses bitmaps between frames, and shows the step number.
    """

    def __init__(
        self,
        document: Document,
        result: Result,
        options: Options,
        progress: Progress,
        moving: bool = False,
    ) -> None:
        self._ask, self._moving = _waiting_for_answers(progress), moving
        document = with_view_choices(document, result, options)
        document = with_labels(document, result, options, self._ask)
        self.result, self.options, self._view = result, options, document.view
        theme = PRINT if options.theme == "print" else DARK if options.dark else LIGHT
        self._theme = replace(theme, compact=bool(options.paper or options.font_size))
        self._margin = COMPACT_MARGIN if self._theme.compact else MARGIN
        step = document.view.step if options.step is None else options.step
        # An animation of a figure that has stages goes through those, and stays at one step.
        self.stages = stage_count(document, result, options) if moving else 0
        plays = moving and not self.stages
        self.step = result.steps if step is None or plays else min(step, result.steps)
        self._main = figure_named(document, result, options.plot)
        self._sides = offered(document.lab, result, False) if options.plot == "all" else []
        main, *sides = self._charts(self._frame(self.step))
        self._lay_out(main, len(sides))
        own_labels = list(_texts_in(options))
        for text in own_labels:
            require_valid_formulas(text)
        labels = (text for chart in main for text in (chart.x_label, chart.y_label, chart.title))
        if lacks_hangul(*labels, *own_labels, *self._caption):
            raise InputError(NO_HANGUL)
        self._grids = defaultdict[int, ChartGrid](lambda: ChartGrid(live=moving))

    def paint(self, qpainter: QPainter, size: tuple[float, float], position: float) -> None:
        """Fill a device of this size with the run at a step, which may have a fraction.

        In an animation of `stages`, the position is the index of one of those instead.
        """
        if not self.options.transparent:
            qpainter.fillRect(QRectF(0, 0, *size), QColor(self._theme.paper))
        scale = size[0] / self._width
        qpainter.scale(scale, scale)
        frame = self._frame(position)
        groups = self._charts(frame)
        areas = [self._main_area, *_side_cells(self._side_area, len(groups) - 1)]
        for index, (charts, area) in enumerate(zip(groups, areas, strict=True)):
            self._grids[index].show_charts(charts, frame, area)
            self._grids[index].paint(qpainter)
        painter = PlotPainter(
            qpainter, Viewport((0, 1, 0, 1), 1, 1, self._theme), scale, live=False
        )
        top = self._side_area.bottom() + 2
        for line in self._caption:
            painter.text(line, (2 * self._margin, top), (0, 0), size=FONT)
            top += self._line_height(line)
        if self._moving and not self.stages:
            corner = self._main_area.right() - MARGIN, self._main_area.bottom() - 14
            painter.text(self._step_text(frame.step), corner, (1, 0.5), self._theme.muted, FONT)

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
        view = self._view
        if self.stages:
            view, position = replace(view, stage=int(position) + 1), self.step  # type: ignore[call-arg]
        predicting = self.predicting(position)
        return Frame(self.result, view, position, self._theme, ask=self._ask, predicting=predicting)

    def predicting(self, position: float) -> bool:
        """Whether the picture of this moment withholds how the run goes on."""
        return self._view.predict and position < self.result.steps

    def _charts(self, frame: Frame[Any, Any]) -> list[Sequence[Chart]]:
        """The main figure's charts, and then each side chart alone."""
        panel = self.options.panel and self.options.panel - 1
        sides = ([chart] for figure in self._sides for chart in figure.charts(frame))
        groups = [self._main.charts(frame, panel), *sides]
        return [[self._true_to_view(chart) for chart in charts] for charts in groups]

    def _true_to_view(self, chart: Chart) -> Chart:
        """A region that the view sets is shown as it is. Only a fitted one widens to the page."""
        is_set = chart.equal and chart.zoom and getattr(self._view, chart.zoom)
        return replace(chart, exact_box=True) if is_set else chart

    def _step_text(self, step: int) -> str:
        if self.predicting(step):
            return tr("step {step}", step=step)
        return tr("step {step} of {steps}", step=step, steps=self.result.steps)

    def _line_height(self, line: str) -> float:
        return text_size(line, FONT)[1] + (1 if self._theme.compact else 3)

    def _lay_out(self, main: Sequence[Chart], sides: int) -> None:
        """Choose the page's width in its own pixels, which sets how large the text comes out."""
        options, compact = self.options, self._theme.compact
        points = options.inches[0] * POINTS_AN_INCH
        if options.font_size:
            if not self._arrange(points * FONT / options.font_size, main, sides, SMALLEST_CELL):
                raise InputError(
                    tr(
                        "Type of {size} points leaves the plots no room. Choose a larger size, a "
                        "smaller font size or fewer plots.",
                        size=number(options.font_size),
                    )
                )
            return
        area = MAIN_AREA + SIDE_AREA * (sides + max(len(main) - 2, 0))
        width = math.sqrt(area * options.size[0] / options.size[1])
        if compact:
            width = min(width, points * FONT / USUAL_FONT_SIZE)
        width /= options.text_size
        while not self._arrange(width, main, sides, COMPACT_LEAST if compact else None):
            width *= 1.05

    def _arrange(
        self, width: float, main: Sequence[Chart], sides: int, least: tuple[float, float] | None
    ) -> bool:
        """Lay out a page of this width, and say whether every plot has room.

        Each needs a cell of the `least` size or, with none, one in which its labels fit.
        """
        margin, height = self._margin, width * self.options.size[1] / self.options.size[0]
        self._width = width
        self._caption = caption_lines(self._caption_text(), width - 4 * margin)
        below = math.ceil(sum(map(self._line_height, self._caption))) + 2 * bool(self._caption)
        page = QRectF(margin, margin, width - 2 * margin, height - 2 * margin - below)
        self._main_area, self._side_area = _main_and_side_areas(page, sides)
        fits = [_fit(cell, least or SIDE_LEAST) for cell in _side_cells(self._side_area, sides)]
        for cell, chart in zip(cells(self._main_area, main), main, strict=True):
            fits.append(_fit(cell, least or _cell_needed_by(chart)))
        fits.append(_fit(self._main_area, least or MAIN_LEAST))
        return min(fits) >= 1 and (least == SMALLEST_CELL or below < page.height())

    def _caption_text(self) -> list[str]:
        if not self.options.caption:
            return []
        heading, *verdicts = self._main.caption(self._frame(self.step))
        if self.step < self.result.steps:
            heading = joined([heading, self._step_text(self.step)], " · ")
        lines = [heading]
        # An animation has one caption from its first frame on.
        if self.predicting(0 if self._moving else self.step):
            return lines
        for verdict in verdicts:
            # One run's verdict may already quote another's.
            if say(verdict) not in say(lines[-1]):
                lines.append(verdict)
        return lines


def _texts_in(options: Options) -> Iterator[str]:
    """All the labels that the options give."""
    yield from options.given("title", "x_label", "y_label").values()
    yield from options.run_names or ()
    yield from (annotation.text for annotation in options.annotations or ())


def _waiting_for_answers(progress: Progress) -> Ask:
    """An `Ask` that waits for each slow query and remembers its answer. `progress` can cancel."""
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


def _main_and_side_areas(page: QRectF, sides: int) -> tuple[QRectF, QRectF]:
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


def _side_cells(area: QRectF, count: int) -> list[QRectF]:
    """`area` cut into the grid that gives so many plots most room. A short last row is widened."""

    def in_columns(columns: int) -> list[QRectF]:
        height, found = area.height() // math.ceil(count / columns), []
        for index in range(count):
            row, column = divmod(index, columns)
            width = area.width() // min(columns, count - row * columns)
            found.append(QRectF(area.x() + column * width, area.y() + row * height, width, height))
        return found

    grids = map(in_columns, range(1, count + 1))
    return max(grids, key=lambda grid: _fit(grid[0], SIDE_LEAST), default=[])


def _cell_needed_by(chart: Chart) -> tuple[float, float]:
    """The cell in which no label is cut short, unless it is absurdly long."""
    labels = chart.y_label, chart.x_label, *(label for label, _ in chart.legend)
    up, *across = (min(text_size(say(label), 12)[0], LONGEST_LABEL) for label in labels)
    margins = MARGINS[bool(chart.colour_bar)] if chart.axes else SWATCH
    return max(SIDE_LEAST[0], max(across) + margins), max(SIDE_LEAST[1], up)


def _fit(cell: QRectF, least: tuple[float, float]) -> float:
    """How many times over a cell holds the `least` width and height: 1 or more if it fits."""
    return min(cell.width() / least[0], cell.height() / least[1])
