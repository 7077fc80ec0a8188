import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import OPTIMIZERS, Limits, Method, descend, step_details

BOWL = Function("x^2 + 2y^2")


def run_of(name, **options):
    return descend(BOWL, (1, 1.6), Method(name, 0.1, **options), Limits(0, 20))


@pytest.mark.parametrize("name", [name for name in OPTIMIZERS if OPTIMIZERS[name].elementwise])
def test_the_worked_equations_give_the_next_point(name):
    run = run_of(name, schedule="cosine")
    for step in (0, 7, run.steps - 1):
        lines = {line.name: line.values for line in step_details(BOWL, run, step).lines}
        assert (lines["x"] == run.path[step + 1]).all()


def test_momentum_carries_on_nine_tenths_of_the_last_move():
    run = run_of("momentum")
    details = step_details(BOWL, run, 5)
    assert details.momentum_part == pytest.approx(0.9 * (run.path[5] - run.path[4]))
    assert details.move == pytest.approx(details.momentum_part - 0.1 * details.gradient)
    assert details.state["m"] == pytest.approx((run.path[4] - run.path[5]) / 0.1)


def test_adagrads_rates_come_from_all_its_gradients():
    run = run_of("adagrad")
    expected = 0.1 / np.sqrt((run.gradients[:4] ** 2).sum(axis=0))
    assert step_details(BOWL, run, 3).effective_rates == pytest.approx(expected)


def test_the_end_has_curvature_but_no_move():
    details = step_details(BOWL, run_of("gd"), 20)
    assert (details.move, details.lines, details.condition) == (None, (), 2)
    assert details.curvatures.tolist() == [2, 4]
    assert np.abs(details.axes).tolist() == [[1, 0], [0, 1]]


def test_a_point_outside_the_domain_has_no_curvature():
    function = Function("ln x + y^2")
    assert np.isnan(step_details(function, descend(function, (-1, 0)), 0).condition)


@pytest.mark.parametrize("step", [-1, 21])
def test_steps_outside_the_run_are_refused(step):
    with pytest.raises(InputError):
        step_details(BOWL, run_of("gd"), step)
