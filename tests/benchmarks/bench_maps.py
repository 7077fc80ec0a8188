"""Basin maps under the rate slider, and the 3D surface under the mouse."""

import math

import numpy as np
from PySide6.QtCore import QEventLoop, QPointF
from PySide6.QtWidgets import QApplication

from gdviz.model.analysis.basins.maps import LIVE_CELLS, live_basin_map
from gdviz.model.optimize import Method
from tests.benchmarks.frames import FRAMES, dragging, frames_row, open_window, playing
from tests.benchmarks.harness import Row, milliseconds
from tests.user import knob_at

HIMMELBLAU = "himmelblau"
FRAME = 1000 / 30


def following(user, low, high):
    """For each move of the rate slider: the time until its own map is painted, and its cells."""
    editor, slider = user.editor, user.control("scene.runners.0.lr").slider
    shares = np.linspace(*((math.log10(rate) + 5) / 6 for rate in (low, high)), 60)

    def latest():
        return editor.queries.latest(live_basin_map)

    def move(share):
        user.mouse("move", slider, knob_at(slider, share))
        while latest().basins.method != user.scene.runners[0] or user.page.main.is_behind:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()
        QApplication.processEvents()

    user.mouse("press", slider, knob_at(slider, shares[0]))
    user.mouse("move", slider, knob_at(slider, shares[0]))
    user.settle()
    moves = [(milliseconds(lambda at=at: move(at)), latest().fates.size) for at in shares[1:]]
    user.mouse("release", slider, knob_at(slider, shares[-1]))
    user.settle()
    return np.array(moves).T


def basins(user):
    user.open_example("surface", HIMMELBLAU)
    user.editor.change({"view.figure": "basins"})
    user.settle()
    for low, high in ((0.004, 0.014), (1e-5, 10)):
        times, cells = following(user, low, high)
        what = f"Himmelblau basins following rates {low:g} to {high:g}"
        yield Row(what, 1000 / times.mean(), "frames/s")
        yield Row(f"{what}, 95th percentile", np.percentile(times, 95), "ms", at_most=FRAME)
        yield Row(f"{what}, drawn at 256×256", 100 * np.mean(cells >= LIVE_CELLS), "%")
    yield dragging("Dragging the start on the basin map", user, user.scene.start)


def orbiting(what, user):
    canvas, start = user.canvas, QPointF(60, 200)
    places = [start + QPointF(5 * move, 40 * math.sin(move / 9)) for move in range(FRAMES)]
    user.mouse("press", canvas, start)
    row = frames_row(what, user, [lambda at=at: user.mouse("move", canvas, at) for at in places])
    user.mouse("release", canvas, places[-1])
    user.settle()
    return row


def solid(user):
    for name, example in (("Himmelblau", HIMMELBLAU), ("Ackley", "ackley")):
        user.open_example("surface", example)
        user.editor.change({"view.figure": "3d"})
        user.settle()
        yield orbiting(f"Orbiting {name} in 3D", user)
    user.open_example("surface", HIMMELBLAU)
    names = ("gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "nadam", "lion")
    race = {"scene.runners": [Method(name, 0.005) for name in names], "view.figure": "3d"}
    user.editor.change({**race, "scene.limits.eps": 0, "scene.limits.max_steps": 2000})
    user.settle()
    yield orbiting("Orbiting 8 runs in 3D", user)
    yield playing("Playing 8 runs in 3D", user)


def measure():
    user = open_window()
    yield from basins(user)
    yield from solid(user)
    user.window.close()
