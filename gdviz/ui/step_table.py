"""Every step's numbers. It follows the current step, and copies into a spreadsheet."""

from typing import Any

from numpy.typing import NDArray
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QKeySequence, QShowEvent
from PySide6.QtWidgets import QApplication, QTableView

from gdviz.export.numbers import delimited
from gdviz.model.labs.base import Result
from gdviz.model.messages import number
from gdviz.plots.chart import Frame
from gdviz.plots.language import tr
from gdviz.ui.editor import Editor
from gdviz.ui.look import current_theme
from gdviz.ui.widgets import compact_rows, offer

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
# PySide takes microseconds to look an enum up, and a table asks for each role of each cell.
TEXT, ALIGNMENT, BACKGROUND = map(
    int, (Role.DisplayRole, Role.TextAlignmentRole, Role.BackgroundRole)
)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
# A cell that holds a list, such as a batch's rows, shows this many. Copying gives the rest.
MOST_ITEMS = 12


class _Steps(QAbstractTableModel):
    columns: list[tuple[str, NDArray[Any]]] = []  # noqa: RUF012 - replaced, never changed
    current = 0
    highlight = QColor()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.columns[0][1]) if self.columns else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role == TEXT:
            value = self.columns[index.column()][1][index.row()]
            if isinstance(value, tuple):
                return " ".join(map(str, value[:MOST_ITEMS])) + " …" * (len(value) > MOST_ITEMS)
            return number(value, 5) if isinstance(value, float) else str(value)
        if role == BACKGROUND and index.row() == self.current:
            return self.highlight
        return RIGHT if role == ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if role == TEXT and orientation == Qt.Orientation.Horizontal:
            return self.columns[section][0]
        return RIGHT if role == ALIGNMENT else None


class StepTable(QTableView):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._shown: tuple[Result, int] | None = None
        self._steps = _Steps(self)
        self.setModel(self._steps)
        self.setAccessibleName(tr("All steps"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        compact_rows(self, padding=7)
        self.horizontalHeader().setDefaultSectionSize(
            self.fontMetrics().horizontalAdvance("-1.2345e-100") + 8
        )
        self.horizontalHeader().setHighlightSections(False)
        offer(self, tr("Copy"), self.copy, QKeySequence.StandardKey.Copy)
        offer(self, tr("Copy all steps"), lambda: self._copy(slice(None)))
        self.clicked.connect(lambda index: editor.playback.seek(index.row()))
        editor.framed.connect(self._follow)

    def copy(self) -> None:
        """Copy the selected rows, or all of them, with their headers and every digit."""
        ranges = self.selectionModel().selection()
        rows = [row for each in ranges.toList() for row in (each.top(), each.bottom())]
        self._copy(slice(min(rows), max(rows) + 1) if rows else slice(None))

    def _copy(self, rows: slice) -> None:
        columns = [(name, values[rows]) for name, values in self._steps.columns]
        QApplication.clipboard().setText("".join(delimited(columns, "\t")))

    def showEvent(self, event: QShowEvent) -> None:
        if frame := self._editor.frame():
            self._follow(frame)

    def _widen_lists(self) -> None:
        steps = self._steps
        for column, (_, values) in enumerate(steps.columns):
            if isinstance(values[0], tuple):
                firsts = range(min(len(values), 5))
                longest = max((steps.data(steps.index(row, column)) for row in firsts), key=len)
                self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(longest) + 60)

    def _follow(self, frame: Frame[Any, Any]) -> None:
        if not self.isVisible():
            return
        steps, focus = self._steps, frame.result.focus(frame.view)
        if self._shown != (frame.result, focus):
            self._shown = (frame.result, focus)
            steps.beginResetModel()
            steps.columns = frame.result.columns(focus)
            steps.endResetModel()
            self.setColumnWidth(
                0, self.fontMetrics().horizontalAdvance(f"{frame.result.steps}") + 30
            )
            self._widen_lists()
            steps.current = -1
        steps.highlight = QColor(current_theme().accent)
        steps.highlight.setAlpha(50)
        if (current := min(frame.step, steps.rowCount() - 1)) != steps.current:
            steps.current = current
            self.scrollTo(steps.index(current, max(self.columnAt(0), 0)))
            self.viewport().update()
