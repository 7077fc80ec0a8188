"""The program as a whole: its start, its memory, and how long anything holds up the window."""

import gc
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gdviz.model.documents.examples import examples
from gdviz.model.labs import LAB_TITLES
from gdviz.model.lessons.library import shipped
from gdviz.ui.app.help import show_about, show_shortcuts
from gdviz.ui.app.launch import open_windows
from tests.benchmarks.frames import longest_pause, open_window
from tests.benchmarks.harness import Row, median_ms, run_fresh, write_table
from tests.export.reading import write
from tests.user import User

# The real program, which prints its processor time and leaves as soon as a plot has been painted.
FIRST_PICTURE = """
import os, time
from gdviz.ui.app import launch

def open_windows(*arguments, as_usual=launch.open_windows):
    from gdviz.render.plot import Plot
    from gdviz.ui.app.warm_up import start_if_cold

    def paint_and_leave(*arguments, paint=Plot.paint):
        paint(*arguments)
        print(time.process_time(), flush=True)
        if background:
            background.kill()
        os._exit(0)

    Plot.paint = paint_and_leave
    windows = as_usual(*arguments)
    background = start_if_cold()  # as it would on a screen
    return windows

launch.open_windows = open_windows
from gdviz.cli import main
main([])
"""
WARM_UP = "import time; from gdviz.ui.app.warm_up import main; main(); print(time.process_time())"
EVERY_LAB = """
import time
from gdviz.model.labs import LAB_TITLES
from tests.benchmarks.frames import open_window

user = open_window()
for lab in LAB_TITLES:
    user.open_lab(lab)
user.open_example("regression", "several-minima")
user.window.close()
print(time.process_time())
"""


def first_use():
    """From an empty cache of compiled code, by processor time."""
    with tempfile.TemporaryDirectory() as cache:

        def seconds(program):
            return float(run_fresh("-c", program, NUMBA_CACHE_DIR=cache).split()[-1])

        cold, warm_up = seconds(FIRST_PICTURE), seconds(WARM_UP)
        first_tour, tour, warm = seconds(EVERY_LAB), seconds(EVERY_LAB), seconds(FIRST_PICTURE)
    yield Row("Processor time to the first picture, warm", warm, "s")
    yield Row("… on a fresh install", cold, "s")
    yield Row("… fresh against warm", cold / warm, "×", at_most=2)
    yield Row("Processor time of the warm-up in the background", warm_up, "s")
    yield Row("Opening every lab after it, against the next time", first_tour / tour, "×")


def pause(user, what, *acts):
    longest = max(longest_pause(user, act) for act in acts)
    return Row(f"Longest pause on {what}", longest, "ms", at_most=100)


def peak_memory(what):
    if sys.platform == "linux":
        import resource

        yield Row(what, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, "MB")


def tour(user):
    window = user.window
    labs = (partial(window.show_lab, lab) for lab in LAB_TITLES)
    yield pause(user, "first opening each lab", *labs)
    yield from peak_memory("Peak memory with every lab open")
    every = (example for lab in LAB_TITLES for example in examples(lab).values())
    openings = (lambda it=it: window.open(it.document()) for it in every)
    yield pause(user, "opening every example", *openings)
    yield from peak_memory("Peak memory after every example")
    yield pause(user, "a full search for garbage", gc.collect)


def settings(user):
    window = user.window
    yield pause(user, "switching theme", *(partial(window.set_theme, it) for it in ("dark", "")))
    languages = (partial(window.set_language, it) for it in ("ko", "en"))
    yield pause(user, "switching language", *languages)
    user.open_example("surface", "race")
    yield pause(user, "presenting", window.presenter.toggle, window.presenter.toggle)


def dialogs(user, folder):
    window, table = user.window, write_table(folder, 100_000)
    openings = {
        "the Export dialog": window.files.export,
        "the keyboard shortcuts": partial(show_shortcuts, window, window.menus.all),
        "About": partial(show_about, window),
        "Check my code": window.menus.check_code,
        "a table of 100,000 rows": partial(window.files.open, table),
        "the lesson builder": lambda: window.lessons.builder.add_scene(),
    }
    for what, act in openings.items():
        yield pause(user, f"opening {what}", act)
        for dialog in QApplication.topLevelWidgets():
            if dialog is not window:
                dialog.close()
    window.lessons.draft.undo()
    scene = write(examples("surface")["hills"].document(), folder / "scene.gdviz")
    yield pause(user, "opening a scene file", partial(window.files.open, scene))
    yield pause(user, "copying the picture", window.files.copy_picture)


def lessons(user):
    lessons = user.window.lessons
    yield pause(user, "opening the Learn menu", user.window.menus.all[3].aboutToShow.emit)
    openings = (partial(lessons.open_shipped, name) for name in shipped())
    yield pause(user, "opening every lesson", *openings)
    yield pause(user, "turning a lesson's pages", *[partial(lessons.turn, 1)] * 12)
    yield pause(user, "leaving a lesson", lessons.leave)
    yield from peak_memory("Peak memory after all of these")


def restoring():
    """A session that was left with every lab in use."""
    for restored in (False, True):
        user = User(*open_windows(None, None))
        user.settle()
        labs = [partial(user.open_lab, lab) for lab in LAB_TITLES]
        row = pause(user, "restoring each lab of a session", *labs)
        user.window.close()
        if restored:
            yield row


def idle():
    def run_for(seconds):
        before = time.process_time()
        QTimer.singleShot(1000 * seconds, QApplication.exit)
        QApplication.exec()
        return (time.process_time() - before) / seconds

    run_for(1)
    yield Row("Processor use when idle", 100 * run_for(3), "%", at_most=0.5)


def measure():
    yield from first_use()
    run_fresh("-c", WARM_UP)
    start = median_ms(lambda: run_fresh("-c", FIRST_PICTURE))
    yield Row("Warm start to the first picture", start / 1000, "s", at_most=1.5)
    user = open_window()
    yield from tour(user)
    yield from idle()
    yield from settings(user)
    with tempfile.TemporaryDirectory() as folder:
        yield from dialogs(user, Path(folder))
    yield from lessons(user)
    user.window.close()
    yield from restoring()
