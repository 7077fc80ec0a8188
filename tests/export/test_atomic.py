"""Whatever goes wrong, the folder is left as it was."""

import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from threading import Timer
from types import SimpleNamespace

import pytest

import gdviz
from gdviz.export import atomic

pytestmark = pytest.mark.usefixtures("qapp")
NAMES = ["a.png", "a.svg", "a.pdf", "a.gif", "a.mp4", "a.csv", "a.json", "a.py", "a.gdviz"]
SMALL = {"size": (160, 90), "seconds": 0.4}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr("gdviz.api.drawing.in_own_process", True)  # where the faults are planted
    return gdviz.descend("x^2", 1, lr=0.1)


@pytest.mark.parametrize("name", [*NAMES, "a##.png"])
def test_cancelling(tmp_path, run, name):
    (tmp_path / name.replace("##", "01")).write_bytes(b"before")

    def cancel(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run.save(tmp_path / name, progress=cancel, **SMALL)
    assert contents(tmp_path) == {name.replace("##", "01"): b"before"}


@pytest.mark.parametrize("name", ["a.gif", "a.mp4", "a##.png"])
@pytest.mark.parametrize("error", [OSError, BrokenPipeError])
def test_an_os_error_while_frames_are_made(tmp_path, run, name, error):
    (tmp_path / name.replace("##", "01")).write_bytes(b"before")

    def fail_midway(share):
        if 0.5 < share < 1:
            raise error("a font has gone")

    with pytest.raises(gdviz.InputError, match="a font has gone"):
        run.save(tmp_path / name, progress=fail_midway, **SMALL)
    assert contents(tmp_path) == {name.replace("##", "01"): b"before"}


@pytest.mark.parametrize(
    "choices", [{}, {"format": "json"}, {"format": "gdviz"}, {"format": "png"}]
)
def test_a_fit_is_never_saved_over_its_table(tmp_path, monkeypatch, choices):
    table, text = tmp_path / "t.csv", "x,y\n0,1\n1,3\n2,4\n"
    table.write_text(text, "utf-8")
    (tmp_path / "same.csv").hardlink_to(table)
    monkeypatch.chdir(tmp_path)
    results = gdviz.fit("t.csv"), gdviz.fit("t.csv").run, gdviz.fit(table, batch=2)
    monkeypatch.chdir(tmp_path.parent)
    for result in results:
        for name in (table, f"{tmp_path.name}/t.csv", tmp_path / "same.csv"):
            with pytest.raises(gdviz.InputError, match="overwrite"):
                result.save(name, **choices)
    assert table.read_text("utf-8") == text


def test_a_scene_does_not_tell_where_its_table_is_kept(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n0,1\n1,3\n2,4\n")
    gdviz.fit(tmp_path / "t.csv").save(tmp_path / "a.gdviz")
    assert tmp_path.name not in (tmp_path / "a.gdviz").read_text("utf-8")


def test_a_full_disk(tmp_path):
    def pieces():
        yield "half"
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a.csv").write_bytes(b"before")
    with pytest.raises(gdviz.InputError, match=r"a\.csv.*the disk is full"):
        atomic.write(tmp_path / "a.csv", pieces())
    assert contents(tmp_path) == {"a.csv": b"before"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of files")
def test_writes_that_really_fail_midway(tmp_path):
    program = f"""
import resource, gdviz, gdviz.api.drawing
gdviz.api.drawing.in_own_process = True
run = gdviz.descend("x^2", 1)
run.save("warm.png")
resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
for name in {NAMES}:
    try:
        run.save(name, **{SMALL})
    except gdviz.InputError as error:
        print(error)
"""
    for name in NAMES:
        (tmp_path / name).write_bytes(b"before")
    said = subprocess.check_output(
        [sys.executable, "-B", "-X", "utf8", "-c", program], cwd=tmp_path
    )
    (tmp_path / "warm.png").unlink()
    assert said.count(b"Cannot write") == len(NAMES)
    assert contents(tmp_path) == dict.fromkeys(NAMES, b"before")


@pytest.mark.parametrize("name", ["a.png", "a.mp4", "a.csv"])
def test_places_that_cannot_be_written(tmp_path, run, name):
    with pytest.raises(gdviz.InputError, match="folder does not exist"):
        run.save(tmp_path / "missing" / name, **SMALL)
    (tmp_path / name).mkdir()
    with pytest.raises(gdviz.InputError, match="not a file"):
        run.save(tmp_path / name, **SMALL)


def test_an_unwritable_folder(tmp_path, run):
    tmp_path.chmod(0o500)
    if os.access(tmp_path, os.W_OK):
        pytest.skip("this user may write anywhere")
    with pytest.raises(gdviz.InputError, match="may not write"):
        run.save(tmp_path / "a.csv")


def test_a_forbidden_folder_is_tried_only_once(tmp_path, monkeypatch):
    """On Windows, os.access calls every folder writable, and so tempfile keeps trying names."""
    tried = []

    def forbid(folder, *_):
        tried.append(folder)
        assert len(tried) == 1
        raise PermissionError

    monkeypatch.setattr(os, "mkdir", forbid)
    monkeypatch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    with pytest.raises(gdviz.InputError, match="may not write"):
        atomic.write(tmp_path / "a.csv", ["step"])


def test_on_windows_a_file_is_not_made_in_a_private_folder(tmp_path, monkeypatch):
    """There, mode 0o700 gives an owner-only access list, which the file would take with it."""
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (modes.append(mode), mkdir(path, mode)))
    atomic.write(tmp_path / "a.csv", ["step"])
    assert modes == [0o777] and contents(tmp_path) == {"a.csv": b"step"}


def test_a_folder_that_is_in_use_for_a_moment_is_still_removed(tmp_path, monkeypatch):
    rmdir = os.rmdir

    def busy_once(*_, **__):
        monkeypatch.setattr(os, "rmdir", rmdir)
        raise PermissionError

    monkeypatch.setattr(os, "rmdir", busy_once)
    atomic.write(tmp_path / "a.csv", ["step"])
    assert contents(tmp_path) == {"a.csv": b"step"}


def test_a_file_that_is_open_for_a_moment_is_still_replaced(tmp_path):
    """As a virus scanner opens it. Only Windows minds."""
    (tmp_path / "a.csv").write_bytes(b"before")
    with (tmp_path / "a.csv").open("rb") as file:
        atomic.write(tmp_path / "a.csv", ["step"], lambda _: Timer(0.1, file.close).start())
    assert contents(tmp_path) == {"a.csv": b"step"}


def test_frames_arrive_all_together_or_not_at_all(tmp_path, run, monkeypatch):
    (tmp_path / "a02.png").write_bytes(b"before")
    move = Path.replace

    def failing(source, target):
        if target.name == "a05.png":
            raise PermissionError
        return move(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(gdviz.InputError, match="Cannot write"):
        run.save(tmp_path / "a##.png", **SMALL)
    assert contents(tmp_path) == {"a02.png": b"before"}


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are POSIX's")
def test_a_link_and_permissions_survive(tmp_path, run):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.touch(0o600)
    link.symlink_to(real)
    run.save(link)
    assert link.is_symlink()
    assert (real.read_text("utf-8")[:4], real.stat().st_mode & 0o777) == ("step", 0o600)
