"""Several charts arranged in one picture, for the screen and for files alike."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF

from gdviz.model.base.geometry import drawable
from gdviz.render.chart import Chart, Conditions
from gdviz.render.plot import Plot

# The width to height that suits a plot.
PLEASANT_SHAPE = 1.25
# Multiples want cells of their box's shape, but narrower: each has its header on top.
MULTIPLE_SHAPE = 0.7


class ChartGrid:
    def __init__(self, live: bool, opaque: bool = False) -> None:
        """An `opaque` one paints its own paper, which is quicker than blending."""
        self._live, self._opaque = live, opaque
        self.plots: list[Plot] = []

    def show_charts(self, charts: Sequence[Chart], frame: Conditions, area: QRectF) -> None:
        del self.plots[len(charts) :]
        self.plots += [Plot(self._live, self._opaque) for _ in charts[len(self.plots) :]]
        placed = list(zip(self.plots, charts, cells(area, charts), strict=True))
        for plot, chart, cell in placed:
            plot.show_chart(chart, frame, cell)
        if are_multiples(charts):
            # A taller header would shrink its plot, and they would no longer share one scale.
            least = min(plot.area.height() for plot, _, _ in placed)
            for plot, chart, cell in placed:
                if spare := plot.area.height() - least:
                    plot.show_chart(chart, frame, cell.adjusted(0, spare, 0, 0))


def are_multiples(charts: Sequence[Chart]) -> bool:
    """Whether these show one box at one scale, to be compared."""
    return len(charts) > 1 and all(chart.equal and chart.box == charts[0].box for chart in charts)


def cells(area: QRectF, charts: Sequence[Chart]) -> list[QRectF]:
    """`area` cut into the grid whose cells best suit the charts, on whole pixels."""
    count, wanted = len(charts), PLEASANT_SHAPE
    if are_multiples(charts):
        left, right, bottom, top = charts[0].box
        across, up = drawable(left, right), drawable(bottom, top)
        wanted = MULTIPLE_SHAPE * (across[1] - across[0]) / (up[1] - up[0])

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
