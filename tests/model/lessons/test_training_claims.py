"""The lesson on training a network, held to a network written out in NumPy."""

import itertools
import math

import numpy as np
import pytest
from scipy.sparse.linalg import LinearOperator, eigsh
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from tests.model.lessons.test_claims import check_page, lesson_named, near

ACTIVATIONS = {"tanh": np.tanh, "sigmoid": expit, "relu": lambda z: z.clip(0), "linear": np.array}


class Reference:
    """A scene's network at some coefficients, on its training rows or on those held out."""

    def __init__(self, solved, point=None, held_out=False):
        problem = solved.scene.problem
        point = solved.end if point is None else point
        x, fitted = np.array([problem.table["x1"], problem.table["x2"]]).T, problem.training_rows
        rows = problem.validation_rows if held_out else fitted
        self.x = a = (x[rows] - x[fitted].mean(axis=0)) / x[fitted].std(axis=0)
        self.y, self.hidden = problem.table["class"][rows], []
        for fan_in, size in itertools.pairwise([2, *problem.layers, 1]):
            weights, biases, point = np.split(point, [size * fan_in, size * (fan_in + 1)])
            z = a @ weights.reshape(size, fan_in).T + biases
            self.hidden.append(a := ACTIVATIONS[problem.activation](z))
        del self.hidden[-1]
        self.z = z[:, 0]

    @property
    def accuracy(self):
        return 100 * np.mean((self.z > 0) == self.y)

    @property
    def log_loss(self):
        return np.mean(np.logaddexp(0, self.z) - self.y * self.z)


def slopes_of_outputs(solved, point, count=None):
    """Each row's slopes along the first coefficients of a tanh network, by complex steps."""
    steps = 1e-30j * np.eye(len(point))[:count]
    return np.array([Reference(solved, point + step).z.imag * 1e30 for step in steps])


def without_activation_it_is_linear(before, after):
    ours = Reference(after)
    linear = LogisticRegression(C=1e12, tol=1e-10).fit(ours.x, ours.y)
    assert ours.z == near(linear.decision_function(ours.x), 1e-3)
    assert Reference(before).accuracy == 100
    return "Only a straight line", {"coefficients": 12 + 10 + 3, "accuracy@end": ours.accuracy}


def three_neurons_enclose_a_ring(before, after):
    assert Reference(before).accuracy < 90 < 96 < Reference(after).accuracy
    return "Three", {"coefficients": 9 + 4, "accuracy@end": Reference(after).accuracy}


def equal_neurons_stay_equal(before, after):
    first = Reference(after).hidden[0]
    assert np.ptp(first, axis=1).max() < 1e-9 < 0.1 < np.ptp(first)
    assert Reference(after).accuracy < Reference(before).accuracy - 5
    return "All the same edge", {"accuracy@end": Reference(after).accuracy}


def small_weights_make_gradients_vanish(before, after):
    def first_gradient(solved):
        start = Reference(solved, solved.run.path[0])
        slopes = slopes_of_outputs(solved, solved.run.path[0], 16) @ (expit(start.z) - start.y)
        return np.sqrt(np.mean(np.square(slopes / len(start.y))))

    assert first_gradient(before) > 1000 * first_gradient(after)
    numbers = {"first_gradient@0": first_gradient(after), "steps": 500}
    return "Over a thousand times", numbers | {"value@end": near(math.log(2), 1e-4)}


def dead_neurons_stay_dead(before, after):
    assert Reference(before).accuracy == 100
    early, end = Reference(after, after.run.path[50]), Reference(after)
    assert not early.hidden[1].any()
    assert not end.hidden[1].any()
    dead = sum(int((~layer.any(axis=0)).sum()) for layer in end.hidden)
    return "No, since their gradient is zero", {"dead@end": dead, "accuracy@end": 50}


def longer_training_overfits(before, after):
    training, held_out = Reference(after).log_loss, Reference(after, held_out=True).log_loss
    assert training < Reference(before).log_loss / 10
    assert held_out > 2 * Reference(before, held_out=True).log_loss
    sizes = {"coefficients": 48 + 272 + 17, "rows": 60}
    return "It rises", sizes | {"training_loss@end": training, "validation_loss@end": held_out}


def the_rate_decides_the_sharpness(before, after):
    def sharpness(solved):
        def gradient(point):
            here = Reference(solved, point)
            return slopes_of_outputs(solved, point) @ (here.z - here.y) / len(here.y)

        def times_hessian(vector):
            return (gradient(solved.end + 1e-6 * vector) - at_end) / 1e-6

        ones, at_end = np.ones(len(solved.end)), gradient(solved.end)
        hessian = LinearOperator((len(ones), len(ones)), times_hessian, dtype=float)
        return eigsh(hessian, 1, which="LA", v0=ones, tol=1e-3)[0][0]

    found = [sharpness(before), sharpness(after)]
    assert found == near([2 / 0.2, 2 / 0.1], share=0.15)
    return "Twice as high", {"sharpness@end": near(found[1], share=0.01), "rate": 0.1}


CHECKS = (
    without_activation_it_is_linear,
    three_neurons_enclose_a_ring,
    equal_neurons_stay_equal,
    small_weights_make_gradients_vanish,
    dead_neurons_stay_dead,
    longer_training_overfits,
    the_rate_decides_the_sharpness,
)


@pytest.mark.parametrize(("number", "check"), list(enumerate(CHECKS, 1)))
def test_the_page_is_true(number, check):
    check_page("training", number, check)


def test_every_page_has_its_check():
    assert len(lesson_named("training").pages) == len(CHECKS)
