"""Several charts arranged in one picture, for the screen and for files alike."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gdviz.model.base.geometry import drawable
from gdviz.render.chart import Chart, Conditions
from gdviz.render.header import Header
from gdviz.render.painter import PlotPainter, restoring
from gdviz.render.plot import Plot
from gdviz.render.viewport import Viewport

# The width to height that suits a plot.
PLEASANT_SHAPE = 1.25
# Charts of one box want cells of its shape, but narrower: each has its header on top.
NARROWING = 0.7
# The share of the height that a strip takes.
STRIP_SHARE = 0.28


class ChartGrid:
    """A figure's charts in rows and columns, each as a `Plot`, under the figure's heading."""

    def __init__(self, live: bool, opaque: bool = False) -> None:
        """See `Plot` for `live`. `opaque` plots fill in their background, which is quicker."""
        self._live, self._opaque = live, opaque
        self.plots: list[Plot] = []
        self._heading, self._heading_area = Header(), QRectF()

    def show_charts(self, charts: Sequence[Chart], frame: Conditions, area: QRectF) -> None:
        """Lay out the charts that `paint` will paint."""
        self._heading = Header()
        if charts and charts[0].heading:
            compact = frame.theme.compact
            self._heading = Header.fit(charts[0].heading, (), area.width() - 8, compact)
            self._heading_area = area = area.adjusted(0, math.ceil(self._heading.height) + 3, 0, 0)
        del self.plots[len(charts) :]
        self.plots += [Plot(self._live, self._opaque) for _ in charts[len(self.plots) :]]
        areas = cells(area, charts)
        placed = list(zip(self.plots, _naming_x_once(charts, areas), areas, strict=True))
        for plot, chart, cell in placed:
            plot.show_chart(chart, frame, cell)
        if share_one_scale(charts):
            # A taller header would shrink its plot, and they would no longer share one scale.
            tallest = max(plot.header.height for plot in self.plots)
            for plot, chart, cell in placed:
                if spare := max(tallest, 6) - max(plot.header.height, 6):
                    plot.show_chart(chart, frame, cell.adjusted(0, spare, 0, 0))

    def paint(self, qpainter: QPainter) -> None:
        for plot in self.plots:
            plot.paint(qpainter)
        if (heading := self._heading).title:
            viewport = Viewport((0, 1, 0, 1), 1, 1, self.plots[0].viewport.theme)
            area = self._heading_area
            with restoring(qpainter):
                qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)
                qpainter.translate(area.center().x() - heading.width / 2, area.top() + 1)
                heading.paint(PlotPainter(qpainter, viewport, 1.0, live=False))


def _naming_x_once(charts: Sequence[Chart], areas: Sequence[QRectF]) -> Iterator[Chart]:
    """A chart leaves the name of its horizontal axis to one below it that has the same axis."""
    for (chart, area), (below, under) in itertools.pairwise(zip(charts, areas, strict=True)):
        same = (chart.x_label, chart.box[:2]) == (below.x_label, below.box[:2]) and not chart.equal
        yield replace(chart, x_label="") if same and area.left() == under.left() else chart
    yield from charts[-1:]


def share_one_scale(charts: Sequence[Chart]) -> bool:
    """Whether these show one box at one scale, to be compared."""
    return len(charts) > 1 and all(chart.equal and chart.box == charts[0].box for chart in charts)


def cells(area: QRectF, charts: Sequence[Chart]) -> list[QRectF]:
    """`area` cut into the grid whose cells best suit the charts, on whole pixels."""
    if len(charts) > 1 and charts[-1].strip:
        strip = int(STRIP_SHARE * area.height())
        above = area.adjusted(0, 0, 0, -strip)
        return [
            *cells(above, charts[:-1]),
            QRectF(area.left(), above.bottom(), area.width(), strip),
        ]
    count, wanted = len(charts), PLEASANT_SHAPE
    if share_one_scale(charts):
        left, right, bottom, top = charts[0].box
        across, up = drawable(left, right), drawable(bottom, top)
        wanted = NARROWING * (across[1] - across[0]) / (up[1] - up[0])

    def awkwardness(columns: int) -> float:
        rows = math.ceil(count / columns)
        shape = max(area.width(), 1) / columns / (max(area.height(), 1) / rows)
        return abs(math.log(shape / wanted)) + 1.5 * (rows * columns - count)

    columns = min(range(1, count + 1), key=awkwardness) if count > 1 else 1
    width, height = area.width() // columns, area.height() // max(math.ceil(count / columns), 1)
    return [
        QRectF(area.left() + column * width, area.top() + row * height, width, height)
        for row, column in (divmod(index, columns) for index in range(count))
    ]
