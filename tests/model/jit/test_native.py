import os
import subprocess
import sys
from pathlib import Path

import pytest

import gdviz

USER = """
from gdviz.model.jit.native import compiled, compiled_kernel
from gdviz.model.middle import (
    FACTOR,
)


@compiled
def scaled(x):
    return FACTOR * x


def idle(count, stride, inputs, outputs, data, step, runs):
    pass


print(scaled(1), sum(scaled.stats.cache_hits.values()), compiled_kernel(idle).cache_hits)
"""


@pytest.fixture
def result_and_hits(tmp_path):
    """Runs USER in a small package of its own."""
    model = tmp_path / "gdviz" / "model"
    for name in "base/arrays.py", "jit/kernel.py", "jit/native.py", "jit/disk_cache.py":
        (model / name).parent.mkdir(parents=True, exist_ok=True)
        (model / name).write_bytes((Path(gdviz.__file__).parent / "model" / name).read_bytes())
    (model.parent / "__init__.py").touch()
    (model / "middle.py").write_text("from gdviz.model import far\nFACTOR = far.FACTOR")
    (model / "user.py").write_text(USER)

    def result_and_hits(factor):
        (model / "far.py").write_text(f"FACTOR = {factor}")
        command = [sys.executable, "-B", "-m", "gdviz.model.user"]
        environment = os.environ | {"XDG_CACHE_HOME": str(model / "user.py"), "NUMBA_CACHE_DIR": ""}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    return result_and_hits


def test_cached_code_is_reused_until_a_constant_in_another_file_changes(result_and_hits):
    assert [result_and_hits(factor) for factor in (2, 2, 3)] == ["2 0 0", "2 1 1", "3 0 0"]


@pytest.mark.parametrize(("files", "length"), [("*.nb?", 0), ("*.nbc", 100)])
def test_a_damaged_cache_is_rebuilt(result_and_hits, tmp_path, files, length):
    result_and_hits(2)
    for file in tmp_path.rglob(files):
        os.truncate(file, length)
    assert [result_and_hits(2), result_and_hits(2)] == ["2 0 0", "2 1 1"]


def test_a_cache_whose_files_cannot_be_replaced_is_done_without(result_and_hits, tmp_path):
    result_and_hits(2)
    for file in list(tmp_path.rglob("*.nb?")):
        file.unlink()
        file.mkdir()
    assert result_and_hits(2) == "2 0 0"


def test_it_runs_with_no_folder_for_a_cache(result_and_hits, tmp_path):
    (tmp_path / "gdviz" / "model" / "__pycache__").touch()
    assert result_and_hits(2) == "2 0 0"


def test_code_that_was_filed_under_other_types_is_not_used(result_and_hits, tmp_path):
    """Two processes that compile at once can leave the files so."""
    user = tmp_path / "gdviz" / "model" / "user.py"
    user.write_text(USER + "print(scaled(0.25))")
    result_and_hits(2)
    for_integers, for_floats = sorted(tmp_path.rglob("user.scaled*.nbc"))
    for_floats.write_bytes(for_integers.read_bytes())
    assert result_and_hits(2).split()[-1] == "0.5"
