"""An objective that is a closure, as a caller's own function would be."""

from gdviz.api import drawing
from gdviz.api.outcome import Descent
from gdviz.model.documents.document import Document
from gdviz.model.labs.function import FunctionScene
from gdviz.model.objectives.python_function import PythonFunction

FORMULA, START, RUNNERS = "x0^2 + 3x1^2", (-1.5, 1), ({"lr": 0.125},)


def closure_run(watch=lambda points: None, **view):
    """A run on FORMULA as a Python function, in this process. `watch` sees each point."""

    def f(x):
        watch(x[None])
        return x[0] ** 2 + 3 * x[1] ** 2

    function = PythonFunction(f, 2, lambda x: x * (2.0, 6.0))
    return _solved(FunctionScene(python=function, start=START, runners=RUNNERS), view)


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
