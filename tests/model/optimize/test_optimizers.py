import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import scipy.optimize

from gdviz.model.base.messages import InputError
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.quadratic import Quadratic
from gdviz.model.optimize import OPTIMIZERS, Limits, Method, descend, step_details
from gdviz.model.optimize.searches.search import Search

CASES = json.loads((Path(__file__).parents[2] / "cases" / "optimizers.json").read_text("utf-8"))
ROSENBROCK = Function("(1-x)^2 + 100(y-x^2)^2")
# From optax.lion(0.02) in Optax 0.2.9, float64.
LION = {
    1: (-1.47997, -0.97998),
    2: (-1.4599404006, -0.9599604004),
    60: (-0.2989087879074809, 0.20049156595567783),
    200: (1.6184712434149897, 2.6366396571086743),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["optimizer"])
def test_paths_match_torch(case):
    method = Method(case["optimizer"], **case["settings"])
    run = descend(Function(case["formula"]), case["start"], method, Limits(0, 60))
    for step, point in case["points"].items():
        assert run.path[int(step)] == pytest.approx(point, abs=1e-12)


def test_lion_matches_optax():
    run = descend(ROSENBROCK, (-1.5, -1), Method("lion", 0.02), Limits(0, 200))
    for step, point in LION.items():
        assert run.path[step] == pytest.approx(point, abs=1e-12)


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_ascent_mirrors_descent(name):
    method, limits = Method(name, 0.05), Limits(max_steps=40)
    down = descend(Function("x^2 + 2y^2 + x^4"), (1, 1.6), method, limits)
    up = descend(Function("-x^2 - 2y^2 - x^4"), (1, 1.6), method, limits, ascend=True)
    assert up.path == pytest.approx(down.path, abs=1e-9)
    assert down.values[-1] < down.values[0]
    assert len(down.rates) == down.steps == len(down.gradients) - 1
    assert OPTIMIZERS[name].latex


@pytest.mark.parametrize("name", ["cg", "bfgs"])
def test_gradient_searches_stop_where_scipy_does(name):
    options = {"gtol": 1e-5, "norm": 2}
    theirs = scipy.optimize.minimize(
        ROSENBROCK.value, (-1.2, 1), jac=ROSENBROCK.gradient, method=name, options=options
    )
    run = descend(ROSENBROCK, (-1.2, 1), Method(name))
    assert (run.status, run.steps) == ("converged", theirs.nit)
    assert run.path[-1] == pytest.approx(theirs.x, abs=1e-12)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (ROSENBROCK.text, (-1.2, 1)),
        ("x^2 + y^2", (1, 1)),
        ("sqrt(|x - 3|) + sqrt(|y + x|) + sin(40 x y)", (2, 1)),
        ("|x - 2|", (1,)),
        ("x^2 + 2y^2 + 3z^2 + x z", (1, 2, 3)),
    ],
)
def test_the_simplex_shown_is_scipys(text, start):
    function = Function(text)
    run = descend(function, start, Method("nelder-mead"))
    for step in range(1, run.steps, 5):
        options = {"maxiter": step + 1, "xatol": -1}
        theirs = scipy.optimize.minimize(
            function.value, start, method="nelder-mead", options=options
        )
        simplex = step_details(function, run, step).simplex
        assert sorted(simplex.tolist()) == sorted(theirs.final_simplex[0].tolist())


def test_newton_solves_a_quadratic_in_one_step():
    run = descend(Quadratic([[1e5, 1], [0, 1]], [3, -2]), (0, 0), Method("newton"), Limits(1e-3))
    assert run.steps == 1
    assert run.path[-1] == pytest.approx([3, -2], abs=1e-9)


def test_newton_solves_a_large_system():
    random = np.random.default_rng(0)
    bowl = Quadratic(random.normal(size=(40, 30)), random.normal(size=30))
    run = descend(bowl, np.zeros(30), Method("newton"))
    assert run.path[1] == pytest.approx(bowl.centre, abs=1e-10)


def test_newton_takes_the_shortest_step_to_a_line_of_minima():
    run = descend(Function("(x + y)^2"), (1, 2), Method("newton"))
    assert run.path[-1] == pytest.approx([-0.5, 0.5])


def test_each_step_of_a_line_search_is_the_first_trial_that_gains_enough():
    run = descend(ROSENBROCK, (-1.2, 1), Method("line-search"), Limits(max_steps=30))
    evaluations = 1
    for step in range(run.steps):
        details = step_details(ROSENBROCK, run, step)
        promised = (details.point - details.trials) @ details.gradient
        enough = details.value - ROSENBROCK.values(details.trials) >= 0.3 * promised
        assert enough.tolist() == [False] * (len(enough) - 1) + [True]
        assert details.trials[-1] == pytest.approx(run.path[step + 1])
        evaluations += len(enough)
    assert run.evaluations == evaluations


def test_a_line_search_converges_where_values_are_lost_in_rounding():
    run = descend(Function("1e9 + (x - 1)^2 + 3y^2"), (3, 1), Method("line-search"))
    assert (run.status, run.kind) == ("converged", "minimum")


@pytest.mark.parametrize(
    ("schedule", "shares"),
    [
        ("constant", {0: 1, 99: 1}),
        ("step", {9: 1, 10: 0.5, 99: 2**-9}),
        ("cosine", {0: 1, 50: 0.5}),
        ("warmup-cosine", {0: 1 / 11, 9: 10 / 11, 10: 1, 55: 0.5}),
        ("inverse", {0: 1, 5: 0.5, 95: 0.05}),
    ],
)
def test_schedules_set_each_steps_length(schedule, shares):
    run = descend(Function("x"), 0, Method(lr=2, schedule=schedule), Limits(max_steps=100))
    assert -np.diff(run.path[:, 0]) == pytest.approx(run.rates)
    assert run.rates[list(shares)] / 2 == pytest.approx(list(shares.values()))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"settings": {"epsilon": 1e-8}}, "Did you mean eps"),
        ({"optimizer": "adam", "settings": {"momentum": 0.5}}, "adam has no setting"),
        ({"optimizer": "adam", "settings": {"beta1": 1}}, "below 1"),
        ({"optimizer": "adamm"}, "Did you mean adam"),
        ({"lr": 0}, "above 0"),
        ({"optimizer": "bfgs", "schedule": "cosine"}, "no rate"),
        ({"rule": "x = x - g"}, "custom"),
    ],
)
def test_bad_methods_are_refused(fields, words):
    with pytest.raises(InputError, match=words):
        Method(**fields)


@pytest.mark.parametrize("start", [(1,), (1, 2, 3), (1, np.nan), ("a", "b"), None, [[1], [2, 3]]])
def test_bad_starts_are_refused(start):
    with pytest.raises(InputError):
        descend(ROSENBROCK, start)


def test_a_path_too_long_to_keep_is_refused():
    with pytest.raises(InputError, match="step limit"):
        descend(Quadratic(np.eye(50), np.ones(50)), np.zeros(50), limits=Limits(0, 10**7))


def test_changing_optimizer_keeps_what_still_applies():
    method = Method("adam", 0.1, {"beta1": 0.5, "epsilon": 1e-3}, "cosine")
    assert method.with_optimizer("rmsprop") == Method("rmsprop", 0.1, {"epsilon": 1e-3}, "cosine")
    assert method.with_optimizer("newton") == Method("newton", 0.1)


def test_newton_refuses_more_variables_than_a_hessian_can_have():
    with pytest.raises(InputError, match="at most 1,000 variables"):
        descend(Quadratic(np.ones((1, 1001)), np.ones(1001)), np.zeros(1001), Method("newton"))


def test_a_search_of_a_few_lines_gets_the_stopping_test_and_the_verdict(monkeypatch):
    def fixed_steps(walk):
        point = walk.start
        while True:
            walk.arrive(point)
            point = point - walk.loss_and_gradient(point)[1] / 4

    new = replace(OPTIMIZERS["cg"], search=Search(walk=fixed_steps))
    monkeypatch.setitem(OPTIMIZERS, "cg", new)
    run = descend(Function("x^2"), 1, Method("cg"))
    assert (run.kind, run.steps) == ("minimum", np.ceil(np.log2(2 / 1e-5)))
