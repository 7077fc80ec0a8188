"""A table's first rows, beside the choice of its target and features."""

from collections.abc import Collection

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QTableWidget, QTableWidgetItem, QWidget

from gdviz.model.tables import RawTable
from gdviz.model.tables.raw_table import UNUSABLE
from gdviz.render.text.language import translate_now
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import caption, compact_rows, explained, plain_label
from gdviz.ui.widgets.fields import ComboBox
from gdviz.ui.widgets.look import current_theme

CHOOSER_WIDTH = 210
MOST_SHOWN_COLUMNS = 100
LONGEST_CELL = 40


def choosable_names(raw: RawTable) -> tuple[str, ...]:
    """The columns that can be the target or a feature: those of numbers, and those of text."""
    return tuple(column.name for column in raw.columns if column.is_usable or column.has_levels)


class ColumnChooser(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._raw: RawTable | None = None
        self.target = ""
        self.targets, self.cells = ComboBox(), QTableWidget()
        self.boxes: dict[str, QCheckBox] = {}
        self.every = QCheckBox(translate_now("All"))
        self.every.setToolTip(translate_now("Tick every column of numbers, or none."))
        self.list = layouts.scrolling(QWidget())
        self.cells.setAccessibleName(translate_now("First rows"))
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.cells.verticalHeader().hide()
        compact_rows(self.cells, padding=7)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        chooser = layouts.column(
            plain_label(translate_now("Target"), "heading"),
            explained(
                self.targets, translate_now("Target"), translate_now("The column to predict.")
            ),
            plain_label(translate_now("Features"), "heading"),
            self.every,
            explained(
                self.list,
                translate_now("Features"),
                translate_now("The columns to predict it from."),
            ),
            spacing=5,
        )
        for widget in (self.targets, self.list):
            widget.setFixedWidth(CHOOSER_WIDTH)
        layouts.row(chooser, (self.cells, 1), on=self, spacing=14)
        self.targets.activated.connect(self._retarget)
        self.every.clicked.connect(self._tick_all)

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(name for name, box in self.boxes.items() if box.isChecked())

    def show_table(self, raw: RawTable, target: str, features: Collection[str]) -> None:
        self._raw = raw
        self.targets.clear()
        self.targets.addItems(choosable_names(raw))
        self.targets.setCurrentText(target)
        self.cells.clear()
        self.cells.setRowCount(len(raw.preview))
        self.cells.setColumnCount(min(len(raw.columns), MOST_SHOWN_COLUMNS))
        for row, texts in enumerate(raw.preview):
            for place, text in enumerate(texts[:MOST_SHOWN_COLUMNS]):
                cell = QTableWidgetItem(text[:LONGEST_CELL])
                cell.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                self.cells.setItem(row, place, cell)
        self._choose(target, features)
        self.cells.resizeColumnsToContents()

    def _retarget(self) -> None:
        """The old target becomes a feature if the new one was, or is text, or if there is none."""
        assert self._raw
        target, features = self.targets.currentText(), self.features
        swaps = target in features or not features or not self._raw.column(target).is_numeric
        swaps = swaps and self.target in self._raw.usable_names
        self._choose(target, (*features, self.target) if swaps else features)

    def _choose(self, target: str, features: Collection[str]) -> None:
        assert self._raw
        self.target = target
        self.boxes, contents = {}, QWidget()
        column = layouts.column(on=contents, spacing=5, margins=(12, 0, 0, 0))
        for name in choosable_names(self._raw):
            if name != target:
                short = caption(self, name, CHOOSER_WIDTH - 50, Qt.TextElideMode.ElideMiddle)
                box = self.boxes[name] = explained(QCheckBox(short), name)
                box.setChecked(name in features)
                box.clicked.connect(self._follow_choice)
                column.addWidget(box)
        column.addStretch(1)
        self.list.setWidget(contents)
        self._follow_choice()

    def _tick_all(self, ticked: bool) -> None:
        """Text is ticked only by name, since a column of names or notes cannot be fitted."""
        assert self._raw
        numbers = set(self._raw.usable_names)
        for name, box in self.boxes.items():
            box.setChecked(ticked and (name in numbers or box.isChecked()))
        self._follow_choice()

    def _follow_choice(self) -> None:
        assert self._raw
        self.every.setChecked({*self.features, self.target} >= set(self._raw.usable_names))
        theme, headings = current_theme(), []
        roles = dict.fromkeys(self.features, translate_now("feature")) | {
            self.target: translate_now("target")
        }
        for place, column in enumerate(self._raw.columns[:MOST_SHOWN_COLUMNS]):
            role = roles.get(column.name) or UNUSABLE.get(column.kind) or translate_now("not used")
            headings.append(f"{column.name[:LONGEST_CELL]}\n{role}")
            used = theme.accent if column.name == self.target else theme.ink
            for row in range(self.cells.rowCount()):
                if cell := self.cells.item(row, place):
                    colour = QColor(used if column.name in roles else theme.muted)
                    colour.setAlphaF(1 if column.name in roles else 0.7)
                    cell.setForeground(colour)
        self.cells.setHorizontalHeaderLabels(headings)
        self.changed.emit()
