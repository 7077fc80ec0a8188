import json
from pathlib import Path

import numpy as np
import pytest

import gdviz
from gdviz.model.objectives.composite import Composite
from gdviz.model.objectives.curvature import sharpness
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.objective import Objective
from gdviz.model.objectives.prox import L1, Prox
from gdviz.model.objectives.quadratic import Quadratic
from gdviz.model.optimize import Limits, Method, descend

CASES = json.loads((Path(__file__).parents[2] / "cases" / "verdicts.json").read_text("utf-8"))
KINDS = {
    "minimum": [
        *[("|x|", 0), ("|x| - x^2", 0), ("|x|^1.5", 0), ("x^10", 0.04), ("|x| + y^2", (0, 1))],
        *[("x^2 + 2x y + y^2", (5, -2)), ("(x y - 1)^2", (1, 2)), ("x^2 + y^4", (1, 0))],
        *[("(x^2 + y^2 - 1)^2", (0.3, 0.2)), ("(x^2 + y^2 - 1)^4", (0.6, 0.79))],
        *[("(x^2 + y^2 + z^2 - 1)^2", (0.3, 0.2, 0.1)), ("x^4 + y^4 + z^4", (0, 0, 0))],
        *[("x^2 y", (1, 1)), ("x^2/y", (1, 1)), ("x^2 y", (0.1, 0.2)), ("x^2 y + 50", (0, 0.1))],
        *[("x^2 y^3", (0.5, 1)), ("(x - y)^2 (x + y)", (1, 0.7)), ("x^2 e^y", (1, 0))],
        *[("(x^2 + z^2) y", (1, 2, 1)), ("x^2 y z", (1, 2, 1)), ("(y - sin x)^2 x", (2, 0))],
        *[("(x - 100)^4", 100.1), ("x^4 + y^4", (1, 1)), ("(y - x^2)^2 + x^4", (0.01, 0.2))],
        ("x1^4 + x2^4 + x3^4 + x4^4 - 3.9 x1 x2 x3 x4", (0, 0, 0, 0)),
    ],
    "maximum": [
        *[("-|x|", 0), ("-x^4", 0), ("-x^2 - y^4", (0, 0)), ("x^2 y", (0, -1))],
        *[("x^14 (1-x)^6", 0.7), ("-x^4 - y^4 - z^4", (0, 0, 0))],
    ],
    "saddle": [
        *[("x y", (1, 1)), ("x^2 - y^4", (1, 0)), ("x^2 - y^6 + 100", (1, 0))],
        *[("|x| - |y|", (0, 0)), ("x^2 + y^2 - 3|x y|", (0, 0)), ("x^3 - 3x y^2", (0, 0))],
        *[("(y - x^2)(y - 2x^2)", (0, 0)), ("x^2 + y^2 - z^4", (1, 1, 0)), ("x^2 y", (0, 0))],
        *[("x^4 + y^4 + z^4 - 4x y z", (0, 0, 0)), ("x y z", (0, 0, 0)), ("x^2 - y^10", (1, 0))],
        *[("x1^4 + x2^4 + x3^4 + x4^4 - 4.1 x1 x2 x3 x4", (0, 0, 0, 0))],
        *[("x1^4 + 16x2^4 + 81x3^4 + x4^4 - 25 x1 x2 x3 x4", (0, 0, 0, 0))],
        *[("x4^2 + x1^4 + x2^4 + x3^4 + x1 x2 x3", (0, 0, 0, 1))],
    ],
    "flat": [
        *[("x^3", 0), ("e^x", -12), ("sigmoid(x)", 40), ("relu(x)", 1.03), ("floor(x)", 0.5)],
        *[("-exp(-x^2)", 4), ("1 + exp(-x^2)", 5), ("x^2 + y^3", (1, 1)), ("x/10^6", 0)],
        *[("x^10", 0.2), ("x^2 + (y - 3)^2/10^7", (1, 1)), ("x^2 + y/10^8", (1, 1))],
        *[("(x^2 - y^2)/10^7", (1, 1)), ("x^3", 1), ("1/x", 1000), ("x^14 (1-x)^6", 0.2)],
    ],
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["descend"])
def test_known_verdicts(case):
    run = gdviz.descend(case["descend"], case["start"], **case.get("keywords", {}))
    assert run.status == case.get("status", run.status)
    assert run.kind == case.get("kind", run.kind)
    assert run.kind not in case.get("not_kind", ())


@pytest.mark.parametrize(
    ("kind", "text", "start"), [(kind, *case) for kind, cases in KINDS.items() for case in cases]
)
def test_the_same_path_has_the_same_kind_at_any_scale(kind, text, start):
    for scale in 1, 2.0**-60, 2.0**60, -1:
        function, size = Function(f"a ({text})", {"a": scale}), abs(scale)
        run = descend(function, start, Method(lr=0.1 / size), Limits(1e-5 * size), ascend=scale < 0)
        mirrored = {"minimum": "maximum", "maximum": "minimum"}.get(kind, kind)
        assert (run.status, run.kind) == ("converged", kind if scale > 0 else mirrored)


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "newton", "line-search", "bfgs"])
@pytest.mark.parametrize("text", ["1e-8 (x-100)^2", "1e-6 sin(x)", "1e-12 cosh(x)"])
def test_a_slope_that_is_small_because_f_is_small_gets_a_smaller_eps(text, optimizer):
    run = descend(Function(text), 1, Method(optimizer))
    assert run.kind == "flat"
    assert "smaller eps" in run.message
    assert descend(Function(text), 1, Method(optimizer), Limits(run.better_eps, 5)).steps


@pytest.mark.parametrize(
    ("text", "start", "kind"),
    [
        *[("ln|x|", 1, None), ("-1/|x|", 1, None), ("ln(x^2 + y^2)", (1, 2), None)],
        *[("|x - 2|", 1, "minimum"), ("sqrt|x - 2|", 1.1, "minimum")],
    ],
)
def test_a_simplex_tells_a_pole_from_a_kink(text, start, kind):
    assert descend(Function(text), start, Method("nelder-mead")).kind == kind


class Box(Prox):
    dimension = 2

    def apply(self, points, rates):
        return points.clip(-1, 1)


@pytest.mark.parametrize(
    ("text", "prox", "start", "kind"),
    [
        ("(x-2)^2 + (y-1)^2", L1((1, 1)), (0, 0), "minimum"),
        ("(x-2)^2 + (y-1)^2", L1((4, 2)), (3, 3), "minimum"),
        ("-x^2 - y^2", L1((1, 1)), (0.1, 0.2), "minimum"),
        ("x/2 + y/3", L1((1, 1)), (1, 1), "minimum"),
        ("(x + y - 3)^2", L1((1, 1)), (1, 2), "minimum"),
        ("-x^2 - y^2", L1((1, 1)), (0.5, 0), "saddle"),
        ("1e-8 ((x-100)^2 + y^2)", L1((1e-9, 1e-9)), (1, 1), "flat"),
        ("x + y", Box(), (0, 0), "minimum"),
        ("x y", Box(), (0.5, -0.1), "minimum"),
        ("x - y^2", Box(), (0, 0), "saddle"),
    ],
)
def test_kinds_with_a_prox(text, prox, start, kind):
    run = descend(Composite(Function(text), prox), start, Method(lr=0.1))
    assert (run.status, run.kind) == ("converged", kind)


@pytest.mark.parametrize("factor", [[[1, 1]], [[1, 1], [1, 1 + 1e-9]], [[1e-3, 0], [0, 1e6]]])
def test_the_bottom_of_any_convex_bowl_is_a_minimum(factor):
    assert descend(Quadratic(factor, (1, 2)), (1, 2)).kind == "minimum"


class Wide(Objective):
    """Σ cᵢxᵢ²/2 + xᵢ⁴/4 in plain NumPy, with too many variables for a Hessian."""

    dimension = 5000

    def __init__(self, curvatures):
        self.curvatures = curvatures

    def evaluate(self, points):
        x = self.as_points(points)
        return (x * x * (self.curvatures / 2 + x * x / 4)).sum(axis=1), x * (
            self.curvatures + x * x
        )

    def hessian(self, point):
        raise AssertionError("No dense Hessian may be asked for.")


def test_thousands_of_variables_need_no_dense_hessian():
    curvatures = np.append(np.linspace(1, 3, 4999), 4)
    start, limits = np.full(5000, 0.1), Limits(max_steps=300)
    assert sharpness(Wide(curvatures), start[None]) == pytest.approx(4.03)
    run = descend(Wide(curvatures), start, Method(lr=0.2), limits)
    assert (run.kind, run.rate_limit) == ("minimum", pytest.approx(0.5))
    assert descend(Wide(curvatures), start, Method(lr=0.6), limits).status == "diverged"
    curvatures[0], start[0] = -1, 0
    assert descend(Wide(curvatures), start, Method(lr=0.2), limits).kind == "saddle"
