import json
import os
import subprocess
import sys

import pytest

from gdviz.cli import main, output
from gdviz.model.documents.scene_file import load
from tests.export.reading import assert_trail_reaches, bowl, picture, write

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_scene_renders_the_same_with_no_display(tmp_path):
    scene = write(bowl(**{"view.step": 4}), tmp_path / "lecture.gdviz")
    hidden = ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "gdviz", "render", scene, "-o", "a.png", "--size", "900x600"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert picture(tmp_path / "a.png").shape == (600, 900, 3)
    assert_trail_reaches(picture(tmp_path / "a.png"), 4)


def test_a_scene_is_never_rendered_over_itself(tmp_path, capsys):
    scene = write(bowl(), tmp_path / "lecture.gdviz")
    before = scene.read_text("utf-8")
    assert main(["render", str(scene), "-o", str(scene), "--step", "2"])
    assert "overwrite" in capsys.readouterr().err
    assert scene.read_text("utf-8") == before


@pytest.mark.parametrize(
    ("command", "lab"),
    [
        (["descend", "-x^2", "--start", "-1", "--ascend"], "curve"),
        (["conditioning"], "conditioning"),
    ],
)
def test_a_subcommand_saves_a_scene_that_renders_to_the_same_run(tmp_path, capsys, command, lab):
    path = str(tmp_path / "a.gdviz")
    assert main([*command, "-o", path, "--step", "5", "--json"]) == 0
    first = json.loads(capsys.readouterr().out)
    assert (load(tmp_path / "a.gdviz").lab, load(tmp_path / "a.gdviz").view.step) == (lab, 5)
    assert main(["render", path, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["path"] == first.get("run", first)["path"]


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (["render", "missing.gdviz", "-o", "a.png"], "There is no file “missing.gdviz”"),
        (["missing.csv"], "There is no file “missing.csv”"),
        (["descend", "x^2", "-o", "a.bmp"], "names no format"),
        (["descend", "x^2", "-o", "a.png", "--size", "-3x4"], "1280x720"),
        (["descend", "x^2", "--caption"], "name one with -o"),
        (["descend", "x^2", "-o", "nowhere/a.csv"], "folder does not exist"),
    ],
)
def test_mistakes_get_one_line(tmp_path, monkeypatch, capsys, command, complaint):
    monkeypatch.chdir(tmp_path)
    assert main(command) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line


def test_a_terminal_gets_a_progress_bar(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(output, "BAR_SECONDS", -1)
    path = str(tmp_path / "a.gif")
    assert main(["descend", "x^2", "-o", path, "--size", "160x90", "--seconds", "0.4"]) == 0
    assert f"[{'#' * 15:30}]  50%" in capsys.readouterr().err
