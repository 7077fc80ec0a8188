"""The title and legend above a plot, where they hide no data."""

from dataclasses import dataclass, replace

import numpy as np

from gdviz.render.chart import Legend
from gdviz.render.painter import PlotPainter
from gdviz.render.text.language import say
from gdviz.render.text.markup import elided, like, text_size, wrapped
from gdviz.render.theme import Style

# In pixels: the height of a row, and the width of the sample of line before a legend's label.
LINE, COMPACT_LINE = 19.0, 15.0
SWATCH = 27.0


@dataclass(frozen=True)
class Header:
    """A title and a legend, broken into rows. Places are measured from its top left corner."""

    title: tuple[tuple[str, bool], ...] = ()  # each line, and whether it is bold
    keys: tuple[tuple[str, Style, float, float], ...] = ()  # label, style, left and top
    height: float = 0.0
    width: float = 0.0
    row_height: float = LINE  # of the legend
    title_row_height: float = LINE
    left: float = 0.0  # where it begins, from the plot's left edge

    @classmethod
    def fit(cls, title: str, legend: Legend, width: float, compact: bool = False) -> "Header":
        """Lay out for a width. The title's first paragraph is bold, and any others are plain."""
        size, gap = (12, 8) if compact else (13, 14)
        title = say(title)
        heading, _, details = title.partition("\n")
        lines = tuple(
            (line, bold)
            for text, bold in ((heading, True), (details, False))
            for line in wrapped(like(title, text), width, size, bold)
        )
        labels = [elided(say(label), width - SWATCH, 12) for label, _ in legend]
        line_sizes = [text_size(line, size, bold) for line, bold in lines]
        label_sizes = [text_size(label, 12) for label in labels]
        least = COMPACT_LINE if compact else LINE
        row_height = max([least, *(height for _, height in label_sizes)])
        title_row_height = max([least, *(height for _, height in line_sizes)])
        swatches = [_swatch_width(style, compact) for _, style in legend]
        widths = [swatch + each for swatch, (each, _) in zip(swatches, label_sizes, strict=True)]

        bottom, across = len(lines) * title_row_height, line_sizes[-1][0] + 18 if lines else width
        # The legend shares the title's last row only if all of it fits there.
        if details or across + sum(widths) + gap * (len(widths) - 1) > width:
            across = width
        top = bottom - (title_row_height + row_height) / 2
        keys, widest = [], max((each for each, _ in line_sizes), default=0.0)
        for label, (_, style), needed in zip(labels, legend, widths, strict=True):
            if across + needed > width:
                top, bottom, across = bottom, bottom + row_height, 0.0
            keys.append((label, style, across, top))
            widest, across = max(widest, across + needed), across + needed + gap
        height = bottom + 3 if bottom else 0.0
        return cls(lines, tuple(keys), height, widest, row_height, title_row_height)

    def paint(self, painter: PlotPainter) -> None:
        """Paint just above the painter's origin."""
        middle = self.row_height / 2 - self.height - 1
        for row, (line, bold) in enumerate(self.title):
            level = (row + 0.5) * self.title_row_height - self.height - 1
            painter.text(line, (self.left, level), bold=bold)
        for label, style, across, down in self.keys:
            left, level = self.left + across, middle + down
            swatch = _swatch_width(style, painter.viewport.theme.compact)
            if style.width and not style.hollow:
                # A broad line's round ends must not reach the margin, which is cached separately.
                cap = max(style.width / 2, 1)
                painter.line(np.array([[left + cap, level], [left + 24 - cap, level]]), style)
            if style.shape:
                # A small marker leaves enough of a dashed line to show its pattern.
                size = 6.9 if style.dash else min(max(style.size, 7), 11)
                painter.markers(
                    np.array([[left + (swatch - 3) / 2, level]]), replace(style, size=size)
                )
            painter.text(label, (left + swatch, level), size=12)


def _swatch_width(style: Style, compact: bool) -> float:
    """A marker with no line needs less room, which matters on a compact page."""
    return 14 if compact and (style.hollow or not style.width) else SWATCH
