"""Every step's numbers. It follows the current step, and copies into a spreadsheet."""

import functools
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QKeySequence, QShowEvent
from PySide6.QtWidgets import QApplication, QTableView

from gdviz.export.numbers import delimited
from gdviz.figures.figure import Frame
from gdviz.model.base.messages import number
from gdviz.model.labs.base import Result
from gdviz.model.labs.columns import StepColumn
from gdviz.render.text.language import translate_now
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets.basic import compact_rows, offer
from gdviz.ui.widgets.look import current_theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
# PySide takes microseconds to look an enum up, and a table asks for each role of each cell.
TEXT, ALIGNMENT, BACKGROUND = map(
    int, (Role.DisplayRole, Role.TextAlignmentRole, Role.BackgroundRole)
)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
# How many items of a list, such as a batch's rows, a cell shows, and how many are copied.
MOST_SHOWN, MOST_COPIED = 12, 2048


@functools.lru_cache(maxsize=512)
def _text(column: StepColumn, step: int) -> str:
    (value,) = column.cells(slice(step, step + 1))
    return number(value, 5) if isinstance(value, float) else str(value)


class _StepModel(QAbstractTableModel):
    columns: Sequence[StepColumn] = ()
    rows = current = 0
    highlight = QColor()

    def show(self, columns: Sequence[StepColumn], rows: int) -> None:
        self.beginResetModel()
        self.columns, self.rows = columns, rows
        _text.cache_clear()
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role == TEXT:
            return _text(self.columns[index.column()], index.row())
        if role == BACKGROUND and index.row() == self.current:
            return self.highlight
        return RIGHT if role == ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if role == TEXT and orientation == Qt.Orientation.Horizontal:
            return self.columns[section].name
        return RIGHT if role == ALIGNMENT else None


class StepTable(QTableView):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._shown: tuple[Result, int] | None = None
        self._steps = _StepModel(self)
        self.setModel(self._steps)
        self.setAccessibleName(translate_now("All steps"))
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
        offer(self, translate_now("Copy"), self.copy, QKeySequence.StandardKey.Copy)
        offer(self, translate_now("Copy all steps"), lambda: self._copy(slice(None)))
        self.clicked.connect(lambda index: editor.playback.seek(index.row()))
        editor.framed.connect(self._show_frame)

    def copy(self) -> None:
        """Copy the selected rows, or all of them, with their headers and every digit."""
        ranges = self.selectionModel().selection()
        rows = [row for each in ranges.toList() for row in (each.top(), each.bottom())]
        self._copy(slice(min(rows), max(rows) + 1) if rows else slice(None))

    def _copy(self, rows: slice) -> None:
        if self._shown:
            result, focus = self._shown
            columns, steps = result.columns(focus, MOST_COPIED), range(self._steps.rows)[rows]
            QApplication.clipboard().setText("".join(delimited(columns, steps, "\t")))

    def showEvent(self, event: QShowEvent) -> None:
        if frame := self._editor.frame():
            self._show_frame(frame)

    def _widen_lists(self) -> None:
        steps = self._steps
        for column, (_, cells) in enumerate(steps.columns):
            if isinstance(cells(slice(1))[0], tuple):
                firsts = range(min(steps.rows, 5))
                longest = max((steps.data(steps.index(row, column)) for row in firsts), key=len)
                self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(longest) + 60)

    def _show_frame(self, frame: Frame[Any, Any]) -> None:
        if not self.isVisible():
            return
        steps, focus = self._steps, frame.result.focus(frame.view)
        if self._shown != (frame.result, focus):
            self._shown = (frame.result, focus)
            steps.show(frame.result.columns(focus, MOST_SHOWN), frame.result.runs[focus].steps + 1)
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
