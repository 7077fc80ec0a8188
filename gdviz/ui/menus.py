"""The Edit, View and Help menus."""

import functools
from typing import TYPE_CHECKING

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from gdviz.model.labs import LAB_TITLES
from gdviz.plots.language import say, tr
from gdviz.ui.transport import COMMANDS, Command

if TYPE_CHECKING:
    from gdviz.ui.window import Window

Keys = QKeySequence.StandardKey


def add_menus(window: "Window") -> None:
    bar = window.menuBar()
    window.files.fill(bar.addMenu(tr("&File")))
    _fill_edit(bar.addMenu(tr("&Edit")), window)
    _fill_view(bar.addMenu(tr("&View")), window)


def _fill_edit(menu: QMenu, window: "Window") -> None:
    undo = menu.addAction(tr("&Undo"), lambda: window.page.editor.undo())
    undo.setShortcuts(Keys.Undo)
    redo = menu.addAction(tr("&Redo"), lambda: window.page.editor.redo())
    redo.setShortcuts(Keys.Redo)
    menu.addSeparator()
    menu.addAction(tr("Copy the &picture"), QKeySequence("Ctrl+Shift+C"), window.files.copy_picture)

    def follow() -> None:
        undo.setEnabled(window.page.editor.history.can_undo)
        redo.setEnabled(window.page.editor.history.can_redo)

    window.page_changed.connect(follow)


def _fill_view(menu: QMenu, window: "Window") -> None:
    for index, (lab, title) in enumerate(LAB_TITLES.items(), 1):
        key = QKeySequence(f"Ctrl+{index}")
        menu.addAction(say(title), key, functools.partial(window.show_lab, lab))
    menu.addSeparator()
    menu.addAction(
        tr("&Fit the picture"), QKeySequence("Ctrl+0"), lambda: window.page.panel.fit_view()
    )

    def play(command: Command) -> None:
        command.act(window.page.editor.playback)

    playback = menu.addMenu(tr("&Playback"))
    for command in COMMANDS.values():
        label = f"{say(command.label)}\t{command.key_name}"
        playback.addAction(label, functools.partial(play, command))

    themes = menu.addMenu(tr("&Theme"))
    group = QActionGroup(themes)
    for name, label in (("", tr("As the system")), ("light", tr("Light")), ("dark", tr("Dark"))):
        action = themes.addAction(label, functools.partial(window.set_theme, name))
        action.setCheckable(True)
        action.setChecked(name == window.theme_name)
        group.addAction(action)
