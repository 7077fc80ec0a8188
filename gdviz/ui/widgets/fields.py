"""Qt's input widgets, changed to leave Undo to the lab and the wheel to the sidebar."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFontDatabase,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
)

from gdviz.render.painter import text_size
from gdviz.render.text.language import say
from gdviz.render.theme import font
from gdviz.ui.widgets.look import current_theme, set_role

KNOB = 16
MARK_ROOM = 13


def _is_undo_key(event: QEvent) -> bool:
    """Whether a text field is being offered Undo or Redo, which belong to the whole lab."""
    keys = QKeySequence.StandardKey
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and (event.matches(keys.Undo) or event.matches(keys.Redo))
    )


class LineEdit(QLineEdit):
    """A one-line field that leaves the Undo and Redo keys to the lab."""

    def event(self, event: QEvent) -> bool:
        return False if _is_undo_key(event) else super().event(event)

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


class CodeBox(QPlainTextEdit):
    """Lines of text in a fixed-width font, which do not wrap."""

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        code = self.font()
        code.setFamilies(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families())
        self.setFont(code)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)


class SceneBox(CodeBox):
    """A CodeBox whose text is part of the scene, so the lab's Undo applies and not its own."""

    left = Signal()

    def event(self, event: QEvent) -> bool:
        return False if _is_undo_key(event) else super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class ComboBox(QComboBox):
    """A drop-down list that ignores the wheel, and whose popup widens to fit its items."""

    def __init__(self) -> None:
        super().__init__(maxVisibleItems=30, minimumContentsLength=6)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def offer(self, choices: Mapping[Any, str]) -> None:
        self.clear()
        for value, label in choices.items():
            self.addItem(say(label), value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """A long choice ends in dots, where Qt would cut it in the middle of a letter."""
        super().initStyleOption(option)
        style, field = self.style(), QStyle.SubControl.SC_ComboBoxEditField
        room = style.subControlRect(QStyle.ComplexControl.CC_ComboBox, option, field, self).width()
        cut = Qt.TextElideMode.ElideRight
        option.currentText = self.fontMetrics().elidedText(option.currentText, cut, room)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()


class Slider(QSlider):
    """A slider that jumps to a click, ignores the wheel, and can show labelled marks."""

    slid = Signal(int)
    let_go = Signal()

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._marks: Sequence[tuple[float, str]] | None = None
        self.actionTriggered.connect(lambda: self.slid.emit(self.sliderPosition()))

    def set_marks(self, marks: Sequence[tuple[float, str]]) -> None:
        """Labelled ticks, each at a share of the way along."""
        marks = sorted(mark for mark in marks if 0 <= mark[0] <= 1)
        if marks != self._marks:
            self._marks = marks
            set_role(self, "marked")
            self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = (event.position().x() - KNOB / 2) / max(self.width() - KNOB, 1)
            self.setValue(round(min(max(share, 0), 1) * self.maximum()))
            self.slid.emit(self.value())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)
        self.let_go.emit()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.let_go.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._marks:
            self._paint_marks(self._marks)
        super().paintEvent(event)

    def _paint_marks(self, marks: Sequence[tuple[float, str]]) -> None:
        middle = self.height() / 2
        with QPainter(self) as qpainter:
            qpainter.setFont(font(11))
            qpainter.setPen(QPen(QColor(current_theme().muted), 1.5))
            for index, (share, label) in enumerate(marks):
                across, text = KNOB / 2 + share * (self.width() - KNOB), say(label)
                qpainter.drawLine(QPointF(across, middle - 7), QPointF(across, middle + 7))
                width = text_size(text, 11)[0]
                left = min(max(across - width / 2, 0), self.width() - width)
                # Neighbouring labels take opposite sides, so that they never collide.
                top = middle + 9 if (len(marks) - index) % 2 else middle - 9 - MARK_ROOM
                qpainter.drawText(
                    QRectF(left, top, width, MARK_ROOM), Qt.TextFlag.TextDontClip, text
                )
