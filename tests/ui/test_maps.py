import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

import gdviz
from gdviz.model.analysis.basins.maps import live_basin_map
from gdviz.model.analysis.solid.camera import Camera
from gdviz.model.documents.document import Document
from gdviz.model.labs.function import FunctionScene
from gdviz.model.labs.landscape import relief_in_view
from gdviz.model.optimize import Method
from gdviz.render.marks import Note
from gdviz.ui.labs.maps import MinimaList


def colour_at(user, point):
    return user.canvas.grab().toImage().pixelColor(user.canvas.place_of(point).toPoint())


def listed(user):
    return user.page.findChild(MinimaList).text()


def start_a_slow_map(user):
    user.open_example("surface", "rosenbrock")
    user.editor.change({"scene.runners.0": Method("nelder-mead"), "view.figure": "basins"})
    user.wait(user.page.main.stop.isVisible)


def test_a_basin_map_lists_its_minima_and_runs_the_start_clicked(user):
    user.open_example("surface", "himmelblau")
    user.page.main.tabs.bar.setCurrentIndex(2)
    user.settle()
    for place in ("(3, 2)", "(3.58, −1.85)", "(−2.81, 3.13)", "(−3.78, −3.28)"):
        assert place in listed(user)
    user.click((2, -3))
    assert user.result.runs[0].path[-1] == pytest.approx([3.584428, -1.848127], abs=1e-5)


def test_a_basin_keeps_its_hue_when_others_are_lost(user):
    user.open_example("surface", "basins")
    before = [colour_at(user, point).hue() for point in ((2, 0.9), (-2, 1.2))]
    user.type("scene.runners.0.lr", "0.021")
    assert "(−3.78" not in listed(user)
    after = [colour_at(user, point).hue() for point in ((2, 0.9), (-2, 1.2))]
    assert after == pytest.approx(before, abs=8)
    assert abs(before[0] - before[1]) > 30


def test_the_map_of_another_function_is_never_shown(user):
    user.open_example("surface", "basins")
    user.editor.jobs.submit("block", _until_cancelled, id, queue="queries")
    user.editor.change({"scene": user.scene.with_formula("x^2 + y^2 + z^2")})
    user.wait(lambda: len(user.result.names) == 3)
    assert colour_at(user, (4, 3)).saturation() < 20
    assert listed(user) == ""
    user.editor.jobs.cancel("block")
    user.settle()
    assert "(0, 0, 0)" in listed(user)


def _until_cancelled(progress):
    while True:
        progress(0)
        np.sort(np.arange(100_000))


def test_a_slow_map_can_be_stopped_and_resumed(user):
    start_a_slow_map(user)
    stop = user.page.main.stop
    stop.click()
    user.settle()
    found = user.editor.queries.latest(live_basin_map)
    assert found is None or found.fates.size < 2000
    assert stop.text() == "Resume"
    stop.click()
    assert not user.editor.settled


@pytest.mark.parametrize("how", ["figure", "lab"])
def test_a_map_that_nobody_looks_at_is_dropped(user, how):
    start_a_slow_map(user)
    editor = user.editor
    if how == "figure":
        user.page.main.tabs.bar.setCurrentIndex(0)
    else:
        user.window.show_lab("curve")
    user.wait(lambda: editor.settled)
    found = editor.queries.latest(live_basin_map)
    assert found is None or found.fates.size < 2000


def test_a_slow_query_does_not_hold_up_typesetting(user):
    user.editor.ask(_until_cancelled)
    before = user.page.panel.typeset.lines
    user.editor.change({"scene": user.scene.with_formula("x^4 + y^4")})
    user.wait(lambda: user.page.panel.typeset.lines is not before, seconds=20)
    assert not user.editor.jobs.idle


def test_the_strip_parts_at_the_hump_between_two_wells(user):
    scene = FunctionScene("(x^2 - 1)^2", start=(1.5,))
    user.window.open(Document.of("curve", scene).changed({"view.box": (-2, 2, -1, 4)}))
    user.switch("view.basins")
    hues = [colour_at(user, (x, -0.95)).hue() for x in (-1.6, -0.1, 0.1, 1.6)]
    assert hues[::2] == pytest.approx(hues[1::2], abs=8)
    assert abs(hues[1] - hues[2]) > 30
    user.click((-0.3, -0.95))
    assert user.result.runs[0].path[-1] == pytest.approx(-1, abs=1e-4)


def test_clicking_the_sweeps_sets_the_run_in_focus(user):
    user.open_example("surface", "rate-sweep")
    user.editor.change({"scene.runners": [Method("adam"), Method()], "view.focus": 1})
    user.settle()
    user.click((0.02, 1000))
    assert user.scene.runners[1].lr == pytest.approx(0.02, rel=0.06)
    user.click((0.005, 0.6), chart=1)
    first, second = user.scene.runners
    assert first == Method("adam")
    assert second.optimizer == "momentum"
    assert (second.lr, second.values["momentum"]) == pytest.approx((0.005, 0.6), rel=0.06)
    assert user.editor.document.view.box is None


def test_an_optimizer_without_a_rate_has_no_sweep(user):
    user.open_example("surface", "rate-sweep")
    user.editor.change({"scene.runners.0": Method("newton")})
    user.settle()
    assert user.canvas.chart_grid.plots[0].chart.marks == [
        Note("Newton has no rate to sweep.", (0.5, 0.5))
    ]


def test_the_camera_moves_by_mouse_and_keys_and_is_reset(user):
    user.editor.change({"view.figure": "3d"})
    user.settle()
    scene, home = user.scene, Camera()
    user.stroke(user.canvas, QPointF(40, 100), QPointF(140, 150))
    assert user.editor.value("view.camera") == Camera(home.turn - 40, home.tilt + 20)
    user.wheel(user.canvas, QPointF(200, 200), 1)
    user.canvas.setFocus()
    user.key(Qt.Key.Key_Plus)
    user.key(Qt.Key.Key_Left, Qt.KeyboardModifier.ControlModifier)
    camera = user.editor.value("view.camera")
    assert (camera.turn, camera.zoom) == pytest.approx((home.turn - 35.2, 1.12**2))
    assert user.scene == scene
    assert not user.editor.history.can_undo
    user.page.panel.fit_view()
    assert user.editor.value("view.camera") == home


def test_clicking_the_surface_starts_there(user):
    user.editor.change({"view.figure": "3d"})
    user.settle()
    relief = relief_in_view(user.result, user.editor.document.view, 0)
    point = relief.lifted(relief.to_world(np.array([[0.5, 1.2]])))
    user.click(Camera().project(point)[0, :2])
    assert user.scene.start == pytest.approx((0.5, 1.2), abs=0.05)


@pytest.mark.parametrize("figure", ["3d", "basins", "sweep"])
def test_awkward_scenes_draw(user, figure):
    for formula, changes in [
        ("sqrt(-1 - x^2 - y^2)", {"view.camera.tilt": 0}),
        ("0x + 0y + 7", {"scene.limits.max_steps": 0}),
        ("exp(x^2 y)", {"scene.runners.0.lr": 1e6, "view.box": (-1e300, 1e300, 5, 5)}),
        ("ln|x| + 1/y", {"view.box": (3, -3, 1e-200, 0), "view.equal": False}),
        ("x^2 - y^2 + z", {"scene.ascend": True, "view.axes": (2, 0), "view.hidden": (0,)}),
    ]:
        document = Document.of("surface", FunctionScene(formula))
        settings = {"scene.limits.max_steps": 30, "view.figure": figure, **changes}
        user.window.open(document.changed(settings))
        user.settle()
        QApplication.processEvents()
        assert user.result.scene.formula == formula
        assert not user.canvas.grab().isNull()


def test_3d_exports_as_vectors(qapp, tmp_path):
    gdviz.descend("x^2 + 2y^2", start=(1, 1)).save(tmp_path / "bowl.svg", plot="3d")
    text = (tmp_path / "bowl.svg").read_text("utf-8")
    assert "<image" not in text
    assert text.count("<poly") + text.count("<path") > 5000
