"""The overfitting lesson's pages, held to NumPy and to scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.preprocessing import StandardScaler

from tests.model.lessons.test_claims import check_page, lesson_named, near


class Reference:
    """A scene's optimum by scikit-learn, whose alphas are scaled otherwise than l1 and l2."""

    def __init__(self, solved, **changes):
        problem = solved.scene.problem
        degree, l1, l2 = (
            changes.get(each, getattr(problem, each)) for each in ("degree", "l1", "l2")
        )
        powers = range(1, degree + 1)
        x = np.array([problem.table[name] ** k for name in problem.features for k in powers]).T
        self.y, self.rows, self.held = (
            problem.table["y"],
            problem.training_rows,
            problem.validation_rows,
        )
        scaler = StandardScaler().fit(x[self.rows])
        self.z = scaler.transform(x)
        model = Ridge(len(self.rows) * l2 / 2) if l2 else LinearRegression(tol=1e-12)
        model = Lasso(l1 / 2, tol=1e-13, max_iter=100_000) if l1 else model
        model.fit(self.z[self.rows], self.y[self.rows])
        self.weights = model.coef_ / scaler.scale_
        self.point = np.append(self.weights, model.intercept_ - self.weights @ scaler.mean_)
        self.largest = np.abs(self.weights).max()
        self.training, self.validation = self.losses(model.predict(self.z))

    def losses(self, predictions):
        squares = (predictions - self.y) ** 2
        return squares[self.rows].mean(), squares[self.held].mean() if len(self.held) else None


def close(value):
    return near(value, 1e-6, 1e-4)


def the_loss_never_rises_with_the_degree(before, after):
    losses = [Reference(before, degree=degree).training for degree in range(1, 12)]
    assert losses == sorted(losses, reverse=True)
    x = np.linspace(-0.9, 0.9, 99)
    stiff, good, wild = (
        np.abs(
            np.polyval(np.roll(Reference(before, degree=degree).point[::-1], -1), x)
            - np.sin(np.pi * x)
        ).mean()
        for degree in (1, 3, 10)
    )
    assert good < min(stiff, wild) / 2
    return "Only at first", {"degree": 10, "value@end": losses[9]}


def held_out_rows_show_overfitting(before, after):
    fit = Reference(after)
    assert fit.validation > 100 * fit.training
    numbers = {"training_loss@end": fit.training, "validation_loss@end": fit.validation}
    return "Over a hundred times larger", numbers


def validation_picks_the_degree(before, after):
    fits = [Reference(before, degree=degree) for degree in range(1, 12)]
    best = min(fits, key=lambda fit: fit.validation)
    return "The one with the least validation loss", {
        "degree": fits.index(best) + 1,
        "training_loss@end": best.training,
        "validation_loss@end": best.validation,
    }


def early_stopping_keeps_the_best_step(before, after):
    fit = Reference(before)
    z, y = fit.z[fit.rows], fit.y[fit.rows]
    weights, losses = np.zeros(6), []
    for _ in range(5000):
        losses.append(fit.losses(fit.z @ weights + y.mean()))
        weights -= before.run.method.lr * 2 * z.T @ (z @ weights - y) / len(y)
    training, validation = np.transpose(losses)
    assert (np.diff(training) < 0).all()
    assert validation.min() < 0.6 * fit.validation
    numbers = {"steps": int(validation.argmin()), "validation_loss@end": validation.min()}
    return "It goes on falling", numbers


def a_small_penalty_helps_on_new_rows(before, after):
    wild, calm = Reference(before), Reference(after)
    assert wild.largest > 50 * calm.largest
    assert wild.training < calm.training
    assert calm.validation < min(wild.validation, Reference(after, l2=10).validation)
    return "Training rises, validation falls", {
        "largest_weight@end": close(calm.largest),
        "training_loss@end": close(calm.training),
        "validation_loss@end": close(calm.validation),
    }


def ridge_makes_no_zeros(before, after):
    assert all((Reference(after, l2=l2).weights > 0).all() for l2 in np.logspace(-4, 2, 20))
    return "Neither does", {"point@end": close(Reference(after).point)}


def the_lasso_does(before, after):
    first, second = Reference(before).weights
    assert first > second > 0 == after.end[1] == Reference(after).weights[1]
    return "The smaller one does", {"point@end": close(Reference(after).point)}


def idle_features_go_first(before, after):
    fit = Reference(after)
    assert Reference(before, l1=0).weights.all()
    assert np.flatnonzero(fit.weights).tolist() == [0, 1, 2]
    assert fit.largest < Reference(before).largest
    numbers = {"zeros@end": 5, "largest_weight@end": close(fit.largest)}
    return "Those of the five idle features", numbers


CHECKS = (
    the_loss_never_rises_with_the_degree,
    held_out_rows_show_overfitting,
    validation_picks_the_degree,
    early_stopping_keeps_the_best_step,
    a_small_penalty_helps_on_new_rows,
    ridge_makes_no_zeros,
    the_lasso_does,
    idle_features_go_first,
)


@pytest.mark.parametrize(("number", "check"), list(enumerate(CHECKS, 1)))
def test_the_page_is_true(number, check):
    check_page("overfitting", number, check)


def test_every_page_has_its_check():
    assert len(lesson_named("overfitting").pages) == len(CHECKS)
