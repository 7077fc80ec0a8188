"""Line searches, damped Newton, coordinate descent, the trust region, L-BFGS and SLSQP."""

import numpy as np
import pytest
from scipy.optimize import minimize, rosen, rosen_der

import gdviz
from gdviz.model.analysis.steps.anatomy import trust_radii
from gdviz.model.analysis.steps.line import line_profile
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import Limits, Method, descend, step_details

ROSENBROCK = Function("(1 - x)^2 + 100(y - x^2)^2")
NEW = [
    {"search": "exact"},
    {"search": "wolfe"},
    *({"optimizer": name} for name in ("coordinate", "trust-region", "l-bfgs", "slsqp")),
]


def line_search(search, **settings):
    return Method("line-search", search=search, settings=settings)


@pytest.mark.parametrize("gamma", [2, 10, 100])
def test_an_exact_search_takes_the_textbooks_zigzag(gamma):
    path = gdviz.descend(f"(x^2 + {gamma} y^2)/2", (gamma, 1), search="exact").path
    powers = ((gamma - 1) / (gamma + 1)) ** np.arange(len(path))
    expected = np.c_[gamma * powers, powers * (-1) ** np.arange(len(path))]
    np.testing.assert_allclose(path, expected, rtol=1e-7)


def test_exact_steps_are_perpendicular_on_any_function():
    moves = np.diff(
        descend(ROSENBROCK, (-1.2, 1), line_search("exact"), Limits(0, 50)).path, axis=0
    )
    ways = moves / np.linalg.norm(moves, axis=1, keepdims=True)
    assert np.abs((ways[1:] * ways[:-1]).sum(axis=1)).max() < 1e-8


@pytest.mark.parametrize(("c1", "c2"), [(1e-4, 0.9), (0.3, 0.4), (0.01, 0.05)])
def test_every_wolfe_step_passes_both_tests(c1, c2):
    run = descend(ROSENBROCK, (-1.2, 1), line_search("wolfe", c1=c1, c2=c2), Limits(0, 200))
    moves = np.diff(run.path, axis=0)
    before, after = ((ends * moves).sum(axis=1) for ends in (run.gradients[:-1], run.gradients[1:]))
    assert run.steps == 200
    assert (np.diff(run.values) <= c1 * before).all()
    assert (np.abs(after) <= -c2 * before).all()


def test_backtracking_obeys_its_two_constants():
    # On x², Armijo's test holds up to the rate 1 − c₁.
    run = descend(Function("x^2"), 1, line_search("backtracking", c1=0.6, shrink=0.7))
    trials = step_details(run.objective, run, 0).trials
    assert trials[:, 0] == pytest.approx(1 - 2 * 0.7 ** np.arange(4))


@pytest.mark.parametrize("ascend", [False, True])
@pytest.mark.parametrize(
    ("method", "accepted"),
    [
        (line_search("backtracking", c1=0.3), (0, 0.7)),
        (line_search("wolfe", c1=0.4, c2=0.5), (0.25, 0.6)),
    ],
)
def test_the_profile_shades_the_rates_that_pass(method, accepted, ascend):
    run = descend(Function("-x^2" if ascend else "x^2"), 1, method, ascend=ascend)
    profile = line_profile(run, step_details(run.objective, run, 0))
    (found,) = profile.ranges(profile.gains_enough & profile.is_level_enough)
    assert found == pytest.approx(accepted, abs=0.005)
    assert profile.trial_rates == pytest.approx([1, 0.5])


@pytest.mark.parametrize(("damping", "end"), [(1, 26.8341), (0.5, 7.26986)])
def test_damped_newton(damping, end):
    run = gdviz.descend("x cos(0.15 pi x)", 10, optimizer="newton", damping=damping, max_steps=10)
    assert run.path[-1, 0] == pytest.approx(end, rel=2e-6)


def test_coordinate_descent_is_gauss_seidel_and_skips_an_axis_with_nothing_to_gain():
    path = gdviz.descend("x^2 + y^2 - x y", (1, 2), optimizer="coordinate").path
    np.testing.assert_allclose(path[:4], [(1, 2), (1, 0.5), (0.25, 0.5), (0.25, 0.125)])


def test_a_trust_region_step_ends_on_its_circle_or_is_newtons():
    run = descend(ROSENBROCK, (-1.2, 1), Method("trust-region"))
    refusals = on_circle = 0
    for step, move in enumerate(np.diff(run.path, axis=0)):
        radii = trust_radii(run, step)
        newton = -np.linalg.solve(ROSENBROCK.hessian(run.path[step]), run.gradients[step])
        refusals += len(radii) - 1
        if np.linalg.norm(newton) > radii[-1]:
            on_circle += 1
            assert np.linalg.norm(move) == pytest.approx(radii[-1])
        else:
            assert move == pytest.approx(newton, rel=1e-3)
    assert refusals and on_circle
    assert run.evaluations == 1 + run.steps + refusals


def test_l_bfgs_follows_scipy():
    theirs = [np.array([-1.2, 1])]
    minimize(
        rosen,
        theirs[0],
        jac=rosen_der,
        method="l-bfgs-b",
        callback=lambda x: theirs.append(x.copy()),
    )
    ours = gdviz.descend(rosen, (-1.2, 1), gradient=rosen_der, optimizer="l-bfgs").path
    np.testing.assert_allclose(ours[:30], theirs[:30])


@pytest.mark.parametrize("keywords", NEW, ids=str)
def test_each_one_descends_climbs_keeps_in_the_domain_and_knows_when_there_is_no_bottom(keywords):
    run = gdviz.descend("x - ln(x) + y ln(y)", (5, 0.9), **keywords)
    assert run.kind == "minimum" and (np.diff(run.values) <= 0).all()
    assert run.path[-1] == pytest.approx((1, np.exp(-1)), abs=1e-4)
    assert gdviz.descend("-(x - 1)^2 - 3y^2", (3, 1), ascend=True, **keywords).kind == "maximum"
    assert "unbounded" in gdviz.descend("x + 2y", (1, 1), **keywords).message


@pytest.mark.parametrize("keywords", NEW, ids=str)
def test_each_one_fits_a_line(keywords):
    assert gdviz.fit({"x": [1, 2, 3, 5], "y": [2, 3, 5, 4]}, **keywords).reached


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"optimizer": "gd", "search": "exact"}, "needs the optimizer"),
        ({"search": "wolf"}, "wolfe"),
        ({"search": "wolfe", "c1": 0.5, "c2": 0.4}, "below c2"),
        ({"search": "exact", "c1": 0.5}, "no setting"),
        ({"search": "backtracking", "shrink": 1}, "at most"),
        ({"optimizer": "newton", "damping": 0}, "above 0"),
        ({"optimizer": "slsqp", "l1": 1}, "L1 penalty"),
        ({"optimizer": "newton", "noise": 1}, "exact gradients"),
    ],
)
def test_bad_settings_are_explained(keywords, words):
    with pytest.raises(gdviz.InputError, match=words):
        gdviz.descend("x^2", 1, **keywords)


@pytest.mark.parametrize(
    ("subject_to", "end", "multipliers"),
    [
        ("x^2 + y^2 <= 1", np.array([2, 1]) / 5**0.5, [5**0.5 - 1]),
        ("x <= 1; y <= 0.5", (1, 0.5), [2, 1]),
        ("x + y = 1", (1, 0), [2]),
        ("|x| + |y| <= 2", (1.5, 0.5), [1]),
        ("x^2 + y^2 >= 20", (4, 2), [0.5]),
        ("x <= 5", (2, 1), [0]),
    ],
)
@pytest.mark.parametrize("sign", ["", "-"])
def test_slsqp_honours_constraints(subject_to, end, multipliers, sign):
    formula = f"{sign}((x-2)^2 + (y-1)^2)"
    run = gdviz.descend(
        formula, (0, 3), subject_to=subject_to, optimizer="slsqp", ascend=bool(sign)
    )
    assert (run.status, run.kind) == ("converged", "maximum" if sign else "minimum")
    assert run.path[-1] == pytest.approx(end, abs=1e-5)
    assert run.multipliers == pytest.approx(multipliers, abs=1e-4)


def test_slsqp_settles_on_a_loss_far_steeper_than_its_constraints():
    starts = np.random.default_rng(0).uniform(-2, 2, (20, 2))
    many = gdviz.descend_many(
        "1000((x-2)^2 + (y-2)^2)", starts, subject_to="|x| + |y| <= 1", optimizer="slsqp"
    )
    assert set(many.status) == {"converged"}
    assert many.ends == pytest.approx(0.5, abs=1e-6)


@pytest.mark.parametrize("subject_to", ["-1 <= x <= 1; -1 <= y <= 1", "x^2 + y^2 = 1"])
def test_slsqp_ends_at_a_minimum_in_a_level_corner_and_on_a_steep_circle(subject_to):
    for start in np.random.default_rng(0).uniform(-2, 2, (10, 2)):
        run = gdviz.descend(ROSENBROCK, start, subject_to=subject_to, optimizer="slsqp")
        assert run.kind == "minimum"


def test_a_trust_region_finds_digits_that_are_lost_in_the_value():
    function = Function("1e9 + cosh(x - 1) + cosh(3y)")
    run = descend(function, (3, 2), Method("trust-region"), Limits(eps=1e-12))
    assert run.status == "converged"
    assert run.path[-1] == pytest.approx([1, 0], abs=1e-12)
