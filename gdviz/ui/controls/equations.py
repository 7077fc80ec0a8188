"""A box for an update rule's equations, which take effect as they are typed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from gdviz.model.base.messages import InputError
from gdviz.model.base.settings import setting_of
from gdviz.model.optimize import Method
from gdviz.render.text.language import say
from gdviz.ui.controls.bound import Control
from gdviz.ui.controls.formula import marked_units, mistake_format
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets.fields import SceneBox
from gdviz.ui.widgets.look import set_role

FEWEST_LINES, MOST_LINES = 3, 20


class _Box(SceneBox):
    """A text box that grows and shrinks with its lines."""

    def __init__(self) -> None:
        super().__init__()
        self.setLineWrapMode(SceneBox.LineWrapMode.WidgetWidth)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        # Qt wraps only the lines in view, and counts each of the others as one until asked.
        block, lines = self.document().firstBlock(), 0
        while block.isValid() and lines < MOST_LINES:
            self.blockBoundingRect(block)
            block, lines = block.next(), lines + block.lineCount()
        lines = min(max(lines, FEWEST_LINES), MOST_LINES)
        self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 1) + 20)


class Equations(Control):
    """The rule of the `Method` at `path`. While it has a mistake, the last good one stays."""

    def __init__(self, editor: Editor, path: str) -> None:
        super().__init__(
            editor,
            f"{path}.rule",
            setting_of(Method, "rule"),
            read=lambda: editor.value(path).definition.equations,
            # To a Method, no text at all means the example rule.
            write=lambda text: {path: editor.value(path).with_rule(text or " ")},
        )
        self.label.hide()
        self.field = _Box()
        self.field.setPlaceholderText(say(self.setting.help))
        self.add(self.field, 1)
        self._scene, self._dragged = editor.scene, False
        self.show_value()
        self.field.textChanged.connect(self._type)
        self.field.left.connect(editor.end_gesture)
        editor.dragging.connect(self._note_drag)

    def show_value(self) -> None:
        self.field.show_text(self.read())

    def show_error(self, error: InputError | None) -> None:
        super().show_error(error)
        set_role(self.field, "bad" if error else "")
        marks, text = [], self.field.toPlainText()
        if error and error.span and text:
            start, end = marked_units(text, error.span)
            cursor, mark = self.field.textCursor(), QTextEdit.ExtraSelection()
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            mark.cursor, mark.format = cursor, mistake_format()
            marks.append(mark)
        self.field.setExtraSelections(marks)
        self.editor.mark_unfinished(self, error is not None)

    def _type(self) -> None:
        self.show_error(self.commit(self.field.toPlainText, typing=True))

    def _note_drag(self) -> None:
        self._dragged = True

    def _on_document_changed(self) -> None:
        """Show the rule after an edit, but keep half-typed text through a drag or a zoom."""
        if self.editor.scene is not self._scene:
            if not self._dragged:
                super()._on_document_changed()
            self._scene, self._dragged = self.editor.scene, False
