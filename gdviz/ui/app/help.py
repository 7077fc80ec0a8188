"""The Help menu's boxes: the keys, and the versions in use."""

import platform
import re
from collections.abc import Iterable, Iterator
from importlib import metadata

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QMenu, QMessageBox, QWidget

from gdviz.render.text.language import say, translate_now
from gdviz.ui.app import presenter
from gdviz.ui.dialogs.waiting import message_box
from gdviz.ui.page.transport import COMMANDS
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import key_names, plain_label
from gdviz.ui.widgets.icons import icon

LIBRARIES = ("PySide6-Essentials", "pyqtgraph", "numpy", "scipy", "sympy", "numba", "llvmlite")


def versions() -> str:
    lines = [f"gdviz {metadata.version('gdviz')}", f"Python {platform.python_version()}"]
    lines += [f"{name} {metadata.version(name)}" for name in LIBRARIES]
    return "\n".join([*lines, platform.platform()])


def show_about(window: QWidget) -> QMessageBox:
    box = message_box(window, f"{translate_now('See gradient descent work.')}\n\n{versions()}")
    box.setWindowTitle(translate_now("About gdviz"))
    box.setIconPixmap(icon("gdviz").pixmap(72))
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.open()
    return box


def show_shortcuts(window: QWidget, menu_bar: Iterable[QMenu]) -> QDialog:
    groups = {
        translate_now("Playback"): [
            (command.key_name, say(command.label)) for command in COMMANDS.values()
        ],
        translate_now("In the picture"): [
            (translate_now("Shift+arrows"), translate_now("Move the start")),
            (translate_now("Click"), translate_now("Start there")),
            (translate_now("Drag"), translate_now("Pan, or turn the 3D view")),
            (translate_now("Wheel"), translate_now("Zoom")),
        ],
    }
    presenting = {
        translate_now("Presenting"): [
            (key_names([QKeySequence(command.keys[0])]), say(command.label))
            for command in presenter.COMMANDS
        ],
    }
    menus = {translate_now("Menus"): [key for menu in menu_bar for key in _shortcuts(menu)]}
    dialog = QDialog(window)
    dialog.setWindowTitle(translate_now("Keyboard shortcuts"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    columns = layouts.row(spacing=36)
    for part in (groups, presenting, menus):
        form = QFormLayout(horizontalSpacing=16, verticalSpacing=4)
        for title, keys in part.items():
            form.addRow(plain_label(title, "heading"))
            for key, action in keys:
                form.addRow(plain_label(key, "muted", wrap=False), plain_label(action, wrap=False))
        columns.addLayout(form)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    layouts.column(columns, buttons, on=dialog, spacing=12, margins=(20, 16, 20, 14))
    dialog.show()
    return dialog


def _shortcuts(menu: QMenu) -> Iterator[tuple[str, str]]:
    for action in menu.actions():
        if not action.shortcut().isEmpty():
            # Qt also binds Undo to F14, which few keyboards have.
            key = key_names(each for each in action.shortcuts() if each != QKeySequence("F14"))
            # Korean labels end in their mnemonic, as in 열기(O).
            yield key, re.sub(r"\(\w\)$", "", action.iconText())
