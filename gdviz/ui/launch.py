"""Running the window, as a program or from Python. Only the program changes process settings."""

import builtins
import gc
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from gdviz.model.messages import InputError, no_such_file, tr
from gdviz.plots.application import application, check_desktop, is_off_screen

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from gdviz.model.document import Document
    from gdviz.ui.window import Window

# Seconds before a busy worker hands Python back to the window; the default drops frames.
SWITCH_INTERVAL = 0.0002
STANDARD_INPUT = "-"
_FILE_ENDING = re.compile(
    r"\.(gdviz|gdlesson|csv|tsv|tab|txt|dat|data|xls[xmb]?|ods|toml|json)$", re.I
)


def launch(subject: str | None = None) -> int:
    """Open the window on a formula or a file, and return the exit status when it closes."""
    gc.disable()  # Loading makes many objects, and no garbage.
    document, path = read_subject(subject)
    app = program()
    windows = open_windows(document, path)
    status = app.exec()
    windows.clear()
    return status


def program() -> "QApplication":
    """Set the process up as gdviz's own."""
    app = application(display=True)
    app.setApplicationName("gdviz")
    app.setOrganizationName("gdviz")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(SWITCH_INTERVAL)
    # PySide would read and keep the source of every module imported from now on, in case one
    # asks for its `__feature__`. That comes to 60 MB, and a sixth of the time to start.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

    from gdviz.plots.language import set_language
    from gdviz.ui import recent
    from gdviz.ui.faults import FaultReporter
    from gdviz.ui.housekeeping import Housekeeper

    Housekeeper(app)
    set_language(recent.language())
    sys.excepthook = FaultReporter().report
    return app


def read_subject(subject: str | None) -> tuple["Document | None", Path | None]:
    """A formula's document, a scene file's document and path, or another file's path."""
    from gdviz.model import scene_file
    from gdviz.model.document import Document
    from gdviz.model.labs.function import FunctionScene

    if subject is None:
        return None, None
    if subject == STANDARD_INPUT:
        return scene_file.loads(sys.stdin.buffer.read().decode(errors="replace")), None
    # Unlike Path's own test, this one takes a formula too long to be a file's name.
    if os.path.isfile(subject):  # noqa: PTH113
        path = Path(subject).absolute()
        return scene_file.load(path) if scene_file.is_scene_file(path) else None, path
    if _FILE_ENDING.search(subject):
        raise no_such_file(subject)
    scene = FunctionScene(subject)
    return Document.of(scene.lab, scene), None


def open_windows(document: "Document | None", path: Path | None) -> list["Window"]:
    """The window asked for, in front of one for each session that ended with work unsaved."""
    from PySide6.QtCore import QTimer

    from gdviz.ui import recent
    from gdviz.ui.help import warn_of_missing_font
    from gdviz.ui.saving.session import left_behind
    from gdviz.ui.window import Window

    unsaved, latest = left_behind()
    windows = [Window(session=session) for session in reversed(unsaved)]
    for window in windows:
        window.notify(tr("Your unsaved work has been recovered."))
    if document or path or not windows:
        windows.append(front := Window(document, latest, path if document else None))
        if path and document:
            recent.remember(path, reopens=True)
        elif path:
            QTimer.singleShot(0, front, lambda: front.files.open(path))
    else:
        latest.release()
    for window in windows:
        window.show()
    warn_of_missing_font(windows[-1])
    return windows


def show(document: "Document", block: bool | None = None) -> None:
    """Open a window from Python. One that must outlive the call gets a process of its own."""
    if block is None:
        block = not (hasattr(sys, "ps1") or "ipykernel" in sys.modules)
    if not block or is_off_screen():
        _show_apart(document, block)
        return
    application(display=True)

    from PySide6.QtCore import QEventLoop

    from gdviz.ui.housekeeping import collecting_here
    from gdviz.ui.saving.session import Session
    from gdviz.ui.window import Window

    window, until_closed = Window(document, Session()), QEventLoop()
    window.closed.connect(until_closed.quit)
    window.show()
    with collecting_here():
        until_closed.exec()
    window.close()
    window.deleteLater()


def _show_apart(document: "Document", block: bool) -> None:
    from gdviz.model.scene_file import dumps

    check_desktop()
    command = [sys.executable, "-P", "-m", "gdviz", STANDARD_INPUT]
    # In a session of its own, interrupting the notebook or the prompt leaves the window open.
    process = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=not block)
    scene = dumps(document).encode(errors="replace")
    if not block:
        threading.Thread(target=process.communicate, args=(scene,), daemon=True).start()
        return
    process.communicate(scene)
    if process.returncode:
        raise InputError(tr("The window ended with status {status}.", status=process.returncode))
