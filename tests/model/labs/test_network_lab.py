"""The Network lab's scene, its neurons' maps, its landscape, and what Python makes of it."""

from dataclasses import replace

import numpy as np
import pytest

import gdviz
from gdviz.model.analysis import sweeps
from gdviz.model.analysis.landscape import Slice, grid
from gdviz.model.analysis.plane_sketch import PlaneSketch
from gdviz.model.base.arrays import no_progress
from gdviz.model.base.drafts import final
from gdviz.model.base.messages import InputError
from gdviz.model.documents import scene_file
from gdviz.model.documents.examples import examples
from gdviz.model.labs import race
from gdviz.model.labs.fitting.plane import plane_result
from gdviz.model.labs.fitting.points import Scatter
from gdviz.model.labs.fitting.source import SAMPLES, Source
from gdviz.model.labs.network import solve
from gdviz.model.labs.network.neurons import NeuronMaps, share_curves
from gdviz.model.labs.network.scene import NetworkScene
from gdviz.model.tables import read_columns


def solved(name, lab="network"):
    return examples(lab)[name].document().solve()


@pytest.mark.parametrize(
    ("name", "outcome", "words"),
    [
        ("moons", "fitted", ""),
        ("curve", "fitted", ""),
        ("three-classes", "fitted", ""),
        ("spirals", "fitted", ""),
        ("vanishing", "stuck", "vanish"),
        ("exploding", "stuck", "explode"),
        ("dead", "stuck", "dead"),
        ("zero", "stuck", "alike"),
        ("overfitting", "overfitted", ""),
    ],
)
def test_an_example_shows_what_its_title_says(name, outcome, words):
    result = solved(name)
    assert (result.fit.outcome, result.tone() == "good") == (outcome, outcome == "fitted")
    assert words in result.verdict()


@pytest.mark.parametrize("name", ["vanishing", "exploding", "zero"])
def test_the_usual_scale_cures_it(name):
    assert solve(examples("network")[name].scene.with_network(initial_scale=1)).tone() == "good"


@pytest.mark.parametrize("layers", [(4,), (4, 2)])
@pytest.mark.parametrize("steps", [500, 2000])
def test_neurons_that_are_alike_never_fit_the_moons(layers, steps):
    scene = NetworkScene().with_network(layers=layers, activation="sigmoid", initial_scale=0)
    result = solve(replace(scene, plan=replace(scene.plan, max_steps=steps)))
    assert result.fit.outcome in ("stuck", "improving")
    assert "alike" in result.verdict()


@pytest.mark.parametrize(("l2", "outcome"), [(0.03, "fitted"), (0.1, "fitted"), (1, "stuck")])
def test_a_penalty_that_lowers_the_validation_loss_is_not_to_be_removed(l2, outcome):
    result = solve(examples("network")["overfitting"].scene.with_network(l2=l2))
    assert result.fit.score().validation_loss < solved("overfitting").fit.score().validation_loss
    assert result.fit.outcome == outcome
    assert "penalty" in result.verdict()
    assert all(each.changes["problem"].l2 for each in result.fit.suggestions)


def test_a_costly_sweep_tries_fewer_rates_over_the_same_range(monkeypatch):
    spec = solved("moons").sweep_spec(0)
    assert spec.run_work == 500 * 150 * 25
    monkeypatch.setattr(sweeps, "USUAL_WORK", 13 * spec.run_work)
    sweep = sweeps.rate_sweep(spec)
    assert sweep.rates == pytest.approx(np.logspace(-5, 1, 13), rel=0.02)
    assert sweep.best_rate


def test_tuning_is_refused_where_one_run_is_too_much_work(monkeypatch):
    monkeypatch.setattr(race, "USUAL_WORK", 100 * 150 * 25)
    with pytest.raises(InputError, match="step limit to 100,"):
        race.tuned(solved("moons"))


def test_layers_and_neurons_come_and_go():
    scene = NetworkScene().with_depth(4).with_width(2, 7)
    assert scene.layers == (4, 2, 7, 2)
    assert scene.with_depth(0).problem.network.sizes == (2, 1)
    assert scene.with_depth(0).with_depth(1).layers == (4,)


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_network_stays_when_the_data_changes(sample):
    scene = NetworkScene().with_network(layers=(3, 3), activation="relu")
    problem = scene.with_sample(Source(sample)).problem
    assert (problem.layers, problem.activation, problem.typed) == ((3, 3), "relu", False)


def test_batches_follow_the_table():
    x = np.random.default_rng(0).normal(size=(3, 900))
    table = {"a": x[0], "b": x[1], "c": x[2], "y": x[0] * x[1]}
    large = NetworkScene().with_table(read_columns(table).select(None, None), "")
    assert (large.batching.size, large.plan.method.optimizer) == (32, "adam")
    assert solve(large).fit.score().r_squared > 0.8
    assert large.with_batch_size(0, 900).batching is None
    assert large.with_batch_size(0, 900).without_row(0).batching is None
    assert large.with_batch_size(0, 7).without_row(0).batching.size == 7
    assert large.with_batch_size(0, 800).with_sample(Source("moons")).batching is None


def test_a_start_that_was_given_gives_way_to_the_initial_scale():
    scene = NetworkScene()
    given = replace(scene, plan=replace(scene.plan, start=scene.problem.named(np.ones(25))))
    assert given.with_network(activation="relu").plan.start
    assert not given.with_network(initial_scale=0.5).plan.start


def test_a_neurons_map_is_its_value_over_the_plane():
    result, box = solved("landscape"), (-1, 2, -3, 1)
    problem, point = result.scene.problem, result.fit.point(-1)
    x = np.array([problem.table["x1"], problem.table["x2"]]).T
    z = (grid(box, 5, 5) - x.mean(axis=0)) / x.std(axis=0) @ point[:8].reshape(4, 2).T + point[8:12]
    maps = NeuronMaps(problem, box=box).values(point, 5)
    assert [each.shape for each in maps] == [(count, 5, 5) for count in (2, 4, 2, 1)]
    assert maps[1].reshape(4, 25) == pytest.approx(np.tanh(z).T)


def test_the_shares_sum_to_the_curve_but_for_a_constant():
    result, across = solved("curve"), np.linspace(-6, 6, 30)
    scatter, point = Scatter(result.scene.problem), result.fit.point(-1)
    gaps = share_curves(scatter, point, across).sum(axis=0) - scatter.curve(point, across)[:, 1]
    assert np.ptp(gaps) < 1e-9


def test_a_sketch_follows_the_loss_between_its_points():
    document = examples("surface")["bowl"].document()
    bowl = Slice(document.changed({"scene.formula": "1 + (x - 1)^2 + 3 y^2"}).solve().objective)
    sketch, places = PlaneSketch(bowl, (-2, 3, -1, 1), 41, no_progress), grid((-2, 3, -1, 1), 7, 8)
    x, y = places.T
    assert sketch.values(places) == pytest.approx(1 + (x - 1) ** 2 + 3 * y**2, rel=1e-4)
    assert sketch.gradients(places) == pytest.approx(np.array([2 * x - 2, 6 * y]).T, abs=0.01)


@pytest.mark.parametrize(("lab", "name"), [("network", "landscape"), ("regression", "selection")])
@pytest.mark.parametrize("seed", [None, 3])
def test_a_landscape_goes_through_the_end_of_the_run(lab, name, seed):
    result = solved(name, lab)
    flat, run = final(plane_result(result, 0, seed, no_progress)), result.shown_runs[0]
    assert flat.runs[0].path[-1] == pytest.approx([0, 0], abs=1e-9)
    assert flat.losses[[0, -1]] == pytest.approx(run.values[[0, -1]])
    assert flat.objective.value([0, 0]) == pytest.approx(run.values[-1], rel=0.1)
    if seed is None:
        variances = np.linalg.svd(run.path - run.path.mean(axis=0), compute_uv=False) ** 2
        assert flat.share == pytest.approx(variances[:2].sum() / variances.sum(), abs=0.01)


def test_a_fit_from_python_is_saved_and_raced_as_this_lab(tmp_path):
    table = {"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": [0, 1, 1, 0]}
    whole, halves = (gdviz.fit(table, layers=3, max_steps=50, batch=size) for size in (None, 2))
    gdviz.race(whole, halves).save(tmp_path / "race.gdviz")
    document = scene_file.load(tmp_path / "race.gdviz")
    again = document.solve()
    assert (document.lab, again.runner_name(0)) == ("network", "Adam, k = 4")
    assert [run.path.tolist() for run in again.runs] == [
        each.run.path.tolist() for each in (whole, halves)
    ]
