"""Waiting for work that the user asked for, and telling them what went wrong."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QElapsedTimer, QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog, QWidget

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import InputError
from gdviz.render.text.language import say, translate_now
from gdviz.ui.jobs import Cancelled
from gdviz.ui.widgets.basic import plain_label

T = TypeVar("T")
# Quicker work than this many milliseconds gets no progress bar.
UNNOTICED = 300
BAR_STEPS = 1000


def wait_for(parent: QWidget, label: str, work: Callable[[Progress], T]) -> T:
    """Do `work` on another thread while the window goes on painting. It may raise Cancelled."""
    stop, done = threading.Event(), 0.0

    def progress(share: float) -> None:
        nonlocal done
        done = max(done, share)
        if stop.is_set():
            raise Cancelled

    dialog = QProgressDialog(
        "", translate_now("Cancel"), 0, 0, parent, autoClose=False, autoReset=False
    )
    dialog.setWindowTitle("gdviz")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setLabel(plain_label(label))
    dialog.setMinimumWidth(340)
    dialog.canceled.connect(stop.set)
    clock, flags = QElapsedTimer(), QEventLoop.ProcessEventsFlag
    clock.start()
    with ThreadPoolExecutor(1, "gdviz") as worker:
        future = worker.submit(work, progress)
        while wait([future], timeout=0.008).not_done:
            if clock.hasExpired(UNNOTICED) and not stop.is_set():
                dialog.show()
                dialog.setMaximum(BAR_STEPS if done else 0)
                dialog.setValue(int(done * BAR_STEPS))
            # Until the dialog shields the window, clicks and keys wait their turn.
            shielded = dialog.isVisible()
            QApplication.processEvents(
                flags.AllEvents if shielded else flags.ExcludeUserInputEvents
            )
    dialog.cancel()
    dialog.hide()
    dialog.deleteLater()
    return future.result()


def wait_to_open(parent: QWidget, path: Path, load: Callable[[Path, Progress], T]) -> T:
    label = translate_now("Opening {name}…", name=path.name)
    return wait_for(parent, label, lambda progress: load(path, progress))


@contextlib.contextmanager
def reporting(parent: QWidget) -> Iterator[None]:
    """Show an InputError in a box. Being cancelled ends the block quietly."""
    try:
        yield
    except Cancelled:
        pass
    except InputError as error:
        message_box(parent, say(error.message)).open()


def message_box(parent: QWidget, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "gdviz", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box
