"""Writing files whole or not at all."""

import contextlib
import errno
import os
import shutil
import sys
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.messages import InputError, tr

# Windows cannot replace or remove what is open. These are the seconds before each try.
PAUSES = (0, 0.05, 0.2, 0.5, 1)


@contextlib.contextmanager
def workspace(target: Path) -> Iterator[Path]:
    """A temporary folder beside the target, so that a finished file can be renamed into place.

    `tempfile` will not do. On Windows it tries two billion names in a folder that it may not write
    to, and the files made in its folders stay readable by their owner alone after they are moved.
    """
    try:
        _require_replaceable(target)
        folder = _real(target).parent / f".gdviz-{uuid.uuid4().hex[:12]}"
        # Windows lets files inherit who may read them. Elsewhere, drafts can be private.
        folder.mkdir(0o777 if sys.platform == "win32" else 0o700)
        try:
            yield folder
        finally:
            _remove(folder)
    except OSError as error:
        raise cannot_write(target, _reason(error)) from None


def publish(places: Mapping[Path, Path]) -> None:
    """Move finished files to their places: all of them or, if one fails, none."""
    for made, place in places.items():
        _require_replaceable(place)
        with made.open("r+b") as file:
            os.fsync(file.fileno())
        if place.exists():
            shutil.copymode(place, made)
    with contextlib.ExitStack() as undo:
        for made, place in places.items():
            place = _real(place)
            if len(places) > 1:
                if place.exists():
                    undo.callback(_move, _move(place, made.with_suffix(".old")), place)
                else:
                    undo.callback(place.unlink, missing_ok=True)
            _move(made, place)
        undo.pop_all()


def write(
    target: Path, pieces: Iterable[str | bytes | memoryview], progress: Progress = no_progress
) -> None:
    """Write the pieces to a temporary file, and then put that in the target's place."""
    with workspace(target) as folder:
        with (folder / "new").open("wb") as file:
            for piece in pieces:
                file.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)
        progress(1.0)
        publish({folder / "new": target})


def require_other_file(target: Path, source: str | os.PathLike[str]) -> None:
    """Refuse to write over the file that a result was made from, under any of its names."""
    try:
        same = target.samefile(os.path.expanduser(source))  # noqa: PTH111 (as the readers do)
    except (OSError, ValueError):
        return
    if same:
        reason = tr("that would overwrite the file that this was made from. Choose another name.")
        raise cannot_write(target, reason)


def cannot_write(target: Path, reason: str) -> InputError:
    return InputError(tr("Cannot write “{name}”: {reason}", name=str(target), reason=reason))


def _move(file: Path, place: Path) -> Path:
    """Either may be open for a moment in a virus scanner, a search index or a syncing folder."""
    for pause in PAUSES[1:]:
        with contextlib.suppress(PermissionError):
            return file.replace(place)
        time.sleep(pause)
    return file.replace(place)


def _remove(folder: Path) -> None:
    """Windows cannot remove a folder that is in use, as it may be just after ffmpeg is killed."""
    for pause in PAUSES:
        time.sleep(pause)
        shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return


def _real(path: Path) -> Path:
    """The path with links followed, so that saving through one changes the file behind it."""
    return Path(os.path.realpath(path))


def _require_replaceable(path: Path) -> None:
    if path.exists():
        if not path.is_file():
            raise cannot_write(path, tr("it is a folder or a device, not a file."))
        if not os.access(path, os.W_OK):
            raise cannot_write(path, tr("it is read-only."))


def _reason(error: OSError) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return tr("its folder does not exist.")
    if isinstance(error, PermissionError):
        return tr("you may not write there, or another program has it open.")
    if error.errno == errno.ENOSPC:
        return tr("the disk is full.")
    return f"{error.strerror or error}."
