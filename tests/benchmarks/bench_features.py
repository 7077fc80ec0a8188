"""Each feature by default, small and ten times larger: from Python, as a command and in the window.

The window opens the scene that Python saved, and is timed until its final picture.
"""

import itertools
import tempfile
from pathlib import Path

import numpy as np

import gdviz
from tests.benchmarks.frames import open_window
from tests.benchmarks.harness import Row, milliseconds, run_fresh

ROWS, VARIABLES = 2000, 2
FITS = {
    "Two classes": {"target": "side", "features": "a,b,c,d"},
    "Five classes and a text feature": {"target": "band", "features": "a,b,c,d,town"},
    "Hinge loss": {"target": "side", "features": "a,b,c,d", "loss": "hinge", "l2": 0.01},
    "Absolute error": {"target": "y", "features": "a,b,c,d", "loss": "mae"},
    "Huber loss": {"target": "y", "features": "a,b,c,d", "loss": "huber"},
    "Lasso of degree 3": {"target": "y", "features": "a,b,c,d", "degree": 3, "l1": 0.02},
    "Validation": {"target": "side", "features": "a,b,c,d", "degree": 2, "validation": 0.2},
    "Minibatch classifier": {"target": "side", "features": "a,b,c,d", "batch": 16},
    "Typed model": {"target": "wave", "model": "p sin(w a + q) + r"},
    "Network": {"target": "band", "features": "a,b,c,d", "layers": "12,8"},
}
# A constraint's {} is the sum, over the variables, of the term that follows it.
DESCENTS = {
    "Projection onto a half-space": ({"subject_to": "{} <= 1"}, "x"),
    "Projection onto a curved region": ({"subject_to": "{} <= 1"}, "(x^4 + x/4)"),
    "Frank–Wolfe": ({"subject_to": "{} <= 1", "handling": "frank-wolfe"}, "x^2"),
    "Barrier": ({"subject_to": "{} <= 1", "handling": "barrier"}, "x^2"),
    "Penalty": ({"subject_to": "{} <= 1", "handling": "penalty"}, "x^2"),
    "Wolfe's line search": ({"optimizer": "line-search", "search": "wolfe"}, ""),
    "Trust region": ({"optimizer": "trust-region"}, ""),
    "Gradient noise": ({"noise": 1}, ""),
}
_SEEDS = itertools.count()


def new_table(folder, rows):
    """Never the same twice, so that no answer comes from a cache."""
    seed = next(_SEEDS)
    random = np.random.default_rng(seed)
    a, b, c, d, noise = random.normal(size=(5, rows)).round(3)
    y = (2 * a - b + c * d / 2 + noise).round(3)
    columns = {
        "a": a,
        "b": 40 * b + 300,
        "c": c + a / 2,
        "d": d,
        "y": y,
        "town": random.choice(["north", "south", "east"], rows),
        "side": np.where(y > 0.5, "yes", "no"),
        "band": np.array(list("vwxyz"))[np.digitize(y, [-2, -0.7, 0.7, 2])],
        "wave": (3 * np.sin(2.2 * a + 1) + noise / 3).round(3),
    }
    path = folder / f"{seed}.csv"
    cells = np.column_stack([column.astype(str) for column in columns.values()])
    np.savetxt(path, cells, fmt="%s", delimiter=",", header=",".join(columns), comments="")
    return path


def fitting(folder, options, times):
    lists = {"features": str, "layers": int}
    keywords = options | {
        name: [kind(it) for it in options[name].split(",")]
        for name, kind in lists.items()
        if name in options
    }
    table = new_table(folder, times * ROWS)
    return lambda: gdviz.fit(table, **keywords), ["fit", table, *flags(options)]


def descending(folder, feature, times):
    (options, term), names = feature, [f"x_{at + 1}" for at in range(times * VARIABLES)]
    total = " + ".join(term.replace("x", name) for name in names)
    options = {key: str(it).format(total) if "{}" in str(it) else it for key, it in options.items()}
    links = (f"({a} - 2)^2 + 5({b} - sin({a}))^2" for a, b in itertools.pairwise(names))
    valley = f"{' + '.join(links)} + {names[0]}/{next(_SEEDS) + 2}"
    start = [0.1] * len(names)
    words = ["descend", valley, f"--start={','.join(map(str, start))}", *flags(options)]
    return lambda: gdviz.descend(valley, start, **options), words


def flags(options):
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]


def three_ways(user, folder, call, words):
    results, scene = [], folder / f"{next(_SEEDS)}.gdviz"

    def show():
        user.window.files.open(scene)
        user.wait(lambda: user.editor.history.origin.path == scene)
        user.settle()

    python = milliseconds(lambda: results.append(call()))
    results[0].save(scene)
    return python, milliseconds(lambda: run_fresh("-m", "gdviz", *words)), milliseconds(show)


def measure():
    user = open_window()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for job, features, size in ((fitting, FITS, "rows"), (descending, DESCENTS, "variables")):
            for feature, options in features.items():
                _, small, large = (
                    three_ways(user, folder, *job(folder, options, times)) for times in (1, 1, 10)
                )
                ways = zip(("Python", "command", "window"), small, large, strict=True)
                each = "; ".join(f"{way} {few:,.0f} and {many:,.0f} ms" for way, few, many in ways)
                growth = np.divide(large, small).max()
                yield Row(f"{feature}, ten times the {size}: {each}", growth, "×", at_most=12)
    user.window.close()
