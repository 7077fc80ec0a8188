"""The Regression lab under the mouse, on a few rows and on a million."""

import numpy as np

from gdviz.model.documents.document import Document
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs.fitting.points import MOST_EDITED_ROWS, Scatter
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.tables import Table
from tests.benchmarks.frames import dragging, open_window, playing, sliding

DATA, LOSS = 0, 1


def open_rows(user, rows, features):
    random = np.random.default_rng(0)
    x = random.normal(size=(features, rows)) + random.normal(size=rows)
    y = random.normal(size=features) @ x + 3 + random.normal(size=rows)
    table = Table({**{f"x{at}": column for at, column in enumerate(x)}, "y": y})
    user.window.open(Document.of("regression", FittingScene(FitProblem(table, standardize=False))))
    user.settle()


def dragging_start(what, user):
    return dragging(f"{what}: dragging the start", user, user.result.path[0, :2], LOSS)


def dragging_point(what, user):
    point = Scatter(user.scene.problem).points(user.result.runs[0].path[-1], slice(1))[0]
    return dragging(f"{what}: dragging a point", user, point, DATA)


def panning(what, user):
    """From a corner, where there is nothing to take hold of."""
    corner = user.canvas.chart_grid.plots[DATA].viewport.points([4, 4])[0]
    return dragging(f"{what}: panning the data", user, corner, DATA)


def measure():
    user = open_window()
    user.open_example("regression", "line")
    yield dragging_start("30 rows", user)
    yield dragging_point("30 rows", user)
    yield sliding("30 rows: sliding the rate", user, "scene.plan.method.lr", 0.4, 0.75)
    user.open_example("regression", "line")
    yield playing("30 rows: playing", user)
    user.open_example("regression", "race")
    yield dragging_start("A race of three", user)
    yield dragging_point("A race of three", user)
    user.open_example("regression", "several-minima")
    yield dragging_start("a sin(b x)", user)
    yield dragging_point("a sin(b x)", user)
    open_rows(user, MOST_EDITED_ROWS, 1)
    yield dragging_point(f"{MOST_EDITED_ROWS:,} rows", user)
    for features in (1, 9):
        what = f"A million rows × {features + 1}"
        open_rows(user, 1_000_000, features)
        yield playing(f"{what}: playing", user)
        yield dragging_start(what, user)
        yield panning(what, user)
    user.window.close()
