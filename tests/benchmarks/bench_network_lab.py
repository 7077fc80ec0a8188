"""The Network lab in the window: playing, scrubbing and the rate slider."""

import numpy as np

from tests.benchmarks.frames import FRAMES, frames_row, open_window, playing, sliding


def scrubbing(what, user):
    """Jumps both ways, as a hand on the slider makes."""
    playback = user.editor.playback
    steps = np.random.default_rng(0).integers(playback.steps, size=FRAMES).tolist()
    return frames_row(what, user, [lambda step=step: playback.seek(step) for step in steps])


def measure():
    user = open_window()
    user.open_example("network", "moons")
    yield playing("Two moons: playing", user)
    yield scrubbing("Two moons: scrubbing", user)
    user.editor.playback.restore(None)
    yield sliding("Two moons: the rate slider", user, "scene.plan.method.lr", 0.2, 0.8, 100)
    user.open_example("network", "spirals")
    yield playing("Spirals, 3 layers of 8: playing", user, None)
    user.editor.change({"scene": user.scene.with_network(layers=(32,) * 8)})
    user.settle()
    yield playing("Spirals, 8 layers of 32: playing", user, None)
    user.window.close()
