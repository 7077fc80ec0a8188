"""The menu bar."""

import functools
from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gdviz.model.labs import LAB_TITLES
from gdviz.render.text.language import LANGUAGES, current_language, say, translate_now
from gdviz.ui import recent
from gdviz.ui.app.help import show_about, show_shortcuts
from gdviz.ui.app.presenter import Presenter
from gdviz.ui.dialogs.check import CheckDialog
from gdviz.ui.lessons.lessons import Lessons
from gdviz.ui.page.stage_bar import STAGE_KEYS, step_stage
from gdviz.ui.page.transport import COMMANDS, Command
from gdviz.ui.page.workspace import Workspace
from gdviz.ui.saving.files import Files
from gdviz.ui.widgets.basic import add_action

Keys = QKeySequence.StandardKey
Role = QAction.MenuRole


class Menus(QObject):
    """Builds the window's menu bar, and connects its actions to the parts that carry them out."""

    theme_chosen = Signal(str)
    language_chosen = Signal(str)

    def __init__(
        self,
        window: QMainWindow,
        workspace: Workspace,
        files: Files,
        lessons: Lessons,
        presenter: Presenter,
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._files = window, workspace, files
        self._lessons, self._presenter, self._theme = lessons, presenter, ""
        self.all: list[QMenu] = []
        self.check_dialog: CheckDialog | None = None
        workspace.changed.connect(self._follow_history)

    def build(self, theme: str) -> None:
        """Make the menus, or make them again in a new language, with a `theme` ticked."""
        window, self._theme = self._window, theme
        for old in filter(None, (*self.all, self.check_dialog)):
            old.deleteLater()
        self.check_dialog = None
        window.menuBar().clear()
        for action in window.actions():
            window.removeAction(action)
        titles = (
            translate_now("&File"),
            translate_now("&Edit"),
            translate_now("&View"),
            translate_now("&Learn"),
            translate_now("&Help"),
        )
        self.all = [window.menuBar().addMenu(title) for title in titles]
        fills = self._fill_file, self._fill_edit, self._fill_view, self._fill_learn, self._fill_help
        for menu, fill in zip(self.all, fills, strict=True):
            fill(menu)
            # A Mac would otherwise guess from an item's words whether to move it to the app's menu.
            for action in menu.actions():
                if action.menuRole() == Role.TextHeuristicRole:
                    action.setMenuRole(Role.NoRole)
        # On the window, their keys work even while presenting hides the menu bar.
        for menu in self.all:
            window.addActions([each for each in menu.actions() if not each.shortcut().isEmpty()])

    def _fill_file(self, menu: QMenu) -> None:
        files = self._files
        menu.addAction(translate_now("&Open…"), Keys.Open, files.choose_and_open)
        recents = menu.addMenu(translate_now("Open &recent"))
        recents.aboutToShow.connect(lambda: self._fill_recent(recents))
        menu.addSeparator()
        menu.addAction(translate_now("&Save"), Keys.Save, lambda: files.save())
        menu.addAction(
            translate_now("Save &as…"), QKeySequence("Ctrl+Shift+S"), lambda: files.save(ask=True)
        )
        menu.addSeparator()
        menu.addAction(translate_now("Save as &PNG…"), files.save_picture)
        menu.addAction(translate_now("&Export…"), QKeySequence("Ctrl+E"), files.export)
        menu.addSeparator()
        close = add_action(menu, translate_now("&Quit"), self._window.close, "Ctrl+Q")
        close.setMenuRole(Role.QuitRole)

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        paths = recent.recent_files()
        for path in paths:
            label = f"{path.name}  ({path.parent})".replace("&", "&&")
            menu.addAction(label, functools.partial(self._files.open, path))
        menu.addSeparator()
        clear = menu.addAction(translate_now("Clear the list"), lambda: recent.set_recent_files([]))
        clear.setEnabled(bool(paths))

    def _fill_edit(self, menu: QMenu) -> None:
        workspace, files = self._workspace, self._files
        self._undo = menu.addAction(translate_now("&Undo"), lambda: workspace.editor.undo())
        self._undo.setShortcuts(Keys.Undo)
        self._redo = menu.addAction(translate_now("&Redo"), lambda: workspace.editor.redo())
        self._redo.setShortcuts(Keys.Redo)
        menu.addSeparator()
        menu.addAction(translate_now("&Label the figure…"), QKeySequence("Ctrl+T"), files.label)
        menu.addAction(
            translate_now("Copy the &picture"), QKeySequence("Ctrl+Shift+C"), files.copy_picture
        )
        menu.addAction(
            translate_now("Paste a &table"), QKeySequence("Ctrl+Shift+V"), files.paste_table
        )

    def _follow_history(self) -> None:
        history = self._workspace.editor.history
        self._undo.setEnabled(history.can_undo)
        self._redo.setEnabled(history.can_redo)

    def _fill_view(self, menu: QMenu) -> None:
        workspace = self._workspace

        def play(command: Command) -> None:
            command.act(workspace.editor)

        def move_stage(by: int) -> None:
            step_stage(workspace.editor, by)

        def switch_language(language: str) -> None:
            # This menu is among what the switch replaces.
            QTimer.singleShot(0, self, lambda: self.language_chosen.emit(language))

        for index, (lab, title) in enumerate(LAB_TITLES.items(), 1):
            key = QKeySequence(f"Ctrl+{index}")
            menu.addAction(say(title), key, functools.partial(workspace.show_lab, lab))
        menu.addSeparator()
        fit_key = QKeySequence("Ctrl+0")
        menu.addAction(
            translate_now("&Fit the picture"), fit_key, lambda: workspace.page.fit_view()
        )
        add_action(menu, translate_now("P&resent"), self._presenter.toggle, "F5", "Ctrl+Shift+P")
        playback = menu.addMenu(translate_now("&Playback"))
        for command in COMMANDS.values():
            label = f"{say(command.label)}\t{QKeySequence(command.keys[-1]).toString()}"
            playback.addAction(label, functools.partial(play, command))
        for label, sign, by in STAGE_KEYS.values():
            playback.addAction(f"{say(label)}\t{sign}", functools.partial(move_stage, by))
        menu.addSeparator()
        themes = {
            "": translate_now("As the system"),
            "light": translate_now("Light"),
            "dark": translate_now("Dark"),
        }
        _add_choices(
            menu.addMenu(translate_now("&Theme")), themes, self._theme, self.theme_chosen.emit
        )
        # In both languages, so that it can be found from either.
        _add_choices(
            menu.addMenu("&Language / 언어"), LANGUAGES, current_language(), switch_language
        )

    def _fill_learn(self, menu: QMenu) -> None:
        self._lessons.fill(menu)
        menu.addSeparator()
        menu.addAction(translate_now("&Check my code…"), QKeySequence("Ctrl+K"), self.check_code)

    def check_code(self) -> None:
        self.check_dialog = self.check_dialog or CheckDialog(self._workspace)
        self.check_dialog.show()
        self.check_dialog.activateWindow()

    def _fill_help(self, menu: QMenu) -> None:
        window = self._window
        label = translate_now("&Keyboard shortcuts")
        add_action(menu, label, lambda: show_shortcuts(window, self.all), "F1", "Ctrl+/")
        about = menu.addAction(translate_now("&About gdviz"), lambda: show_about(window))
        about.setMenuRole(Role.AboutRole)


def _add_choices(
    menu: QMenu, labels: Mapping[str, str], current: str, choose: Callable[[str], None]
) -> None:
    group = QActionGroup(menu)
    for name, label in labels.items():
        action = menu.addAction(label, functools.partial(choose, name))
        action.setCheckable(True)
        action.setChecked(name == current)
        group.addAction(action)
