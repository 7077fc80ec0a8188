"""An axis with round, readable ticks, which looks the same at any resolution."""

import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from gdviz.model.messages import number
from gdviz.plots.easel import text_size
from gdviz.plots.theme import Theme, font

TICK_FONT = 12
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str, parent: pg.GraphicsWidget, view_box: pg.ViewBox) -> None:
        super().__init__(side, parent=parent, linkView=view_box, maxTickLength=4)
        self.setStyle(
            tickFont=font(TICK_FONT),
            tickTextOffset=4,
            maxTickLevel=0,
            autoExpandTextSpace=False,
            autoReduceTextSpace=False,
            hideOverlappingLabels=60,
        )
        self.setMinimumSize(0, 0)
        self.setMaximumSize(1e5, 1e5)
        self._look: tuple[Theme, bool, bool] | None = None
        self._log = self._whole = False

    def dress(self, theme: Theme, log: bool, whole: bool) -> None:
        if self._look != (theme, log, whole):
            self._look, self._log, self._whole = (theme, log, whole), log, whole
            self._pen = QPen(QColor(theme.rule), 1)
            self._textPen = QPen(QColor(theme.muted))
            self.picture = None

    def ticks(self, low: float, high: float, pixels: float) -> tuple[float, list[float]]:
        """The spacing and places of the ticks on an axis of this length."""
        spacing = self.tickSpacing(low, high, max(pixels, 1) * 1.6)[0][0]
        if self._whole or (self._log and high - low >= 1):
            spacing = max(spacing, 1.0)
        while True:
            counts = range(math.ceil(low / spacing - 1e-9), math.floor(high / spacing + 1e-9) + 1)
            places = [count * spacing for count in counts]
            if len(places) < 3 or pixels * spacing / (high - low) > self._room(places, spacing):
                return spacing, places
            spacing *= 2.5 if f"{spacing:e}".startswith("2") else 2

    def widest_label(self, low: float, high: float, pixels: float) -> float:
        spacing, places = self.ticks(low, high, pixels)
        return self._widest(places, spacing)

    def _room(self, places: list[float], spacing: float) -> float:
        return 20 if self.orientation == "left" else self._widest(places, spacing) + 12

    def _widest(self, places: list[float], spacing: float) -> float:
        return text_size(max(self.tickStrings(places, 1, spacing), key=len, default=""), 12)[0]

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        return [self.ticks(low, high, pixels)]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        if self._log:
            return [_power_of_ten(value) for value in values]
        largest = max((abs(value) for value in values), default=0) or spacing
        digits = max(math.floor(math.log10(largest)) - math.floor(math.log10(spacing)) + 2, 1)
        return [signed(number(value, digits)) for value in values]

    def mapToDevice(self, point: QPointF) -> QPointF:
        # Ticks are spaced in the figure's pixels, not the device's.
        return point

    def paint(self, painter: QPainter, *_: Any) -> None:
        # pyqtgraph replays a QPicture here, which files with another resolution rescale.
        if self.picture is None:
            self.picture = self.generateDrawSpecs(painter)
        if self.picture:
            _, ticks, labels = self.picture
            painter.setPen(self._pen)
            for _, start, end in ticks:
                painter.drawLine(start, end)
            painter.setPen(self._textPen)
            painter.setFont(self.style["tickFont"])
            for rectangle, flags, text in labels:
                painter.drawText(rectangle, int(flags), text)


def signed(text: str) -> str:
    return text.replace("-", "−")


def _power_of_ten(exponent: float) -> str:
    if abs(exponent - round(exponent)) > 1e-6 or 0 <= exponent <= 2:
        return signed(number(10**exponent, 3))
    return "10" + str(round(exponent)).translate(SUPERSCRIPTS)
