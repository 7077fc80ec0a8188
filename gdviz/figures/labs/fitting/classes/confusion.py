"""How many rows of each class get each prediction at the current step, and the share right."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from gdviz.figures.figure import Frame
from gdviz.figures.labs.fitting.classes.points import class_style
from gdviz.model.base.arrays import Ints
from gdviz.model.base.messages import Message, tr
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.model.labs.fitting.summary import confusions, percentage
from gdviz.model.labs.fitting.view import FittingView
from gdviz.render.chart import Chart
from gdviz.render.painter import PlotPainter, text_size
from gdviz.render.text.markup import elided
from gdviz.render.theme import Style

ClassFrame = Frame[FittingResult, FittingView]
# In pixels.
LINE, WIDEST_CELL, TALLEST_CELL = 19, 130, 80


def _counts(frame: ClassFrame) -> tuple[Ints, ...]:
    fit = frame.result.fits[frame.focus]
    return confusions(fit, min(frame.step, fit.working_run.steps))


def accuracy_text(frame: ClassFrame) -> str:
    training, *held_out = map(percentage, _counts(frame))
    if held_out:
        return tr("accuracy {share}, held out {other}", share=training, other=held_out[0])
    return tr("accuracy {share}", share=training)


def confusion_charts(frame: ClassFrame) -> list[Chart]:
    """The matrix of the training rows, and then that of any rows held out."""
    classes, counts = frame.result.scene.problem.classes, _counts(frame)
    assert classes
    titles = (
        tr("accuracy {share}", share=percentage(counts[0])),
        tr("accuracy on the rows held out {share}", share=percentage(counts[-1])),
    )
    return [
        Chart((0, 1, 0, 1), title=title, marks=[_Matrix(each, classes.labels)], axes=False)
        for title, each in zip(titles, counts, strict=False)
    ]


@dataclass(frozen=True, eq=False)
class _Matrix:
    """Actual classes run down and predicted ones across. A cell is deeper the more it holds."""

    counts: Ints
    labels: tuple[str, ...]

    def paint(self, painter: PlotPainter) -> None:
        viewport, count = painter.viewport, len(self.labels)
        theme, heading = viewport.theme, tr("actual")
        widest = max(text_size(text)[0] for text in (*self.labels, "actual"))
        side = min(widest + 10, viewport.width / 3)
        width = min((viewport.width - side) / count, WIDEST_CELL)
        height = min((viewport.height - 2 * LINE) / count, TALLEST_CELL)
        left = (viewport.width - count * width + side) / 2
        top = (viewport.height - count * height) / 2 + LINE
        middle = (0.5, 0.5)
        painter.text(
            tr("predicted"), (left + count * width / 2, top - 1.5 * LINE), middle, theme.muted
        )
        painter.text(heading, (left - 8, top - LINE / 2), (1, 0.5), theme.muted)
        size = int(min(height - 3, 13))
        for position, label in enumerate(self.labels if size >= 7 else ()):
            colour, centre = class_style(theme, position).colour, position + 0.5
            for room, at, anchor in (
                (width - 4, (left + centre * width, top - LINE / 2), middle),
                (side - 8, (left - 8, top + centre * height), (1, 0.5)),
            ):
                text = Message("{label}", {"label": elided(label, room, size)})
                painter.text(text, at, anchor, colour, size)
        shares = self.counts / self.counts.sum(axis=1, keepdims=True).clip(1)
        size = int(min(0.55 * height, 1.5 * width / len(f"{self.counts.max():,}"), 20))
        for (row, column), rows in np.ndenumerate(self.counts):
            cell = QRectF(left + column * width, top + row * height, width - 1.5, height - 1.5)
            colour = theme.good if row == column else theme.bad
            opacity = 0.1 + 0.35 * shares[row, column] ** 0.5
            fill = Style(colour, opacity=opacity) if rows else Style(theme.grid)
            painter.qpainter.fillRect(cell, fill.qcolour())
            if size >= 7:
                centre_of_cell = cell.center().x(), cell.center().y()
                ink = theme.ink if rows else theme.muted
                painter.text(f"{rows:,}", centre_of_cell, middle, ink, size, bold=row == column)
