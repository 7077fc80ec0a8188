import subprocess
import sys

# It runs in a process of its own, which `program` takes over.
OLD_CYCLE = """
import gc, threading, weakref
from gdviz.ui.app.launch import program

app = program()
from PySide6.QtCore import QTimer

class Page:
    pass

def work():
    page = Page()
    page.itself = page
    freed = lambda: app.exit(threading.current_thread() is not threading.main_thread())
    weakref.finalize(page, freed).atexit = False
    gc.collect(1)  # It is old by now, so only a full search will find it.
    threading.Timer(0.05, lambda: [[] for _ in range(1_000_000)]).start()

QTimer.singleShot(1000, work)
QTimer.singleShot(30_000, lambda: app.exit(1))
raise SystemExit(app.exec())
"""


def test_old_garbage_is_freed_and_only_on_the_windows_thread():
    assert subprocess.run([sys.executable, "-c", OLD_CYCLE], timeout=60).returncode == 0


FROZEN_PAGE = """
import gc, weakref
from gdviz.ui.app.launch import open_windows, program

app = program()
from PySide6.QtCore import QTimer

(window,) = open_windows(None, None)

def close():
    page = window.workspace.pages[window.lab]
    assert not any(each is page for each in gc.get_objects()), "It is not frozen."
    page.itself = page
    weakref.finalize(page, app.exit).atexit = False
    window.rebuild()

QTimer.singleShot(1000, close)
QTimer.singleShot(30_000, lambda: app.exit(1))
code = app.exec()
window.close()
raise SystemExit(code)
"""


def test_a_page_that_was_frozen_with_the_libraries_is_freed_once_closed():
    assert subprocess.run([sys.executable, "-c", FROZEN_PAGE], timeout=60).returncode == 0
