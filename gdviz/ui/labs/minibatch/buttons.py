"""A choice whose usual values are a row of buttons."""

import functools
from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QMenu, QPushButton

from gdviz.model.base.messages import joined
from gdviz.render.text.language import say, translate_now
from gdviz.ui.controls.bound import Control
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets.basic import button, plain_label, show_if_any
from gdviz.ui.widgets.look import set_role

Options = Mapping[Any, tuple[str, str]]  # each value's label and explanation


class Buttons(Control):
    """The `others` are in a menu at the end of the row. When one is chosen, it is named below."""

    def __init__(
        self,
        editor: Editor,
        path: str,
        usual: Options,
        others: Options | None = None,
        **options: Any,
    ) -> None:
        super().__init__(editor, path, **options)
        self.label.hide()
        self.row.setSpacing(4)
        self.buttons = {value: self._button(*texts) for value, texts in usual.items()}
        for value, each in self.buttons.items():
            each.setCheckable(True)
            each.clicked.connect(lambda _, value=value: self.choose(value))
        self._others = others or {}
        self.more = self._menu_button() if others else None
        self.other = plain_label(role="muted")
        self.column.addWidget(self.other)
        self.show_value()

    def show_value(self) -> None:
        chosen = self.read()
        for value, each in self.buttons.items():
            each.setChecked(value == chosen)
            set_role(each, "primary" if value == chosen else "")
        show_if_any(self.other, joined(self._others.get(chosen, ()), ". "))
        if self.more:
            set_role(self.more, "primary" if chosen in self._others else "")
            for action in self.more.menu().actions():
                action.setChecked(action.data() == chosen)

    def _button(self, label: str, about: str) -> QPushButton:
        made = button(label, about)
        made.setMinimumWidth(50)
        made.setAccessibleName(f"{say(self.setting.label)}: {made.text()}")
        self.row.addWidget(made, 1)
        return made

    def _menu_button(self) -> QPushButton:
        more = self._button(translate_now("Others"), self.setting.help)
        menu = QMenu(more, toolTipsVisible=True)
        for value, (label, about) in self._others.items():
            action = menu.addAction(say(label), functools.partial(self.choose, value))
            action.setData(value)
            action.setCheckable(True)
            action.setToolTip(say(about))
        more.setMenu(menu)
        return more
