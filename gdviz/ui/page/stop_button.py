"""The button that appears over a picture while it is slow to work out."""

from PySide6.QtWidgets import QPushButton, QWidget

from gdviz.render.text.language import tr
from gdviz.ui.editing.queries import Questions


class StopButton(QPushButton):
    """It floats in a corner of `pane`: in a layout, it would resize the picture being made."""

    def __init__(self, questions: Questions, pane: QWidget) -> None:
        super().__init__(pane)
        self._questions, self._pane = questions, pane
        self.setToolTip(tr("Stop working out this picture, or go on with it."))
        self.clicked.connect(self._toggle)
        questions.progressed.connect(self._follow)
        self.hide()

    def place(self) -> None:
        self.adjustSize()
        self.move(self._pane.width() - self.width() - 8, 4)

    def _follow(self) -> None:
        stopped, share = self._questions.stopped(self._pane), self._questions.share(self._pane)
        if stopped or share is not None:
            done = int(100 * (share or 0))
            self.setText(tr("Resume") if stopped else tr("Stop ({done}%)", done=done))
            self.place()
        self.setVisible(stopped or share is not None)

    def _toggle(self) -> None:
        if self._questions.stopped(self._pane):
            self._questions.resume(self._pane)
        else:
            self._questions.stop(self._pane)
