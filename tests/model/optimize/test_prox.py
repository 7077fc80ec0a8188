import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.objectives.composite import Composite
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.prox import L1, Prox
from gdviz.model.objectives.quadratic import Quadratic
from gdviz.model.optimize import Limits, Method, descend, descend_many

BOWL = Function("(x-2)^2 + (y-1)^2")


class UnitDisc(Prox):
    dimension = 2

    def apply(self, points, rates):
        return points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1)


@pytest.mark.parametrize("name", ["gd", "momentum", "nesterov", "adam", "rmsprop", "adamax"])
@pytest.mark.parametrize(("weights", "end"), [((1, 1), (1.5, 0.5)), ((0, 3), (2, 0))])
def test_l1_ends_at_the_soft_threshold_of_the_minimum(name, weights, end):
    run = descend(Composite(BOWL, L1(weights)), (-1, 3), Method(name))
    assert run.status == "converged"
    assert run.path[-1] == pytest.approx(end, abs=1e-4)
    assert (run.path[-1, 1] == 0) == (end[1] == 0)
    assert run.values == pytest.approx(BOWL.values(run.path) + np.abs(run.path) @ weights)


def test_plain_descent_is_ista_and_stops_by_its_own_measure():
    run = descend(Composite(BOWL, L1((1, 3))), (-1, 3), Method(lr=0.1))
    stepped = run.path - 0.1 * run.gradients
    after = np.sign(stepped) * np.maximum(np.abs(stepped) - [0.1, 0.3], 0)
    assert run.path[1:] == pytest.approx(after[:-1])
    measure = np.linalg.norm(run.path - after, axis=1) / 0.1
    assert measure[-1] <= 1e-5 < measure[:-1].min()
    assert np.linalg.norm(run.residuals, axis=1) == pytest.approx(measure)


def test_in_ascent_the_penalty_is_subtracted():
    hill = Composite(Function("-(x-2)^2 - (y-1)^2"), L1((1, 1)), ascend=True)
    run = descend(hill, (0, 0), ascend=True)
    assert [*run.path[-1], run.values[-1]] == pytest.approx([1.5, 0.5, -2.5], abs=1e-4)


def test_a_projection_in_python_moves_the_start_and_every_step():
    run = descend(Composite(BOWL, UnitDisc()), (-3, 4), Method(lr=0.1))
    assert run.status == "converged"
    assert run.path[0] == pytest.approx([-0.6, 0.8])
    assert run.path[-1] == pytest.approx(np.array([2, 1]) / 5**0.5, abs=1e-5)


@pytest.mark.parametrize("name", ["gd", "adam"])
@pytest.mark.parametrize("size", [2, 7])
def test_many_runs_agree_with_one(name, size):
    random = np.random.default_rng(0)
    bowl = Quadratic(random.normal(size=(20, size)), random.normal(size=size))
    lasso, starts = Composite(bowl, L1(np.arange(size) * 3)), random.normal(size=(21, size))
    many = descend_many(lasso, starts, Method(name), Limits(max_steps=400))
    runs = [descend(lasso, start, Method(name), Limits(max_steps=400)) for start in starts]
    assert many.ends.tolist() == [run.path[-1].tolist() for run in runs]
    assert many.status.tolist() == [run.status for run in runs]


def test_a_rate_lost_in_rounding_is_not_convergence():
    assert descend(Composite(BOWL, L1((1, 1))), (5, 5), Method(lr=1e-30)).status == "step-limit"


@pytest.mark.parametrize("name", ["newton", "line-search", "bfgs"])
def test_an_optimizer_without_a_rate_refuses(name):
    with pytest.raises(InputError, match="proximal step"):
        descend(Composite(BOWL, L1((1, 1))), (0, 0), Method(name))
