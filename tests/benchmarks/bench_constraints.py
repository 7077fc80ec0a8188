"""Dragging the start, and sliding a constraint's parameter, on each shape of region."""

from gdviz.model.optimize import Method
from tests.benchmarks.frames import dragging, longest_pause, open_window, sliding
from tests.benchmarks.harness import Row

REGIONS = {
    "a box": "-r <= x <= r; -r <= y <= r",
    "a disc": "x^2 + y^2 <= r^2",
    "a polygon": "x + 2y <= r; 2x - y <= r; x + y >= -r; y - x <= r; y >= -r",
    "a diamond": "|x| + |y| <= r",
    "a curved region": "x^4 + e^y + e^-y <= 2 + r",
}


def measure():
    user = open_window()
    for name, text in REGIONS.items():
        user.open_example("surface", "projection")
        user.editor.change({"scene.subject_to": text, "scene.runners": [Method()]})
        user.settle()
        most = 100 if "curved" in name else 16
        yield dragging(f"Dragging the start on {name}", user, user.scene.start, at_most=most)
        yield sliding(f"Growing {name}", user, "scene.parameters.r", 0.6, 0.8, at_most=most)
    pause = longest_pause(user, lambda: user.editor.change({"view.figure": "basins"}))
    yield Row("Longest pause for a curved region's basin map", pause, "ms", at_most=100)
    user.open_example("surface", "handlings")
    yield dragging("Dragging the start of the four handlings", user, user.scene.start, at_most=33)
    user.window.close()
