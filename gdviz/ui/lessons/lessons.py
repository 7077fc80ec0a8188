"""The Learn menu's lessons, and all that the window needs to know of them."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from gdviz.model.lessons import file
from gdviz.model.lessons.lesson import Lesson
from gdviz.model.lessons.library import shipped
from gdviz.render.text.language import current_language, translate_now
from gdviz.ui import recent
from gdviz.ui.dialogs.prompts import ask_to_open
from gdviz.ui.dialogs.waiting import reporting, wait_for, wait_to_open
from gdviz.ui.lessons.draft import LessonDraft
from gdviz.ui.page.workspace import Workspace
from gdviz.ui.widgets.basic import add_action

if TYPE_CHECKING:
    from gdviz.ui.lessons.builder import LessonBuilder
    from gdviz.ui.lessons.reader import LessonReader


class Lessons(QObject):
    """Owns the lesson reader, the builder and the draft, and fills the Learn menu."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._reader: LessonReader | None = None
        self._next_lesson = ""
        self._opened: Path | None = None  # the last lesson file that was followed
        self.draft = LessonDraft(workspace)
        self._while_active: list[QAction] = []
        self._resume = QAction(self)
        QTimer.singleShot(0, self, self.draft.recover)

    @property
    def active(self) -> bool:
        return bool(self._reader and self._reader.host.page)

    @property
    def reader(self) -> "LessonReader":
        """Made when it is first wanted, as the builder is, so that starting stays quick."""
        if not self._reader:
            from gdviz.ui.lessons.reader import LessonReader

            self._reader = LessonReader(self._workspace)
            self._reader.host.left.connect(self._update_actions)
            self._reader.finished.connect(self._finish)
        return self._reader

    @functools.cached_property
    def builder(self) -> "LessonBuilder":
        from gdviz.ui.lessons.builder import LessonBuilder

        self.draft.recover()
        builder = LessonBuilder(self._workspace, self.draft)
        builder.previewed.connect(self.start)
        return builder

    def fill(self, menu: QMenu) -> None:
        first = menu.addSeparator()
        menu.aboutToShow.connect(
            lambda: self._list_shipped(menu, first), Qt.ConnectionType.SingleShotConnection
        )
        menu.addAction(translate_now("&Open a lesson…"), self.choose_and_open)
        self._while_active = [
            add_action(menu, translate_now("Next scene"), lambda: self.turn(1), "Ctrl+]", "PgDown"),
            add_action(
                menu, translate_now("Previous scene"), lambda: self.turn(-1), "Ctrl+[", "PgUp"
            ),
            menu.addAction(
                translate_now("Show the answer"), QKeySequence("Ctrl+Return"), self.answer
            ),
            menu.addAction(translate_now("&Hand out this lesson…"), self.hand_out),
            menu.addAction(translate_now("&Leave the lesson"), self.leave),
        ]
        self._resume = menu.addAction(translate_now("&Return to the lesson"), self.resume)
        self._update_actions()
        menu.addSeparator()
        add_key = QKeySequence("Ctrl+L")
        menu.addAction(
            translate_now("&Add this scene to a lesson"), add_key, lambda: self.builder.add_scene()
        )
        menu.addAction(translate_now("&Edit my lesson…"), lambda: self.builder.come_forward())

    def choose_and_open(self) -> None:
        if path := ask_to_open(self._workspace, translate_now("Lessons"), f"*{file.SUFFIX}"):
            self.open(path)

    def open(self, path: Path) -> None:
        """Follow the lesson in a file. If it is faulty, what is on show stays as it is."""
        path = path.absolute()
        with reporting(self._workspace):
            self.start(wait_to_open(self._workspace, path, file.load))
            recent.remember(path, reopens=True)
            self._opened = path

    def open_shipped(self, name: str) -> None:
        names, chosen = list(shipped()), shipped()[name]
        with reporting(self._workspace):
            label = translate_now("Opening {name}…", name=chosen.title(current_language()))
            lesson = wait_for(self._workspace, label, chosen.lesson)
            self.start(lesson, 0, next(iter(names[names.index(name) + 1 :]), ""))

    def start(self, lesson: Lesson, index: int = 0, next_lesson: str = "") -> None:
        """Show a lesson from page `index`.

        `next_lesson` names a shipped one to offer at its end.
        """
        self._next_lesson = next_lesson
        self.reader.start(lesson, index, bool(next_lesson))
        self._update_actions()

    def resume(self) -> None:
        self.start(self.reader.lesson, self.reader.index, self._next_lesson)

    def turn(self, pages: int) -> None:
        """Go forward or back through the scenes, those of answers included. Nothing is asked."""
        if self.active:
            self.reader.turn(pages)

    def answer(self) -> None:
        if self.active:
            self.reader.answer()

    def hand_out(self) -> None:
        from gdviz.ui.lessons.handout import HandoutDialog

        workspace, originals = self._workspace, (self._opened, self.draft.path)
        HandoutDialog(workspace, workspace.notify, self.reader.lesson, originals).open()

    def reset(self) -> None:
        """Put the scene on show back as the lesson has it."""
        if self.active:
            self.reader.show_scene()

    def leave(self) -> None:
        if self.active:
            self.reader.host.leave()

    def may_close(self) -> bool:
        """Ask about an unsaved lesson. If the window may close, the user's own work is on show."""
        if not self.draft.may_lose(self._workspace):
            return False
        self.leave()
        return True

    def close(self) -> None:
        """Call this as the window closes, once its jobs have ended."""
        if "builder" in vars(self):
            self.builder.hide()
        self.draft.close()

    @contextlib.contextmanager
    def rebuilding(self) -> Iterator[None]:
        """Drop all widgets, to be made again in another language, and return to the same page."""
        reader, active = self._reader, self.active
        self.leave()
        self._reader = None
        builder = vars(self).pop("builder", None)
        row = builder.pages.currentRow() if builder and builder.isVisible() else None
        if builder:
            builder.deleteLater()
        if reader:
            reader.panel.deleteLater()
            reader.deleteLater()
        yield
        if reader and active:
            self.start(reader.lesson, reader.index, self._next_lesson)
        if row is not None:
            self.builder.pages.setCurrentRow(row)
            self.builder.come_forward()

    def _list_shipped(self, menu: QMenu, before: QAction) -> None:
        for number, (name, each) in enumerate(shipped().items(), 1):
            key = "&" * (number < 10)  # 10 would share its key with 1.
            action = QAction(f"{key}{number}  {each.title(current_language())}", menu)
            action.triggered.connect(lambda _=False, name=name: self.open_shipped(name))
            menu.insertAction(before, action)

    def _finish(self) -> None:
        if self._next_lesson:
            self.open_shipped(self._next_lesson)
        else:
            self.leave()

    def _update_actions(self) -> None:
        for action in self._while_active:
            action.setEnabled(self.active)
        self._resume.setVisible(
            bool(self._reader and self._reader.lesson.pages) and not self.active
        )
