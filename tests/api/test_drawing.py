"""Drawing from Python leaves the caller's program as it was."""

import os
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from PIL import Image

import gdviz
from gdviz.api import child
from tests.api.closures import closure_run, desktop_that_closes_its_window, in_child, typed_run
from tests.export.reading import assert_trail_reaches, bowl, picture

SMALL = {"size": (320, 200)}
linux = pytest.mark.skipif(sys.platform != "linux", reason="about X11 and fontconfig")

# It has no `if __name__` guard, and saves first from a thread.
HOST = """
import gc, locale, os, signal, sys, threading
import gdviz

def state():
    hooks = signal.getsignal(signal.SIGINT), sys.excepthook, sys.getswitchinterval()
    return locale.setlocale(locale.LC_ALL), dict(os.environ), gc.isenabled(), os.getcwd(), hooks

print("once")
run = gdviz.descend("x^2 + y^2", (1, 1))
before = state()
thread = threading.Thread(target=run.save, args=["first.png"])
thread.start()
thread.join()
assert run._repr_png_().startswith(b"\\x89PNG")
assert state() == before
assert not [name for name in sys.modules if "Qt" in name or "PySide" in name]
threading.Timer(0.1, run.save, ["after the script has ended.png"]).start()
"""


class Mine(Exception):
    pass


def test_a_script_is_left_as_it_was(tmp_path):
    (tmp_path / "script.py").write_text(HOST)
    hostile = {"DISPLAY": "dead", "QT_QPA_PLATFORM": "xcb", "PYQTGRAPH_QT_LIB": "PyQt5"}
    environment = os.environ | {"LC_ALL": "C.UTF-8"} | (hostile if sys.platform == "linux" else {})
    ran = subprocess.run(
        [sys.executable, "-W", "error::ResourceWarning", "script.py"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "once\n", "")
    assert [picture(path).shape for path in tmp_path.glob("*.png")] == [(720, 1280, 3)] * 2


def test_the_picture_is_right_and_goes_to_the_present_folder(tmp_path, monkeypatch):
    run = gdviz.api.outcome.Descent(bowl(), bowl().solve())
    run._repr_png_()
    monkeypatch.chdir(tmp_path)
    run.save("a.png", step=5)
    assert_trail_reaches(picture(tmp_path / "a.png"), 5)


def test_one_child_serves_every_save_and_is_replaced_if_it_dies(tmp_path):
    run, pid = typed_run(), in_child(os.getpid)
    with pytest.raises(gdviz.InputError, match="no plot “lost”"):
        run.save(tmp_path / "a.png", plot="lost")
    assert in_child(os.getpid) == pid != os.getpid()
    with pytest.raises(gdviz.InputError, match="ended with status 3"):
        in_child(os._exit, 3)
    run.save(tmp_path / "a.png", **SMALL)
    assert picture(tmp_path / "a.png").shape == (200, 320, 3)


def test_each_picture_is_of_its_own_result():
    one, other = typed_run(), gdviz.descend("x^4", 1)
    first, again, second, back = (run._repr_png_() for run in (one, one, other, one))
    assert first == again == back != second


def test_a_closure_is_asked_again_for_each_picture():
    seen = []
    run = closure_run(seen.append)
    run._repr_png_()
    seen.clear()
    run._repr_png_()
    assert seen


def test_threads_save_at_once(tmp_path):
    run, widths = typed_run(), (300, 310, 320)
    threads = [
        threading.Thread(target=run.save, args=[tmp_path / f"{w}.png"], kwargs={"size": (w, 200)})
        for w in widths
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert tuple(picture(tmp_path / f"{w}.png").shape[1] for w in widths) == widths


def test_progress_is_reported_and_cancels_leaving_no_file(tmp_path):
    def progress(share):
        if share > 0.5:
            raise Mine

    with pytest.raises(Mine):
        typed_run().save(tmp_path / "a.mp4", progress=progress, seconds=1, **SMALL)
    assert not list(tmp_path.iterdir())


# A slower objective gets a coarser map of its basins. So those are compared on the left, away from
# the valley, where it does not matter how the cells fall.
@pytest.mark.parametrize(
    ("figure", "width", "tolerance"), [("", None, 0.1), ("3d", None, 0.1), ("basins", 128, 1.5)]
)
def test_a_closure_is_drawn_like_its_formula(tmp_path, figure, width, tolerance):
    seen = []
    run = closure_run(lambda points: seen.append(len(points)), figure=figure)
    seen.clear()
    run.save(tmp_path / "closure.png", **SMALL)
    typed_run(figure=figure).save(tmp_path / "typed.png", **SMALL)
    assert sum(seen) > 1000
    ours, typed = (picture(tmp_path / f"{name}.png").astype(int) for name in ("closure", "typed"))
    assert typed.std() > 5 and np.abs(ours - typed)[:, :width].mean() < tolerance


def test_a_closure_is_animated_and_shown_in_a_notebook(tmp_path):
    run = closure_run()
    run.save(tmp_path / "a.gif", seconds=1, fps=5, **SMALL)
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 5
    assert run._repr_png_().startswith(b"\x89PNG")


def failing_run(error, **view):
    """A run whose function raises from now on."""
    errors = []

    def watch(points):
        if errors:
            raise errors[0]

    run = closure_run(watch, **view)
    errors.append(error)
    return run


@pytest.mark.parametrize(("name", "figure"), [("a.gif", ""), ("a.png", "basins")])
def test_an_exception_in_a_closure_reaches_the_caller(tmp_path, capfd, name, figure):
    error = Mine()
    with pytest.raises(Mine) as caught:
        failing_run(error, figure=figure).save(tmp_path / name, **SMALL)
    assert caught.value is error and caught.traceback[-1].name == "watch"
    assert not list(tmp_path.iterdir()) and not capfd.readouterr().err


def test_show_waits_for_a_window_that_descends_the_closure(tmp_path, monkeypatch):
    monkeypatch.setenv("NOTE", str(tmp_path / "note"))
    monkeypatch.setattr(child, "start_desktop", desktop_that_closes_its_window)
    seen = []
    run = closure_run(seen.append)
    seen.clear()
    run.show(block=True)
    assert (tmp_path / "note").read_text("utf-8") == run.message
    assert any(np.array_equal(points, run.path[7:8]) for points in seen)


def test_an_exception_in_a_closure_ends_show(capfd):
    with pytest.raises(Mine):
        failing_run(Mine()).show(block=True)
    assert "Traceback" not in capfd.readouterr().err


def test_ctrl_c_stops_show_and_the_scene_is_kept(gdviz_home, request):
    # A shell starts a background job with Ctrl+C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))

    def interrupt():
        while not list(gdviz_home.glob("sessions/*/state.json")):
            time.sleep(0.05)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        gdviz.descend("x^2 + 5y^2", (1, 1)).show(block=True)
    assert "5y^2" in next(gdviz_home.glob("sessions/*/surface.json")).read_text("utf-8")
    assert not list(gdviz_home.glob("sessions/*.lock"))


@linux
@pytest.mark.parametrize("block", [True, False])
def test_a_dead_display_is_an_error_that_can_be_caught(monkeypatch, block):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "dead")
    with pytest.raises(gdviz.InputError, match=r"“dead” does not answer|needs the system library"):
        typed_run().show(block)


def test_without_ffmpeg_it_says_so_and_works_once_there_is_one(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("IMAGEIO_FFMPEG_EXE", str(tmp_path / "gone"))
        with pytest.raises(gdviz.InputError, match="need ffmpeg"):
            typed_run().save(tmp_path / "a.mp4", seconds=0.2, **SMALL)
    typed_run().save(tmp_path / "a.mp4", seconds=0.2, **SMALL)
    assert [path.name for path in tmp_path.iterdir()] == ["a.mp4"]


@linux
def test_without_fonts_it_says_so(tmp_path):
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    ran = subprocess.run(
        [sys.executable, "-m", "gdviz", "descend", "x^2", "-o", tmp_path / "a.png"],
        env=os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 2 and "No fonts are installed" in ran.stderr
    assert not (tmp_path / "a.png").exists()
