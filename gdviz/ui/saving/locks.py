"""Locks that say which autosaves belong to an open window."""

import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile


def lock_of(path: Path) -> QLockFile:
    """The lock for a file or folder. It holds for as long as its process lives."""
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)
    return lock


def claim(path: Path) -> tuple[Path, QLockFile] | None:
    """Lock an autosave that no running window owns. Returns its path and lock, or None.

    An autosave whose lock had to be broken is moved to a new path.
    """
    lock = lock_of(path)
    if lock.tryLock(0):
        return path, lock
    # Qt cannot tell the owner of an empty lock, or of another machine's, and would wait for ever.
    # It does refuse to remove one that the system says a running process holds.
    if not lock.removeStaleLockFile():
        return None
    # Should a window on another machine be writing there after all, the two must not mix.
    moved = path.with_stem(uuid.uuid4().hex)
    lock = lock_of(moved)
    try:
        return (path.rename(moved), lock) if lock.tryLock(0) else None
    except OSError:
        return None
