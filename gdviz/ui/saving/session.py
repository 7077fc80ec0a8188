"""A window's state on disk, so that it reopens as it was left, even after a crash.

Each window has a folder of its own, with a file for each lab. Tables lie beside these as raw
numbers, so that moving a slider does not rewrite a million rows. A lock says that the folder is in
use, and lapses when its process dies.
"""

import contextlib
import json
import shutil
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QLockFile

from gdviz.export import atomic
from gdviz.model.document import Document
from gdviz.model.labs import LAB_TITLES
from gdviz.model.messages import InputError, tr
from gdviz.model.scene_file import document_from, values_of
from gdviz.model.scene_file_values import plain
from gdviz.model.settings import Record, convert
from gdviz.ui.recent import home

TABLE_KEY = "table file"


@dataclass(frozen=True)
class LabState(Record):
    lab: str = ""
    path: str = ""
    unsaved: bool = False


@dataclass(frozen=True)
class State(Record):
    front: str = ""
    theme: str = ""
    geometry: str = ""
    labs: tuple[LabState, ...] = ()


class Session:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home() / "sessions" / uuid.uuid4().hex
        self.state = State()
        self.time = 0.0
        self._written: dict[str, Document] = {}
        self._lock = lock_of(self.folder)

    @property
    def labs(self) -> dict[str, LabState]:
        return {each.lab: each for each in self.state.labs if each.lab in LAB_TITLES}

    @property
    def unsaved(self) -> bool:
        return any(each.unsaved for each in self.state.labs)

    def claim(self) -> bool:
        """Take over the folder, unless a window has it."""
        if not self._lock.tryLock(0):
            return False
        with contextlib.suppress(OSError, ValueError):
            file = self.folder / "state.json"
            self.state = convert(json.loads(file.read_bytes()), State, "state")
            self.time = file.stat().st_mtime
        return True

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.release()

    def document(self, lab: str) -> Document:
        try:
            values = json.loads(self._file(lab).read_bytes(), object_hook=self._read_table)
            self._written[lab] = document_from(values)
        except (OSError, ValueError) as error:
            problem = tr(
                "The {lab} lab could not be restored: {reason}",
                lab=LAB_TITLES[lab],
                reason=str(error),
            )
            raise InputError(problem) from None
        return self._written[lab]

    def write(self, state: State, documents: Mapping[str, Document]) -> None:
        """Write what has changed."""
        with contextlib.suppress(OSError):  # Writing says what is wrong.
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            self.folder.mkdir(mode=0o700, exist_ok=True)
        for lab, document in documents.items():
            if self._written.get(lab) != document:
                self._write_document(document)
        atomic.write(self.folder / "state.json", [json.dumps(plain(state))])

    def _write_document(self, document: Document) -> None:
        stale = set(self.folder.glob(f"{document.lab}-*.table"))

        def write_table(table: Any) -> dict[str, Any]:
            file = self.folder / f"{document.lab}-{table.digest}.table"
            if file not in stale:
                atomic.write(file, (table[name].data for name in table.names))
            stale.discard(file)
            return {TABLE_KEY: file.name, "names": table.names}

        atomic.write(self._file(document.lab), [json.dumps(values_of(document, write_table))])
        self._written[document.lab] = document
        for file in stale:
            with contextlib.suppress(OSError):
                file.unlink()

    def _read_table(self, values: dict[str, Any]) -> object:
        if TABLE_KEY not in values:
            return values
        from gdviz.model.tables import Table

        columns = np.fromfile(self.folder / values[TABLE_KEY]).reshape(len(values["names"]), -1)
        return Table(dict(zip(values["names"], columns, strict=True)))

    def _file(self, lab: str) -> Path:
        return self.folder / f"{lab}.json"


def lock_of(path: Path) -> QLockFile:
    """A lock that holds for as long as its process lives."""
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)
    return lock


def left_behind() -> tuple[list[Session], Session]:
    """Claim what closed windows left: every session with unsaved work, and the latest other."""
    folders = [path for path in (home() / "sessions").glob("*") if path.is_dir()]
    free = [session for session in map(Session, folders) if session.claim()]
    free.sort(key=lambda session: session.time, reverse=True)
    safe = [session for session in free if not session.unsaved]
    for session in safe[1:]:
        session.discard()
    return [session for session in free if session.unsaved], safe[0] if safe else Session()
