"""The table's rows as cells, so that points can be read exactly and edited by keyboard."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTableView

from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.numbers import read_number, typed
from gdviz.model.base.settings import unknown
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.tables import Table
from gdviz.render.text.language import translate_now
from gdviz.ui.editing.editor import Editor
from gdviz.ui.views.step_table import ALIGNMENT, RIGHT, ROOT, TEXT, Index
from gdviz.ui.widgets.basic import compact_rows, control_key, offer

EDIT = int(Qt.ItemDataRole.EditRole)
Edit = Callable[[FittingScene], FittingScene]


class _Cells(QAbstractTableModel):
    def __init__(
        self, problem: FitProblem, apply: Callable[[Edit], bool], parent: QTableView
    ) -> None:
        super().__init__(parent)
        self.problem, self._apply = problem, apply

    @property
    def table(self) -> Table:
        return self.problem.table

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.table.rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.table.names)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role not in (TEXT, EDIT):
            return RIGHT if role == ALIGNMENT else None
        name = self.table.names[index.column()]
        value = self.table[name][index.row()]
        if levels := self.problem.levels_of(name):
            return levels.names[int(value)]
        return typed(value if role == EDIT else float(f"{value:.7g}"))

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        row, name = index.row(), self.table.names[index.column()]
        return value != self.data(index, EDIT) and self._apply(
            lambda scene: scene.with_row_changed(
                row, {name: _read_cell(scene.problem, name, value)}
            )
        )

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if role != TEXT:
            return RIGHT if role == ALIGNMENT else None
        across = orientation == Qt.Orientation.Horizontal
        return self.table.names[section] if across else section + 1

    def show(self, problem: FitProblem) -> None:
        table = problem.table
        if (table.rows, table.names) == (self.table.rows, self.table.names):
            self.problem = problem
            self.dataChanged.emit(
                self.index(0, 0), self.index(table.rows - 1, len(table.names) - 1)
            )
        else:
            self.beginResetModel()
            self.problem = problem
            self.endResetModel()


def _read_cell(problem: FitProblem, name: str, text: str) -> float:
    """A typed number or, in a column of text, the position of one of its texts."""
    if not (levels := problem.levels_of(name)):
        return read_number(text)
    if text.strip() not in levels.names:
        unseen = tr("No row has “{level}” in “{name}”.", level=text[:60], name=name)
        raise unknown(unseen, text, levels.names)
    return levels.names.index(text.strip())


class RowsTable(QTableView):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._cells = _Cells(self._editor.scene.problem, self._apply, self)
        self.setModel(self._cells)
        self.setAccessibleName(translate_now("Rows"))
        self.setToolTip(
            translate_now(
                "Type to change a cell. {key}+D copies a row, and Delete removes it.",
                key=control_key(),
            )
        )
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        compact_rows(self, padding=11)
        offer(self, translate_now("Add a copy of this row"), self._add, "Ctrl+D", "Ins")
        offer(self, translate_now("Delete this row"), self._remove, "Del", "Backspace")
        editor.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        problem = self._editor.scene.problem
        if self.isVisible() and problem is not self._cells.problem:
            self._cells.show(problem)

    def _apply(self, edit: Edit) -> bool:
        try:
            self._editor.change({"scene": edit(self._editor.scene)})
        except InputError as error:
            self._editor.report(error)
            return False
        return True

    def _add(self) -> None:
        row = max(self.currentIndex().row(), 0)
        self._apply(lambda scene: scene.with_row_added({}, like=row))
        self.setCurrentIndex(self._cells.index(self._cells.rowCount() - 1, 0))

    def _remove(self) -> None:
        if (row := self.currentIndex().row()) >= 0:
            self._apply(lambda scene: scene.without_row(row))
            self.setCurrentIndex(self._cells.index(min(row, self._cells.rowCount() - 1), 0))
