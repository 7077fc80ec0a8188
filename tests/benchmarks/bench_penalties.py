"""Penalties and the degree under the mouse, on 200 rows."""

from tests.benchmarks.frames import open_window, sliding


def measure():
    user = open_window()
    for lab, example, figure in (
        ("regression", "ridge", "both"),
        ("regression", "ridge", "penalty"),
        ("classification", "clouds", "both"),
    ):
        for name in ("l2", "l1"):
            user.open_example(lab, example)
            user.editor.change({"view.figure": figure, "scene.problem.l2": 0.0})
            user.settle()
            assert user.scene.problem.table.rows == 200
            what = f"200 rows, {lab}, figure “{figure}”: sliding {name}"
            yield sliding(what, user, f"scene.problem.{name}", 0.2, 0.9)
    user.open_example("regression", "degree")
    yield sliding("12 rows: sliding the degree", user, "scene.problem.degree")
    user.window.close()
