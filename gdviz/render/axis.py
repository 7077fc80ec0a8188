"""An axis with round, readable ticks, which looks the same at any resolution."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPen

from gdviz.model.base.messages import number
from gdviz.render.painter import PlotPainter
from gdviz.render.text.markup import text_size

TICK_FONT = 12
TICK_LENGTH, LABEL_GAP = 4, 8
UPRIGHT_GAP = 20
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

Ticks = list[tuple[str, float]]


@dataclass(frozen=True)
class Axis:
    """Each tick's label, and its distance in pixels from the low end."""

    ticks: tuple[tuple[str, float], ...] = ()

    @classmethod
    def fit(
        cls, low: float, high: float, pixels: float, *, log: bool, whole: bool, upright: bool
    ) -> "Axis":
        """The closest round ticks whose labels do not touch, on an axis so many pixels long.

        On a `log` axis, `low` and `high` are exponents of ten. A `whole` one has no fractions.
        """
        pixels = max(pixels, 1)
        for ticks in _log_ticks(low, high, pixels) if log else _ticks(low, high, pixels, whole):
            axis = cls(tuple((text, (at - low) / (high - low) * pixels) for text, at in ticks))
            gaps = [far - near for (_, near), (_, far) in itertools.pairwise(axis.ticks)]
            if len(gaps) < 2 or min(gaps) > (UPRIGHT_GAP if upright else axis.widest + 12):
                break
        return axis

    def from_zero(self) -> "Axis":
        """This upright logarithmic axis with 0 at its foot, in place of the ticks near there."""
        return Axis((("0", 0.0), *(tick for tick in self.ticks if tick[1] > UPRIGHT_GAP)))

    @property
    def widest(self) -> float:
        """The width of the longest label, in pixels."""
        return text_size(max((text for text, _ in self.ticks), key=len, default=""), TICK_FONT)[0]


def paint_grid(painter: PlotPainter, across: Axis, up: Axis) -> None:
    viewport = painter.viewport
    _paint_lines(painter, across, up, viewport.theme.grid, 0, (viewport.height, viewport.width))


def paint_ticks(painter: PlotPainter, across: Axis, up: Axis, right: float) -> None:
    """Both axes' ticks and numbers. No number goes past `right`, where the picture ends."""
    height, colour = painter.viewport.height, painter.viewport.theme.muted
    _paint_lines(painter, across, up, painter.viewport.theme.rule, -1, (-TICK_LENGTH - 0.5,) * 2)
    for text, at in across.ticks:
        middle = min(at, right - text_size(text, TICK_FONT)[0] / 2 - 1)
        painter.text(text, (middle, height + TICK_LENGTH + 1), (0.5, 0), colour, TICK_FONT)
    gap = LABEL_GAP - 2 * painter.viewport.theme.compact
    for text, at in up.ticks:
        painter.text(text, (-gap, height - at), (1, 0.5), colour, TICK_FONT)


def _paint_lines(
    painter: PlotPainter,
    across: Axis,
    up: Axis,
    colour: str,
    start: float,
    ends: tuple[float, float],
) -> None:
    """A line at each tick, from `start` pixels inside the plot to `ends` (across, up)."""
    height = painter.viewport.height
    columns, rows = [at for _, at in across.ticks], [height - at for _, at in up.ticks]
    if not (compact := painter.viewport.theme.compact):
        # On screen, a line is sharp only in the middle of a pixel.
        columns, rows = ([int(at) + 0.5 for at in places] for places in (columns, rows))
    lines = [QLineF(column, height - start, column, height - ends[0]) for column in columns]
    lines += [QLineF(start, row, ends[1], row) for row in rows]
    painter.qpainter.setPen(QPen(QColor(colour), 0.7 if compact else 1, c=Qt.PenCapStyle.FlatCap))
    painter.qpainter.drawLines(lines)


def _ticks(low: float, high: float, pixels: float, whole: bool) -> Iterator[Ticks]:
    """Round numbers, first as close as looks well and then ever farther apart."""
    most = (high - low) / max(2.25 * math.sqrt(pixels / 190), 3)
    power = math.floor(math.log10(most))
    rounds = (digit * 10.0**each for each in itertools.count(power) for digit in (1, 2, 5))
    for spacing, wider in itertools.pairwise(rounds):
        if wider > 1.001 * most and (spacing >= 1 or not whole):
            counts = range(math.ceil(low / spacing - 1e-9), math.floor(high / spacing + 1e-9) + 1)
            largest = max(-counts.start, counts.stop - 1, 1) * spacing
            digits = math.floor(math.log10(largest)) - math.floor(math.log10(spacing)) + 2
            yield [(signed(number(count * spacing, digits)), count * spacing) for count in counts]


def _log_ticks(low: float, high: float, pixels: float) -> Iterator[Ticks]:
    """Powers of ten or, where there would be too few of those, round numbers between them."""
    powers = range(math.floor(low), math.floor(high + 1e-9) + 1)
    if high - low < 0.8:
        for ticks in _ticks(10**low, 10**high, pixels, whole=False):
            yield [(text, math.log10(value)) for text, value in ticks]
    if sum(power > low - 1e-9 for power in powers) < 3:
        for digits in ((1, 2, 5), (1, 3)):
            values = (digit * 10.0**power for power in powers for digit in digits)
            ticks = [(signed(number(value)), math.log10(value)) for value in values]
            yield [(text, at) for text, at in ticks if low - 1e-9 < at < high + 1e-9]
    for ticks in _ticks(low, high, pixels, whole=True):
        yield [(_power_of_ten(round(at)), at) for _, at in ticks]


def signed(text: str) -> str:
    """A number's text with true minus signs in place of hyphens."""
    return text.replace("-", "−")


def _power_of_ten(exponent: int) -> str:
    return str(10**exponent) if 0 <= exponent <= 2 else "10" + str(exponent).translate(SUPERSCRIPTS)
