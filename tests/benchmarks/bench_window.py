"""The Curve and Surface labs under the mouse."""

from tests.benchmarks.frames import dragging, frame_ms, longest_pause, open_window, playing, sliding
from tests.benchmarks.harness import Row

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


def paste_formula(user, text):
    field = user.control("scene.formula").field
    field.selectAll()
    field.insert(text)


def drags(user):
    for lab, name in [("curve", "double-well"), ("surface", "rosenbrock"), ("surface", "ackley")]:
        user.open_example(lab, name)
        run = user.result.runs[0]
        start = (*run.path[0], run.values[0])[:2]
        left, right, bottom, top = user.canvas.chart_grid.plots[0].viewport.box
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


def measure():
    user = open_window()
    yield from new_formulas(user)
    yield from drags(user)
    user.window.close()
