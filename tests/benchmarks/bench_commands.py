"""Each subcommand from start to exit, on a small input and on a large one."""

import tempfile
from pathlib import Path

from gdviz.model.documents import scene_file
from gdviz.model.documents.examples import examples
from tests.benchmarks.harness import Row, median_ms, run_fresh, write_table

VALLEY = "(1 - x)^2 + 50(y - x^2)^2"


def measure():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        few, many = (write_table(folder, rows) for rows in (100, 1_000_000))
        scene = folder / "race.gdviz"
        scene.write_text(scene_file.dumps(examples("surface")["race"].document()), "utf-8")
        long_run = ["--lr", "1e-5", "--eps", "0", "--max-steps", "1000000"]
        for what, words in {
            "a bowl": ["descend", "x^2 + 2y^2"],
            "a million steps": ["descend", VALLEY, *long_run],
            "50 steps": ["conditioning"],
            "a million steps at κ = 1000": ["conditioning", "--kappa=1000", "--steps=1000000"],
            "100 rows": ["fit", few],
            "a million rows × 5": ["fit", many],
            "a race as PNG": ["render", scene, "-o", folder / "race.png"],
            "a race as MP4": ["render", scene, "-o", folder / "race.mp4"],
        }.items():
            took = median_ms(lambda words=words: run_fresh("-m", "gdviz", *words), 1)
            yield Row(f"`gdviz {words[0]}`, {what}", took / 1000, "s")
