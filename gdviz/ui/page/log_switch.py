"""The switch for a logarithmic step axis, which appears beside any chart of a run's history."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from gdviz.figures.history import HISTORY_CHARTS
from gdviz.model.base.settings import setting_of
from gdviz.model.labs.base import View
from gdviz.render.chart import Chart
from gdviz.render.text.language import say, translate_now
from gdviz.render.theme import font
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets.basic import explained


class LogSwitch(QCheckBox):
    """It floats at the end of the step axis of `pane`, and so takes no room from anything."""

    def __init__(self, editor: Editor, pane: QWidget) -> None:
        super().__init__(translate_now("log"), pane)
        self._editor, self._pane = editor, pane
        setting = setting_of(View, "log_steps")
        explained(self, say(setting.label), say(setting.help))
        self.setFont(font(12))
        self.clicked.connect(lambda: editor.change({"view.log_steps": self.isChecked()}))
        self.hide()

    def place(self) -> None:
        self.adjustSize()
        self.move(self._pane.width() - self.width() - 6, self._pane.height() - self.height() - 3)

    def follow(self, charts: Sequence[Chart]) -> None:
        self.setChecked(self._editor.view.log_steps)
        self.setVisible(bool(charts) and charts[-1].name in HISTORY_CHARTS)
