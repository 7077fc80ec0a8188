import numpy as np
import pytest

from gdviz.model.analysis.sweeps import SweepSpec, momentum_sweep, rate_sweep
from gdviz.model.objectives.composite import Composite
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.prox import L1
from gdviz.model.optimize import Limits, Method, descend

BOWL, START, LIMITS = Function("x^2 + 2y^2"), (1.0, 1.6), Limits(max_steps=2000)


def test_the_best_rate_and_the_limit_are_the_theorys():
    # The Hessian's eigenvalues are 2 and 4.
    sweep = rate_sweep(SweepSpec(BOWL, START, Method(), LIMITS))
    assert sweep.best_rate == pytest.approx(2 / (2 + 4), rel=0.06)
    assert sweep.limit == pytest.approx(2 / 4)
    assert set(sweep.status[sweep.rates > 0.5]) == {"diverged"}
    assert set(sweep.status[(sweep.rates > 0.01) & (sweep.rates < 0.5)]) == {"converged"}


def test_each_entry_is_the_run_at_that_rate():
    sweep = rate_sweep(SweepSpec(BOWL, START, Method("adam"), LIMITS))
    for index in (0, 60, 90):
        run = descend(BOWL, START, Method("adam", sweep.rates[index]), LIMITS)
        assert (sweep.steps[index], sweep.status[index]) == (run.steps, run.status)
    assert sweep.limit is None


@pytest.mark.parametrize("scale", [1e-9, 1e-3, 1e4, 1e12])
def test_the_rates_follow_the_problems_scale(scale):
    function = Function("a x^2", {"a": scale})
    sweep = rate_sweep(
        SweepSpec(function, (1.0,), Method(), Limits(eps=1e-6 * scale, max_steps=200))
    )
    assert sweep.best_rate == pytest.approx(1 / (2 * scale))


def test_ascent_mirrors_descent():
    up = rate_sweep(SweepSpec(Function("-x^2 - 2y^2"), START, Method(), LIMITS, True))
    down = rate_sweep(SweepSpec(BOWL, START, Method(), LIMITS))
    assert (up.best_rate, up.limit) == (down.best_rate, down.limit)


def test_a_run_flung_onto_a_plateau_is_not_the_best():
    well = Function("-exp(-x^2)")
    best = rate_sweep(SweepSpec(well, (0.7,), Method(), LIMITS)).best_rate
    assert descend(well, (0.7,), Method(lr=best), LIMITS).kind == "minimum"


def test_there_is_no_best_without_a_rate_or_a_way_down():
    assert rate_sweep(SweepSpec(BOWL, START, Method("bfgs"), LIMITS)).best_rate is None
    assert rate_sweep(SweepSpec(BOWL, (0.0, 0.0), Method(), LIMITS)).best_rate is None
    assert rate_sweep(SweepSpec(Function("ln(x)"), (-1.0,), Method(), LIMITS)).best_rate is None


def test_momentum_converges_only_below_its_limit():
    sweep = momentum_sweep(SweepSpec(BOWL, START, Method("momentum"), LIMITS))
    np.testing.assert_allclose(sweep.limits, 2 * (1 + sweep.momenta) / 4)
    beyond = sweep.rates > 1.001 * sweep.limits[:, None]
    assert set(sweep.status[beyond]) == {"diverged"}
    assert "diverged" not in sweep.status[sweep.rates < sweep.limits[:, None]]


@pytest.mark.parametrize("steps", [100, 10_000])
@pytest.mark.parametrize("optimizer", ["gd", "nesterov"])
def test_the_best_rate_is_stable_at_the_minimum_however_short_the_run(optimizer, steps):
    valley, method = Function("(1 - x)^2 + 100(y - x^2)^2"), Method(optimizer)
    # The Hessian at (1, 1) is [[802, -400], [-400, 200]].
    limit = {"gd": 2, "nesterov": 2 * 1.9 / 2.8}[optimizer] / (501 + np.hypot(301, 400))
    sweep = rate_sweep(SweepSpec(valley, (-1.2, 1.0), method, Limits(max_steps=steps)))
    assert sweep.limit == pytest.approx(limit, rel=1e-4)
    assert limit / 2 < sweep.best_rate < limit


def test_a_lucky_start_does_not_make_an_unstable_rate_the_best():
    # From the x axis, 0.5 lands on the minimum at once, but the limit is 2/20.
    sweep = rate_sweep(SweepSpec(Function("x^2 + 10y^2"), (1.0, 0.0), Method(), LIMITS))
    assert 0.08 < sweep.best_rate < 0.1


def test_the_best_of_the_map_is_within_its_limit():
    valley, limits = Function("(1 - x)^2 + 100(y - x^2)^2"), Limits(max_steps=100)
    rate, momentum = momentum_sweep(SweepSpec(valley, (-1.2, 1.0), Method("momentum"), limits)).best
    assert rate < 2 * (1 + momentum) / (501 + np.hypot(301, 400))


def test_a_sweep_takes_proximal_steps():
    objective = Composite(Function("(x - 2)^2 + 2(y - 3)^2"), L1((1.0, 1.0)))
    sweep = rate_sweep(SweepSpec(objective, (1.0, 1.0), Method(), LIMITS))
    assert sweep.best_rate == pytest.approx(2 / (2 + 4), rel=0.06)
    # The minimum is at (1.5, 2.75).
    np.testing.assert_allclose(sweep.values[sweep.converged], 0.25 + 0.125 + 4.25)
