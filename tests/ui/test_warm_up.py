"""Compiling in the background on first use."""

import os
import subprocess
import sys
import time

import pytest

from gdviz.model.documents.examples import examples
from gdviz.model.labs import LAB_TITLES
from gdviz.render.pixel_buffer import compiling_elsewhere
from gdviz.ui.app import warm_up


@pytest.fixture
def mark(monkeypatch, tmp_path):
    """The completion mark of a cache that is cold."""
    monkeypatch.setattr(warm_up, "completion_mark", lambda: tmp_path / "mark")
    yield tmp_path / "mark"
    compiling_elsewhere.clear()


@pytest.fixture
def start(monkeypatch, mark):
    """Starts the background process, with a short program in place of the real one."""
    popen = subprocess.Popen

    def start(program):
        command = [sys.executable, "-uc", program]
        monkeypatch.setattr(subprocess, "Popen", lambda _, **options: popen(command, **options))
        return warm_up.start_if_cold()

    return start


def test_every_lab_opens_before_the_other_examples_and_it_is_done_once(qapp, monkeypatch, mark):
    seen = []
    monkeypatch.setattr(warm_up, "_solved", lambda some: ((it.document(), 0) for it in some if it))
    monkeypatch.setattr(warm_up, "_draw", lambda document, _: seen.append(document.lab))
    warm_up.main()
    assert seen[: len(LAB_TITLES)] == list(LAB_TITLES)
    warm_up.main()
    assert len(seen) == sum(len(examples(lab)) for lab in LAB_TITLES)
    assert warm_up.start_if_cold() is None


def test_nothing_starts_where_no_cache_can_be_written(monkeypatch):
    monkeypatch.setattr(warm_up, "completion_mark", lambda: None)
    assert warm_up.start_if_cold() is None
    assert not compiling_elsewhere.is_set()


def test_changed_source_needs_a_new_warm_up(monkeypatch, tmp_path):
    monkeypatch.setattr(warm_up, "PACKAGE", tmp_path)
    (tmp_path / "kernel.py").write_text("a = 1")
    before = warm_up.completion_mark()
    assert warm_up.completion_mark() == before
    (tmp_path / "kernel.py").write_text("a = 12")
    assert warm_up.completion_mark() != before


@pytest.mark.parametrize("ending", [f"print('{warm_up.DRAWN}'); time.sleep(60)", "1 / 0"])
def test_the_window_leaves_the_strokes_to_it_until_they_are_ready_or_it_fails(start, mark, ending):
    waiting = f"while not os.path.exists({str(mark)!r}): time.sleep(0.01)"
    process = start(f"import os, time\n{waiting}\n{ending}")
    try:
        assert compiling_elsewhere.is_set()
        if sys.platform != "win32":
            assert os.getpriority(os.PRIO_PROCESS, process.pid) >= warm_up.NICENESS
        mark.touch()
        deadline = time.monotonic() + 30
        while compiling_elsewhere.is_set() and time.monotonic() < deadline:
            time.sleep(0.01)
        assert not compiling_elsewhere.is_set()
    finally:
        process.kill()
