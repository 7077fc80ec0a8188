"""The File, Edit and View menus."""

import functools
from typing import TYPE_CHECKING

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from gdviz.model.labs import LAB_TITLES
from gdviz.plots.language import say, tr
from gdviz.ui import recent
from gdviz.ui.transport import COMMANDS, Command

if TYPE_CHECKING:
    from gdviz.ui.window import Window

Keys = QKeySequence.StandardKey


def add_menus(window: "Window") -> None:
    bar = window.menuBar()
    _fill_file(bar.addMenu(tr("&File")), window)
    _fill_edit(bar.addMenu(tr("&Edit")), window)
    _fill_view(bar.addMenu(tr("&View")), window)


def _fill_file(menu: QMenu, window: "Window") -> None:
    files = window.files
    menu.addAction(tr("&Open…"), Keys.Open, files.choose_and_open)
    recents = menu.addMenu(tr("Open &recent"))
    recents.aboutToShow.connect(lambda: _fill_recent(recents, window))
    menu.addSeparator()
    menu.addAction(tr("&Save"), Keys.Save, lambda: files.save())
    menu.addAction(tr("Save &as…"), QKeySequence("Ctrl+Shift+S"), lambda: files.save(ask=True))
    menu.addSeparator()
    menu.addAction(tr("Save as &PNG…"), files.save_picture)
    menu.addAction(tr("&Export…"), QKeySequence("Ctrl+E"), files.export)
    menu.addSeparator()
    menu.addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), window.close)


def _fill_recent(menu: QMenu, window: "Window") -> None:
    menu.clear()
    paths = recent.recent_files()
    for path in paths:
        label = f"{path.name}  ({path.parent})".replace("&", "&&")
        menu.addAction(label, functools.partial(window.files.open, path))
    menu.addSeparator()
    menu.addAction(tr("Clear the list"), lambda: recent.set_recent_files([])).setEnabled(
        bool(paths)
    )


def _fill_edit(menu: QMenu, window: "Window") -> None:
    undo = menu.addAction(tr("&Undo"), lambda: window.page.editor.undo())
    undo.setShortcuts(Keys.Undo)
    redo = menu.addAction(tr("&Redo"), lambda: window.page.editor.redo())
    redo.setShortcuts(Keys.Redo)
    menu.addSeparator()
    menu.addAction(tr("Copy the &picture"), QKeySequence("Ctrl+Shift+C"), window.files.copy_picture)
    menu.addAction(tr("Paste a &table"), QKeySequence("Ctrl+Shift+V"), window.files.paste_table)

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
