"""The Minibatch lab in the real window. `bench_fit` times the samplers and the runs alone."""

from gdviz.model.documents.examples import examples
from gdviz.model.fitting.sampling.samplers import SAMPLERS
from gdviz.model.labs.fitting.source import Source
from tests.benchmarks.frames import FRAMES, dragging, frames_row, open_window, playing, sliding


def stepping(what, user):
    playback = user.editor.playback
    steps = [lambda step=step: playback.seek(step) for step in range(FRAMES)]
    row = frames_row(what, user, steps)
    user.settle()
    return row


def measure():
    user = open_window()
    user.open_example("minibatch", "line")
    yield stepping("One draw: stepping", user)
    yield dragging("One draw: dragging the start", user, user.result.path[0], chart=1)
    yield sliding("One draw: sliding the batch size", user, "scene.batching.size")
    user.open_example("minibatch", "escape")
    yield playing("500 runs: playing", user)
    user.editor.change({"view.figure": "draw", "view.side": ""})
    user.settle()
    yield stepping("One draw, nonlinear: stepping", user)
    user.open_example("minibatch", "noise-floor")
    yield sliding("200 runs: sliding the rate", user, "scene.plan.method.lr", 0.3, 0.6)
    user.open_example("minibatch", "biased")
    held = tuple(user.editor.value("view.held").values())
    yield dragging("100,000 draws: dragging the held point", user, held)

    scene = examples("minibatch")["line"].document().scene
    user.open_example("minibatch", "line")
    # With 30 rows, most moves of the slider leave the size as it was.
    user.editor.change({"scene": scene.with_sample(Source("line", {"rows": 1000}))})
    user.settle()
    yield sliding("One draw, 1,000 rows: sliding the batch size", user, "scene.batching.size")
    user.editor.change({"scene": scene.with_sample(Source("line", {"rows": 1_000_000}))})
    for sampler in SAMPLERS:
        user.editor.change({"scene.batching.sampler": sampler})
        user.settle()
        yield stepping(f"A million rows, {sampler}: stepping", user)
    user.editor.change({"scene.plan.max_steps": 100_000})
    user.page.details.setCurrentWidget(user.page.table)
    user.settle()
    yield playing("100,000 steps: playing, with the table of steps", user)
    user.window.close()
