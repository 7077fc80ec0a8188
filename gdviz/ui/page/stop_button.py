"""The button that appears over a picture while it is slow to work out."""

from PySide6.QtWidgets import QPushButton, QWidget

from gdviz.render.text.language import translate_now
from gdviz.ui.editing.queries import AsyncQueries


class StopButton(QPushButton):
    """It floats in a corner of `pane`: in a layout, it would resize the picture being made."""

    def __init__(self, queries: AsyncQueries, pane: QWidget) -> None:
        super().__init__(pane)
        self._queries, self._pane = queries, pane
        self.setToolTip(translate_now("Stop working out this picture, or go on with it."))
        self.clicked.connect(self._toggle)
        queries.progressed.connect(self._refresh)
        self.hide()

    def place(self) -> None:
        self.adjustSize()
        self.move(self._pane.width() - self.width() - 8, 4)

    def _refresh(self) -> None:
        stopped, share = self._queries.stopped(self._pane), self._queries.share(self._pane)
        if stopped or share is not None:
            done = int(100 * (share or 0))
            self.setText(
                translate_now("Resume") if stopped else translate_now("Stop ({done}%)", done=done)
            )
            self.place()
        self.setVisible(stopped or share is not None)

    def _toggle(self) -> None:
        if self._queries.stopped(self._pane):
            self._queries.resume(self._pane)
        else:
            self._queries.stop(self._pane)
