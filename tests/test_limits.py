"""Each limit refuses what is past it before it takes much memory."""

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

SPARE_BYTES = 300_000_000


class Limit(NamedTuple):
    """`attempt` fails with `says` just past `most`, and at `far`."""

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


def setting(most, attempt):
    return Limit(most, most * 10**9, "must be at most", attempt)


def scene_setting(most, lab, key):
    return setting(most, lambda n: scene(lab, f"{key} = {float(n)}"))


# fmt: off
def network(layers, **keywords):
    return fit({"x": [0, 1], "y": [0, 1]}, layers=layers, **keywords)


LIMITS = {
    "networks": [
        Limit(32, 10**6, "hidden layers", lambda n: network([1] * n)),
        Limit(512, 10**12, "neurons", lambda n: network([n])),
        Limit(314, 512, "weights and biases", lambda n: network([n, n])),
        Limit(10**12 // (10 * 40_801), 10**7, "at most 2,450,920 steps",
              lambda n: network([200, 200], max_steps=n)),
    ],
    "formulas": [
        Limit(4000, 10**7, "too long", lambda n: Function("x" * n)),
        Limit(40, 1900, "too deeply", lambda n: Function("(" * n + "x" + ")" * n)),
        Limit(40, 1900, "too deeply", lambda n: Function("x^" * n + "x")),
        Limit(79, 1900, "too deeply", lambda n: Function("x" + "/y" * n)),
        Limit(100, 800, "many names", lambda n: Function("+".join(names(n)))),
        Limit(3333, 10**12, "too long",
              lambda n: Function(f"sum(x, i, 1, {n})")),
        Limit(100, 10**6, "too long",
              lambda n: Function(f"sum(sum(x, i, 1, {n}), j, 1, {n})")),
        Limit(50, 1900, "many parts",
              lambda n: Function(f"max({','.join('x' * n)})")),
        Limit(308, 10**99, "too large", lambda n: Function(f"1e{n} x")),
        Limit(1023, 10**6, "too large", lambda n: Function(f"2^{n} x")),
        Limit(323, 10**99, "too small", lambda n: Function(f"1e-{n} x")),
        Limit(10**6, 10**99, "too large", lambda n: Function(f"x^{n}")),
        Limit(55, 500, "too involved",
              lambda n: Function("".join(f"(x+{k})" for k in range(n)))),
    ],
    "optimizers": [
        setting(10**7, lambda n: descend("x^2", 1, max_steps=n)),
        Limit(250_000_000 // 101 - 1, 10**7, "too long to keep",
              lambda n: descend("+".join(names(50)), max_steps=n)),
        Limit(30, 900, "30 equations",
              lambda n: descend("x^2", 1, rule="x=g;" * n)),
        Limit(4000, 10**7, "4000 characters",
              lambda n: descend("x^2", 1, rule="x=g".ljust(n))),
    ],
    "constraints": [
        Limit(100, 900, "100 constraints",
              lambda n: descend("x^2", 1, subject_to="x<1;" * n)),
        Limit(4000, 10**7, "4000 characters",
              lambda n: descend("x^2", 1, subject_to="x<1".ljust(n))),
        Limit(100, 10**5, "100 variables",
              lambda n: descend(np.sum, np.zeros(n), subject_to="x0 >= 0")),
    ],
    "races": [
        Limit(8, 5000, "1 to 8 runs",
              lambda n: scene("curve", f"scene.runners = [{'{},' * n}]")),
    ],
    "conditioning": [
        setting(10**6, conditioning),
        setting(10**6, lambda n: conditioning(steps=n)),
        Limit(10**5, 10**6, "at most",
              lambda n: conditioning(matrix=np.eye(50), steps=n)),
        setting(360, lambda n: conditioning(angle=n)),
        Limit(6, 10**5, "1 to 6", lambda n: conditioning(compared=[2] * n)),
        Limit(200, 10**9, "200 rows", lambda n: conditioning(matrix=ones(n, 2))),
        Limit(200, 200_000, "200 rows", lambda n: conditioning(matrix="1\n" * n)),
        Limit(200, 10**9, "200 rows", lambda n: conditioning(matrix="1", b=ones(n))),
        Limit(50, 10**9, "50 columns", lambda n: conditioning(matrix=ones(2, n))),
        Limit(50, 200_000, "50 columns", lambda n: conditioning(matrix="1 " * n)),
        Limit(500_000, 10**7, "too large",
              lambda n: conditioning(matrix="1".ljust(n))),
        Limit(100, 400_000, "not a number",
              lambda n: conditioning(matrix="1.".ljust(n, "0"))),
        Limit(50, 308, "Rescale", lambda n: conditioning(matrix=f"1e{n}")),
        Limit(50, 308, "Rescale", lambda n: conditioning(matrix="1", b=f"1e-{n}")),
        Limit(50, 308, "at most",
              lambda n: conditioning(start=(1, 10.0**n))),
        Limit(150, 308, "at most", lambda n: conditioning(eta=10.0**n)),
    ],
    "data-files": [
        Limit(5 * 10**8, 10**11, "500 MB", lambda n: fit(hollow("table.csv", n))),
        Limit(5 * 10**8, 10**12, "500 MB", lambda n: fit(workbook(size=n))),
        Limit(5 * 10**6, 10**9, "000 rows", lambda n: fit(ones(n, 2))),
        Limit(5 * 10**6, 10**12, "000 rows",
              lambda n: fit({"x": itertools.repeat(1, n)})),
        Limit(5 * 10**6, 3 * 10**7, "000 rows",
              lambda n: fit(repeated("1,2\n", n))),
        Limit(5 * 10**6, 10**15, "000 rows", lambda n: fit(workbook(f"A{n}"))),
        Limit(2000, 10**9, "000 columns", lambda n: fit(ones(2, n))),
        Limit(2000, 400_000, "000 columns",
              lambda n: fit(repeated(",".join("1" * n) + "\n", 3))),
        Limit(10**6, 5 * 10**6, "000 cells", lambda n: fit(ones(n, 50))),
        Limit(10**6, 2 * 10**6, "000 cells",
              lambda n: fit(repeated(",".join("1" * 50) + "\n", n))),
        Limit(10**6, 5 * 10**6, "000 cells",
              lambda n: fit(workbook(f"AX{n}"))),
        Limit(1_200_000, 10**8, "million characters",
              lambda n: fit(repeated("x", n))),
        Limit(131_072, 10**6, "very long cell",
              lambda n: fit(repeated(f"1,2,{'x' * n}\n", 3))),
    ],
    "regression": [
        Limit(500, 1999, "500 features", lambda n: fit(ones(3, n + 1))),
        Limit(100, 5000, "at most 100", lambda n: fit({"a": names(n), "y": range(n)}, "y", "a")),
        Limit(30, 10**5, "at most 30", lambda n: fit({"x": range(n), "y": range(n)}, loss="log")),
        Limit(30, 10**9, "at most 30.*not", lambda n: fit(np.eye(2), degree=n)),
        Limit(30, 500, "500", lambda n: fit(ones(3, n + 1), degree=2)),
        Limit(10**8 // 454, 10**6, "too many to keep", lambda n: fit(ones(n, 4), degree=12)),
        setting(10**6, lambda n: network([1], initial_scale=n)),
        Limit(100, 308, "at most", lambda n: fit(np.eye(2), l1=10.0**n)),
        Limit(100, 308, "at most", lambda n: fit(np.eye(2), l2=10.0**n)),
        Limit(60, 100, "60 names",
              lambda n: fit(np.eye(2), model="+".join(["x", *names(n - 1)]))),
        Limit(100, 308, "1e100", lambda n: fit({"x": [0, 10.0**n], "y": [1, 2]})),
        Limit(100, 308, "1e-100", lambda n: fit({"x": [0, 0.1**n], "y": [1, 2]})),
        scene_setting(10**6, "regression", "scene.source.generator.rows"),
        scene_setting(10**6, "regression", "scene.source.generator.noise"),
    ],
    "classification": [
        Limit(99, 499, "1,000",
              lambda n: fit(np.column_stack([ones(10, n), range(10)]), n, loss="log")),
        scene_setting(10**6, "classification", "scene.source.generator.rows"),
    ],
    "minibatch": [
        scene_setting(500, "minibatch", "view.runs"),
        scene_setting(10**5, "minibatch", "view.draws"),
        scene_setting(10**15, "minibatch", "view.workload.count"),
        scene_setting(10**9, "minibatch", "view.workload.memory"),
    ],
    "python": [
        setting(10**12, lambda n: draw_batches(n, 1)),
        setting(2 * 10**6, lambda n: draw_batches(9, 1, count=n)),
        Limit(5 * 10**7, 10**12, "at once", lambda n: draw_batches(n, n)),
        setting(2**63 - 1, lambda n: draw_batches(9, 1, seed=n)),
    ],
    "export": [
        setting(16_384, lambda n: save("a.png", size=(n, 16))),
        Limit(10_000, 16_384, "140 million",
              lambda n: save("a.png", size=(14_000, n))),
        Limit(6000, 16_384, "36 million", lambda n: save("a.mp4", size=(6000, n))),
        setting(4800, lambda n: save("a.pdf", dpi=n)),
        setting(2, lambda n: save("a.png", text_size=n)),
        setting(3600, lambda n: save("a.mp4", seconds=n)),
        setting(120, lambda n: save("a.mp4", fps=n)),
        setting(72, lambda n: save("a.pdf", font_size=n)),
        Limit(500, 10**7, "500 characters", lambda n: save("a.png", title="a" * n)),
        Limit(100, 10**5, "100 notes",
              lambda n: save("a.png", annotations=[{"text": "a", "at": (0, 0)}] * n)),
        Limit(50, 120, "for a GIF", lambda n: save("a.gif", fps=n)),
    ],
    "scenes": [
        Limit(2**31, 10**11, "2 GB", lambda n: scene_file.load(hollow("a.gdviz", n))),
        Limit(10**6, 10**12, "1,000,000 values",
              lambda n: conditioning(start=itertools.repeat(1, n))),
    ],
    "lessons": [
        Limit(10**9, 10**11, "1000 MB", lambda n: lesson_file.load(hollow("a", n))),
        Limit(500, 20_000, "500 pages", lambda n: lesson(pages=n)),
        Limit(8, 20_000, "8 choices", lambda n: lesson(f"choices = {['a'] * n}")),
        Limit(200, 10**7, "200 char", lambda n: lesson(f"title = '{'a' * n}'")),
        Limit(10**4, 10**7, "10,000 char", lambda n: lesson(f"text = '{'a' * n}'")),
    ],
    "window": [
        Limit(2 * 10**6, 10**8, "too long",
              lambda n: descend("x^2", 1).compare("1" * n)),
    ],
}
# fmt: on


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
    in_use = int(Path("/proc/self/statm").read_text("utf-8").split()[5]) * resource.getpagesize()
    usual = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (in_use + SPARE_BYTES, usual[1]))
    yield
    resource.setrlimit(resource.RLIMIT_DATA, usual)
    for file in tmp_path.iterdir():
        file.unlink()


def test_the_cap_holds(capped):
    with pytest.raises(MemoryError):
        np.ones(2 * SPARE_BYTES, np.int8)


@pytest.mark.parametrize(
    "limit",
    [
        pytest.param(limit, id=f"{area}: {limit.says}, {limit.most}")
        for area, limits in LIMITS.items()
        for limit in limits
    ],
)
@pytest.mark.parametrize("far", [False, True], ids=["just past", "far past"])
def test_it_refuses(limit, far, capped):
    with pytest.raises(InputError, match=limit.says):
        limit.attempt(limit.far if far else limit.most + 1)
