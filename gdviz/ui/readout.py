"""Text and numbers that change with every frame, painted without Qt's costly rich text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from gdviz.plots.chart import Frame
from gdviz.plots.language import say, tr
from gdviz.ui.editor import Editor
from gdviz.ui.look import current_theme

COLUMN_GAP = 12
WRAP = Qt.TextFlag.TextWordWrap


@dataclass(frozen=True)
class Cell:
    """`colour` is the name of one of the theme's colours, or a colour itself."""

    text: str
    colour: str = "ink"
    bold: bool = False
    code: bool = False
    indent: float = 0


Row = Sequence[Cell | str]


class Readout(QWidget):
    """Shows `rows_of(frame)`. A row of one cell wraps; longer rows line up in columns."""

    def __init__(self, editor: Editor, rows_of: Callable[[Any], Sequence[Row]]) -> None:
        super().__init__()
        self._editor, self._rows_of = editor, rows_of
        self.rows: list[list[Cell]] = []
        self._placed: list[tuple[QRectF, Cell, Any]] = []
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(tr("Copy"), lambda: QApplication.clipboard().setText(self.text()))
        editor.framed.connect(self._follow)

    def text(self) -> str:
        return "\n".join("\t".join(say(cell.text) for cell in row) for row in self.rows)

    def showEvent(self, event: QShowEvent) -> None:
        if frame := self._editor.frame():
            self._follow(frame)

    def resizeEvent(self, event: QResizeEvent) -> None:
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
        tabular = [row for row in self.rows if len(row) > 1]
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
        for row in self.rows:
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

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            for place, cell, flags in self._placed:
                painter.setFont(self._font(cell))
                painter.setPen(QColor(getattr(theme, cell.colour, cell.colour)))
                painter.drawText(place, flags, say(cell.text))
