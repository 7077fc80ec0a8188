"""Many more pixels: presenting on a full HD projector, and a window at 200% scaling."""

import os

from tests.benchmarks.frames import dragging, open_window, playing, sliding


def drags(where, user, canvas):
    yield playing(f"{where}: playing a race", user)
    yield dragging(f"{where}: dragging its start", user, user.scene.start, canvas=canvas)
    yield dragging(f"{where}: panning", user, (0, -1), canvas=canvas)


def measure():
    os.environ["QT_SCALE_FACTOR"] = "2"
    user = open_window()
    user.open_example("surface", "race")
    yield from drags("1440×900 at 200%", user, user.canvas)
    user.open_example("conditioning", "zigzag")
    yield sliding("1440×900 at 200%: sliding κ", user, "scene.kappa")

    user.open_example("surface", "race")
    user.window.presenter.toggle()
    user.window.showNormal()
    user.window.resize(960, 540)
    user.settle()
    yield from drags(
        "Presenting on 1920×1080 pixels", user, user.window.presenter.slide.main.canvas
    )
    user.window.close()
