"""Fits that plain descent alone would not finish, and edge cases of the automatic settings."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import gdviz

X = np.sort(np.random.default_rng(0).uniform(0, 1, 30))
Y = np.sin(6 * X) + 0.2 * np.random.default_rng(1).normal(size=30)
CURVE = {"x": X, "y": Y}
SCALER = StandardScaler().fit(
    POWERS := PolynomialFeatures(9, include_bias=False).fit_transform(X[:, None])
)
Z = SCALER.transform(POWERS)


def standardised_weights(fit):
    return np.array([*fit.coefficients.values()])[:-1] * SCALER.scale_


@pytest.mark.parametrize("l2", [1e-5, 1e-8, 1e-12])
def test_a_high_degree_reaches_the_ridge_answer_under_a_tiny_penalty(l2):
    fit = gdviz.fit(CURVE, degree=9, loss="half-mse", l2=l2)
    stacked = np.vstack([Z, np.sqrt(30 * l2) * np.eye(9)])
    expected = np.linalg.lstsq(stacked, np.append(Y - Y.mean(), np.zeros(9)))[0]
    assert fit.reached and "Trust region" in fit.message
    np.testing.assert_allclose(standardised_weights(fit), expected, atol=1e-6)


@pytest.mark.parametrize("l1", [1e-4, 1e-5])
def test_a_high_degree_meets_the_lassos_conditions_under_a_tiny_penalty(l1):
    fit = gdviz.fit(CURVE, degree=9, loss="half-mse", l1=l1)
    weights = standardised_weights(fit)
    pulls = Z.T @ (Y - Y.mean() - Z @ weights) / 30 / l1
    assert fit.reached and (weights == 0).any()
    np.testing.assert_allclose(pulls[weights != 0], np.sign(weights[weights != 0]), atol=1e-5)
    assert (np.abs(pulls[weights == 0]) < 1).all()


def test_a_high_degree_classifies_as_scikit_learn_does_under_a_tiny_penalty():
    labels = np.where(Y + np.cos(40 * X) > 0, "up", "down")
    fit = gdviz.fit({"x": X, "kind": labels}, "kind", degree=9, l2=1e-7)
    theirs = LogisticRegression(C=1 / 30e-7, solver="newton-cholesky", tol=1e-14).fit(Z, labels)
    assert fit.reached
    np.testing.assert_allclose(standardised_weights(fit), theirs.coef_[0], atol=1e-5)


@pytest.mark.parametrize("choice", [{"optimizer": "gd"}, {"lr": 0.01}, {"max_steps": 10_000}])
def test_no_other_optimizer_takes_over_from_a_descent_that_was_asked_for(choice):
    fit = gdviz.fit(CURVE, degree=9, l2=1e-8, **choice)
    assert (fit.reached, fit.run.steps) == (False, 10_000)


def test_each_runner_of_a_race_keeps_its_optimizer():
    fits = [gdviz.fit(CURVE, degree=9, l2=1e-8, optimizer=name) for name in (None, "bfgs")]
    assert gdviz.race(*fits).names[0].startswith("Gradient descent")


def test_adams_rate_is_the_usual_one_where_the_start_is_an_answer_of_zero():
    assert gdviz.fit(CURVE, l1=100, optimizer="adam").lr == 0.02


@pytest.mark.parametrize(
    ("settings", "x"), [({"degree": 9}, 1e60), ({"model": "a + b ln(x)"}, -1.0)]
)
def test_a_row_that_the_model_has_no_value_for_is_named(settings, x):
    with pytest.raises(gdviz.InputError, match="In row 2 "):
        gdviz.fit(CURVE, **settings).predict({"x": [0.5, x]})
