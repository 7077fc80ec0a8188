"""Text and numbers that change with every frame, painted without Qt's costly rich text."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from gdviz.plots.chart import Frame
from gdviz.plots.language import say, tr
from gdviz.plots.typeset import Typeset, typeset
from gdviz.ui.editor import Editor
from gdviz.ui.look import current_theme

COLUMN_GAP = 12
WRAP = Qt.TextFlag.TextWordWrap


@dataclass(frozen=True)
class Cell:
    """`colour` is the name of one of the theme's colours, or a colour itself.

    A `latex` cell is typeset. It starts its row, and a second cell follows it or drops beneath.
    """

    text: str
    colour: str = "ink"
    bold: bool = False
    code: bool = False
    indent: float = 0
    latex: bool = False


Row = Sequence[Cell | str]


class Readout(QWidget):
    """Shows `rows_of(frame)`. A row of one cell wraps; longer rows line up in columns."""

    def __init__(self, editor: Editor, rows_of: Callable[[Any], Sequence[Row]]) -> None:
        super().__init__()
        self._editor, self._rows_of = editor, rows_of
        self.rows: list[list[Cell]] = []
        self._placed: list[tuple[QRectF, Cell, Any]] = []
        self._typeset: dict[str, Typeset] = {}
        self._asked: tuple[object, ...] = ((), self.fontMetrics().height())
        # Once a result has had to drop beneath its equation it stays there, so that nothing jumps.
        self._crowded: set[str] = set()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(tr("Copy"), lambda: QApplication.clipboard().setText(self.text()))
        editor.framed.connect(self._follow)

    def text(self) -> str:
        return "\n".join("\t".join(say(cell.text) for cell in row) for row in self.rows)

    def showEvent(self, event: QShowEvent) -> None:
        if frame := self._editor.frame():
            self._follow(frame)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._crowded.clear()
            self._lay_out()

    def _follow(self, frame: Frame[Any, Any]) -> None:
        if not self.isVisible():
            return
        rows = [
            [cell if isinstance(cell, Cell) else Cell(cell) for cell in row]
            for row in self._rows_of(frame)
        ]
        if rows != self.rows:
            self.rows = rows
            self.setAccessibleDescription(self.text())
            self._lay_out()

    def _font(self, cell: Cell) -> QFont:
        chosen = self.font()
        if cell.code:
            chosen.setFamilies(
                QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families()
            )
        chosen.setBold(cell.bold)
        return chosen

    def _column_widths(self) -> list[float]:
        """The first column takes up the slack, and wraps if there is none."""
        tabular = [row for row in self.rows if len(row) > 1 and not row[0].latex]
        widths = [0.0] * max(map(len, tabular), default=1)
        for row in tabular:
            for index, cell in enumerate(row[1:], 1):
                needed = QFontMetricsF(self._font(cell)).horizontalAdvance(say(cell.text))
                widths[index] = max(widths[index], needed + COLUMN_GAP)
        room = self.contentsRect().width()
        widths[0] = max(room - sum(widths), 60)
        needed = int(sum(widths)) + self.width() - room
        self.setMinimumWidth(needed if sum(widths) > room + 1 else 0)
        return widths

    def _lay_out(self) -> None:
        area, widths = self.contentsRect(), self._column_widths()
        top = float(area.top())
        self._placed = []
        self._ask_for_mathematics()
        for row in self.rows:
            if row and row[0].latex:
                top = self._place_equation(row, top) + 3
                continue
            left, height = float(area.left()), 4.0
            for index, cell in enumerate(row):
                width = widths[index] if len(row) > 1 else area.width()
                flags = Qt.AlignmentFlag.AlignRight if index else WRAP
                place = QRectF(left + cell.indent, top, width - cell.indent, 1e4)
                needed = QFontMetricsF(self._font(cell)).boundingRect(place, flags, say(cell.text))
                self._placed.append((place, cell, flags))
                left, height = left + width, max(height, needed.height())
            top += height + 3
        self.setMinimumHeight(int(top) + self.contentsMargins().bottom())
        self.update()

    def _ask_for_mathematics(self) -> None:
        lines = tuple(row[0].text for row in self.rows if row and row[0].latex)
        size = self.fontMetrics().height()
        if self._asked == (lines, size):
            return
        self._asked = (lines, size)

        def show(pictures: dict[str, Typeset]) -> None:
            self._typeset = pictures
            self._crowded.clear()
            self._lay_out()

        self._editor.jobs.submit(
            self,
            lambda progress: {line: typeset(line, size) for line in lines},
            show,
            lane="typesetting",
        )

    def _place_equation(self, row: list[Cell], top: float) -> float:
        """Place a row that starts with mathematics, and return its bottom."""
        (equation, *results), metrics = row, QFontMetricsF(self.font())
        area, line = self.contentsRect(), metrics.height()
        place = QRectF(area.left() + equation.indent, top, 0, line)
        if picture := self._typeset.get(equation.text):
            shrink = min(max(area.right() - place.left(), 1) / max(picture.width, 1), 1)
            place.setSize(QSizeF(picture.width, picture.height) * shrink)
            place.translate(0, max(line - place.height(), 0) // 2)
            self._placed.append((place, equation, picture))
        bottom = max(place.bottom(), top + line)
        for cell in results:
            width = metrics.horizontalAdvance(say(cell.text))
            if place.right() + 6 + width > area.right():
                self._crowded.add(equation.text)
            if equation.text in self._crowded:
                corner, bottom = (area.left() + cell.indent, bottom + 2), bottom + 2 + line
            else:
                corner = (place.right() + 6, (top + bottom - line) / 2)
            self._placed.append(
                (QRectF(*corner, width + 1, line), cell, Qt.AlignmentFlag.AlignLeft)
            )
        return math.ceil(bottom)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            for place, cell, how in self._placed:
                if not event.rect().intersects(place.toRect()):
                    continue
                colour = getattr(theme, cell.colour, cell.colour)
                if isinstance(how, Typeset):
                    bitmap = _bitmap(how, place.width(), colour, self.devicePixelRatioF())
                    painter.drawImage(place.topLeft().toPoint(), bitmap)
                else:
                    painter.setFont(self._font(cell))
                    painter.setPen(QColor(colour))
                    painter.drawText(place, how, say(cell.text))


@functools.lru_cache(maxsize=64)
def _bitmap(picture: Typeset, width: float, colour: str, ratio: float) -> QImage:
    size = QSizeF(width, picture.height * width / max(picture.width, 1))
    image = QImage((size * ratio).toSize() + QSize(1, 1), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        picture.paint(painter, QRectF(0, 0, size.width(), size.height()), colour)
    return image
