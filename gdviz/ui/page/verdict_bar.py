"""Shows how the run ended, with a button for each suggested fix."""

import functools
from collections.abc import Hashable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from gdviz.model.base.messages import tr
from gdviz.model.base.suggestions import Suggestion
from gdviz.render.text.language import say, translate_now
from gdviz.ui.editing.editor import Editor, SolveStopped
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import button, plain_label, plain_tip, tell

MOST_SUGGESTIONS = 2


class _LabelHolder(QWidget):
    """Holds a label outside any layout, so that new text does not lay the window out again."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.label = plain_label(text, "muted")
        self.label.setParent(self)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label.setFixedSize(self.size())


class VerdictBar(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._suggestions: tuple[Suggestion, ...] = ()
        self._shown: object = None
        holder = _LabelHolder(
            translate_now("Getting ready… The very first start takes a few seconds.")
        )
        self.message = holder.label
        self.buttons = [QPushButton() for _ in range(MOST_SUGGESTIONS)]
        self._progress = QProgressBar(textVisible=False, maximum=1000)
        self._progress.setFixedWidth(70)
        self.stop = button(
            translate_now("Stop"), translate_now("Stop working out this run."), editor.stop_solving
        )
        self.resume = button(
            translate_now("Resume"),
            translate_now("Work out this run again."),
            editor.resume_solving,
        )
        parts = *self.buttons, self._progress, self.stop, self.resume
        layouts.row((holder, 1), *parts, on=self, spacing=14)
        for widget in parts:
            widget.hide()
        for index, offer in enumerate(self.buttons):
            offer.setProperty("role", "" if index else "primary")
            offer.clicked.connect(functools.partial(self._apply_suggestion, index))
        editor.solved.connect(self._refresh)
        editor.changed.connect(self._refresh)
        editor.prediction_changed.connect(self._refresh)
        editor.unfinished_changed.connect(self._refresh)
        editor.jobs.progressed.connect(self._show_progress)
        self._refresh()
        self._fix_height()
        # A lesson hides it until the answer, and nothing should move then.
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)

    def showEvent(self, event: QShowEvent) -> None:
        self._fix_height()

    def _fix_height(self) -> None:
        """Three lines whatever the message, so that the pictures never jump."""
        self.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 2)

    def _refresh(self) -> None:
        editor = self._editor
        error, result = editor.error, editor.result
        focus = result.focus(editor.view) if result else 0
        state = error, result, focus, bool(editor.unfinished), editor.predicting
        if self._shown == state:
            return
        self._shown = state
        self.resume.setVisible(isinstance(error, SolveStopped))
        if editor.unfinished:
            text = translate_now(
                "What you typed is not in use yet. The picture shows the formula before it."
            )
            tone, self._suggestions = "muted", ()
        elif error:
            text, tone, self._suggestions = error.message, "bad", ()
        elif editor.predicting:
            text = tr("Predict first. Space plays the run, and P shows everything.")
            tone, self._suggestions = "muted", ()
        elif result:
            text, tone, self._suggestions = (
                result.verdict(focus),
                result.tone(focus),
                result.suggestions(focus),
            )
        else:
            return
        tell(self.message, text, tone)
        self.message.setToolTip(plain_tip(text))
        # Selectable text that is first laid out while painting is then painted again.
        self.message.heightForWidth(self.message.width())
        for index, offer in enumerate(self.buttons):
            offer.setVisible(index < len(self._suggestions))
            if index < len(self._suggestions):
                offer.setText(say(self._suggestions[index].label))

    def _apply_suggestion(self, index: int, *_: object) -> None:
        # A suggestion for a result that is about to be replaced may not fit the new scene.
        if self._editor.current_result:
            self._editor.change(self._suggestions[index].changes)

    def _show_progress(self, key: Hashable, share: float) -> None:
        if isinstance(key, tuple) and key[0] is self._editor:
            self._progress.setValue(int(1000 * share))
            self._progress.setVisible(share < 1)
        if key == (self._editor, "solve"):
            self.stop.setVisible(share < 1)
