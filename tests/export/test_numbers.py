import csv
import json
import re

import numpy as np
import pytest

import gdviz
from tests.export.reading import START, bowl, write


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def runs_of(path):
    return json.loads(path.read_text(encoding="utf-8"), parse_constant=pytest.fail)["runs"]


def test_every_step_keeps_every_digit(tmp_path):
    run = gdviz.descend("x^2 + 2y^2", (1.029, 1.6), lr=0.001)
    run.save(tmp_path / "a.csv")
    run.save(tmp_path / "a.json")
    rows, (saved,) = rows_of(tmp_path / "a.csv"), runs_of(tmp_path / "a.json")
    assert run.steps > 6000
    assert [[float(row["x"]), float(row["y"])] for row in rows] == run.path.tolist()
    assert saved["columns"]["grad_y"] == run.gradients[:, 1].tolist()
    assert (saved["status"], saved["steps"]) == ("converged", run.steps)


def test_a_race_has_all_its_runs_and_overflow_is_null(tmp_path):
    document = bowl(**{"scene.runners": [{"lr": 0.1}, {"lr": 1e60}]})
    rows = rows_of(write(document, tmp_path / "a.csv"))
    first = [float(row["x"]) for row in rows if row["run"] == "1"]
    np.testing.assert_allclose(first, START[0] * 0.8 ** np.arange(len(first)))
    assert rows[-1]["run"] == "2"
    assert runs_of(write(document, tmp_path / "a.json"))[1]["columns"]["value"][-1] is None


def test_each_minibatch_lists_its_rows(tmp_path):
    data = {"x": [1, 2, 3, 4, 5, 6], "y": [2, 3, 5, 4, 7, 9]}
    fit = gdviz.fit(data, batch=2, sampler="bernoulli", seed=5, max_steps=20)
    fit.save(tmp_path / "a.csv")
    fit.save(tmp_path / "a.json")
    drawn = [rows.tolist() for rows in gdviz.draw_batches(6, 2, "bernoulli", 20, seed=5)]
    cells = [row["batch"] for row in rows_of(tmp_path / "a.csv")]
    for listed in cells, runs_of(tmp_path / "a.json")[0]["columns"]["batch"]:
        assert [list(map(int, re.findall(r"\d+", str(cell)))) for cell in listed[:20]] == drawn


@pytest.mark.parametrize("name", ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "a;=1", "키"])
def test_a_name_cannot_become_a_formula(tmp_path, name):
    gdviz.fit({name: [1, 2, 3], "step": [1, 0, 1], "y": [2, 4, 7]}).save(tmp_path / "a.csv")
    header = list(rows_of(tmp_path / "a.csv")[0])
    assert header[1].replace("'", "") == name
    assert header[2] == "step_"
    assert not any(part.startswith(tuple("=+-@")) for part in re.split("[,;\t]", ",".join(header)))


@pytest.mark.parametrize("sampler", ["uniform", "bernoulli"])
def test_a_huge_minibatch_is_exported_whole(tmp_path, sampler):
    x = np.arange(9000.0)
    fit = gdviz.fit({"x": x, "y": x % 7}, batch=5000, sampler=sampler, max_steps=3)
    drawn = [rows.tolist() for rows in gdviz.draw_batches(9000, 5000, sampler, count=4)]
    fit.save(tmp_path / "a.csv")
    fit.save(tmp_path / "a.json")
    lines = (tmp_path / "a.csv").read_text("utf-8").splitlines()[1:]
    assert [list(map(int, line.rpartition(",")[2].split())) for line in lines] == drawn
    assert runs_of(tmp_path / "a.json")[0]["columns"]["batch"] == drawn
