"""Qt's own widgets, set up as the whole window wants them. The user's text is never markup."""

import html
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLabel, QPushButton, QTableView, QToolButton, QWidget

from gdviz.render.text.language import say, translate_now
from gdviz.ui.widgets.look import set_role

W = TypeVar("W", bound=QWidget)
Keys = str | QKeySequence.StandardKey


def explained(widget: W, name: str, help: str = "") -> W:
    """Give a widget its name for screen readers, and its tool tip."""
    widget.setAccessibleName(say(name))
    widget.setToolTip(say(help))
    return widget


def plain_label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    label = QLabel(say(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    label.setProperty("role", role)
    return label


def tell(label: QLabel, text: str, role: str) -> None:
    """Set a label's text, translated, and its style sheet role."""
    label.setText(say(text))
    set_role(label, role)


def show_if_any(label: QLabel, text: str) -> None:
    """Set a label's text, translated, and hide the label if that is empty."""
    label.setText(say(text))
    label.setVisible(bool(text))


def plain_tip(text: str) -> str:
    """Text for a tool tip, escaped so that Qt cannot take it for HTML."""
    return f"<p>{html.escape(say(text))}</p>"


def caption(
    widget: QWidget, text: str, room: int, cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight
) -> str:
    """Text for a button or a menu, elided to `room` pixels, with & escaped."""
    return widget.fontMetrics().elidedText(text, cut, room).replace("&", "&&")


def button(
    label: str, help: str = "", act: Callable[[], object] | None = None, role: str = ""
) -> QPushButton:
    made = QPushButton(say(label))
    made.setToolTip(say(help))
    made.setProperty("role", role)
    if act:
        made.clicked.connect(lambda: act())
    return made


def tool_button(sign: str, name: str, help: str) -> QToolButton:
    made = QToolButton()
    made.setText(sign)
    return explained(made, name, help)


def compact_rows(table: QTableView, padding: int) -> None:
    """Rows of one line each. Tab leaves the table, instead of going through its cells."""
    table.setTabKeyNavigation(False)
    table.setWordWrap(False)
    rows = table.verticalHeader()
    rows.setSectionResizeMode(rows.ResizeMode.Fixed)
    rows.setMinimumSectionSize(0)
    rows.setDefaultSectionSize(table.fontMetrics().height() + padding)


def offer(widget: QWidget, label: str, act: Callable[[], object], *keys: Keys) -> None:
    """Add to a widget's context menu. The `keys` work while it has the focus."""
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    add_action(widget, label, act, *keys).setShortcutContext(Qt.ShortcutContext.WidgetShortcut)


def add_action(widget: QWidget, label: str, act: Callable[[], object], *keys: Keys) -> QAction:
    """Add an action to a menu or a widget. One of its `keys` must be on a Mac laptop."""
    action = widget.addAction(label, act)
    action.setShortcuts([each for key in keys for each in _sequences(key)])
    return action


def _sequences(key: Keys) -> list[QKeySequence]:
    return [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)


def control_key() -> str:
    """What this system calls Qt's Ctrl: a Mac has ⌘ in its place."""
    return key_names([QKeySequence("Ctrl+A")]).removesuffix("A").removesuffix("+")


def key_names(keys: Iterable[QKeySequence]) -> str:
    """The first two of some keys that do the same, as this system writes them."""
    first, *others = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys)
    return translate_now("{key} or {other}", key=first, other=others[0]) if others else first
