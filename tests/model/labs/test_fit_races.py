"""Races and sweeps on a fit, from a scene and from Python."""

import csv
import json

import numpy as np
import pytest

import gdviz
from gdviz.cli import main
from gdviz.export.script import script
from gdviz.model.analysis.sweeps import rate_sweep
from gdviz.model.documents import scene_file
from gdviz.model.documents.examples import examples
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.tables import Table

X = np.array([0.0, 1, 2, 3, 4, 5])
DATA = {"x": X, "y": np.array([1.1, 2.9, 5.2, 6.8, 9.1, 11.0])}
DESIGN = np.column_stack([X, np.ones(6)])
CURVATURES = np.linalg.eigvalsh(2 / 6 * DESIGN.T @ DESIGN)
PLAIN = {"standardize": False, "start": (0, 0), "max_steps": 40}


def sgd(batches, rates):
    path = [np.zeros(2)]
    for rows, rate in zip(batches, rates, strict=True):
        errors = DESIGN[rows] @ path[-1] - DATA["y"][rows]
        path.append(path[-1] - rate * 2 * DESIGN[rows].T @ errors / len(rows))
    return np.array(path)


@pytest.fixture(scope="module")
def sizes():
    return gdviz.race(
        gdviz.fit(DATA, batch=1, lr=0.01, **PLAIN),
        gdviz.fit(DATA, lr=0.02, **PLAIN),
        gdviz.fit(DATA, batch=3, sampler="shuffle", seed=5, lr=0.03, schedule="cosine", **PLAIN),
        gdviz.fit(DATA, batch=1, lr=0.005, **PLAIN),
    )


def test_each_runner_has_its_own_batches_rate_and_schedule(sizes):
    cosine = 0.03 * np.cos(np.pi / 2 * np.arange(40) / 40) ** 2
    expected = [
        sgd(gdviz.draw_batches(6, 1, count=40), [0.01] * 40),
        sgd([np.arange(6)] * 40, [0.02] * 40),
        sgd(gdviz.draw_batches(6, 3, "shuffle", 40, seed=5), cosine),
        sgd(gdviz.draw_batches(6, 1, count=40), [0.005] * 40),
    ]
    np.testing.assert_allclose(sizes.paths, expected, atol=1e-12)


def test_a_script_retraces_every_runner(sizes):
    names = {}
    with np.errstate():
        exec("".join(script(sizes._result)), names)
    np.testing.assert_allclose(names["paths"], sizes.paths, atol=1e-10)


def test_a_race_is_saved_and_rendered_as_numbers(sizes, tmp_path):
    scene = tmp_path / "race.gdviz"
    sizes.save(scene, log_steps=True)
    document = scene_file.load(scene)
    assert (document.scene, document.view.log_steps) == (sizes._document.scene, True)
    for name in ("race.csv", "race.json"):
        assert main(["render", str(scene), "-o", str(tmp_path / name)]) == 0
    with (tmp_path / "race.csv").open(encoding="utf-8-sig") as file:
        read = [row["rows_read"] for row in csv.DictReader(file) if row["step"] == "40"]
    assert read == ["40", "240", "120", "40"]
    saved = json.loads((tmp_path / "race.json").read_text("utf-8"))
    assert [len(run["columns"]["batch"][0]) for run in saved["runs"]] == [1, 6, 3, 1]
    assert "k = 3, seed 5" in saved["caption"]


def test_tuning_a_regression_finds_the_theorys_rate():
    fits = (gdviz.fit(DATA, standardize=False, optimizer=name) for name in ("gd", "bfgs"))
    rate, none = gdviz.race(*fits, tune=True).rates
    assert rate == pytest.approx(2 / CURVATURES.sum(), rel=0.12)
    assert rate < 2 / CURVATURES[-1]
    assert none is None


@pytest.mark.parametrize("standardize", [True, False])
def test_a_minibatch_sweep_shows_the_loss_that_each_rate_really_ends_at(standardize):
    def fitted(**keywords):
        return gdviz.fit(DATA, batch=2, seed=3, standardize=standardize, **keywords)

    sweep = rate_sweep(fitted()._result.sweep_spec(0))
    assert (sweep.counts_steps, sweep.limit) == (False, None)
    for index in (10, 30):
        ended = fitted(lr=sweep.rates[index]).run.path[-1]
        assert sweep.values[index] == pytest.approx(np.mean((DESIGN @ ended - DATA["y"]) ** 2))
    assert fitted(lr=sweep.best_rate, max_steps=50_000).r_squared > 0.98


def test_runners_must_share_their_problem():
    one = gdviz.descend("x^2", 1)
    assert gdviz.race(one, gdviz.descend("x^2", 1, lr=0.5)).steps[1] == 1
    with pytest.raises(gdviz.InputError, match="differ in: start, max_steps"):
        gdviz.race(one, gdviz.descend("x^2", 2, max_steps=5))
    with pytest.raises(gdviz.InputError, match="differ in: loss"):
        gdviz.race(gdviz.fit(DATA), gdviz.fit(DATA, loss="sse"))
    for wrong in ((), (one, gdviz.fit(DATA)), (one, "adam"), (gdviz.conditioning(),)):
        with pytest.raises(gdviz.InputError, match="same problem"):
            gdviz.race(*wrong)
    with pytest.raises(gdviz.InputError, match="from 1 to 8"):
        gdviz.race(*[one] * 9)


@pytest.mark.parametrize(
    ("lab", "rival", "complaint"),
    [
        ("regression", "batching = { size = 2 }", "reads every row"),
        ("minibatch", "batching = { size = 31 }", "from 1 to the number of rows"),
        ("minibatch", "method = { lr = -1 }", "scene.rivals.0.method.lr"),
    ],
)
def test_a_wrong_rival_in_a_file_is_named(lab, rival, complaint):
    with pytest.raises(gdviz.InputError, match=complaint):
        scene_file.loads(f'format = 2\nlab = "{lab}"\n[[scene.rivals]]\n{rival}')


def test_other_data_shrinks_every_batch_and_frees_every_rate():
    scene = examples("minibatch")["race"].document().scene
    other = scene.with_problem(FitProblem(Table({"u": X, "v": 2 * X})))
    assert [runner.batching.size for runner in other.runners] == [1, 6, 6]
    assert all(runner.automatic_rate for runner in other.runners)
