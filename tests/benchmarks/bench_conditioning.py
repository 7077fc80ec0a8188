"""The Conditioning lab under the mouse, and its largest matrix."""

import numpy as np

from gdviz.model.number_lists import read_matrix, written
from tests.benchmarks.frames import dragging, open_window, playing, sliding
from tests.benchmarks.harness import Row, median_ms


def measure():
    user = open_window()
    for steps in (50, 500):
        user.open_example("conditioning", "zigzag")
        user.type("scene.steps", str(steps))
        yield sliding(f"Sliding κ, {steps} steps", user, "scene.kappa")
    user.open_example("conditioning", "zigzag")
    yield dragging("Dragging the start", user, (1, 3))
    user.open_example("conditioning", "best-step")
    yield sliding("Sliding η", user, "scene.eta")
    user.open_example("conditioning", "momentum")
    yield sliding("Sliding κ with momentum", user, "scene.kappa")
    user.open_example("conditioning", "side-by-side")
    yield playing("Playing three κ side by side", user)
    yield sliding("Sliding κ side by side", user, "scene.kappa")
    user.window.close()

    text = written(np.random.default_rng(0).normal(size=(200, 50)))
    reading = median_ms(lambda: read_matrix(text))
    yield Row("The pause to read a 200×50 matrix", reading, "ms", at_most=100)
