import json
import re
from pathlib import Path

import numpy as np
import pytest

from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.objective import Facts
from gdviz.model.objectives.quadratic import Quadratic
from gdviz.model.optimize import Limits, Method, descend

CASES = json.loads((Path(__file__).parents[2] / "cases" / "descents.json").read_text("utf-8"))
ROSENBROCK = "(1-x)^2 + 100(y-x^2)^2"


def run_of(text, start, lr=0.1, optimizer="gd", steps=10_000, eps=1e-5, ascend=False, **settings):
    method = Method(optimizer, lr, settings)
    return descend(Function(text), start, method, Limits(eps, steps), ascend=ascend)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['typed']} at {case['lr']}")
def test_known_descents(case):
    steps, ascend = case.get("max_steps", 10_000), case.get("ascend", False)
    run = run_of(case["typed"], case["start"], case["lr"], steps=steps, ascend=ascend)
    assert (run.status, run.kind) == (case["status"], case.get("kind"))
    assert run.steps == case.get("steps", run.steps)
    assert run.path[-1] == pytest.approx(case.get("end", run.path[-1]), rel=1e-8)


@pytest.mark.parametrize(
    ("status", "words", "arguments", "options"),
    [
        ("converged", "Reached a minimum in 55 steps.", ("x^2 + 2y^2", (1, 1.6)), {}),
        ("converged", "a minimum", ("sin x", 1), {"eps": 0.05}),
        ("converged", "A smaller eps", ("sin x", 1), {"eps": 0.5}),
        ("converged", "a minimum", ("(x - 1)^2", 0), {"eps": 0}),
        ("converged", "already", ("x^2", 0), {"steps": 0}),
        ("converged", "threw it", ("-exp(-x^2)", 0.5, 50), {}),
        ("step-limit", "limit is 0", ("x^2", 1), {"steps": 0}),
        ("step-limit", "Barely moving", ("x^2", 1, 1e-30), {"eps": 0}),
        ("step-limit", "all but gone", ("x^2", 1), {"eps": 0, "steps": 500}),
        ("step-limit", "improving", ("x^2", 1, 0.9999), {}),
        ("step-limit", "improving", ("e^x", 0), {}),
        ("step-limit", "unbounded below", ("x + y^2", (0, 1)), {}),
        ("step-limit", "unbounded above", ("ln x", 1), {"ascend": True}),
        ("step-limit", "overshoot", ("x^2", 1, 1.89, "momentum", 20), {}),
        ("step-limit", "hovering", ("x^2 + 2y^2", (1, 1.6), 0.1, "adam"), {"eps": 0}),
        ("step-limit", "still swinging", ("x^2", 1, 0.1, "momentum", 25), {}),
        ("step-limit", "Step 36 went too far", ("1/x", -1, 0.01), {}),
        ("step-limit", "went too far", ("1/x", -0.6, 2, "nesterov"), {}),
        ("step-limit", "all but gone", ("x e^x", 0.8, 1.5, "nesterov", 20), {}),
        ("step-limit", "Stuck", ("ln x", 1, 0.1, "nelder-mead"), {}),
        ("step-limit", "unbounded below", ("x", 1, 0.1, "cg"), {}),
        ("step-limit", "unbounded below", ("x + 2y", (1, 1), 0.1, "bfgs"), {}),
        ("oscillating", "jumps smaller", ("|x|", 1.03), {}),
        ("oscillating", "jumps smaller", ("x^2", 1, 0.3, "lion"), {}),
        ("oscillating", "below 0.25", ("(x^2 - 1)^2", 0.3, 0.45, "gd", 50), {}),
        ("oscillating", "below 2 ", ("sqrt(1 + x^2)", 0.01, 3, "gd", 30), {}),
        ("oscillating", "below 2 ", ("sqrt(1 + x^2)", 0.2, 45, "gd", 200), {}),
        ("oscillating", "below 1 ", ("x^2 + 0.001y^2", (1, 1), 1), {}),
        ("oscillating", "to and fro", ("x^4/4 - x^2 + 2x", 0, 0.1, "newton", 100), {}),
        ("oscillating", "to and fro", ("(x^2 - 1)^2", 1.0001, 0.3, "gd", 12), {}),
        ("oscillating", "to and fro", ("cos(3x) + x^2/5", -0.4, 1.5, "gd", 20), {}),
        ("diverged", "keep growing", ("max(x^2, y^2)", (-0.5, 1.4), 1.5, "momentum", 100), {}),
        ("diverged", "below 1 ", ("x^2", 1, 1.0001), {}),
        ("diverged", "below 1 ", ("x^2", 1, 1e308), {}),
        ("diverged", "below 1 ", ("-x^2", 1, 1.1, "gd", 40), {"ascend": True}),
        ("diverged", "near the start", ("x^4 - x^2", 10), {}),
        ("diverged", "fell without end", ("x^3", -1), {}),
        ("diverged", "fell without end", ("x^3 - 3x y^2", (1.74, -0.57), 1, "line-search"), {}),
        ("diverged", "too large to compute", ("e^x", 1000), {}),
        ("diverged", "too large to compute", ("cosh(x) - sinh(2x)", 1000), {}),
        ("undefined", "not defined at the start", ("1/x", 0), {}),
        ("undefined", "not defined", ("sqrt(x)^2", 1, 0.3), {}),
        ("undefined", "no gradient", ("sqrt(x)", 0), {}),
        ("undefined", "singular", ("x + y^2", (0, 1), 0.1, "newton"), {}),
    ],
)
def test_statuses(status, words, arguments, options):
    run = run_of(*arguments, **options)
    assert run.status == status
    assert words in run.message


@pytest.mark.parametrize(
    ("optimizer", "bound"), [("gd", 2), ("momentum", 3.8), ("nesterov", 3.8 / 2.8)]
)
def test_the_stability_limit_divides_converging_from_diverging(optimizer, bound):
    limit = bound / 4
    under = run_of("x^2 + 2y^2", (1, 1), 0.99 * limit, optimizer)
    over = run_of("x^2 + 2y^2", (1, 1), 1.01 * limit, optimizer, steps=200)
    assert (under.status, over.status) == ("converged", "diverged")
    assert [under.rate_limit, over.rate_limit] == pytest.approx([limit, limit])
    assert run_of("x^2 + 2y^2", (1, 1), over.better_rate, optimizer).status == "converged"


@pytest.mark.parametrize("lr", [0.0021, 0.003, 0.01])
def test_the_limit_named_is_the_minimums(lr):
    sharpest = np.linalg.eigvalsh([[802, -400], [-400, 200]])[-1]
    assert run_of(ROSENBROCK, (-1.2, 1), lr).rate_limit == pytest.approx(2 / sharpest)


@pytest.mark.parametrize("steps", [9, 50, 10_000])
@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("x^4", 3),
        ("cosh x", 5),
        ("x^4 + x^2", 4),
        ("(x^2 + y - 11)^2 + (x + y^2 - 7)^2", (-0.7, 0)),
    ],
)
def test_the_rates_named_and_offered_work_from_that_start(text, start, steps):
    run = run_of(text, start, 3, steps=steps)
    assert run.status == "diverged"
    for rate in run.better_rate, 0.9 * run.rate_limit:
        retry = run_of(text, start, rate)
        assert retry.values[-1] < retry.values[0]


@pytest.mark.parametrize("optimizer", ["gd", "adam"])
def test_a_rate_far_too_small_gets_a_better_one(optimizer):
    better = run_of("x^2 + 2y^2", (1, 1), 1e-7, optimizer).better_rate
    assert run_of("x^2 + 2y^2", (1, 1), better, optimizer).status == "converged"


@pytest.mark.parametrize(("text", "start"), [("ln x", 1), ("-x^2", 1), ("|x|", 1.03), ("x", 0)])
def test_no_rate_is_offered_where_none_helps(text, start):
    assert run_of(text, start).better_rate is None


def test_momentum_is_not_stopped_as_it_flies_through_the_minimum():
    run = run_of("x^2", 1, 0.5, "momentum")
    assert run.path[1, 0] == 0
    assert run.steps > 100


@pytest.mark.parametrize("kappa", [12, 100, 1e6])
def test_best_rates_on_a_narrow_valley_are_never_blamed(kappa):
    valley, limits = Quadratic(np.diag([kappa, 1]), (0, 0)), Limits(0, 50)
    plain = descend(valley, (1, 1), Method(lr=2 / (kappa**2 + 1)), limits)
    beta = ((kappa - 1) / (kappa + 1)) ** 2
    heavy = descend(
        valley, (1, 1), Method("momentum", 4 / (kappa + 1) ** 2, {"momentum": beta}), limits
    )
    assert (plain.status, heavy.status) == ("step-limit", "step-limit")
    assert plain.path[-1] == pytest.approx([((kappa**2 - 1) / (kappa**2 + 1)) ** 50] * 2)


BEALE = "(1.5 - x + x y)^2 + (2.25 - x + x y^2)^2 + (2.625 - x + x y^3)^2"


@pytest.mark.parametrize("lr", [0.01, 0.05, 0.3])
@pytest.mark.parametrize("optimizer", ["gd", "momentum"])
@pytest.mark.parametrize(
    ("text", "start"),
    [(BEALE, (-1.2, 1)), (BEALE, (-2, -2)), (BEALE, (4, 4)), (ROSENBROCK, (-1.2, 1))],
)
def test_rates_that_are_called_stable_are(text, start, optimizer, lr):
    promise = re.search(r"rates below (\S+) are", run_of(text, start, lr, optimizer).message)
    for share in (0.97, 0.8, 0.5, 0.1) if promise else ():
        retry = run_of(text, start, share * float(promise[1]), optimizer)
        assert retry.status in ("converged", "step-limit")
        assert retry.values[-1] < retry.values[0]


@pytest.mark.parametrize("lr", [0.002, 0.01, 0.1])
@pytest.mark.parametrize(
    "rule",
    ["x = x - lr (g + 1)", "x = 0.9 x - lr g", "x = x - lr g 0.9^t", "x = x - lr relu(g - 1)"],
)
def test_a_typed_rule_at_rest_on_a_slope_is_not_told_to_change_its_rate(rule, lr):
    run = descend(Function("(x - 1)^2"), 3, Method("custom", lr, rule=rule))
    assert (run.status, run.better_rate) == ("step-limit", None)
    assert "At rest" in run.message
    assert "rate" not in run.message


def test_without_advice_no_rate_is_offered_or_promised():
    run = descend(Function("x^2"), 1, Method(lr=1.1), advise=False)
    assert (run.status, run.better_rate) == ("diverged", None)
    assert "rates below" not in run.message


def test_hops_that_a_bounded_slope_must_level_off_are_not_divergence():
    hyperbola = Quadratic([[1]], [0], floor=1, root=True)
    run = descend(hyperbola, 1e-9, Method(lr=4.1, schedule="constant"), Limits(0, 300))
    assert abs(run.path[-1, 0]) > 1e3 * abs(run.path[0, 0])
    assert run.status == "oscillating"


@pytest.mark.parametrize("lr", [0.01, 50])
def test_a_problem_that_has_no_minimum_says_so(lr):
    loss = Function("ln(1 + e^-x)")
    loss.facts = Facts(convex=True, has_minimum=False)
    run = descend(loss, 0, Method(lr=lr))
    assert run.kind != "minimum"
    assert "No minimum exists" in run.message
