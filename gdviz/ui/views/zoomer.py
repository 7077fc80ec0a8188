"""Panning and zooming a plot with the mouse."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Signal

from gdviz.model.base.geometry import drawable
from gdviz.render.plot import Plot

# What one notch of the wheel multiplies the box by.
NOTCH = 0.743


def notches_for(magnification: float) -> float:
    """How many notches of the wheel enlarge the picture by this factor."""
    return float(np.log(max(magnification, 0.1)) / -np.log(NOTCH))


class Zoomer(pg.ViewBox):  # type: ignore[misc]
    """An invisible pyqtgraph ViewBox, placed over the plot under the mouse to pan and zoom it."""

    zoomed = Signal(str, object)  # the view's field, and its new box

    def __init__(self) -> None:
        super().__init__(enableMenu=False, defaultPadding=0)
        self.disableAutoRange()
        self.sigRangeChangedManually.connect(self._report)
        self.plot: Plot | None = None

    def cover(self, plot: Plot, magnification: float) -> None:
        """Take a plot's place and range.

        Moves then accumulate until the next frame resets `plot`.
        """
        if plot is not self.plot:
            self.plot, box, area = plot, plot.viewport.box, plot.area
            self.setGeometry(QRectF(area.topLeft() * magnification, area.size() * magnification))
            self.setRange(xRange=box[:2], yRange=box[2:], padding=0)
            self.prepareForPaint()

    def turn(self, notches: float, place: QPointF) -> None:
        """Zoom about the pointer. Over an axis, zoom only that one, unless the scales are equal."""
        area, factor = self.geometry(), NOTCH**notches
        both = self.plot and self.plot.chart.equal
        self.prepareForPaint()
        self.scaleBy(
            x=factor if both or place.x() >= area.left() else None,
            y=factor if both or place.y() <= area.bottom() else None,
            center=self.mapSceneToView(place),
        )
        # Turns add up until the next frame, and could leave the range of numbers.
        across, up = (drawable(*span) for span in self.viewRange())
        self.setRange(xRange=across, yRange=up, padding=0)
        self._report()

    def _report(self) -> None:
        if self.plot and (chart := self.plot.chart).zoom:
            across, up = (
                drawable(*(10 ** np.clip(span, -99, 99) if log else span))
                for span, log in zip(self.viewRange(), chart.log, strict=True)
            )
            self.zoomed.emit(chart.zoom, (*across, *up))
