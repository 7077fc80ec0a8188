"""Pictures and windows for a Python caller, made in a child process.

Qt belongs to a whole process: it takes over the locale, one thread and one platform, and suffers
no second binding. Kept out of the caller's process, it leaves that program as it was.
"""

import atexit
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gdviz.api import child
from gdviz.api.child_process import Callback, ChildProcess, holds_callers_code
from gdviz.export import writing
from gdviz.export.options import Options
from gdviz.model.arrays import Progress
from gdviz.model.document import Document
from gdviz.model.labs.base import Result

# The `gdviz` command sets this. It has no caller to protect, and so needs no child.
in_own_process = False

# One child waits between pictures, so that only the first pays for starting it. Both are kept by
# process id, because a forked worker must not share its parent's child.
_idle: dict[int, ChildProcess] = {}
_turns: dict[int, threading.RLock] = {}


def export(
    document: Document, result: Result, target: Path, options: Options, progress: Progress
) -> None:
    """Write a file of any format. Only pictures need the child."""
    if in_own_process or options.kind == "text":
        writing.export(document, result, target, options, progress)
    else:
        folder = None if target.is_absolute() else Path.cwd()
        arguments = document, result, target, options, Callback(progress)
        _draw(child.run_in, folder, writing.export, *arguments)


def still(document: Document, result: Result, options: Options) -> bytes:
    return bytes(_draw(writing.still, document, result, options))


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
    process.begin(child.show_window, document, block or holds_callers_code(result.objective))
    if block:
        wait()
    else:
        threading.Thread(target=wait, daemon=True).start()


def _draw(function: Callable[..., Any], *arguments: object) -> Any:
    pid = os.getpid()
    with _turns.setdefault(pid, threading.RLock()):
        process = _take_idle() or _new_child()
        try:
            return process.call(function, *arguments)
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
