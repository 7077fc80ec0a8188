import subprocess
import sys

# Each runs in a process of its own, which `program` takes over.
CYCLE_AT_REST = """
import gc, time, weakref
from gdviz.ui.launch import program

app = program()
from PySide6.QtCore import QTimer

class Page:
    pass

def work():
    page = Page()
    page.itself = page
    weakref.finalize(page, app.exit, 0).atexit = False
    gc.collect(1)  # It is old by now, so only a full search will find it.
    began = time.process_time()
    while time.process_time() < began + 0.05:
        pass

QTimer.singleShot(1000, work)
QTimer.singleShot(30_000, lambda: app.exit(1))
raise SystemExit(app.exec())
"""
SOURCES_KEPT = """
import linecache
from gdviz.ui.launch import program

program()
import sympy
print(*linecache.cache)
"""


def run(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


def test_old_garbage_is_freed_once_the_program_rests():
    assert run(CYCLE_AT_REST).returncode == 0


def test_the_source_of_libraries_is_not_kept_in_memory():
    ran = run(SOURCES_KEPT)
    assert ran.returncode == 0 and "sympy" not in ran.stdout
