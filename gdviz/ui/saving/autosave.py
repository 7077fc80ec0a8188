"""Keeping a window's session up to date, and bringing its labs back as they are wanted."""

import contextlib
import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from gdviz.model.base.messages import InputError
from gdviz.model.documents import scene_file
from gdviz.model.documents.history import History
from gdviz.model.documents.origin import Origin, file_digest
from gdviz.model.labs import LAB_TITLES
from gdviz.render.text.language import translate_now
from gdviz.ui.dialogs.waiting import reporting, wait_for
from gdviz.ui.page.workspace import UnloadedLab, Workspace
from gdviz.ui.saving.session import LabState, Session, WindowState

DELAY = 700  # milliseconds


class Backup(QObject):
    """Writes a backup in the background, shortly after `soon` is called.

    `prepare()` runs on the GUI thread to take a snapshot, and returns the function that writes it.
    """

    def __init__(self, workspace: Workspace, prepare: Callable[[], Callable[[], None]]) -> None:
        super().__init__(workspace)
        self._jobs, self._notify, self._prepare = workspace.jobs, workspace.notify, prepare
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._submit)
        self._reported = self._finished = False

    def soon(self) -> None:
        if not (self._timer.isActive() or self._finished):
            self._timer.start()

    def finish(self) -> None:
        """Write for the last time. Call this once the window's jobs have ended."""
        self._timer.stop()
        self._finished = True
        with contextlib.suppress(InputError):
            self._prepare()()

    def _submit(self) -> None:
        write = self._prepare()
        self._jobs.submit(
            self, lambda progress: write(), lambda _: None, self._report_failure, queue="autosave"
        )

    def _report_failure(self, error: InputError) -> None:
        if not self._reported:
            self._reported = True
            self._notify(translate_now("Autosave is not working. {reason}", reason=error.message))


class Autosave:
    """Saves a workspace to a Session as it changes, and restores each lab when first shown."""

    def __init__(
        self, workspace: Workspace, session: Session, window_state: Callable[[], WindowState]
    ) -> None:
        self._workspace, self._session, self._window_state = workspace, session, window_state
        self.backup = Backup(workspace, self._snapshot)
        workspace.changed.connect(self.backup.soon)
        workspace.stepped.connect(self.backup.soon)
        for lab, state in session.labs.items():
            workspace.unloaded[lab] = UnloadedLab(
                state.unsaved, functools.partial(self._load, state)
            )

    def close(self) -> None:
        self.backup.finish()
        self._session.release()

    def _load(self, state: LabState) -> History | None:
        workspace = self._workspace
        with reporting(workspace):
            if not workspace.window().isVisible():
                return self._restored(state)
            label = translate_now("Opening {name}…", name=LAB_TITLES[state.lab])
            return wait_for(workspace, label, lambda progress: self._restored(state))
        return None

    def _restored(self, state: LabState) -> History:
        """A lab as it was left or, if it had nothing unsaved, as its file now is."""
        document = self._session.document(state.lab)
        path = Path(state.path) if state.path else None
        if path and not state.unsaved:
            digest = file_digest(path)
            if digest not in ("", state.contents.digest):
                with contextlib.suppress(InputError):
                    if (newer := scene_file.load(path)).lab == state.lab:
                        return History(newer, Origin.of_file(newer, path, digest))
                # The file is now something else, so this may be the scene's only copy.
                return History(document, Origin())
        return History(document, Origin(None if state.unsaved else document, path, state.contents))

    def _snapshot(self) -> Callable[[], None]:
        labs = [
            (page.editor.snapshot(), LabState.of(page.editor.history))
            for page in self._workspace.pages.values()
        ]
        return functools.partial(self._session.write, self._window_state(), labs)
