"""Defaults that train, the verdict on training, and long runs."""

import json
import pickle
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import gdviz
from gdviz.export.numbers import strict_json
from gdviz.model.analysis.network import accuracy_curves, sharpness_curve, stability_edge
from gdviz.model.analysis.planes import run_plane
from gdviz.model.documents.examples import examples
from gdviz.model.fitting.fit import fit
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.optimize import Method, run
from gdviz.model.tables import Table
from tests.model.fitting.network.reference import sample

PENGUINS = Path(__file__).parents[5] / "shared" / "cases" / "tables" / "penguins.csv"
ADAM = FitOptions(method=Method("adam"))


def problem_of(name="moons", rows=None, **settings):
    return FitProblem(Table(sample(name, rows)), **{"loss": "log", "layers": (6, 4)} | settings)


@pytest.mark.parametrize("activation", ["tanh", "relu", "sigmoid"])
@pytest.mark.parametrize("name", ["moons", "circles", "xor", "spirals"])
def test_the_defaults_learn_the_samples(name, activation):
    net = gdviz.fit(sample(name), layers=(16, 16), activation=activation, loss="log")
    assert net.accuracy > 0.97
    assert net.outcome in ("fitted", "improving")


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("rows", [60, 3000])
def test_the_defaults_learn_a_curve_in_any_units(activation, rows):
    x = np.linspace(0, 1, rows)
    table = {"year": 1900 + 100 * x, "price": 1e6 + 1e4 * np.sin(7 * x)}
    assert gdviz.fit(table, layers=16, activation=activation).r_squared > 0.98


@pytest.mark.skipif(not PENGUINS.exists(), reason="The penguins are not part of the project.")
def test_the_defaults_learn_the_penguins():
    net = gdviz.fit(PENGUINS, "species", layers=(8,), validation=0.25)
    assert net.validation_accuracy > 0.95
    assert [weights.shape[0] for weights, _ in net.weights] == [8, 3]


@pytest.mark.parametrize(
    ("settings", "plan", "outcome", "cause"),
    [
        ({"initial_scale": 0}, ADAM, "stuck", "started alike"),
        ({"initial_scale": 0.05, "layers": (8,) * 6}, FitOptions(), "stuck", "so small"),
        ({"activation": "linear"}, ADAM, "stuck", "no activation"),
        ({"l2": 5}, ADAM, "stuck", "penalty"),
        ({"activation": "relu"}, ADAM.at_rate(10), "stuck", "dead"),
        ({"activation": "linear", "loss": "mse"}, FitOptions().at_rate(5), "diverged", "too large"),
        ({}, FitOptions().at_rate(1e-5), "improving", "smaller than it need be"),
        ({}, FitOptions(max_steps=5), "improving", ""),
        ({"name": "clouds", "layers": (16, 16), "validation": 0.5}, ADAM, "overfitted", "risen"),
    ],
)
def test_the_verdict_names_the_outcome_and_its_cause(settings, plan, outcome, cause):
    result = fit(problem_of(**settings), plan)
    assert result.outcome == outcome
    assert cause in result.message
    for suggestion in result.suggestions[:1]:
        before, after = result.score(), fit(*result.following(suggestion)).score()
        measure = "validation_loss" if outcome == "overfitted" else "loss"
        assert getattr(after, measure) < np.fmin(getattr(before, measure), np.inf)


@pytest.mark.parametrize("seed", range(2))
def test_full_batch_descent_rises_to_the_edge_of_stability(seed):
    problem = problem_of("spirals", 250, loss="half-mse", layers=(8, 8, 8), seed=seed)
    result = fit(problem, FitOptions(max_steps=6000).at_rate(0.2))
    steps, values = sharpness_curve(result)
    assert (stability_edge(result, steps) == 10).all()
    assert values[0] < 8
    assert 8 < np.median(values[steps >= 2000]) < 12
    assert result.run.curve[-500:].mean() < result.run.curve[2000:2500].mean()


@pytest.mark.parametrize("batching", [None, Batching(9, "shuffle")])
@pytest.mark.parametrize("settings", [{}, {"l1": 1e-3}, {"loss": "mse", "validation": 0.3}])
def test_a_replayed_run_is_the_recorded_one(monkeypatch, batching, settings):
    problem = problem_of("clouds", 40, **settings)
    plan = FitOptions(method=Method("adam"), max_steps=9011, early_stopping=problem.validation > 0)
    recorded = fit(problem, plan, batching).run
    monkeypatch.setattr(run, "MOST_KEPT", 0)
    replayed = fit(problem, plan, batching).run
    last = min(recorded.steps, replayed.steps)
    steps = np.append(np.random.default_rng(0).integers(0, last, 40), [0, last])
    assert not isinstance(replayed.path, np.ndarray)
    for name in "path", "gradients", "memory":
        assert (getattr(replayed, name)[steps] == getattr(recorded, name)[steps]).all()
    assert (replayed.path[last:-200:-7, 3] == recorded.path[last:-200:-7, 3]).all()
    assert replayed.value(last) == pytest.approx(recorded.value(last), rel=1e-12)


def test_a_long_run_of_a_large_network_takes_little_memory():
    problem = problem_of(layers=(32,) * 8)
    fit(problem, FitOptions(method=Method("adam"), max_steps=1), Batching(4))
    tracemalloc.start()
    result = fit(problem, FitOptions(method=Method("adam"), max_steps=10_000), Batching(4))
    points = [result.point(step) for step in (7777, 7776, 123)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 120e6  # Every step would take 2,400 MB.
    assert 0 < np.abs(points[0] - points[1]).max() < 0.1


def test_progress_is_reported_and_can_stop_a_run():
    def stop(share):
        if share > 0.01:
            raise KeyboardInterrupt(share)

    with pytest.raises(KeyboardInterrupt) as stopped:
        gdviz.fit(sample("moons"), layers=(8, 8), batch=8, max_steps=2_000_000, progress=stop)
    assert stopped.value.args[0] < 0.1


def test_a_narrow_layer_of_relus_does_not_start_dead():
    table = sample("moons")
    for seed in range(8):
        assert (
            gdviz.fit(table, layers=(4, 2), activation="relu", loss="log", seed=seed).accuracy > 0.8
        )


def test_a_replayed_run_exports_its_numbers(monkeypatch):
    monkeypatch.setattr(run, "MOST_KEPT", 0)
    net = gdviz.fit(sample("moons"), layers=2, max_steps=1100)
    path = np.asarray(net.run.path)
    assert json.loads(strict_json(net.as_dict()))["run"]["path"] == path.tolist()
    assert (dict(net._result.columns())["b1[2]"](slice(5, 900)) == path[5:900, 5]).all()


def test_a_replayed_fit_can_be_pickled():
    net = gdviz.fit(sample("moons"), layers=(16, 16), batch=4, max_steps=5000)
    assert (pickle.loads(pickle.dumps(net)).run.path[4321] == net.run.path[4321]).all()


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"layers": (4, 0)}, "from 1 to 512"),
        ({"layers": 10**9}, "from 1 to 512"),
        ({"layers": (2,) * 33}, "at most 32"),
        ({"layers": (400, 400)}, "limit is 100,000"),
        ({"layers": (32,) * 8, "max_steps": 10**7}, "at most"),
        ({"layers": 2, "start": [(np.ones((2, 2)), np.ones(2))]}, "2 pairs"),
        ({"layers": 3, "start": [(np.ones((2, 3)), np.ones(3))] * 2}, r"shape \(3, 2\)"),
        ({"layers": 2, "model": "a x1"}, "no typed model"),
        ({"activation": "relu"}, "give layers"),
        ({"layers": 2, "activation": "rleu"}, "Did you mean relu"),
    ],
)
def test_mistakes_and_excess_are_refused(settings, says):
    with pytest.raises(gdviz.InputError, match=says):
        gdviz.fit(sample("moons"), **settings)


def test_the_validation_curve_is_exact_at_the_best_step():
    problem = problem_of("clouds", layers=(16, 16), validation=0.5)
    validation = fit(problem, ADAM, Batching(8)).validation
    assert validation.curve[validation.best_step] == validation.losses[validation.best_step]


def test_the_accuracy_curves_end_at_the_scores():
    result = fit(problem_of(validation=0.25), ADAM)
    training, validation = accuracy_curves(result)
    assert training.values[-1] == result.score().accuracy > training.values[0]
    assert validation.values[-1] == result.score().validation_accuracy


def test_the_principal_plane_holds_a_path_that_lies_in_a_plane():
    descent = gdviz.descend("a^2 + 5b^2 + c^2 + 5d^2", (1, 2, 3, 4), lr=0.05)._result.runs[0]
    principal, random = (run_plane(descent.objective, descent, seed) for seed in (None, 1))
    assert principal.share == pytest.approx(1)
    np.testing.assert_allclose(principal.heights, principal.losses, atol=1e-9)
    assert random.share < 0.99
    assert random.heights[-1] == pytest.approx(random.losses[-1])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"activation": "linear"}, "no activation"),
        ({"activation": "linear", "l2": 0.001}, "no activation"),
        ({"activation": "sigmoid", "layers": (4,) * 8}, "gradient vanishes"),
    ],
)
def test_a_straight_line_through_two_moons_is_neither_fitted_nor_overfitted(settings, cause):
    scene = examples("network")["moons"].document().scene.with_network(**settings)
    trained = fit(scene.problem, scene.plan)
    assert trained.score().accuracy < 0.92
    assert trained.outcome == "stuck" and cause in trained.message
    assert trained.suggestions[0].label == "Use tanh"


def test_a_linear_network_has_fitted_a_noisy_plane():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 300))
    table = {"a": a, "b": b, "y": 2 * a + b + 0.7 * noise}
    assert gdviz.fit(table, layers=4, activation="linear").outcome == "fitted"


@pytest.mark.parametrize("size", [1e-300, 1e300])
def test_a_target_whose_squares_cannot_be_held_is_refused(size):
    table = {"x": [1, 2, 3, 4], "y": size * np.array([1, 0, 2, 5])}
    with pytest.raises(gdviz.InputError, match="between 1e-100 and 1e100"):
        gdviz.fit(table, layers=(3,))
