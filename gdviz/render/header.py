"""The title and legend above a plot, where they hide no data."""

import functools
import re
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF

from gdviz.render.chart import Legend
from gdviz.render.painter import PlotPainter, text_size
from gdviz.render.text.language import say
from gdviz.render.theme import Style, font

LINE = 19.0
SWATCH = 27.0


@dataclass(frozen=True)
class Header:
    """Laid out for one width. Places are measured from its top left corner.

    A title's first paragraph is bold, and any others are plain.
    """

    title: tuple[tuple[str, bool], ...]
    keys: tuple[tuple[str, Style, float, float], ...]
    height: float

    @classmethod
    def fit(cls, title: str, legend: Legend, width: float) -> "Header":
        heading, _, details = say(title).partition("\n")
        lines = tuple(
            (line, bold)
            for text, bold in ((heading, True), (details, False))
            for line in wrapped(text, width, bold=bold)
        )
        row = max(len(lines) - 1, 0)
        across = text_size(lines[-1][0], bold=lines[-1][1])[0] + 18 if lines else 0.0
        if details:
            across = width
        labels = [elided(say(label), width - SWATCH, 12) for label, _ in legend]
        widths = [SWATCH + text_size(label, 12)[0] for label in labels]
        if across and across + sum(widths) + 14 * (len(widths) - 1) > width:
            across = width
        keys = []
        for label, (_, style), needed in zip(labels, legend, widths, strict=True):
            if across and across + needed > width:
                row, across = row + 1, 0.0
            keys.append((label, style, across, row * LINE))
            across += needed + 14
        return cls(lines, tuple(keys), (row + 1) * LINE + 3 if lines or keys else 0.0)

    def paint(self, painter: PlotPainter) -> None:
        middle = LINE / 2 - self.height - 1
        for row, (line, bold) in enumerate(self.title):
            painter.text(line, (0, middle + row * LINE), bold=bold)
        for label, style, across, down in self.keys:
            level = middle + down
            if style.width and not style.hollow:
                # A broad line's round ends must not stand out into the margin, which is kept apart.
                cap = max(style.width / 2, 1)
                painter.line(np.array([[across + cap, level], [across + 22 - cap, level]]), style)
            if style.shape:
                size = min(max(style.size, 7), 11)
                painter.markers(np.array([[across + 11, level]]), replace(style, size=size))
            painter.text(label, (across + SWATCH, level), size=12)


@functools.lru_cache(maxsize=256)
def elided(text: str, width: float, size: int = 13, bold: bool = False) -> str:
    return QFontMetricsF(font(size, bold)).elidedText(text, Qt.TextElideMode.ElideRight, width + 1)


def wrapped(text: str, width: float, bold: bool = False) -> tuple[str, ...]:
    """The text in lines no wider than `width`. A name stays with the value that it equals."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        first, *words = re.split("(?<!=) (?!=)", paragraph)
        lines.append(first)
        for word in words:
            if text_size(f"{lines[-1]} {word}", bold=bold)[0] <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return tuple(elided(line, width, bold=bold) for line in lines)
