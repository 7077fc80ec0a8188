"""The lesson that the user is building: its edits, its file, and a copy against crashes."""

import contextlib
import functools
import uuid
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gdviz.export import atomic
from gdviz.model.base.messages import InputError
from gdviz.model.documents.history import MOST_UNDO_STEPS
from gdviz.model.lessons import file
from gdviz.model.lessons.lesson import Lesson
from gdviz.render.text.language import current_language, translate_now
from gdviz.ui import recent
from gdviz.ui.dialogs.prompts import ask_to_save, replace_or_save_as, save_or_discard
from gdviz.ui.dialogs.waiting import reporting, wait_to_open
from gdviz.ui.dialogs.writing import changed_elsewhere, current_digest, save_text
from gdviz.ui.page.workspace import Workspace
from gdviz.ui.saving.autosave import Backup
from gdviz.ui.saving.locks import claim, lock_of


class LessonDraft(QObject):
    """The lesson being built, with its undo stack, its file, and a backup in case of a crash."""

    changed = Signal()  # the pages or the file changed, other than by typing

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._notify = workspace.notify
        self.lesson = self._saved = Lesson()
        self.path: Path | None = None
        self._digest = ""  # of the file, when it was last read or written
        self.past: list[Lesson] = []
        self._typing: object = None
        self._discarded: Lesson | None = None
        self._backup_path = recent.home() / "lesson-drafts" / f"{uuid.uuid4().hex}{file.SUFFIX}"
        self._lock = lock_of(self._backup_path)
        self._backup = Backup(workspace, self._snapshot)

    @property
    def unsaved(self) -> bool:
        return bool(self.lesson.pages) and self.lesson != self._saved

    def edit(self, lesson: Lesson, typing: object = None) -> None:
        """Replace the lesson. Consecutive edits with the same `typing` key are undone together."""
        if lesson != self.lesson:
            if typing is None or typing != self._typing:
                self.past = [*self.past[-MOST_UNDO_STEPS:], self.lesson]
            self.lesson, self._typing = lesson, typing
            self._note_change(announce=typing is None)

    def undo(self) -> None:
        if self.past:
            self.lesson, self._typing = self.past.pop(), None
            self._note_change()

    def begin(self, parent: QWidget, path: Path | None = None) -> None:
        """Start on an empty lesson, or on the one at `path`, after asking about unsaved work."""
        with reporting(parent):
            if not self.may_lose(parent):
                return
            digest = current_digest(parent, path) if path else ""
            found = wait_to_open(parent, path, file.load) if path else Lesson()
            self.lesson = self._saved = found.only_in(current_language())
            # Saving one language over a file that has two would lose the other.
            self.path, self.past = path if self.lesson == found else None, []
            self._typing, self._digest = None, digest
            self._note_change()

    def save(self, parent: QWidget, ask: bool = False) -> bool:
        """Save it, and say whether that happened."""
        lesson, path = self.lesson, self.path
        offer = path or Path(f"lesson{file.SUFFIX}")
        elsewhere = functools.partial(
            ask_to_save, parent, translate_now("Lessons"), file.SUFFIX, offer
        )
        if ask or not path:
            path = elsewhere()
        elif warning := changed_elsewhere(parent, path, self._digest):
            path = replace_or_save_as(parent, warning, path, elsewhere)
        text = file.pieces(lesson)
        if not path or (digest := save_text(parent, self._notify, path, text)) is None:
            return False
        self.path, self._saved, self._digest = path, lesson, digest
        self._note_change()
        return True

    def may_lose(self, parent: QWidget) -> bool:
        """Ask to save an unsaved lesson. False if the user cancels, or if saving fails."""
        self._discarded = None
        if not self.unsaved:
            return True
        question = translate_now("Save the lesson that you are building?")
        if agreed := save_or_discard(parent, question, lambda: self.save(parent)):
            self._discarded = self.lesson
        return agreed

    def recover(self) -> None:
        """Take over a lesson that a window left unsaved, if there is one."""
        for copy in sorted(self._backup_path.parent.glob(f"*{file.SUFFIX}")):
            if not (self.lesson.pages or self.path) and (claimed := claim(copy)):
                with contextlib.suppress(InputError):
                    self.lesson = file.load(claimed[0])
                    self._backup_path, self._lock = claimed
                    self._notify(
                        translate_now(
                            "Your unsaved lesson has been recovered: see Learn, Edit my lesson."
                        )
                    )
                    self.changed.emit()

    def _note_change(self, announce: bool = True) -> None:
        self._backup.soon()
        if announce:
            self.changed.emit()

    def _snapshot(self) -> Callable[[], None]:
        return functools.partial(self._write_backup, self.lesson if self.unsaved else None)

    def _write_backup(self, lesson: Lesson | None) -> None:
        with contextlib.suppress(OSError):  # The write below reports any failure.
            if not lesson:
                self._backup_path.unlink(missing_ok=True)
            elif not self._lock.isLocked():
                self._backup_path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock.tryLock(0)
        if lesson:
            atomic.write(self._backup_path, file.pieces(lesson))

    def close(self) -> None:
        """Write the last backup. It is deleted if the lesson was saved or explicitly discarded."""
        if self.lesson is self._discarded:
            self._saved = self.lesson
        self._backup.finish()
        self._lock.unlock()
