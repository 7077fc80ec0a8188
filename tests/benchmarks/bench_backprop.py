"""Playing a run while its backpropagation is on show."""

from tests.benchmarks.frames import open_window, playing


def measure():
    user = open_window()
    for lab, example in (("surface", "deep-chain"), ("network", "backprop")):
        user.open_example(lab, example)
        user.editor.change({"view.stage": None})
        yield playing(f"Backpropagation in the {lab} lab, playing", user)
    user.window.close()
