"""A window's state on disk, so that it reopens as it was left, even after a crash.

Each window has a folder of its own, with a file for each lab that says all there is to know about
it. Tables lie beside these as raw numbers, so that moving a slider does not rewrite a million rows.
`state.json` has only the window's looks, so damage to it costs no work. A lock says that the folder
is in use.
"""

import contextlib
import json
import shutil
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from PySide6.QtCore import QLockFile

from gdviz.export import atomic
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import Record, convert
from gdviz.model.documents.document import Document
from gdviz.model.documents.history import History
from gdviz.model.documents.origin import FileContents
from gdviz.model.documents.scene_file import document_from, values_of
from gdviz.model.documents.values import to_plain
from gdviz.model.labs import LAB_TITLES
from gdviz.ui.recent import home
from gdviz.ui.saving.locks import claim, lock_of
from gdviz.ui.saving.tables import TableFiles

STATE_KEY, HIDDEN_KEY = "autosave", "hidden edits"
# What reading a damaged file can raise.
READ_ERRORS = (ValueError, LookupError, TypeError, AttributeError)


@dataclass(frozen=True)
class LabState(Record):
    """What an autosave keeps beside a lab's scene: its file, and where its table came from."""

    lab: str = ""
    path: str = ""
    unsaved: bool = False
    contents: FileContents = field(default_factory=FileContents)
    table_file: str = ""
    private: tuple[str, ...] = ()

    @classmethod
    def of(cls, history: History) -> "LabState":
        document, origin, source = history.document, history.origin, history.document.source
        state = cls(document.lab, str(origin.path or ""), history.unsaved, origin.contents)
        return replace(state, table_file=source.file, private=source.private) if source else state


@dataclass(frozen=True)
class WindowState(Record):
    """The lab in `front`, the theme's name, and Qt's saved geometry in base 64."""

    front: str = ""
    theme: str = ""
    geometry: str = ""
    labs: tuple[LabState, ...] = ()  # where an older gdviz kept each lab's state


class Session:
    """One window's autosave folder, with the lock that marks it as in use."""

    def __init__(self, folder: Path | None = None, lock: QLockFile | None = None) -> None:
        self.folder = folder or home() / "sessions" / uuid.uuid4().hex
        self.state = WindowState()
        self.labs: dict[str, LabState] = {}  # as they were when the folder was claimed
        self.time = 0.0
        self._written: dict[str, tuple[Document, LabState]] = {}
        self._lock = lock or lock_of(self.folder)

    @classmethod
    def claim(cls, folder: Path) -> "Session | None":
        """Take over a folder, unless a window has it or it cannot be read."""
        if not (claimed := claim(folder)):
            return None
        session = cls(*claimed)
        try:
            session._read()
        except OSError:
            session.release()
            return None
        return session

    @property
    def unsaved(self) -> bool:
        return any(each.unsaved for each in self.labs.values())

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.release()

    def document(self, lab: str) -> Document:
        tables = TableFiles(self.folder, lab)
        try:
            values = json.loads(self._file(lab).read_bytes(), object_hook=tables.read)
            values.pop(STATE_KEY, None)
            hidden = values.pop(HIDDEN_KEY, None)
            document = document_from(values)
            if hidden:
                document = tables.with_hidden_edits(document, hidden)
        except (OSError, *READ_ERRORS) as error:
            problem = tr(
                "The {lab} lab could not be restored: {reason}",
                lab=LAB_TITLES[lab],
                reason=str(error),
            )
            raise InputError(problem) from None
        if document.source and (state := self.labs.get(lab)):
            source = replace(document.source, file=state.table_file, private=state.private)
            return document.changed({"scene.source": source})
        return document

    def write(self, state: WindowState, labs: Iterable[tuple[Document, LabState]]) -> None:
        """Write the window's state, and those of the labs given that have changed."""
        with contextlib.suppress(OSError):  # The writes below report any failure.
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            self.folder.mkdir(mode=0o700, exist_ok=True)
        written = set()
        for document, about in labs:
            if document.holds_code:
                continue  # Running its script again brings it back.
            written.add(about.lab)
            if (
                self._written.get(about.lab) != (document, about)
                or not self._file(about.lab).exists()
            ):
                self._write_lab(document, about)
        state = replace(state, labs=tuple(e for e in self.state.labs if e.lab not in written))
        atomic.write(self.folder / "state.json", [json.dumps(to_plain(state))])

    def _read(self) -> None:
        self.time = max((file.stat().st_mtime for file in self.folder.iterdir()), default=0.0)
        with contextlib.suppress(OSError, *READ_ERRORS):
            values = json.loads((self.folder / "state.json").read_bytes())
            self.state = convert(values, WindowState, "state")
        for lab in LAB_TITLES:
            if self._file(lab).exists():
                self.labs[lab] = self._read_lab_state(lab)
        if self.state.front not in LAB_TITLES:
            front = next((lab for lab, each in self.labs.items() if each.unsaved), "")
            self.state = replace(self.state, front=front)

    def _read_lab_state(self, lab: str) -> LabState:
        """A scene of which nothing else is known is taken to be unsaved."""
        try:
            values = json.loads(self._file(lab).read_bytes())
        except ValueError:
            return LabState(lab)  # `document` reports the damage.
        with contextlib.suppress(*READ_ERRORS):
            state: LabState = convert(values[STATE_KEY], LabState, STATE_KEY)
            return state
        listed = (each for each in self.state.labs if each.lab == lab)
        return next(listed, LabState(lab, unsaved=True))

    def _write_lab(self, document: Document, state: LabState) -> None:
        tables = TableFiles(self.folder, document.lab)
        values = values_of(document, tables.write)
        values |= {STATE_KEY: to_plain(state), HIDDEN_KEY: tables.write_hidden_edits(document)}
        atomic.write(self._file(document.lab), [json.dumps(values)])
        self._written[document.lab] = document, state
        tables.delete_others()

    def _file(self, lab: str) -> Path:
        return self.folder / f"{lab}.json"


def claim_previous_sessions() -> tuple[list[Session], Session]:
    """Lock the sessions of closed windows, and delete those that are no longer needed.

    Returns every session with unsaved work, and the latest without any (or else a new one).
    """
    folders = [path for path in (home() / "sessions").glob("*") if path.is_dir()]
    free = [session for session in map(Session.claim, folders) if session]
    free.sort(key=lambda session: session.time, reverse=True)
    safe = [session for session in free if not session.unsaved]
    for session in safe[1:]:
        session.discard()
    return [session for session in free if session.unsaved], safe[0] if safe else Session()
