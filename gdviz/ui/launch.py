"""Running the window as a program. Only here does gdviz change the process's own settings."""

import gc
import signal
import sys
from pathlib import Path

from gdviz.plots.application import application

# Seconds before a busy worker hands Python back to the window; the default drops frames.
SWITCH_INTERVAL = 0.0002


def launch(subject: str | None = None) -> int:
    """Open the window on a formula or a file, and return the exit status when it closes."""
    app = application(display=True)
    app.setApplicationName("gdviz")
    app.setOrganizationName("gdviz")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(SWITCH_INTERVAL)

    from pyqtgraph.util.garbage_collector import GarbageCollector

    from gdviz.model.document import Document
    from gdviz.model.labs.function import FunctionScene
    from gdviz.ui.window import Window

    # It collects on this thread alone, where Qt's objects may safely be freed.
    collector = GarbageCollector(interval=2.0)
    document = None
    if subject is not None and Path(subject).suffix != ".gdviz":
        scene = FunctionScene(subject)
        document = Document.of(scene.lab, scene)
    window = Window(document)
    window.show()
    # What is loaded by now stays loaded, and need never be searched for garbage.
    gc.freeze()
    status = app.exec()
    collector.timer.stop()
    return status
