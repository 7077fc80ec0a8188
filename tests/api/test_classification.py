"""Classes, penalties, degrees and validation, held to scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

import gdviz
from gdviz.model.documents import scene_file
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.samples import CLASS_SAMPLES
from gdviz.model.fitting.sweeps import sweep
from gdviz.model.tables import Table

PETS = {
    "mass": [3.1, 4.0, 9.5, 12.0, 3.5, 20.0, 5.0, 4.5, 8.0, 6.0],
    "home": ["flat", "farm", "house", "farm", "house", "flat", "flat", "farm", "house", "flat"],
    "pet": ["cat", "cat", "dog", "dog", "dog", "dog", "cat", "dog", "cat", "cat"],
}


def made(seed, classes=0, rows=120, features=4):
    """Correlated columns of unlike scales, of which only two matter."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, features)) + 0.7 * random.normal(size=(rows, 1))
    scores = x[:, :2] @ random.normal(size=(2, classes or 1)) + random.normal(
        size=(rows, classes or 1)
    )
    x = (x + 5) * 10.0 ** random.integers(-6, 7, features)
    return x, scores.argmax(axis=1) if classes else 3 * scores[:, 0] + 10


def table_of(x, y):
    return {**{f"x{at}": column for at, column in enumerate(x.T)}, "y": y}


def standardised(coefficients, x):
    """Each output's weights on standardised columns, and then its intercept."""
    rows = np.reshape(list(coefficients.values()), (-1, x.shape[1] + 1))
    return np.column_stack([rows[:, :-1] * x.std(axis=0), rows @ [*x.mean(axis=0), 1]])


def assert_as_fitted_by(model, fit, x, y):
    model.fit(StandardScaler().fit_transform(x), y)
    expected = np.column_stack([np.atleast_2d(model.coef_), np.ravel(model.intercept_)])
    assert fit.reached, fit.message
    for found in standardised(fit.exact, x), standardised(fit.coefficients, x):
        assert found == pytest.approx(expected, abs=5e-6)
        assert ((found == 0) == (expected == 0)).all()


def test_the_reference_run():
    table = {"u": [0.5, 1, 1.5, 3, 2, 1], "v": [1.5, 1, 0.5, 0.5, 2, 2.5], "y": [0, 0, 0, 1, 1, 1]}
    fit = gdviz.fit(table, loss="log", standardize=False, lr=0.1)
    assert fit.run.steps == 10_000
    assert fit.run.path[-1] == pytest.approx([5.28123029, 5.07815608, -14.22240998], abs=5e-9)
    assert (fit.exact, fit.reached, fit.accuracy, fit.classes) == (None, False, 1, (0, 1))
    assert "No minimum exists" in fit.message


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("l1", "l2"), [(0, 0.1), (0.3, 0), (0.2, 0.05), (1e3, 0)])
def test_ridge_lasso_and_elastic_net(l1, l2, seed):
    x, y = made(seed)
    exact = {"tol": 1e-14, "max_iter": 100_000}
    model = ElasticNet(l1 + l2, l1_ratio=l1 / (l1 + l2), **exact) if l2 else Lasso(l1, **exact)
    fit = gdviz.fit(table_of(x, y), loss="half-mse", l1=l1, l2=l2)
    assert_as_fitted_by(model if l1 else Ridge(len(y) * l2), fit, x, y)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("l1", "l2"), [(0, 0), (0, 0.01), (0.02, 0), (0.01, 0.01)])
def test_logistic_regression(l1, l2, classes, seed):
    x, y = made(seed, classes)
    strength = 1 / (len(y) * (l1 + l2)) if l1 + l2 else np.inf
    how = {"solver": "saga", "l1_ratio": l1 / (l1 + l2)} if l1 else {"solver": "newton-cg"}
    model = LogisticRegression(C=strength, tol=1e-11, max_iter=100_000, random_state=0, **how)
    table = table_of(x, y)
    fit = gdviz.fit(table, loss="log", l1=l1, l2=l2)
    assert_as_fitted_by(model, fit, x, y)
    scaled = StandardScaler().fit_transform(x)
    assert fit.probabilities(table) == pytest.approx(model.predict_proba(scaled), abs=1e-5)
    assert (fit.predict(table) == model.predict(scaled)).all()
    assert fit.accuracy == model.score(scaled, y)


@pytest.mark.parametrize("seed", range(3))
def test_hinge_is_a_support_vector_machine(seed):
    x, y = made(seed, 2)
    fit = gdviz.fit(table_of(x, y), loss="hinge", l2=0.05)
    model = SVC(kernel="linear", C=1 / (120 * 0.05), tol=1e-9)
    model.fit(StandardScaler().fit_transform(x), y)
    assert standardised(fit.exact, x)[0, :-1] == pytest.approx(model.coef_[0], abs=1e-5)
    assert -1e-9 < fit.loss_gap < 1e-5


def test_hinge_has_a_minimum_on_separable_classes():
    sample = CLASS_SAMPLES["separable"]
    table = sample.make(sample.generator)
    fit = gdviz.fit({name: table[name] for name in table.names}, loss="hinge")
    assert (fit.reached, fit.accuracy, fit.run.values[-1]) == (True, 1, 0)


@pytest.mark.parametrize("rows", [60, 3000])
def test_one_level_that_splits_off_leaves_no_minimum(rows):
    x, y = made(0, 2, rows)
    table = table_of(x, y) | {"rare": 1.0 * (np.arange(rows) == 5)}
    fit = gdviz.fit(table, "y", loss="log", max_steps=10)
    assert fit.exact is None
    assert "Add an L2 penalty" in str(fit)
    # With a row of the other class in that level too, there is one again.
    table["rare"][np.flatnonzero(y != y[5])[0]] = 1
    assert gdviz.fit(table, "y", loss="log", max_steps=10).exact


def test_the_penguins(shared_cases):
    path = shared_cases / "tables" / "penguins.csv"
    free = gdviz.fit(path, "species")
    assert (free.loss, free.classes) == ("log", ("Adelie", "Chinstrap", "Gentoo"))
    assert (free.exact, free.reached, free.run.kind) == (None, False, None)
    fit = gdviz.fit(path, "species", ["bill_length_mm", "island", "sex"], l2=0.01, validation=0.25)
    assert fit.reached
    assert min(fit.accuracy, fit.validation_accuracy) > 0.95


def test_text_is_dummy_coded_and_survives_a_scene_file(tmp_path):
    fit = gdviz.fit(PETS, "pet", ["mass", "home"], l2=0.1)
    homes = np.array(PETS["home"])
    x = np.column_stack([PETS["mass"], homes == "flat", homes == "house"])
    assert list(fit.exact) == ["mass", "home=flat", "home=house", "intercept"]
    assert_as_fitted_by(LogisticRegression(C=1, tol=1e-12, solver="newton-cg"), fit, x, PETS["pet"])
    assert fit.predict({"home": ["flat"] * 2, "mass": [1, 50]}).tolist() == ["cat", "dog"]
    with pytest.raises(gdviz.InputError, match="No training row has “boat” in “home”"):
        fit.predict({"home": ["boat"], "mass": [1]})
    fit.save(tmp_path / "pets.gdviz")
    assert scene_file.load(tmp_path / "pets.gdviz").solve().fit.coefficients == fit.coefficients


def test_yes_and_no_are_classes():
    fit = gdviz.fit({"x": [1, 2, 3, 4], "passed": ["No", "yes", "no", "Yes"]}, "passed")
    assert (fit.loss, fit.classes) == ("log", ("No", "yes"))
    assert fit.exact["x"] > 0


def test_degree_and_scaling_come_from_the_training_rows():
    random = np.random.default_rng(0)
    x, y = random.normal(size=(40, 2)), random.normal(size=40)
    fit = gdviz.fit(table_of(x, y), loss="half-mse", degree=3, l2=0.1, validation=0.25, seed=3)
    held, terms = fit.validation_rows, PolynomialFeatures(3, include_bias=False).fit_transform(x)
    assert (len(held), fit.rows) == (10, 40)
    assert_as_fitted_by(Ridge(3), fit, np.delete(terms, held, 0), np.delete(y, held))
    errors = fit.run.path @ np.column_stack([terms, np.ones(40)])[held].T - y[held]
    assert fit.validation_losses == pytest.approx((errors**2).mean(axis=1) / 2)
    assert fit.best_step == fit.validation_losses.argmin()


@pytest.mark.parametrize("loss", ["mse", "huber"])
def test_early_stopping_ends_at_the_best_step(loss):
    x, y = made(1, rows=30, features=15)
    settings = {"loss": loss, "validation": 0.3}
    whole = gdviz.fit(table_of(x, y), **settings)
    early = gdviz.fit(table_of(x, y), early_stopping=True, **settings)
    assert 0 < early.run.steps == early.best_step == whole.best_step < whole.run.steps
    assert list(early.coefficients.values()) == pytest.approx(whole.run.path[whole.best_step])
    assert f"Stop at step {whole.best_step}" in str(whole)


def test_a_penalty_sweep_is_the_lasso_path():
    x, y = made(2)
    found = sweep(FitProblem(Table(table_of(x, y)), loss="half-mse"), "l1")
    scaled = StandardScaler().fit_transform(x)
    for penalty, weights in list(zip(found.values, found.weights, strict=True))[::5]:
        assert weights == pytest.approx(Lasso(penalty, tol=1e-13).fit(scaled, y).coef_, abs=1e-7)
    assert found.weights[0].all()
    assert not found.weights[-1].any()


def test_a_degree_sweep_finds_the_cubic():
    random = np.random.default_rng(0)
    x = np.tile(np.linspace(-2, 2, 12), 4)
    y = x**3 - 2 * x + random.normal(0, 0.2, 48)
    problem = FitProblem(Table({"x": x, "y": y}), validation=0.4)
    found, fitted, held = sweep(problem, "degree"), problem.training_rows, problem.validation_rows
    for degree in 1, 3, 8:
        errors = np.polyval(np.polyfit(x[fitted], y[fitted], degree), x) - y
        losses = found.training_losses[degree - 1], found.validation_losses[degree - 1]
        assert losses == pytest.approx([(errors[rows] ** 2).mean() for rows in (fitted, held)])
    assert 3 <= found.best <= 7


@pytest.mark.parametrize(
    ("table", "keywords", "cause"),
    [
        (PETS | {"pet": ["cat"] * 10}, {}, "Every row of “pet” is in the class “cat”"),
        (PETS, {"validation": 0.9}, "holds out every row of the class"),
        (PETS, {"l2": -1}, "l2 must be at least 0"),
        (PETS, {"early_stopping": True}, "set validation"),
        (PETS, {"delta": 2}, "no delta"),
        (PETS | {"pet": PETS["home"]}, {"loss": "hinge"}, "need the log loss"),
        (PETS | dict.fromkeys("abcdefgh", PETS["mass"]), {"degree": 9}, "Degree 9 would make more"),
        (
            {"name": [f"n{at}" for at in range(300)], "pet": ["cat", "dog"] * 150},
            {"features": "name"},
            "300 different texts",
        ),
        ({"x": range(99), "pet": np.arange(99) / 7}, {"loss": "log"}, "99 different values"),
    ],
)
def test_mistakes_are_named(table, keywords, cause):
    with pytest.raises(gdviz.InputError, match=cause):
        gdviz.fit(table, "pet", **keywords)


@pytest.mark.parametrize("batch", [None, 4])
@pytest.mark.parametrize(
    "keywords",
    [
        {"target": "pet", "features": ["mass", "home"], "degree": 2, "l2": 0.1},
        {"target": "home", "features": ["mass", "pet"], "l1": 0.05, "l2": 0.1},
        {"target": "home", "features": "mass", "optimizer": "adam", "l1": 0.05},
        {"target": "pet", "loss": "hinge", "standardize": False},
        {"target": "pet", "model": "a mass^b + c", "l2": 0.1},
        {"target": "mass", "features": "home", "validation": 0.3, "early_stopping": True},
    ],
)
def test_scripts_retrace_the_run(keywords, batch, tmp_path):
    fit = gdviz.fit(PETS, batch=batch, max_steps=40, **keywords)
    fit.save(tmp_path / "fit.py")
    names = {}
    with np.errstate():
        exec((tmp_path / "fit.py").read_text(encoding="utf-8"), names)
    assert names["path"] == pytest.approx(fit.run.path, abs=1e-9)
