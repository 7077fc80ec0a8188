"""The Regression lab's controls."""

from PySide6.QtWidgets import QWidget

from gdviz.plots.language import tr
from gdviz.ui.labs.fitting import FittingPanel
from gdviz.ui.labs.regression_rows import RowsTable


class Panel(FittingPanel):
    def details(self) -> dict[str, QWidget]:
        return super().details() | {tr("Rows"): RowsTable(self.editor)}
