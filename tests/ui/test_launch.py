"""The app reopens as it was left, and unsaved work outlives crashes and other windows."""

import subprocess
import sys

import gdviz
from tests.export.reading import bowl, write
from tests.ui.dialogs import answering

CRASH = """
import os
from gdviz.ui.app.launch import open_windows, program
from gdviz.ui.recent import home
from tests.user import User

app = program()
user = User(*open_windows(None, None))
user.type("scene.formula", "x^4 + 7y^2")
user.open_lab("curve")
states = lambda: "".join(path.read_text("utf-8") for path in home().glob("*/*/state.json"))
user.wait(lambda: user.window.jobs.idle and "curve" in states())
os._exit(9)
"""
LAUNCH_AND_CLOSE = """
from PySide6.QtCore import QTimer
from gdviz.render.application import application
from gdviz.ui.app.launch import launch

QTimer.singleShot(0, application(display=True).closeAllWindows)
raise SystemExit(launch())
"""


def test_it_reopens_as_it_was_left(start, tmp_path):
    (user,) = start(str(write(bowl(), tmp_path / "lecture.gdviz")))
    user.editor.change({"view.box": (0, 1, 2, 3)})
    user.editor.playback.seek(4)
    surface = user.editor.snapshot()
    user.open_example("curve", "kink")
    user.window.set_theme("dark")
    with answering():
        assert user.window.close()

    (user,) = start()
    assert (user.editor.document.title, user.window.theme_name) == ("A kink", "dark")
    assert list(user.window.workspace.pages) == ["curve"]
    user.open_lab("surface")
    assert user.editor.snapshot() == surface
    assert user.window.windowTitle().startswith("lecture.gdviz")


def test_a_reopened_example_is_still_in_korean(start, request):
    (user,) = start()
    user.window.set_language("ko")
    first = user.page.examples.text(), user.page.note.text()
    assert user.window.close()

    (user,) = start()
    request.addfinalizer(lambda: user.window.set_language("en"))
    assert (user.page.examples.text(), user.page.note.text()) == first
    assert "Bowl" not in first[0] and "Drag" not in first[1]


def test_closing_asks_about_every_lab_with_unsaved_work(start, tmp_path):
    (user,) = start()
    user.type("scene.formula", "x^4 + y^2")
    user.open_lab("curve")
    user.type("scene.formula", "2x^2")
    with answering("Discard", "Cancel") as said:
        assert not user.window.close()
    assert ["Curve" in said[0], "Surface" in said[1]] == [True, True]
    with answering("Save", tmp_path / "a.gdviz", "Discard"):
        assert user.window.close()
    assert "x^4 + y^2" in (tmp_path / "a.gdviz").read_text("utf-8")
    (user,) = start()
    with answering():
        assert user.window.close()


def test_work_outlives_a_crash_and_a_formula_on_the_command_line(start, request):
    crashed = subprocess.run([sys.executable, "-c", CRASH], cwd=request.config.rootpath)
    assert crashed.returncode == 9
    recovered, asked_for = start("x^2 - y^2")
    assert asked_for.scene.formula == "x^2 - y^2"
    assert (recovered.window.lab, list(recovered.window.workspace.pages)) == ("curve", ["curve"])
    with answering("Cancel"):
        assert not recovered.window.close()
    assert recovered.scene.formula == "x^4 + 7y^2"


def test_two_windows_keep_their_own_work(start, gdviz_home):
    def kept():
        return "".join(
            path.read_text("utf-8") for path in gdviz_home.glob("sessions/*/surface.json")
        )

    (first,) = start()
    first.type("scene.formula", "x^4 + y^2")
    first.wait(lambda: first.window.jobs.idle and "x^4 + y^2" in kept())
    (second,) = start()
    assert not second.window.isWindowModified()
    second.type("scene.formula", "x^6 + y^2")
    second.wait(lambda: second.window.jobs.idle and "x^6 + y^2" in kept())
    assert "x^4 + y^2" in kept()


def test_a_table_is_kept_once_and_comes_back(start, gdviz_home, tmp_path):
    gdviz.fit({"x": [1, 2, 4], "y": [3, 5, 8]}).save(tmp_path / "a.gdviz")
    (user,) = start(str(tmp_path / "a.gdviz"))
    user.wait(lambda: list(gdviz_home.glob("sessions/*/*.table")))
    table = user.scene.problem.table.with_row_added({"x": 9, "y": 0.1})
    user.editor.change({"scene.problem.table": table})
    with answering("Discard"):
        user.window.close()
    assert len(list(gdviz_home.glob("sessions/*/*.table"))) == 1
    assert start()[0].scene == user.scene


def test_a_damaged_session_does_not_stop_the_app(start, gdviz_home):
    start("x^6 + y^2")[0].window.close()
    next(gdviz_home.glob("sessions/*/surface.json")).write_text("format =")
    with answering("Ok"):
        (user,) = start()
    assert user.result.runs[0].status == "converged"


def test_without_a_place_for_autosave_it_says_so_and_goes_on(start, gdviz_home):
    gdviz_home.touch()
    (user,) = start()
    user.wait(lambda: "Autosave is not working" in user.window.notice.text())
    assert user.window.close()


def test_what_is_kept_while_presenting_reopens_as_a_window(start):
    (user,) = start()
    user.window.presenter.toggle()
    user.settle()
    user.window.close()
    (user,) = start()
    assert not user.window.isFullScreen() and user.window.menuBar().isVisible()


def test_a_theme_reaches_the_pictures_of_every_window(start):
    (first,), (second,) = start(), start()
    second.window.set_theme("dark")
    first.settle()
    assert first.canvas.grab().toImage().pixelColor(1, 1).lightness() < 128


def test_the_program_ends_when_its_window_closes():
    subprocess.run([sys.executable, "-c", LAUNCH_AND_CLOSE], check=True, timeout=60)
