"""Keeping a window's session up to date, and bringing its labs back as they are wanted."""

import contextlib
import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, QTimer

from gdviz.model.document import Document
from gdviz.model.labs import LAB_TITLES
from gdviz.model.messages import InputError
from gdviz.plots.language import tr
from gdviz.ui.saving.saved import Saved
from gdviz.ui.saving.session import LabState, Session, State
from gdviz.ui.waiting import reporting, wait_for

if TYPE_CHECKING:
    from gdviz.ui.window import Window

DELAY = 700  # milliseconds


class Backup(QObject):
    """Writes a copy in the background, soon after a change. `prepare` gives the work to do."""

    def __init__(self, window: "Window", prepare: Callable[[], Callable[[], None]]) -> None:
        super().__init__(window)
        self._window, self._prepare = window, prepare
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._submit)
        self._complained = False

    def soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def finish(self) -> None:
        """Write for the last time. Call this once the window's jobs have ended."""
        self._timer.stop()
        with contextlib.suppress(InputError):
            self._prepare()()

    def _submit(self) -> None:
        write = self._prepare()
        self._window.jobs.submit(
            self, lambda progress: write(), lambda _: None, self._complain, lane="autosave"
        )

    def _complain(self, error: InputError) -> None:
        if not self._complained:
            self._complained = True
            self._window.notify(tr("Autosave is not working. {reason}", reason=error.message))


class Autosave:
    def __init__(self, window: "Window", session: Session) -> None:
        self._window, self._session = window, session
        self.dormant = session.labs  # those that have no page yet
        self.backup = Backup(window, self._snapshot)
        window.restoreGeometry(QByteArray.fromBase64(session.state.geometry.encode()))

    def wake(self, lab: str) -> tuple[Document, Saved] | None:
        """A lab as it was left, if it was used."""
        if lab not in self.dormant:
            return None
        window, woken = self._window, None
        with reporting(window):
            if window.isVisible():  # A large table takes a while to read.
                label = tr("Opening {name}…", name=LAB_TITLES[lab])
                document = wait_for(window, label, lambda progress: self._session.document(lab))
            else:
                document = self._session.document(lab)
            state = self.dormant[lab]
            path = Path(state.path) if state.path else None
            woken = document, Saved(None if state.unsaved else document, path, document.title)
        del self.dormant[lab]
        return woken

    def close(self) -> None:
        self.backup.finish()
        self._session.release()

    def _snapshot(self) -> Callable[[], None]:
        window, files = self._window, self._window.files
        documents = {lab: page.editor.snapshot() for lab, page in window.pages.items()}
        labs = [LabState(lab, str(files.path(lab) or ""), files.unsaved(lab)) for lab in documents]
        labs += [each for lab, each in self.dormant.items() if lab not in documents]
        geometry = bytes(window.presenter.usual_geometry().toBase64().data()).decode()
        state = State(window.lab, window.theme_name, geometry, tuple(labs))
        return functools.partial(self._session.write, state, documents)
