"""Writing a file that the user asked for: where it may go, the wait, and what they are told."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gdviz.export import atomic
from gdviz.model.base.arrays import Progress
from gdviz.model.documents.origin import file_digest
from gdviz.render.text.language import translate_now
from gdviz.ui import recent
from gdviz.ui.dialogs.waiting import reporting, wait_for
from gdviz.ui.jobs import Cancelled

Notify = Callable[[str], None]


def write_file(
    parent: QWidget, notify: Notify, path: Path, work: Callable[[Progress], None], reopens: bool
) -> bool:
    """Wait for `work` to write a file, and say whether it did. Trouble shows over `parent`."""
    with reporting(parent):
        try:
            wait_for(parent, translate_now("Saving {name}…", name=path.name), work)
        except Cancelled:
            notify(translate_now("Cancelled. “{name}” was not written.", name=path.name))
            return False
        recent.remember(path, reopens)
        notify(translate_now("Saved {name}", name=path.name))
        return True
    return False


def save_text(
    parent: QWidget, notify: Notify, path: Path, text: Iterable[str | bytes]
) -> str | None:
    """Write a scene or a lesson. Give the digest of its file, or None if it was not written."""
    work = functools.partial(atomic.write, path, text)
    return current_digest(parent, path) if write_file(parent, notify, path, work, True) else None


def current_digest(parent: QWidget, path: Path) -> str:
    return wait_for(parent, translate_now("Reading…"), lambda progress: file_digest(path))


def changed_elsewhere(parent: QWidget, path: Path, digest: str) -> str:
    """A warning if the file is there but no longer has that digest, or else ""."""
    if current_digest(parent, path) in ("", digest):
        return ""
    return translate_now(
        "{name} has been changed elsewhere since it was opened or saved here. "
        "Replacing it would lose those changes.",
        name=path.name,
    )
