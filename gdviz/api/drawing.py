"""Pictures and windows for a Python caller, made in a child process.

Qt belongs to a whole process: it takes over the locale, one thread and one platform, and suffers
no second binding. Kept out of the caller's process, it leaves that program as it was.
"""

import atexit
import contextlib
import os
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from gdviz.api import child
from gdviz.api.child_process import Callback, ChildProcess, holds_callers_code
from gdviz.export import writing
from gdviz.export.options import Options
from gdviz.model.base.arrays import Progress
from gdviz.model.documents.document import Document
from gdviz.model.labs.base import Result
from gdviz.model.objectives.composite import smooth_part
from gdviz.model.objectives.noise import without_noise

# The `gdviz` command sets this. It has no caller to protect, and so needs no child.
in_own_process = False

# One child waits between pictures, so that only the first pays for starting it. Both are kept by
# process id, because a forked worker must not share its parent's child.
_idle: dict[int, ChildProcess] = {}
_turns: dict[int, threading.RLock] = {}
_sent = weakref.WeakKeyDictionary[ChildProcess, tuple[Any, Any]]()


def export(
    document: Document, result: Result, target: Path, options: Options, progress: Progress
) -> None:
    """Write a file of any format. Only pictures, and labels for them, need the child."""
    if in_own_process or (options.kind == "text" and not options.sets_labels):
        writing.export(document, result, target, options, progress)
    else:
        folder = None if target.is_absolute() else Path.cwd()
        _draw(document, result, folder, writing.export, target, options, Callback(progress))


def still(document: Document, result: Result, options: Options) -> bytes:
    return bytes(_draw(document, result, None, writing.still, options))


def notebook_page(document: Document, result: Result) -> str:
    """The player's page. Merely showing a result must not run the caller's code 25 times over."""
    with_slider = not holds_callers_code(result.objective)
    return str(_draw(document, result, None, writing.notebook_page, with_slider))


def call_with_qt(function: Callable[..., None], *arguments: object, progress: Progress) -> None:
    """Call `function(*arguments, progress)` in a process that may load Qt."""
    if in_own_process:
        function(*arguments, progress)
    else:
        with _drawing_child() as process:
            process.call(function, *arguments, Callback(progress))


def show(document: Document, result: Result, block: bool | None) -> None:
    """Open a window. One that is not waited for outlives the caller, unless it needs its code."""
    if block is None:
        block = not (hasattr(sys, "ps1") or "ipykernel" in sys.modules)
    process = ChildProcess()

    def wait() -> None:
        try:
            process.wait()
        finally:
            process.stop()

    try:
        process.call(child.start_desktop)  # If there is no display, the caller hears of it.
    except Exception:
        process.stop()
        raise
    process.begin(
        child.show_window,
        document,
        block or holds_callers_code(smooth_part(without_noise(result.objective))),
    )
    if block:
        wait()
    else:
        threading.Thread(target=wait, daemon=True).start()


def _draw(document: Document, result: Result, *request: object) -> Any:
    """Call `child.draw`. The child keeps the last result, as a large table is slow to send."""
    with _drawing_child() as process:
        last_document, last_result = _sent.pop(process, (None, None))
        held = last_result and last_result() is result and last_document() is document
        made = process.call(child.draw, None if held else (document, result), *request)
        # The caller's own code may give other values next time, and is served for one call only.
        if not holds_callers_code(smooth_part(without_noise(result.objective))):
            _sent[process] = weakref.ref(document), weakref.ref(result)
        return made


@contextlib.contextmanager
def _drawing_child() -> Iterator[ChildProcess]:
    pid = os.getpid()
    with _turns.setdefault(pid, threading.RLock()):
        process = _take_idle() or _new_child()
        try:
            yield process
        finally:
            _stop_idle()  # A callback that drew a picture of its own has left a second child.
            _idle[pid] = process


def _new_child() -> ChildProcess:
    # Not in the caller's folder: Windows cannot delete one that a process is in.
    return ChildProcess(Path(sys.executable).parent)


def _take_idle() -> ChildProcess | None:
    process = _idle.pop(os.getpid(), None)
    if process and not process.alive:
        process.stop()
        return None
    return process


@atexit.register
def _stop_idle() -> None:
    if process := _take_idle():
        process.stop(seconds=0)
