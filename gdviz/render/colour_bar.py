"""The scale of colours at the right of a plot, with round numbers beside it."""

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPen

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import number
from gdviz.render.axis import signed
from gdviz.render.painter import PlotPainter, restoring
from gdviz.render.text.language import say
from gdviz.render.text.markup import elided, text_size
from gdviz.render.theme import Theme

# In pixels.
TICK_SPACING = 34
TITLE_ROOM = 17
# With more, the stretch for each would often hold no round number.
MOST_TICKS = 7


@dataclass(frozen=True)
class _Sizes:
    gap: float  # between the plot and the bar
    bar: float
    numbers: float  # the widest that a tick's number may be
    font: int

    @property
    def width(self) -> float:
        return self.gap + self.bar + 4 + self.numbers


def _sizes(theme: Theme) -> _Sizes:
    return _Sizes(6, 8, 35, 12) if theme.compact else _Sizes(12, 12, 46, 11)


def colour_bar_room(title: str, theme: Theme) -> float:
    """The margin that a plot needs for its colour bar."""
    return _sizes(theme).width + (1 if _fits_on_top(title, theme) else TITLE_ROOM)


def _fits_on_top(title: str, theme: Theme) -> bool:
    sizes = _sizes(theme)
    return text_size(say(title), 12)[0] <= sizes.width - sizes.gap


@dataclass(frozen=True, eq=False)
class ColourBar:
    """Equal blocks of `colours`, from the bottom up. It shows if the chart has a `colour_bar`.

    Each of the `values`, which rise or fall steadily, stands at one of the `heights`, from 0 at the
    bottom to 1 at the top. Ticks are placed between them by linear interpolation.
    """

    colours: Sequence[QColor]
    values: Floats
    heights: Floats
    whole: bool = False  # the values are counts

    def paint(self, painter: PlotPainter) -> None:
        viewport, qpainter = painter.viewport, painter.qpainter
        if not (title := say(viewport.colour_bar)):
            return
        theme, sizes, foot = viewport.theme, _sizes(viewport.theme), viewport.height
        on_top = _fits_on_top(title, theme)
        left, length = viewport.width + sizes.gap, max(foot - TITLE_ROOM * on_top, 1)
        count = min(int(length / TICK_SPACING), MOST_TICKS)
        ticks, note = self.ticks(count, sizes.numbers, sizes.font)
        if note:
            length = max(length - TITLE_ROOM, 1)
            foot -= TITLE_ROOM
        with painter.clipped(None):
            block = length / len(self.colours)
            for index, colour in enumerate(self.colours):
                # Each block runs under the next, so that no seam shows.
                bottom = foot - index * block
                top = max(bottom - block - 1, foot - length)
                qpainter.fillRect(QRectF(left, top, sizes.bar, bottom - top), colour)
            qpainter.setPen(QPen(QColor(theme.rule), 0.6))
            qpainter.setBrush(Qt.BrushStyle.NoBrush)
            qpainter.drawRect(QRectF(left, foot - length, sizes.bar, length))
            for text, height in ticks:
                edge, level = left + sizes.bar, foot - height * length
                # Inside the bar: outside, a tick would read as a minus sign.
                qpainter.fillRect(QRectF(edge - 4, level - 0.4, 4, 0.8), QColor(theme.muted))
                # Below the plot's foot, a repaint of the plot alone would not erase it.
                middle = min(level, viewport.height - sizes.font / 2)
                painter.text(text, (edge + 4, middle), colour=theme.muted, size=sizes.font)
            if note:
                self._paint_note(painter, note, foot)
            if on_top:
                painter.text(title, (left, 0), (0, 0), theme.muted, 12)
                return
            with restoring(qpainter):
                qpainter.translate(viewport.width + sizes.width + 8, viewport.height / 2)
                qpainter.rotate(-90)
                title = elided(title, viewport.height + 8, 12)
                painter.text(title, (0, 0), (0.5, 0.5), theme.muted, 12)

    def _paint_note(self, painter: PlotPainter, note: str, foot: float) -> None:
        """Under the bar. A note too long for the margin runs into the plot, on a plate."""
        viewport, sizes = painter.viewport, _sizes(painter.viewport.theme)
        note = elided(note, viewport.width + sizes.width - 3, sizes.font)
        width, height = text_size(note, sizes.font)
        left = viewport.width + min(sizes.gap, sizes.width - width)
        painter.plate(QRectF(left - 3, foot + 2, width + 3, height), 2, 0.9)
        painter.text(note, (left, foot + 2), (0, 0), viewport.theme.muted, sizes.font)

    def ticks(self, count: int, room: float, font: int) -> tuple[list[tuple[str, float]], str]:
        """About `count` round numbers, each no wider than `room`, with their heights; and a note.

        Where the numbers would be too long, they are written less a common offset, or divided by a
        power of ten, and the note says so: "+1e8", or "×1e-9".
        """
        if not len(self.values) or not np.isfinite(self.values).all():
            return [], ""
        low, high = float(self.values.min()), float(self.values.max())
        span = high - low
        offset = roundest(low - span, high) if max(low, -high) > 10 * span > 0 else 0.0
        largest = max(abs(low - offset), abs(high - offset))
        unit = 10.0 ** math.floor(math.log10(max(largest, 1e-300)))
        for shift, scale in ((0.0, 1.0), (offset, 1.0), (offset, unit)):
            ticks = self._round_ticks((self.values - shift) / scale, max(count, 2))
            fitting = [tick for tick in ticks if text_size(tick[0], font)[0] <= room]
            if len(fitting) == len(ticks):
                break
        times = f"×{_short(scale)}" if scale != 1 else ""
        plus = ("+" if shift > 0 else "") + _short(shift) if shift else ""
        return fitting, f"{times} {plus}".strip()

    def _round_ticks(self, values: Floats, count: int) -> list[tuple[str, float]]:
        """The roundest value from the middle of each of `count` equal stretches of the bar."""
        stretches = (np.arange(count)[:, None] + (0.22, 0.78)) / count
        ends = np.sort(np.interp(stretches, self.heights, values)).tolist()
        found = {roundest(low, high) for low, high in ends if high > low or len(values) == 1}
        chosen = sorted(value for value in found if not (self.whole and value % 1))
        order = np.argsort(values)
        heights = np.interp(chosen, values[order], self.heights[order]).tolist()
        return list(zip(map(_short, chosen), heights, strict=True))


def roundest(low: float, high: float) -> float:
    """The number in a range that takes the fewest digits, ending in 5 or an even one if it can."""
    if low <= 0 <= high:
        return 0.0
    top = math.floor(math.log10(max(-low, high)))
    for power, digit in itertools.product(range(top, max(top - 16, -308), -1), (5, 2, 1)):
        unit = digit * 10.0**power
        count = round((low + high) / 2 / unit)
        if low <= count * unit <= high:
            return float(f"{count * digit}e{power}")
    return low


@functools.lru_cache(maxsize=256)
def _short(value: float) -> str:
    """A round number in full or, where that is long and this is shorter, with an exponent."""
    full = number(value, 15)
    mantissa, _, exponent = f"{value:.14e}".partition("e")
    brief = f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"
    return signed(brief if len(brief) < len(full) > 4 + ("." in full) else full)
