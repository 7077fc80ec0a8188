"""The Curve and Surface labs under the mouse, and the program as a whole."""

import itertools
import sys
import time

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gdviz.model.examples import examples
from gdviz.model.labs import LAB_TITLES
from tests.benchmarks.frames import dragging, frame_ms, longest_pause, open_window, playing, sliding
from tests.benchmarks.harness import Row, median_ms, run_fresh

RATE = "scene.runners.0.lr"
FRESH_FORMULAS = [
    "(x + 2y - 7)^2 + (2x + y - 5)^2",
    "sin(x + y) + (x - y)^2 - 1.5x + 2.5y + 1",
    "ln(1 + e^(x - y)) + sqrt(1 + x^2 y^2)",
    "-cos x cos y exp(-((x - 1)^2 + (y - 1)^2))",
    "-|sin(x) cos(y) exp(|1 - sqrt(x^2+y^2)/pi|)|",
    "[1 + (x+y+1)^2 (19 - 14x + 3x^2 - 14y + 6xy + 3y^2)]"
    "[30 + (2x-3y)^2 (18 - 32x + 12x^2 + 48y - 36xy + 27y^2)]",
]
# The real program, which leaves as soon as a plot has been painted.
FIRST_PICTURE = """
import os
from gdviz.plots.plot import Plot
paint = Plot.paint
Plot.paint = lambda *arguments: (paint(*arguments), os._exit(0))
from gdviz.cli import main
main([])
"""


def paste_formula(user, text):
    field = user.control("scene.formula").field
    field.selectAll()
    field.insert(text)


def drags(user):
    for lab, name in [("curve", "double-well"), ("surface", "rosenbrock"), ("surface", "ackley")]:
        user.open_example(lab, name)
        run = user.result.runs[0]
        start = (*run.path[0], run.values[0])[:2]
        left, right, bottom, top = user.canvas.board.plots[0].viewport.box
        yield playing(f"Playing, {name}", user)
        yield dragging(f"Dragging the start, {name}", user, start)
        yield dragging(
            f"Panning, {name}", user, (0.3 * left + 0.7 * right, 0.7 * bottom + 0.3 * top)
        )
        yield sliding(f"Sliding the rate, {name}", user, RATE)
    user.type("scene.formula", "a sin(x y) + x^2 + y^2")
    yield sliding("Sliding a parameter", user, "scene.parameters.a")
    user.open_example("surface", "rosenbrock")
    user.editor.change({"scene.limits.max_steps": 10**6, "scene.limits.eps": 0, RATE: 1e-5})
    user.settle()
    yield playing(f"Scrubbing {user.result.steps:,} steps", user)


def new_formulas(user):
    user.open_example("surface", "bowl")
    times = []
    for text in FRESH_FORMULAS:
        times.append(frame_ms(user, lambda text=text: paste_formula(user, text)))
        user.settle()
    yield Row("A new formula's landscape and path, slowest of 6", max(times), "ms", at_most=150)
    pauses = [
        longest_pause(user, lambda text=text: paste_formula(user, text + " + x/9"))
        for text in FRESH_FORMULAS
    ]
    yield Row("The window's longest pause meanwhile", max(pauses), "ms", at_most=100)


def peak_memory(what):
    if sys.platform == "linux":
        import resource

        yield Row(what, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, "MB", 500)


def tour(user):
    pauses = [longest_pause(user, lambda lab=lab: user.window.show_lab(lab)) for lab in LAB_TITLES]
    yield Row("Longest pause on first opening each lab", max(pauses), "ms", at_most=100)
    yield from peak_memory("Peak memory with every lab open")
    every = itertools.chain.from_iterable(examples(lab).values() for lab in LAB_TITLES)
    pauses = [longest_pause(user, lambda it=it: user.window.open(it.document())) for it in every]
    yield Row("Longest pause on opening every example", max(pauses), "ms", at_most=100)
    yield from peak_memory("Peak memory after every example")
    QTest.qWait(500)
    before = time.process_time()
    QTimer.singleShot(3000, QApplication.exit)
    QApplication.exec()
    yield Row("Processor use when idle", (time.process_time() - before) / 0.03, "%", at_most=0.5)


def measure():
    start = median_ms(lambda: run_fresh("-c", FIRST_PICTURE))
    yield Row("Warm start to the first picture", start / 1000, "s", at_most=1.5)
    user = open_window()
    yield from tour(user)
    yield from new_formulas(user)
    yield from drags(user)
    user.window.close()
