"""The controls that settle how a table is read."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from gdviz.model.base.settings import fields_of, setting_of
from gdviz.model.tables import ReadOptions
from gdviz.render.text.language import translate_now
from gdviz.ui.widgets.basic import explained, plain_label
from gdviz.ui.widgets.fields import ComboBox


class OptionsForm(QWidget):
    """A field for each of the `ReadOptions`: a drop-down list, or a text box for the first row."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lists = {name: ComboBox() for name in fields_of(ReadOptions) if name != "first_row"}
        self.first_row = QLineEdit(placeholderText=translate_now("automatic"))
        self.first_row.setValidator(QRegularExpressionValidator("([1-9][0-9]{0,6})?", self))
        self.first_row.textEdited.connect(self.changed)
        for name, choice in self.lists.items():
            self._fill(name, setting_of(ReadOptions, name).choices or {})
            choice.activated.connect(self.changed)
        self._fill("header", {True: translate_now("yes"), False: translate_now("no")})
        self.lists["worksheet"].setEnabled(False)

        grid = QGridLayout(self)
        grid.setHorizontalSpacing(12)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, name in enumerate(fields_of(ReadOptions)):
            setting, field = setting_of(ReadOptions, name), self.lists.get(name, self.first_row)
            explained(field, setting.label, setting.help)
            row, column = divmod(place, 3)
            grid.addWidget(plain_label(setting.label, wrap=False), row, 2 * column)
            grid.addWidget(field, row, 2 * column + 1)
            grid.setColumnStretch(2 * column + 1, 1)

    @property
    def options(self) -> ReadOptions:
        chosen = {name: choice.currentData() for name, choice in self.lists.items()}
        return ReadOptions(first_row=int(self.first_row.text() or 0) or None, **chosen)

    def show_options(self, options: ReadOptions, worksheets: Sequence[str]) -> None:
        """Show these choices. A text file has no `worksheets`, and a workbook has some."""
        self._fill("worksheet", {name: name for name in worksheets})
        applicable = {"decimal", "header"}
        applicable |= {"worksheet"} if worksheets else {"separator", "encoding"}
        for name, choice in self.lists.items():
            choice.setCurrentIndex(max(choice.findData(getattr(options, name)), 0))
            choice.setEnabled(name in applicable)
        self.first_row.setText(str(options.first_row or ""))

    def _fill(self, name: str, choices: Mapping[Any, str]) -> None:
        self.lists[name].offer({None: translate_now("automatic"), **choices})
