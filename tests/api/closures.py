"""An objective that is a closure, as a caller's own function would be."""

import functools

import numpy as np

from gdviz.api import drawing
from gdviz.api.outcome import Descent
from gdviz.model.documents.document import Document
from gdviz.model.jit.kernel import Kernel
from gdviz.model.labs.function import FunctionScene
from gdviz.model.objectives.formula import Function

FORMULA, START, RUNNERS = "x^2 + 3y^2", (-1.5, 1), ({"lr": 0.125},)


def closure_run(watch=lambda points: None, **view):
    """A run on FORMULA, worked out by NumPy in this process. `watch` sees each block of points."""

    class Closure(Function):
        inline = None

        def __reduce__(self):
            raise TypeError("cannot be pickled")

        def __eq__(self, other):
            return self is other

        __hash__ = object.__hash__

        def evaluate(self, points):
            points = self.as_points(points)
            watch(points)
            return points**2 @ (1.0, 3.0), points * (2.0, 6.0)

        @functools.cached_property
        def kernel(self):
            return Kernel.of_python(lambda rows, *_: np.column_stack(self.evaluate(rows.T)).T, 2, 3)

    scene = FunctionScene(FORMULA, start=START, runners=RUNNERS)
    vars(scene)["function"] = Closure(FORMULA)
    return _solved(scene, view)


def typed_run(**view):
    return _solved(FunctionScene(FORMULA, start=START, runners=RUNNERS), view)


def _solved(scene, view):
    document = Document.of("surface", scene).changed({f"view.{k}": v for k, v in view.items()})
    return Descent(document, document.solve())


def in_child(function, *arguments):
    with drawing._drawing_child() as process:
        return process.call(function, *arguments)


def desktop_that_closes_its_window():
    """Runs in the child. Once the window has its result, it notes where that ended and closes."""
    import os
    from pathlib import Path

    from PySide6.QtCore import QTimer

    from gdviz.ui.app.launch import program

    app = program()

    def close():
        for window in app.topLevelWidgets():
            if window.isVisible() and window.page.editor.settled:
                Path(os.environ["NOTE"]).write_text(
                    window.page.editor.frame().result.verdict(), "utf-8"
                )
                window.close()

    timer = QTimer(app, interval=50)
    timer.timeout.connect(close)
    timer.start()
