"""Web pages: their sizes, and the same animation as Matplotlib's `to_jshtml`, by processor time."""

import time
from dataclasses import replace

import matplotlib
from matplotlib.animation import FuncAnimation

from gdviz.export.options import Options
from gdviz.export.web.pages import ONE_SCENE, lesson_page, scene_page
from gdviz.export.web.scenes import MAIN_SIZE
from gdviz.figures.figure import chosen
from gdviz.model.documents.examples import examples, opening_document
from gdviz.model.lessons.library import shipped
from tests.benchmarks.bench_export import matplotlib_scene
from tests.benchmarks.harness import Row, start_program


def measure():
    start_program()
    yield from against_matplotlib()
    document = opening_document("conditioning")
    megabytes, seconds = made(lambda: scene_page(document, document.solve(), Options()))
    yield Row("The κ slider's page", megabytes, "MB", at_most=4)
    yield Row("The κ slider's page, to make", seconds, "s")
    yield from lessons(shipped())


def made(make):
    began = time.process_time()
    size = len(make().encode())
    return size / 1e6, time.process_time() - began


def against_matplotlib():
    """Every step of one run, on the main plot alone, at one size and with no slider."""
    document = examples("surface")["valley"].document()
    result = document.solve()
    options = Options(plot=chosen("surface", result, document.view, True).name)
    allowance = replace(ONE_SCENE, own_stops=result.steps + 1, other_stops=0)
    figure, draw = matplotlib_scene(result, document.view.box)
    figure.set_size_inches(*(side / figure.dpi for side in MAIN_SIZE))
    matplotlib.rcParams["animation.embed_limit"] = 1000  # Past it, frames are silently dropped.

    # Each loads its fonts and modules first.
    scene_page(document, result, options, allowance=replace(allowance, own_stops=2))
    FuncAnimation(figure, draw, range(2)).to_jshtml()
    ours = made(lambda: scene_page(document, result, options, allowance=allowance))
    theirs = made(FuncAnimation(figure, draw, range(result.steps + 1)).to_jshtml)
    for name, (megabytes, seconds) in (("gdviz", ours), ("to_jshtml", theirs)):
        yield Row(f"{result.steps + 1} frames, {name}", megabytes, "MB")
        yield Row(f"{result.steps + 1} frames, {name}, to make", seconds, "s")
    yield Row("Smaller than to_jshtml", theirs[0] / ours[0], "×", at_least=5)
    yield Row("Quicker than to_jshtml", theirs[1] / ours[1], "×", at_least=5)


def lessons(chosen_lessons):
    for each in chosen_lessons.values():
        megabytes, seconds = made(lambda each=each: lesson_page(each.lesson(), Options(), True))
        yield Row(f"Lesson: {each.title('en')} ({seconds:.0f} s)", megabytes, "MB", at_most=15)
