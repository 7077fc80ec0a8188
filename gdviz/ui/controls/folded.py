"""A drop-down list that offers the usual choices, and the rarer ones on request."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QStyledItemDelegate

from gdviz.model.base.messages import tr
from gdviz.render.text.language import say
from gdviz.render.theme import font
from gdviz.ui.controls.bound import Choice
from gdviz.ui.editing.editor import Editor

MORE = "…"  # the value of the item that unfolds the list


class ListedChoice(NamedTuple):
    """One choice. In the whole list, each `group` but the first has a heading."""

    value: str
    label: str
    usual: bool
    group: str = ""
    about: str = ""


class FoldedChoice(Choice):
    """Lists the usual `entries`, the one in use and "More…", which reopens it with them all."""

    def __init__(
        self,
        editor: Editor,
        path: str,
        entries: Callable[[], Sequence[ListedChoice]],
        **options: Any,
    ) -> None:
        self._entries, self._unfolded = entries, False
        self._shown: list[ListedChoice] = []
        super().__init__(editor, path, **options)
        self.list.setItemDelegate(QStyledItemDelegate(self.list))

    def choose(self, value: Any) -> None:
        if value != MORE:
            super().choose(value)
            return
        self._unfolded = True
        self.show_value()
        # The click that picked the item is still closing the popup.
        QTimer.singleShot(0, self.list, self.list.showPopup)

    def show_value(self) -> None:
        value, entries = self.read(), list(self._entries())
        few = [each._replace(group="") for each in entries if each.usual or each.value == value]
        if not self._unfolded and len(few) < len(entries):
            entries = [*few, ListedChoice(MORE, tr("More…"), True)]
        if entries != self._shown:
            self._shown = entries
            self._fill()
        self.list.setCurrentIndex(self.list.findData(value))

    def _fill(self) -> None:
        items = QStandardItemModel(self.list)
        for group, members in itertools.groupby(self._shown, key=lambda each: each.group):
            if items.rowCount():
                heading = QStandardItem(say(group))
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setFont(font(11, bold=True))
                heading.setSizeHint(QSize(0, 26))
                heading.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
                items.appendRow(heading)
            for entry in members:
                item = QStandardItem(say(entry.label))
                item.setData(entry.value, Qt.ItemDataRole.UserRole)
                item.setToolTip(say(entry.about))
                items.appendRow(item)
        self.list.setModel(items)
