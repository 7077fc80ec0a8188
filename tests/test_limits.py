"""Each limit is in the manual, and refuses what is past it before it takes much memory."""

import itertools
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from gdviz import Function, InputError, conditioning, descend, draw_batches, fit
from gdviz.model.documents import scene_file
from gdviz.model.lessons import file as lesson_file

DOCS = Path(__file__).parents[1] / "docs"
SPARE_BYTES = 300_000_000


class Limit(NamedTuple):
    """The manual has `stated`. `attempt` fails with `says` just past `most`, and at `far`."""

    stated: str
    most: float
    far: float
    says: str
    attempt: Callable


def names(count):
    return [f"a{index}" for index in range(count)]


def ones(*shape):
    """An array that takes no memory until it is copied."""
    return np.broadcast_to(np.int8(1), shape)


def repeated(text, count):
    with Path("table.csv").open("w") as file:
        for done in range(0, count, 10_000):
            file.write(text * min(10_000, count - done))
    return "table.csv"


def hollow(name, size):
    with Path(name).open("wb") as file:
        file.truncate(size)
    return Path(name)


def workbook(cell="A1", size=None):
    """A tiny file with one cell, which may claim to unpack to `size` bytes."""
    with zipfile.ZipFile("table.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", f'<c r="{cell}"><v>1</v></c>')
        archive.filelist[0].file_size = size or archive.filelist[0].file_size
    return "table.xlsx"


def scene(lab, line):
    return scene_file.loads(f'format = 1\nlab = "{lab}"\n{line}')


def lesson(line="", pages=1):
    return lesson_file.loads("format = 1\n" + f'[[pages]]\nlab = "surface"\n{line}\n' * pages)


def save(name, **choices):
    descend("x^2", 1).save(name, **choices)


def setting(stated, most, attempt):
    return Limit(stated, most, most * 10**9, "must be at most", attempt)


def scene_setting(stated, most, lab, key):
    return setting(stated, most, lambda n: scene(lab, f"{key} = {float(n)}"))


# fmt: off
LIMITS = {
    "formulas": [
        Limit("4,000 characters", 4000, 10**7, "too long", lambda n: Function("x" * n)),
        Limit("40 levels", 40, 1900, "too deeply", lambda n: Function("(" * n + "x" + ")" * n)),
        Limit("40 levels", 40, 1900, "too deeply", lambda n: Function("x^" * n + "x")),
        Limit("80 divisions", 79, 1900, "too deeply", lambda n: Function("x" + "/y" * n)),
        Limit("names | 100", 100, 800, "many names", lambda n: Function("+".join(names(n)))),
        Limit("10,000 symbols", 3333, 10**12, "too long",
              lambda n: Function(f"sum(x, i, 1, {n})")),
        Limit("condition | 50", 50, 1900, "many parts",
              lambda n: Function(f"max({','.join('x' * n)})")),
        Limit("1.8e308", 308, 10**99, "too large", lambda n: Function(f"1e{n} x")),
        Limit("1.8e308", 1023, 10**6, "too large", lambda n: Function(f"2^{n} x")),
        Limit("1e-323", 323, 10**99, "too small", lambda n: Function(f"1e-{n} x")),
        Limit("±1,000,000", 10**6, 10**99, "too large", lambda n: Function(f"x^{n}")),
        Limit("about 50 brackets", 55, 500, "too involved",
              lambda n: Function("".join(f"(x+{k})" for k in range(n)))),
    ],
    "optimizers": [
        setting("Steps | 10,000,000", 10**7, lambda n: descend("x^2", 1, max_steps=n)),
        Limit("250,000,000", 250_000_000 // 101 - 1, 10**7, "too long to keep",
              lambda n: descend("+".join(names(50)), max_steps=n)),
        Limit("in a rule | 30", 30, 900, "30 equations",
              lambda n: descend("x^2", 1, rule="x=g;" * n)),
        Limit("in a rule | 4,000", 4000, 10**7, "4000 characters",
              lambda n: descend("x^2", 1, rule="x=g".ljust(n))),
    ],
    "races": [
        Limit("to eight", 8, 5000, "1 to 8 runs",
              lambda n: scene("curve", f"scene.runners = [{'{},' * n}]")),
    ],
    "conditioning": [
        setting("up to 1e6", 10**6, conditioning),
        setting("1,000,000 steps", 10**6, lambda n: conditioning(steps=n)),
        Limit("5,000,000", 10**5, 10**6, "at most",
              lambda n: conditioning(matrix=np.eye(50), steps=n)),
        setting("360°", 360, lambda n: conditioning(angle=n)),
        Limit("up to six", 6, 10**5, "1 to 6", lambda n: conditioning(compared=[2] * n)),
        Limit("200 rows", 200, 10**9, "200 rows", lambda n: conditioning(matrix=ones(n, 2))),
        Limit("200 rows", 200, 200_000, "200 rows", lambda n: conditioning(matrix="1\n" * n)),
        Limit("200 rows", 200, 10**9, "200 rows", lambda n: conditioning(matrix="1", b=ones(n))),
        Limit("50 columns", 50, 10**9, "50 columns", lambda n: conditioning(matrix=ones(2, n))),
        Limit("50 columns", 50, 200_000, "50 columns", lambda n: conditioning(matrix="1 " * n)),
        Limit("500,000 characters", 500_000, 10**7, "too large",
              lambda n: conditioning(matrix="1".ljust(n))),
        Limit("100 to an entry", 100, 400_000, "not a number",
              lambda n: conditioning(matrix="1.".ljust(n, "0"))),
        Limit("1e50", 50, 308, "Rescale", lambda n: conditioning(matrix=f"1e{n}")),
        Limit("1e-50", 50, 308, "Rescale", lambda n: conditioning(matrix="1", b=f"1e-{n}")),
        Limit("start is within ±1e50", 50, 308, "at most",
              lambda n: conditioning(start=(1, 10.0**n))),
        Limit("1e150", 150, 308, "at most", lambda n: conditioning(eta=10.0**n)),
    ],
    "data-files": [
        Limit("500 MB", 5 * 10**8, 10**11, "500 MB", lambda n: fit(hollow("table.csv", n))),
        Limit("500 MB", 5 * 10**8, 10**12, "500 MB", lambda n: fit(workbook(size=n))),
        Limit("Rows | 5,000,000", 5 * 10**6, 10**9, "000 rows", lambda n: fit(ones(n, 2))),
        Limit("Rows | 5,000,000", 5 * 10**6, 10**12, "000 rows",
              lambda n: fit({"x": itertools.repeat(1, n)})),
        Limit("Rows | 5,000,000", 5 * 10**6, 3 * 10**7, "000 rows",
              lambda n: fit(repeated("1,2\n", n))),
        Limit("Rows | 5,000,000", 5 * 10**6, 10**15, "000 rows", lambda n: fit(workbook(f"A{n}"))),
        Limit("Columns | 2,000", 2000, 10**9, "000 columns", lambda n: fit(ones(2, n))),
        Limit("Columns | 2,000", 2000, 400_000, "000 columns",
              lambda n: fit(repeated(",".join("1" * n) + "\n", 3))),
        Limit("Cells | 50,000,000", 10**6, 5 * 10**6, "000 cells", lambda n: fit(ones(n, 50))),
        Limit("Cells | 50,000,000", 10**6, 2 * 10**6, "000 cells",
              lambda n: fit(repeated(",".join("1" * 50) + "\n", n))),
        Limit("Cells | 50,000,000", 10**6, 5 * 10**6, "000 cells",
              lambda n: fit(workbook(f"AX{n}"))),
        Limit("line | About 1,000,000", 1_200_000, 10**8, "million characters",
              lambda n: fit(repeated("x", n))),
        Limit("cell | 131,072", 131_072, 10**6, "very long cell",
              lambda n: fit(repeated(f"1,2,{'x' * n}\n", 3))),
    ],
    "regression": [
        Limit("500 features", 500, 1999, "500 features", lambda n: fit(ones(3, n + 1))),
        Limit("60 names", 60, 100, "60 names",
              lambda n: fit(np.eye(2), model="+".join(["x", *names(n - 1)]))),
        Limit("1e100", 100, 308, "1e100", lambda n: fit({"x": [0, 10.0**n], "y": [1, 2]})),
        Limit("1e-100", 100, 308, "1e-100", lambda n: fit({"x": [0, 0.1**n], "y": [1, 2]})),
        scene_setting("1,000,000 points", 10**6, "regression", "scene.source.generator.rows"),
        scene_setting("noise of 1e6", 10**6, "regression", "scene.source.generator.noise"),
    ],
    "minibatch": [
        scene_setting("500 runs", 500, "minibatch", "view.runs"),
        scene_setting("100,000 batches", 10**5, "minibatch", "view.draws"),
        scene_setting("10¹⁵ samples", 10**15, "minibatch", "view.workload.count"),
        scene_setting("10⁹ GB", 10**9, "minibatch", "view.workload.memory"),
    ],
    "python": [
        setting("`n` up to 10¹²", 10**12, lambda n: draw_batches(n, 1)),
        setting("2,000,000 batches", 2 * 10**6, lambda n: draw_batches(9, 1, count=n)),
        Limit("50,000,000 rows", 5 * 10**7, 10**12, "at once", lambda n: draw_batches(n, n)),
        setting("below 2⁶³", 2**63 - 1, lambda n: draw_batches(9, 1, seed=n)),
    ],
    "export": [
        setting("16,384", 16_384, lambda n: save("a.png", size=(n, 16))),
        Limit("140 million", 10_000, 16_384, "140 million",
              lambda n: save("a.png", size=(14_000, n))),
        Limit("36 million", 6000, 16_384, "36 million", lambda n: save("a.mp4", size=(6000, n))),
        setting("10 to 4,800", 4800, lambda n: save("a.pdf", dpi=n)),
        setting("0.5 to 2", 2, lambda n: save("a.png", text_size=n)),
        setting("3,600", 3600, lambda n: save("a.mp4", seconds=n)),
        setting("1 to 120", 120, lambda n: save("a.mp4", fps=n)),
        Limit("50 frames", 50, 120, "for a GIF", lambda n: save("a.gif", fps=n)),
    ],
    "scenes": [
        Limit("2 GB", 2**31, 10**11, "2 GB", lambda n: scene_file.load(hollow("a.gdviz", n))),
        Limit("1,000,000 values", 10**6, 10**12, "1,000,000 values",
              lambda n: conditioning(start=itertools.repeat(1, n))),
    ],
    "lessons": [
        Limit("1,000 MB", 10**9, 10**11, "1000 MB", lambda n: lesson_file.load(hollow("a", n))),
        Limit("500 pages", 500, 20_000, "500 pages", lambda n: lesson(pages=n)),
        Limit("eight choices", 8, 20_000, "8 choices", lambda n: lesson(f"choices = {['a'] * n}")),
        Limit("a title, 200", 200, 10**7, "200 char", lambda n: lesson(f"title = '{'a' * n}'")),
        Limit("10,000 char", 10**4, 10**7, "10,000 char", lambda n: lesson(f"text = '{'a' * n}'")),
    ],
    "window": [
        Limit("2,000,000 characters", 2 * 10**6, 10**8, "too long",
              lambda n: descend("x^2", 1).compare("1" * n)),
    ],
}
# fmt: on

every_limit = pytest.mark.parametrize(
    ("page", "limit"),
    [
        pytest.param(page, limit, id=f"{page}: {limit.stated}")
        for page, limits in LIMITS.items()
        for limit in limits
    ],
)


@pytest.fixture(scope="module")
def loaded():
    """Loading and compiling take memory of their own."""
    descend("x^2", 1), conditioning(), fit(np.eye(2))


@pytest.fixture
def capped(loaded, tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only Linux enforces a cap on memory")
    import resource

    monkeypatch.chdir(tmp_path)
    in_use = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    usual = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (in_use + SPARE_BYTES, usual[1]))
    yield
    resource.setrlimit(resource.RLIMIT_DATA, usual)
    for file in tmp_path.iterdir():
        file.unlink()


def test_the_cap_holds(capped):
    with pytest.raises(MemoryError):
        np.ones(2 * SPARE_BYTES, np.int8)


@every_limit
def test_it_is_in_the_manual(page, limit):
    assert limit.stated in " ".join((DOCS / f"{page}.md").read_text("utf-8").split())


@every_limit
@pytest.mark.parametrize("far", [False, True], ids=["just past", "far past"])
def test_it_refuses(page, limit, far, capped):
    with pytest.raises(InputError, match=limit.says):
        limit.attempt(limit.far if far else limit.most + 1)
