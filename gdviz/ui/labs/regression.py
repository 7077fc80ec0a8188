"""The Regression lab's controls."""

from PySide6.QtWidgets import QWidget

from gdviz.render.text.language import translate_now
from gdviz.ui.labs.fitting.panel import FittingPanel
from gdviz.ui.labs.fitting.rows import RowsTable


class Panel(FittingPanel):
    def details(self) -> dict[str, QWidget]:
        return super().details() | {translate_now("Rows"): RowsTable(self.editor)}
