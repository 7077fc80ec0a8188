"""Several charts arranged in one picture, for the screen and for files alike."""

import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Signal

from gdviz.plots.chart import Chart, Frame
from gdviz.plots.plot import Plot

# The width to height that suits a plot.
PLEASANT_SHAPE = 1.25


class Board(pg.GraphicsWidget):  # type: ignore[misc]
    zoomed = Signal(str, object)

    def __init__(self, live: bool) -> None:
        super().__init__()
        self._live = live
        self._plots: list[Plot] = []

    @property
    def plots(self) -> list[Plot]:
        return [plot for plot in self._plots if plot.isVisible()]

    def show_charts(self, charts: Sequence[Chart], frame: Frame[Any, Any], area: QRectF) -> None:
        while len(self._plots) < len(charts):
            self._plots.append(Plot(self, self._live))
            self._plots[-1].zoomed.connect(self.zoomed)
        for index, plot in enumerate(self._plots):
            plot.setVisible(index < len(charts))
        for plot, chart, cell in zip(self._plots, charts, cells(area, len(charts)), strict=False):
            plot.show_chart(chart, frame, cell)


def cells(area: QRectF, count: int) -> list[QRectF]:
    """`area` cut into the grid whose cells are nearest a pleasant shape, on whole pixels."""

    def awkwardness(columns: int) -> float:
        rows = math.ceil(count / columns)
        shape = max(area.width(), 1) / columns / (max(area.height(), 1) / rows)
        return abs(math.log(shape / PLEASANT_SHAPE)) + 1.5 * (rows * columns - count)

    columns = min(range(1, count + 1), key=awkwardness, default=1)
    width, height = area.width() // columns, area.height() // max(math.ceil(count / columns), 1)
    return [
        QRectF(area.left() + column * width, area.top() + row * height, width, height)
        for row, column in (divmod(index, columns) for index in range(count))
    ]
