"""A field for a formula, which marks a mistake where it is."""

from typing import Any

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QColor, QInputMethodEvent, QTextCharFormat

from gdviz.model.base.messages import InputError
from gdviz.ui.controls.bound import Text
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets.look import current_theme


class FormulaField(Text):
    def __init__(self, editor: Editor, path: str, **options: Any) -> None:
        super().__init__(editor, path, **options)
        self.marked: tuple[int, int] | None = None
        large = self.field.font()
        large.setPointSizeF(large.pointSizeF() * 1.2)
        self.field.setFont(large)
        self.field.textEdited.connect(self._check)

    def show_value(self) -> None:
        super().show_value()
        self.editor.mark_unfinished(self, False)

    def _check(self, text: str) -> None:
        self.show_error(self._error)
        self.editor.mark_unfinished(self, text != self.read())

    def show_error(self, error: InputError | None) -> None:
        super().show_error(error)
        span = error.span if error else None
        if span or self.marked:
            self.marked = span
            self._mark(span)

    def _mark(self, span: tuple[int, int] | None) -> None:
        """An input method's formats are the one way to colour part of a QLineEdit."""
        attributes, text = [], self.field.text()
        if span and text:
            start, end = marked_units(text, span)
            wrong = mistake_format()
            kind, cursor = QInputMethodEvent.AttributeType.TextFormat, self.field.cursorPosition()
            attributes.append(QInputMethodEvent.Attribute(kind, start - cursor, end - start, wrong))
        QCoreApplication.sendEvent(self.field, QInputMethodEvent("", attributes))


def mistake_format() -> QTextCharFormat:
    wrong = QTextCharFormat()
    wrong.setForeground(QColor(current_theme().paper))
    wrong.setBackground(QColor(current_theme().bad))
    return wrong


def marked_units(text: str, span: tuple[int, int]) -> tuple[int, int]:
    """The part of `text` to mark for a mistake at `span`, in the UTF-16 units that Qt counts."""
    # Something missing at the end is marked on the last character.
    start = min(span[0], len(text) - 1)
    first, last = (
        len(text[:index].encode("utf-16-le", "replace")) // 2
        for index in (start, max(span[1], start + 1))
    )
    return first, last
