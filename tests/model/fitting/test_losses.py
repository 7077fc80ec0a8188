"""Every loss on every model, held to NumPy formulas, numerical derivatives and SciPy."""

from dataclasses import replace

import numpy as np
import pytest
import scipy.optimize
import scipy.special

import gdviz
from gdviz.model.fitting.fit import fit
from gdviz.model.fitting.parts.losses import LOSSES, Loss
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.samples import Generator
from gdviz.model.fitting.sampling.samplers import Batching, draw_batches
from gdviz.model.fitting.stochastic import batch_step, many_runs
from gdviz.model.labs.fitting.summary import conditioning
from gdviz.model.tables import Table

FORMULAS = {
    "mse": lambda z, y: (z - y) ** 2,
    "mae": lambda z, y: np.abs(z - y),
    "huber": lambda z, y: scipy.special.huber(0.7, z - y),
    "log": lambda z, y: np.logaddexp(0, z) - y * z,
    "hinge": lambda z, y: np.maximum(0, 1 - (2 * y - 1) * z),
}
MODELS = {
    "": lambda p, u, v: p[0] * u + p[1] * v + p[2],
    "a u + b v^2 + c + v": lambda p, u, v: p[0] * u + p[1] * v**2 + p[2] + v,
    "a exp(b u) + c v": lambda p, u, v: p[0] * np.exp(p[1] * u) + p[2] * v,
}
OUTLIERS = Generator(60, outliers=5).table
X, Y = OUTLIERS["x"], OUTLIERS["y"]


def differences(function, point, step=1e-6):
    nudges = step * np.eye(len(point))
    return np.array([function(point + each) - function(point - each) for each in nudges]) / 2 / step


def least_absolute(design, target):
    """The least mean absolute error, by the dual linear programme."""
    found = scipy.optimize.linprog(-target, A_eq=design.T, b_eq=0 * design[0], bounds=(-1, 1))
    return -found.fun / len(target)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("loss", FORMULAS)
def test_values_gradients_and_hessians(loss, model, seed):
    random = np.random.default_rng(seed)
    u, v, noise = random.normal(size=(3, random.integers(20, 150)))
    y = 1.0 * (u + noise > 0) if LOSSES[loss].classifies else np.exp(u / 2) + v + noise
    table = Table({"u": u, "v": v, "y": y})
    problem = FitProblem(table, model=model, loss=loss, delta=0.7, l2=0.3, standardize=False)
    start = random.normal(size=3) / 2
    result = fit(problem, FitOptions(problem.named(start), max_steps=0), Batching(7, seed=seed))
    objective, penalised = result.prepared.objective(result.prepared.data), [1, 1, "exp" in model]

    def expected(point, rows=slice(None)):
        outputs = MODELS[model](point, u[rows], v[rows])
        return FORMULAS[loss](outputs, y[rows]).mean() + 0.15 * point**2 @ penalised

    assert objective.value(start) == pytest.approx(expected(start), rel=1e-12)
    assert objective.gradient(start) == pytest.approx(differences(expected, start), abs=1e-7)
    assert objective.hessian(start) == pytest.approx(
        differences(objective.gradient, start), abs=1e-6
    )
    (rows,) = draw_batches(len(y), 7, seed=seed)
    assert batch_step(result, 0, result.prepared.data).gradient == pytest.approx(
        differences(lambda point: expected(point, rows), start), abs=1e-7
    )
    population = result.prepared.row_gradients(start, result.prepared.data)
    assert population.mean == pytest.approx(objective.gradient(start))


@pytest.mark.parametrize("classes", [3, 7])
def test_softmax_derivatives(classes):
    random = np.random.default_rng(classes)
    x, y = random.normal(size=70), np.arange(70) % classes
    prepared = fit(FitProblem(Table({"x": x, "y": y}), loss="log")).prepared
    objective, point = prepared.objective(prepared.data), 3 * random.normal(size=2 * classes)

    def expected(point):
        scores = np.outer(x, point[::2]) + point[1::2]
        return -scipy.special.log_softmax(scores, axis=1)[np.arange(70), y].mean()

    assert objective.value(point) == pytest.approx(expected(point), rel=1e-12)
    assert objective.value(1e4 * point) == pytest.approx(expected(1e4 * point), rel=1e-12)
    assert objective.gradient(point) == pytest.approx(differences(expected, point), abs=1e-7)
    assert objective.hessian(point) == pytest.approx(
        differences(objective.gradient, point), abs=1e-7
    )


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
@pytest.mark.parametrize("features", [1, 5])
def test_mae_comes_close_to_the_linear_programme_at_any_scale(features, scale):
    random = np.random.default_rng(features)
    x = random.normal(size=(150, features)) + random.normal(3, 1, (150, 1))
    y = x @ random.normal(size=features) + random.standard_t(2, 150)
    least = least_absolute(np.column_stack([x, np.ones(150)]), y) * scale
    columns = {f"x{at}": column / scale for at, column in enumerate(x.T)}
    result = fit(FitProblem(Table(columns | {"y": y * scale}), loss="mae"))
    assert result.prepared.least_loss == pytest.approx(least, rel=1e-8, abs=0)
    assert result.score().loss == pytest.approx(least, rel=1e-4, abs=0)
    assert result.stable_rate is None


@pytest.mark.parametrize(("scale", "delta"), [(1, 1), (1, 0.05), (1e-9, 1), (1e9, 1e9), (1e5, 1)])
def test_huber_is_reached_at_any_scale(scale, delta):
    result = fit(FitProblem(Table({"x": X, "y": Y * scale}), loss="huber", delta=delta))
    a, b = result.exact.values()
    slopes = np.clip(a * X + b - Y * scale, -delta, delta)
    assert np.abs([slopes @ X, slopes.sum()]).max() < 1e-6 * min(delta, scale)
    assert result.reached
    assert result.coefficients == pytest.approx(result.exact, rel=1e-5, abs=0)


@pytest.mark.parametrize("loss", ["huber", "mae"])
def test_a_typed_model_shrugs_off_outliers(loss):
    x = np.linspace(0, 4, 40)
    y = 2.5 * np.exp(0.7 * x) + np.random.default_rng(0).normal(0, 0.1, 40) + 20 * (x % 1 > 0.9)
    result = fit(FitProblem(Table({"x": x, "y": y}), model="a exp(b x)", loss=loss, delta=0.7))
    other = scipy.optimize.minimize(
        lambda p: FORMULAS[loss](p[0] * np.exp(p[1] * x), y).mean(),
        [2.5, 0.7],
        method="Nelder-Mead",
        options={"xatol": 1e-10, "fatol": 1e-13},
    )
    assert list(result.exact.values()) == pytest.approx(other.x, rel=1e-5)
    assert result.coefficients == pytest.approx(result.exact, rel=1e-3)


def test_the_automatic_rate_decays_at_a_kink_unless_a_schedule_is_given():
    assert "Cosine" in str(gdviz.fit({"x": X, "y": Y}, loss="mae")).title()
    assert "hop round it" in gdviz.fit({"x": X, "y": Y}, loss="mae", schedule="constant").message


def test_a_constant_rate_hops_round_a_kink_and_decay_calms_it():
    result = fit(FitProblem(OUTLIERS, loss="mae"), FitOptions().at_rate(0.3))
    assert "hop round it" in result.message
    assert result.run.status != "diverged"
    assert fit(*result.following(result.suggestions[0])).score().gap < result.score().gap / 100


@pytest.mark.parametrize(
    "formula",
    ["ln(cosh(z - y))", "max(0.9 (y - z), 0.1 (z - y))", "if(z < y, 0.9 (y - z), 0.1 (z - y))"],
)
def test_a_new_loss_is_one_formula(formula, monkeypatch, tmp_path):
    monkeypatch.setitem(LOSSES, "huber", Loss("New", formula))
    # Answers are cached by the name of the loss, so each formula needs a problem of its own.
    found = gdviz.fit({"x": X, "y": Y}, loss="huber", seed=len(formula))
    errors = found.exact["x"] * X + found.exact["intercept"] - Y
    if "cosh" in formula:
        assert [np.tanh(errors) @ X, np.tanh(errors).sum()] == pytest.approx([0, 0], abs=1e-8)
        assert found.reached
    else:  # The 90th percentile has a tenth of the rows above it.
        assert (errors < -1e-7).sum() <= 6 <= (errors < 1e-7).sum()
        assert found.gap < 1e-5
    found.save(tmp_path / "fit.py")
    names = {}
    with np.errstate():
        exec((tmp_path / "fit.py").read_text(encoding="utf-8"), names)
    assert names["path"][:20] == pytest.approx(found.run.path[:20])


def test_the_stable_rate_allows_for_the_batches():
    problem, batching = FitProblem(standardize=False), Batching(1)
    full, limit = fit(problem).stable_rate, fit(problem, batching=batching).stable_rate
    rows = np.column_stack([problem.table["x"], np.ones(30)])
    steps = [np.eye(2) - 2 * limit * np.outer(row, row) for row in rows]
    assert np.linalg.eigvalsh(np.mean([step @ step for step in steps], axis=0))[-1] == (
        pytest.approx(1)
    )
    assert limit < 0.6 * full
    result = fit(problem, FitOptions().at_rate(0.9 * limit), batching)
    assert many_runs(result, 50).failed == 0
    assert fit(problem, batching=replace(batching, size=30)).stable_rate == full


def test_a_decorrelated_polynomial_shows_its_columns_condition():
    powers = X[:, None] ** np.arange(1, 10)
    result = fit(FitProblem(OUTLIERS, degree=9))
    assert result.reached
    assert result.curvature.kappa == pytest.approx(
        np.linalg.cond((powers - powers.mean(axis=0)) / powers.std(axis=0)), rel=1e-6
    )
    assert "κ = 1," not in conditioning(result)[0]
