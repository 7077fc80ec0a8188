"""Text and numbers that change with every frame, painted without Qt's costly rich text."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, QSizeF, Qt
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

from gdviz.figures.figure import Frame
from gdviz.render.text.language import say, translate_now
from gdviz.render.text.typeset import Typeset, typeset
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets.basic import offer
from gdviz.ui.widgets.look import current_theme
from gdviz.ui.widgets.typesetter import Typesetter

COLUMN_GAP, LEAST_FIRST_COLUMN = 12, 60
WRAP = Qt.TextFlag.TextWordWrap
# In pixels. Text that just fills its box must not wrap by rounding.
SLACK = 0.5
TALL = 1e4


class Cell(NamedTuple):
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


class _Placed(NamedTuple):
    """A cell with its place in the widget and, if it is typeset, its picture."""

    box: tuple[float, float, float, float]  # left, top, width, height
    cell: Cell
    picture: Typeset | None = None

    @property
    def dirty_rect(self) -> QRect:
        """Slanting letters overhang their box."""
        return QRectF(*self.box).toAlignedRect().adjusted(-2, -1, 2, 1)


class Readout(QWidget):
    """Shows `rows_of(frame)`. A row of one cell wraps; longer rows line up in columns."""

    def __init__(self, editor: Editor, rows_of: Callable[[Any], Sequence[Row]]) -> None:
        super().__init__()
        self._editor, self._rows_of = editor, rows_of
        self.rows: list[list[Cell]] = []
        self._placed: set[_Placed] = set()
        self._typeface = ""
        # A line to typeset is its LaTeX and its size.
        self._typesetter = Typesetter[tuple[str, int], Typeset](
            editor.jobs, lambda line, progress: typeset(*line), self
        )
        self._typesetter.ready.connect(self._lay_out_anew)
        # Once a result has had to drop beneath its equation it stays there, so that nothing jumps.
        self._wrapped_equations: set[str] = set()
        offer(self, translate_now("Copy"), lambda: QApplication.clipboard().setText(self.text()))
        editor.framed.connect(self._show_frame)

    def text(self) -> str:
        return "\n".join("\t".join(say(cell.text) for cell in row) for row in self.rows)

    def refresh(self) -> None:
        if frame := self._editor.frame():
            self._show_frame(frame)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out_anew()

    def _show_frame(self, frame: Frame[Any, Any]) -> None:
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

    def _size(self, cell: Cell, room: float = math.inf) -> tuple[float, float]:
        return _size(self._typeface, cell.code, cell.bold, say(cell.text), room)

    def _column_widths(self) -> list[float]:
        """Each column is as wide as its text, but the first gets the rest and may wrap."""
        tabular = [row for row in self.rows if len(row) > 1 and not row[0].latex]
        widths = [0.0] * max(map(len, tabular), default=1)
        for row in tabular:
            for index, cell in enumerate(row[1:], 1):
                widths[index] = max(widths[index], self._size(cell)[0] + COLUMN_GAP)
        room = self.contentsRect().width()
        least = math.ceil(sum(widths)) + LEAST_FIRST_COLUMN
        widths[0] = max(room - sum(widths), LEAST_FIRST_COLUMN)
        # A minimum that was dropped as soon as it was met would be needed again, without end.
        self.setMinimumWidth(least + self.width() - room if least >= room else 0)
        return widths

    def _lay_out(self) -> None:
        self._typeface = self.font().toString()
        area, widths = self.contentsRect(), self._column_widths()
        top, before, self._placed = float(area.top()), self._placed, set()
        size = self.fontMetrics().height()
        self._typesetter.request((row[0].text, size) for row in self.rows if row and row[0].latex)
        for row in self.rows:
            if row and row[0].latex:
                top = self._place_equation(row, top) + 3
            else:
                columns = widths if len(row) > 1 else [float(area.width())]
                top = self._place_text(row, area.left(), top, columns) + 3
        self.setMinimumHeight(int(top) + self.contentsMargins().bottom())
        for placed in before ^ self._placed:
            self.update(placed.dirty_rect)

    def _place_text(self, row: list[Cell], left: float, top: float, widths: list[float]) -> float:
        """Place a row's first cell on the left of its column and the others on the right."""
        bottom = top + 4
        for index, (cell, room) in enumerate(zip(row, widths, strict=False)):
            width, height = self._size(cell)
            if width > room - cell.indent:
                width = room - cell.indent
                height = self._size(cell, width)[1]
            start = left + (room - width if index else cell.indent)
            self._placed.add(_Placed((start, top, width, height), cell))
            left, bottom = left + room, max(bottom, top + height)
        return bottom

    def _lay_out_anew(self) -> None:
        self._wrapped_equations.clear()
        self._lay_out()

    def _place_equation(self, row: list[Cell], top: float) -> float:
        """Place a row that starts with mathematics, and return its bottom."""
        equation, *results = row
        area, line = self.contentsRect(), QFontMetricsF(self.font()).height()
        place = QRectF(area.left() + equation.indent, top, 0, line)
        if picture := self._typesetter.pictures.get((equation.text, self.fontMetrics().height())):
            shrink = min(max(area.right() - place.left(), 1) / max(picture.width, 1), 1)
            place.setSize(QSizeF(picture.width, picture.height) * shrink)
            place.translate(0, max(line - place.height(), 0) // 2)
            box = place.x(), place.y(), place.width(), place.height()
            self._placed.add(_Placed(box, equation, picture))
        bottom = max(place.bottom(), top + line)
        for cell in results:
            width = self._size(cell)[0]
            if place.right() + 6 + width > area.right():
                self._wrapped_equations.add(equation.text)
            if equation.text in self._wrapped_equations:
                corner, bottom = (area.left() + cell.indent, bottom + 2), bottom + 2 + line
            else:
                corner = (place.right() + 6, (top + bottom - line) / 2)
            self._placed.add(_Placed((*corner, width, line), cell))
        return math.ceil(bottom)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, exposed = current_theme(), event.region()
        with QPainter(self) as qpainter:
            for placed in self._placed:
                if not exposed.intersects(placed.dirty_rect):
                    continue
                (left, top, width, _), cell, picture = placed
                colour = getattr(theme, cell.colour, cell.colour)
                if picture:
                    bitmap = _bitmap(picture, width, colour, self.devicePixelRatioF())
                    qpainter.drawImage(round(left), round(top), bitmap)
                else:
                    qpainter.setFont(_font(self._typeface, cell.code, cell.bold))
                    qpainter.setPen(QColor(colour))
                    qpainter.drawText(QRectF(left, top, width + SLACK, TALL), WRAP, say(cell.text))


@functools.lru_cache(maxsize=16)
def _font(typeface: str, code: bool, bold: bool) -> QFont:
    """`typeface` is a font as a string."""
    font = QFont()
    font.fromString(typeface)
    if code:
        font.setFamilies(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families())
    font.setBold(bold)
    return font


@functools.lru_cache(maxsize=512)
def _size(typeface: str, code: bool, bold: bool, text: str, room: float) -> tuple[float, float]:
    metrics = QFontMetricsF(_font(typeface, code, bold))
    box = metrics.boundingRect(QRectF(0, 0, min(room, 1e6) + SLACK, TALL), WRAP, text)
    return box.width(), box.height()


@functools.lru_cache(maxsize=64)
def _bitmap(picture: Typeset, width: float, colour: str, ratio: float) -> QImage:
    size = QSizeF(width, picture.height * width / max(picture.width, 1))
    image = QImage((size * ratio).toSize() + QSize(1, 1), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as qpainter:
        qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)
        picture.paint(qpainter, QRectF(0, 0, size.width(), size.height()), colour)
    return image
