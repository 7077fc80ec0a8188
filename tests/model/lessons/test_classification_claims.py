"""The classification lesson's pages, held to NumPy loops and to scikit-learn."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from tests.model.lessons.test_claims import check_page, lesson_named, near


def rows_of(solved):
    """The features with a column of ones, and the classes."""
    table = solved.scene.problem.table
    columns = [table[name] for name in table.names if name != "class"]
    return np.column_stack([*columns, np.ones(table.rows)]), table["class"]


def mistakes(x, y, weights):
    return int(((x @ weights > 0) != y).sum())


def accuracy(x, y, weights):
    return 100 - 100 * mistakes(x, y, weights) / len(y)


def descended(x, y, start, steps, squared=False):
    path = [np.array(start, float)]
    for _ in range(steps):
        p = expit(x @ path[-1])
        path.append(path[-1] - x.T @ ((p - y) * (2 * p * (1 - p) if squared else 1)) / len(y))
    return path


def optimum(x, y, strength=np.inf):
    fitted = LogisticRegression(C=strength, tol=1e-12, max_iter=10_000).fit(x[:, :-1], y)
    return np.append(fitted.coef_, fitted.intercept_)


def scaling_changes_no_decision(before, after):
    x, y = rows_of(before)
    assert after.end == near(8 * before.end)
    assert mistakes(x, y, before.end) == mistakes(x, y, after.end) > 0
    return "The same number", {"mistakes": mistakes(x, y, before.end)}


def the_loss_starts_at_ln_2(before, after):
    x, y = rows_of(before)
    best = optimum(x, y)
    assert not before.end.any()
    assert after.result.fit.reached
    return r"$\ln 2$", {
        "value@0": np.log(2),
        "steps": after.run.steps,
        "value@end": np.mean(np.logaddexp(0, x @ best) - y * (x @ best)),
        "point@end": near(best, 1e-5),
    }


def the_squared_error_stalls(before, after):
    (x, y), steps = rows_of(before), after.run.steps
    squared = accuracy(x, y, descended(x, y, before.end, steps, squared=True)[-1])
    assert accuracy(x, y, before.end) < squared <= 50 < 75 < accuracy(x, y, optimum(x, y))
    return "Only that on the log loss", {
        "steps": steps,
        "accuracy@end": accuracy(x, y, optimum(x, y)),
        "squared_accuracy@end": squared,
    }


def overlapping_clouds_keep_mistakes(before, after):
    x, y = rows_of(before)
    wrong = mistakes(x, y, optimum(x, y))
    assert after.result.fit.reached
    assert wrong
    return "No", {"accuracy": 100 - wrong / 2, "mistakes@end": wrong, "rows": 200}


def separable_weights_grow(before, after):
    x, y = rows_of(before)
    path = descended(x, y, [0, 0, 0], 10_000)
    short, longer, longest = (np.hypot(*path[step][:2]) for step in (100, 1000, 10_000))
    assert longest - longer == pytest.approx(longer - short, rel=0.15)
    assert "penalty" in after.result.suggestions()[0].label
    return "They grow for ever", {
        "accuracy@10": accuracy(x, y, path[10]),
        "weight_length@100": short,
        "weight_length@1000": longer,
        "weight_length@end": longest,
        "steps": 10_000,
    }


def support_vectors_decide(before, after):
    x, y = rows_of(before)
    machine = SVC(kernel="linear", C=1 / (60 * 0.05), tol=1e-9).fit(x[:, :-1], y)
    assert after.end == near([*machine.coef_[0], *machine.intercept_], 2e-3)
    return "The few that are nearest to it", {"in_margin@end": len(machine.support_), "rows": 60}


def squares_part_the_circles(before, after):
    x, y = rows_of(before)
    assert accuracy(x, y, before.end) < 60
    terms = PolynomialFeatures(2, include_bias=False).fit_transform(x[:, :-1])
    scaled = np.column_stack([StandardScaler().fit_transform(terms), x[:, -1]])
    assert after.result.fit.reached
    right = accuracy(scaled, y, optimum(scaled, y, 1 / (200 * 0.01)))
    return "Yes", {"steps": after.run.steps, "accuracy@end": right}


CHECKS = (
    scaling_changes_no_decision,
    the_loss_starts_at_ln_2,
    the_squared_error_stalls,
    overlapping_clouds_keep_mistakes,
    separable_weights_grow,
    support_vectors_decide,
    squares_part_the_circles,
)


@pytest.mark.parametrize("number", range(1, len(lesson_named("classification").pages) + 1))
def test_the_page_is_true(number):
    check_page("classification", number, CHECKS[number - 1])
