"""Dragging the start of a full race, and drawing its paths against blitted Matplotlib."""

from dataclasses import replace

import numpy as np
from matplotlib.figure import Figure
from PySide6.QtWidgets import QApplication

from gdviz.figures.figure import chosen
from gdviz.model.documents.document import Document
from gdviz.model.labs.function import FunctionScene, solve
from gdviz.model.optimize import Limits, Method
from tests.benchmarks.frames import dragging, open_window, playing
from tests.benchmarks.harness import Row, milliseconds

STEPS = 2000
REDRAWS = 60
OPTIMIZERS = ("gd", "momentum", "nesterov", "adam", "rmsprop", "adagrad", "adamax", "lion")
LIMITS = Limits(eps=0, max_steps=STEPS)


def race(formula, start, box, rates):
    runners = [Method(name, rate) for name, rate in zip(OPTIMIZERS, rates, strict=True)]
    scene = FunctionScene(formula, start=start, limits=LIMITS, runners=runners)
    return Document.of("surface", scene).changed({"view.box": box})


RACES = {
    "Rosenbrock": race(
        "(1 - x)^2 + 100(y - x^2)^2",
        (-1.2, 1.9),
        (-2, 2, -1, 3),
        (1e-3, 3e-4, 3e-4, 0.01, 0.005, 0.3, 0.02, 0.003),
    ),
    "a zigzag valley": race(
        "0.01x^2 + 10y^2",
        (-2, 0.6),
        (-2.5, 0.5, -1.2, 1.2),
        (0.0995, 0.02, 0.02, 0.003, 0.02, 0.05, 0.003, 0.01),
    ),
}


def blitted(frame, plot, canvas):
    """A Matplotlib window and what redraws it: the same size, view, widths and dashes."""
    # Imported once PySide6 is, so that Matplotlib picks it.
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg

    width, height, area = canvas.width(), canvas.height(), plot.area
    # At 72 dots to the inch, a point is a pixel.
    figure = Figure((width / 72, height / 72), dpi=72)
    agg = FigureCanvasQTAgg(figure)
    agg.show()
    QApplication.processEvents()
    axes = figure.add_axes((0, 0, area.width() / width, area.height() / height))
    axes.axis(plot.viewport.box)
    lines = []
    for index in range(len(frame.result.runs)):
        style = frame.theme.run(index)
        dashes = (0, [length / style.width for length in style.dash]) if style.dash else "-"
        lines += axes.plot([], [], c=style.colour, lw=style.width, ls=dashes, animated=True)
    agg.draw()
    background = agg.copy_from_bbox(axes.bbox)

    def redraw(result):
        agg.restore_region(background)
        for line, run in zip(lines, result.runs, strict=True):
            line.set_data(*run.path.T)
            axes.draw_artist(line)
        agg.blit(axes.bbox)

    return agg, redraw


def against_matplotlib(name, user):
    """Each redraw has new paths. Both end in a Qt window."""
    canvas, frame = user.canvas, replace(user.editor.frame(), draft=True)
    figure = chosen("surface", frame.result, frame.view, main=True)
    window, theirs = blitted(frame, canvas.chart_grid.plots[0], canvas)

    def ours(result):
        moved = replace(frame, result=result)
        canvas.show_charts(figure.draw(moved), moved)
        canvas.viewport().repaint()

    times = []
    for shift in np.linspace(0, 0.2, REDRAWS):
        result = solve(replace(user.scene, start=np.add(user.scene.start, shift)))
        times.append([milliseconds(lambda: draw(result)) for draw in (ours, theirs)])  # noqa: B023
    window.close()
    ours(frame.result)
    our_time, their_time = np.median(times, axis=0)
    yield Row(f"Redrawing the main plot: {name}", our_time, "ms")
    yield Row(f"Blitted Matplotlib, the paths alone: {name}", their_time, "ms")
    yield Row(f"Speed against blitted Matplotlib: {name}", their_time / our_time, "×", at_least=2)


def measure():
    user = open_window()
    for name, document in RACES.items():
        user.window.open(document)
        user.settle()
        assert [run.steps for run in user.result.runs] == [STEPS] * 8
        yield from against_matplotlib(name, user)
        yield dragging(
            f"Dragging the start of 8 runs × 2,000 steps: {name}", user, user.scene.start
        )
        assert user.editor.value("view.box") == document.view.box, "it panned instead"
    yield playing("Playing 8 runs × 2,000 steps", user)
    user.open_example("surface", "adaptive-rates")
    yield dragging("Dragging the start, with the anatomy of Adam's step", user, user.scene.start)
    for name in ("wolfe", "trust-region", "noise", "flow", "average"):
        user.open_example("surface", name)
        yield dragging(f"Dragging the start of the example “{name}”", user, user.scene.start)
    user.window.close()
