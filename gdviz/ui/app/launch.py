"""Starts the application and opens its windows, for the `gdviz` command or for `.show()`."""

import gc
import os
import re
import signal
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from gdviz.model.base.messages import no_such_file, tr
from gdviz.render.application import application

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from gdviz.model.documents.document import Document
    from gdviz.ui.app.window import Window

# Seconds before a busy worker hands Python back to the window; the default drops frames.
# Windows waits in whole milliseconds, and a thread told to wait less would spin.
SWITCH_INTERVAL = 0.001 if sys.platform == "win32" else 0.0002
WATCH_INTERVAL = 100  # milliseconds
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
    if app.platformName() != "offscreen":  # where nobody will open another lab
        from gdviz.ui.app.warm_up import start_if_cold

        start_if_cold()
    status = app.exec()
    windows.clear()
    return status


def program() -> "QApplication":
    """Create the QApplication, and set the process's signals, garbage collector and error hook."""
    app = application(display=True)
    app.setApplicationName("gdviz")
    app.setOrganizationName("gdviz")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(SWITCH_INTERVAL)
    # Or the threads of SciPy's OpenBLAS, which loads later, spin through a whole drag.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")

    from gdviz.render.qt_application import Application
    from gdviz.render.text.language import set_language
    from gdviz.ui import recent
    from gdviz.ui.app.faults import FaultReporter
    from gdviz.ui.app.garbage import GarbageCollector
    from gdviz.ui.app.window import open_in_front

    if isinstance(app, Application):
        app.file_opened.connect(open_in_front)
    GarbageCollector(app)
    set_language(recent.language())
    sys.excepthook = FaultReporter().report
    return app


def read_subject(subject: str | None) -> tuple["Document | None", Path | None]:
    """The document and the path that the command's argument stands for.

    A formula or standard input gives only a document, a table or a lesson only a path, and a scene
    file both.
    """
    from gdviz.model.documents import scene_file
    from gdviz.model.documents.document import Document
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
    from gdviz.ui.app.window import Window
    from gdviz.ui.dialogs.prompts import warn_of_missing_font
    from gdviz.ui.saving.session import claim_previous_sessions

    unsaved, latest = claim_previous_sessions()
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


def show(document: "Document", stop: threading.Event) -> None:
    """Run a window on a result from Python until it closes, or until `stop` is set.

    Stopping asks no questions. Unsaved edits are autosaved, and gdviz's next start recovers them.
    """
    from PySide6.QtCore import QTimer

    from gdviz.ui.app.window import Window
    from gdviz.ui.saving.session import Session

    app, window, report = application(display=True), Window(document, Session()), sys.excepthook
    # Work that needed the caller fails once that has gone, which is no fault of gdviz's.
    sys.excepthook = lambda *fault: None if stop.is_set() else report(*fault)
    watch = QTimer(window, interval=WATCH_INTERVAL)
    watch.timeout.connect(lambda: stop.is_set() and app.exit())
    watch.start()
    window.show()
    app.exec()
    if window.autosave:
        window.shut_down()
