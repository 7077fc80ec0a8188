"""How each runner of a race did. Its rows also hide and highlight them."""

from collections.abc import Hashable
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableWidget, QTableWidgetItem

from gdviz.figures.figure import Frame
from gdviz.model.base.messages import tr
from gdviz.model.labs.race import (
    MOST_RUNNERS,
    RaceResult,
    standings,
    toggling_hidden,
    toggling_highlight,
)
from gdviz.render.text.language import say, translate_now
from gdviz.render.theme import Style, Theme, font
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets.basic import compact_rows, offer, plain_tip
from gdviz.ui.widgets.swatch import run_icon

TEXT_SIZE = 12
SHOWN, NAME, STEPS, COST, VALUE, VERDICT = COLUMNS = range(6)
NAME_WIDTH = 136
GRADIENT_CALLS = (
    tr("∇f calls"),
    tr("Gradient evaluations. Nelder–Mead needs none, so its count is of f alone."),
)
LONG_OUTCOMES = tr("oscillating"), tr("unfinished"), tr("improving"), tr("flat spot")
FINAL_VALUE = tr("Final f")
Align, Check, Flag = Qt.AlignmentFlag, Qt.CheckState, Qt.ItemFlag


class ResultsTable(QTableWidget):
    """`cost` is the heading and explanation of the work that a run took; `value` heads its end."""

    def __init__(
        self, editor: Editor, cost: tuple[str, str] = GRADIENT_CALLS, value: str = FINAL_VALUE
    ) -> None:
        super().__init__(0, len(COLUMNS))
        self._editor = editor
        self._looks: list[Hashable] = []
        self.setAccessibleName(translate_now("Results"))
        self.setToolTip(
            translate_now("Untick a run to hide it (Space). Click it to highlight it (Enter).")
        )
        self.setFont(font(TEXT_SIZE))
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        compact_rows(self, padding=6)
        self._head_columns(cost, value)
        offer(self, translate_now("Copy"), self.copy, QKeySequence.StandardKey.Copy)
        self.cellClicked.connect(self._toggle)
        editor.framed.connect(self._follow)

    def _head_columns(self, cost: tuple[str, str], value: str) -> None:
        header, measure = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        outcomes = [say(each) for each in LONG_OUTCOMES]
        # Each column's heading, explanation and widest usual entry.
        columns = (
            ("", translate_now("Whether the run is on show."), "00"),
            (translate_now("Runner"), translate_now("Click one to highlight it."), ""),
            (
                translate_now("Steps"),
                translate_now("The fewest that reached the goal are in bold."),
                "00,000",
            ),
            (say(cost[0]), say(cost[1]), "00,000"),
            (say(value), translate_now("The value where it ended."), "-0.00e-00"),
            (translate_now("Verdict"), translate_now("How it ended."), max(outcomes, key=measure)),
        )
        header.setFont(self.font())
        header.setMinimumSectionSize(0)
        header.setSectionsClickable(False)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for column, (title, about, widest) in enumerate(columns):
            heading = QTableWidgetItem(title)
            heading.setToolTip(about)
            heading.setTextAlignment(_alignment(column))
            self.setHorizontalHeaderItem(column, heading)
            self.setColumnWidth(column, max(measure(title) + 12, measure(widest) + 11))

    def applies(self) -> bool:
        return bool(self._editor.result and len(self._editor.result.runs) > 1)

    def sizeHint(self) -> QSize:
        fixed = sum(self.columnWidth(column) for column in COLUMNS if column != NAME)
        rows = MOST_RUNNERS * self.verticalHeader().defaultSectionSize()
        return QSize(fixed + NAME_WIDTH, rows + self.horizontalHeader().sizeHint().height())

    def texts(self) -> list[list[str]]:
        """The rows as they read, from the name on."""
        rows = range(self.rowCount())
        return [[self._cell(row, at).text() for at in COLUMNS[NAME:]] for row in rows]

    def copy(self) -> None:
        rows = [[self.model().headerData(at, Qt.Orientation.Horizontal) for at in COLUMNS[NAME:]]]
        # Its number also keeps a spreadsheet from reading a typed rule's name as a formula.
        rows += [[f"{place}. {name}", *rest] for place, (name, *rest) in enumerate(self.texts(), 1)]
        QApplication.clipboard().setText("".join("\t".join(row) + "\n" for row in rows))

    def showEvent(self, event: QShowEvent) -> None:
        if frame := self._editor.frame():
            self._follow(frame)

    def event(self, event: QEvent) -> bool:
        # Elsewhere, Space plays.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(event.key() == Qt.Key.Key_Space)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            column = SHOWN if event.key() == Qt.Key.Key_Space else NAME
            self._toggle(max(self.currentRow(), 0), column)
        else:
            super().keyPressEvent(event)

    def _toggle(self, row: int, column: int) -> None:
        toggling = toggling_hidden if column == SHOWN else toggling_highlight
        self._editor.change(toggling(self._editor.view, row))

    def _cell(self, row: int, column: int) -> QTableWidgetItem:
        if (cell := self.item(row, column)) is None:
            cell = QTableWidgetItem()
            cell.setFlags(Flag.ItemIsEnabled)
            cell.setTextAlignment(_alignment(column))
            self.setItem(row, column, cell)
        return cell

    def _follow(self, frame: Frame[RaceResult, Any]) -> None:
        if not self.isVisible():
            return
        result, view, rows = frame.result, frame.view, standings(frame.result)
        if self.rowCount() != len(rows):
            self.setRowCount(len(rows))
            self._looks = [None] * len(rows)
        for row, standing in enumerate(rows):
            texts = standing.name, standing.steps, standing.cost, standing.value
            for column, text in enumerate((*texts, standing.outcome), NAME):
                self._cell(row, column).setText(say(text))
            self._cell(row, VERDICT).setToolTip(plain_tip(result.verdict(row)))
            look = (result.tone(row), standing.won, row in view.hidden, row == result.focus(view))
            if self._looks[row] != (frame.theme, look):
                self._looks[row] = (frame.theme, look)
                self._dress(row, frame.theme, *look)

    def _dress(
        self, row: int, theme: Theme, tone: str, won: bool, hidden: bool, focus: bool
    ) -> None:
        wash = Style(theme.accent, opacity=0.16 * focus).qcolour()
        for column in COLUMNS:
            colour = theme.muted if hidden else getattr(theme, tone if column == VERDICT else "ink")
            self._cell(row, column).setForeground(QColor(colour))
            self._cell(row, column).setBackground(wash)
        self._cell(row, SHOWN).setCheckState(Check.Unchecked if hidden else Check.Checked)
        self._cell(row, NAME).setIcon(run_icon(theme, row, hidden))
        self._cell(row, STEPS).setFont(font(TEXT_SIZE, bold=won))


def _alignment(column: int) -> Qt.AlignmentFlag:
    sides = {NAME: Align.AlignLeft, VERDICT: Align.AlignHCenter}
    return sides.get(column, Align.AlignRight) | Align.AlignVCenter
