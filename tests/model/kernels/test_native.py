import subprocess
import sys
from pathlib import Path

import gdviz

USER = """
from gdviz.model.kernels.native import compiled
from gdviz.model.middle import (
    FACTOR,
)


@compiled
def scaled(x):
    return FACTOR * x


print(scaled(1), sum(scaled.stats.cache_hits.values()))
"""


def test_cached_code_is_reused_until_a_constant_in_another_file_changes(tmp_path):
    kernels = tmp_path / "gdviz" / "model" / "kernels"
    kernels.mkdir(parents=True)
    model = kernels.parent
    for name in "arrays.py", "kernels/kernel.py", "kernels/native.py":
        (model / name).write_bytes((Path(gdviz.__file__).parent / "model" / name).read_bytes())
    (model.parent / "__init__.py").touch()
    (model / "middle.py").write_text("from gdviz.model import far\nFACTOR = far.FACTOR")
    (model / "user.py").write_text(USER)

    def result_and_hits(factor):
        (model / "far.py").write_text(f"FACTOR = {factor}")
        command = [sys.executable, "-B", "-m", "gdviz.model.user"]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    assert [result_and_hits(factor) for factor in (2, 2, 3)] == [["2", "0"], ["2", "1"], ["3", "0"]]
