import numpy as np
import pytest

from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.quadratic import Quadratic
from gdviz.model.optimize import Limits, Method, descend


@pytest.mark.parametrize("root", [False, True])
def test_it_matches_the_same_bowl_typed_out(root):
    text = "((2(x - 1) + (y + 2))^2 + (3(y + 2))^2 + (x - 1)^2)/2 + 5"
    typed = Function(f"sqrt({text})" if root else text)
    bowl = Quadratic([[2, 1], [0, 3], [1, 0]], (1, -2), 5, root)
    points = np.random.default_rng(0).normal(size=(5, 2))
    for query in ("values", "gradients", "hessians"):
        assert getattr(bowl, query)(points) == pytest.approx(getattr(typed, query)(points))


def test_it_keeps_its_digits_near_a_distant_minimum():
    assert Quadratic([[2]], [2.0**30]).value(2.0**30 + 2.0**-20) == 2.0**-39


def test_descent_in_many_dimensions_follows_the_closed_form():
    random = np.random.default_rng(0)
    matrix, centre = random.normal(size=(200, 50)), random.normal(size=50)
    run = descend(Quadratic(matrix, centre), np.zeros(50), Method(lr=0.002), Limits(0, 30))
    contraction = np.linalg.matrix_power(np.eye(50) - 0.002 * matrix.T @ matrix, 30)
    assert run.path[-1] == pytest.approx(centre - contraction @ centre)
