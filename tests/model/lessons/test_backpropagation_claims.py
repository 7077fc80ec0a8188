"""The backpropagation lesson's pages, held to derivatives worked out on paper."""

import numpy as np
import pytest
from scipy.special import expit

from tests.model.lessons.test_claims import check_page, lesson_named


def forward_pass(before, after):
    x, y = before.scene.start
    value = (x * y - 1) ** 2 + (x - 2) ** 2
    return f"${value:g}$", {"value": value}


def one_link(before, after):
    x, y = before.scene.start
    return f"${2 * (x * y - 1):g}$", {"node_gradient": 2 * (x * y - 1), "node_value": x * y - 1}


def paths_add(before, after):
    x, y = before.scene.start
    paths = 2 * (x * y - 1) * y, 2 * (x - 2)
    assert paths == (12, -2)
    gradient = sum(paths), 2 * (x * y - 1) * x
    return "The sum of the two", {"node_gradient": sum(paths), "gradient": gradient}


def sigmoids_shrink_it(before, after):
    value, slope = 0.0, 1.0
    for _ in range(4):
        value = expit(value)
        slope *= value * (1 - value)
    assert slope < 0.01
    return "Less than a hundredth", {"node_gradient": slope}


def first_weight(solved):
    """For each row at the start: the top hidden neuron's sum, and its first weight's gradient."""
    problem = solved.scene.problem
    x = np.array([problem.table[name] for name in ("x1", "x2")])
    x = (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True)
    (w1, b1), (w2, b2) = problem.network.layers(solved.run.path[0])
    z = w1 @ x + b1[:, None]
    a, slope = (
        (z.clip(0), z > 0) if problem.activation == "relu" else (np.tanh(z), np.cosh(z) ** -2)
    )
    miss = expit(w2[0] @ a + b2[0]) - problem.table["class"]
    return z[0], miss * w2[0, 0] * slope[0] * x[0]


def value_times_gradient(before, after):
    gradient = first_weight(after)[1][after.view.row - 1]
    return r"$\partial\ell/\partial z$ times $x_1$", {"node_gradient": gradient}


def a_shut_relu(before, after):
    assert first_weight(after)[0][after.view.row - 1] < 0
    return "Nothing: their gradients are zero", {"node_gradient": 0}


def the_mean_of_the_rows(before, after):
    gradients = first_weight(after)[1]
    assert gradients.min() < 0 < gradients.max()
    assert after.run.path[1, 0] - after.run.path[0, 0] == pytest.approx(-0.5 * gradients.mean())
    own = gradients[after.view.row - 1]
    numbers = {"node_gradient": own, "weight_gradient": gradients.mean(), "rate": 0.5}
    return "The mean of the rows' gradients", numbers


CHECKS = (
    *(forward_pass, one_link, paths_add, sigmoids_shrink_it),
    *(value_times_gradient, a_shut_relu, the_mean_of_the_rows),
)


@pytest.mark.parametrize("number", range(1, len(lesson_named("backpropagation").pages) + 1))
def test_the_page_is_true(number):
    check_page("backpropagation", number, CHECKS[number - 1])
