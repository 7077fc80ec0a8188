import math
import pickle

import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import Limits, descend, descend_many


def test_value_gradient_and_hessian():
    function = Function("a x^2 + 2y^2 + x y z", {"a": 3})
    assert function.variables == ("x", "y", "z")
    assert function.value((1, 2, 3)) == 17
    assert function.gradient((1, 2, 3)).tolist() == [12, 11, 2]
    assert function.hessian((1, 2, 3)).tolist() == [[6, 3, 2], [3, 4, 1], [2, 1, 0]]


def test_parameters_never_recompile():
    first, second = (Function("a x + b", {"a": 1, "b": b}) for b in (1, 5))
    assert (first.value(2), second.value(2)) == (3, 7)
    assert first.kernel.address == second.kernel.address


def test_it_is_a_value():
    function = Function("a x", {"a": 1})
    assert len({function, Function("a x", {"a": 1.0}), pickle.loads(pickle.dumps(function))}) == 1
    assert function != Function("a x", {"a": 2})


@pytest.mark.parametrize(
    "arguments",
    [("x", {"a": 1}), ("a x", {"x": 1}), ("a x", {"a": math.nan}), ("a x", [1]), (3,), ([],)],
)
def test_bad_input_is_refused(arguments):
    with pytest.raises(InputError):
        Function(*arguments)


def test_a_hessian_of_many_variables_has_every_entry():
    weights = np.arange(1, 16)
    function = Function("(" + " + ".join(f"{k} x{k}" for k in weights) + ")^2")
    np.testing.assert_array_equal(function.hessian(weights), 2 * np.outer(weights, weights))


def test_nothing_has_a_value_outside_the_domain():
    function = Function("ln x")
    assert np.isnan([function.value(-1), *function.gradient(-1), *function.hessian(-1)[0]]).all()


@pytest.mark.parametrize(
    "text",
    [
        *("ln(x) + 2 ln(y^2) - x", "ln(1 + e^x) - ln(x^2 + y^4)", "ln(2) x y", "x^2 - y^2"),
        *("x^30 + sin(x y)", "1e290 x y + y^2", "x^3 y^3 + exp(y)", "sqrt(x)^2 + y"),
    ],
)
def test_many_runs_stop_where_one_finds_no_value(text):
    function, limits = Function(text), Limits(max_steps=1)
    side = [-1e200, -1e60, -1, 0, 1e-200, 1, 710, 3e10, 1e60, 1e200]
    starts = np.array(np.meshgrid(side, side)).reshape(2, -1).T
    many = descend_many(function, starts, limits=limits)
    runs = [descend(function, start, limits=limits) for start in starts]
    assert many.status.tolist() == [run.status for run in runs]
    np.testing.assert_array_equal(many.ends, [run.path[-1] for run in runs])
