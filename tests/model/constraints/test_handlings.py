"""The four handlings, held to known answers and to SciPy."""

import pickle

import numpy as np
import pytest
from scipy.optimize import linprog, minimize

import gdviz
from gdviz.model.analysis.basins.maps import basin_map, basins_of
from gdviz.model.analysis.sweeps import rate_sweep
from gdviz.model.base.settings import Numbers
from gdviz.model.constraints.region import Region
from gdviz.model.documents.examples import examples
from gdviz.model.labs.function import FunctionScene, solve
from gdviz.model.optimize import Method

BOWL, DISC = "(x-2)^2 + (y-1)^2", "x^2 + y^2 <= 1"
WAYS = [
    {},
    {"optimizer": "momentum"},
    {"handling": "frank-wolfe"},
    *(
        {"handling": handling, "optimizer": optimizer}
        for handling in ("penalty", "barrier")
        for optimizer in ("gd", "line-search", "newton")
    ),
]
each_way = pytest.mark.parametrize("way", WAYS, ids=lambda way: " ".join(way.values()))


@each_way
def test_the_disc(way):
    run = gdviz.descend(BOWL, (0.1, -0.5), subject_to=f"{DISC}; x >= 0", **way)
    assert (run.status, run.kind, run.active.tolist()) == ("converged", "minimum", [True, False])
    np.testing.assert_allclose(run.path[-1], np.array([2, 1]) / 5**0.5, atol=5e-4)
    np.testing.assert_allclose(run.multipliers, [5**0.5 - 1, 0], atol=1e-4)


@each_way
def test_ascent_has_multipliers_of_the_same_sign(way):
    run = gdviz.descend("x", (0, 0.5), subject_to=DISC, ascend=True, **way)
    assert run.kind == "maximum"
    np.testing.assert_allclose([*run.path[-1], *run.multipliers], [1, 0, 0.5], atol=1e-3)


@each_way
def test_many_runs_match_single_ones(way):
    starts = [(0.1, 0.2), (-0.5, 0.5), (3, 3)] * 4
    many = gdviz.descend_many(BOWL, starts, subject_to=DISC, **way)
    for index in range(3):
        run = gdviz.descend(BOWL, starts[index], subject_to=DISC, **way)
        assert (many.status[index], many.steps[index]) == (run.status, run.steps)
        np.testing.assert_allclose(many.ends[index], run.path[-1], atol=1e-12)


def test_the_box_and_its_chained_bounds():
    run = gdviz.descend(BOWL, (0, 0), subject_to=["-1 <= x <= 1", "|y| <= 1"])
    np.testing.assert_allclose([*run.path[-1], *run.multipliers], [1, 1, 0, 2, 0], atol=1e-4)


def test_an_equalitys_multiplier_has_a_sign():
    for text, multiplier in (("x + y = 5", -2), ("5 = x + y", 2)):
        assert gdviz.descend(BOWL, (0, 0), subject_to=text).multipliers == pytest.approx(
            [multiplier]
        )


@pytest.mark.parametrize("size", [2, 9])
def test_a_diamonds_corner_has_one_multiplier(size):
    names = [f"x{index}" for index in range(size)]
    diamond = " + ".join(f"|{name}|" for name in names) + " <= 1"
    bottom = np.array([3] + [0.5] * (size - 1))
    run = gdviz.descend(lambda x: ((x - bottom) ** 2).sum(), [0] * size, subject_to=diamond, lr=0.2)
    assert run.path[-1] == pytest.approx([1] + [0] * (size - 1), abs=1e-9)
    assert (run.kind, run.multipliers) == ("minimum", pytest.approx([4]))


def test_frank_wolfe_takes_the_textbooks_steps():
    run = gdviz.descend(
        "(x-1.3)^2 + 2(y-0.77)^2",
        (0, 0),
        subject_to="x + y <= 1.2; -1 <= x <= 1; -1 <= y <= 1",
        handling="frank-wolfe",
        max_steps=20,
    )
    for step, (x, g) in enumerate(zip(run.path[:-1], run.gradients, strict=False)):
        corner = linprog(g, [[1, 1]], [1.2], bounds=(-1, 1)).x
        np.testing.assert_allclose(
            run.path[step + 1], x + 2 / (step + 2) * (corner - x), atol=1e-12
        )
    assert "gap is still" in run.message


def test_walls_settle_at_each_optimum_on_the_way():
    """On (x − 2)² with x ≤ 1, a penalty's optimum is (4 + μ)/(2 + μ)."""
    way = {"subject_to": "x <= 1", "optimizer": "newton"}
    mus = 10.0 ** np.arange(5)
    penalty = gdviz.descend("(x-2)^2", 3, handling="penalty", **way).path[1:6, 0]
    np.testing.assert_allclose(penalty, (4 + mus) / (2 + mus))
    barrier = gdviz.descend("(x-2)^2", 0, handling="barrier", **way).path[:, 0]
    for optimum in (3 - np.sqrt(1 + 2 / mus)) / 2:
        assert np.abs(barrier - optimum).min() < 1e-5
    assert (barrier < 1).all()


def test_a_penalty_holds_a_function_that_falls_faster_than_its_first_wall():
    assert gdviz.descend("-x^2", 0.3, subject_to="|x| <= 1", handling="penalty").kind == "minimum"


# Each has the parameters a to d, so that one compilation serves for every seed.
REGIONS = {
    "box": "-a <= x <= b; y <= c; -d <= y; -1 <= z <= 1",
    "ball": "(x - a/2)^2 + y^2 + z^2 <= b + 1",
    "diamond": "|x| + |y| + |z| <= a",
    "polyhedron": "a x + y - z <= 1; b y - x <= 1; c z + x + y <= d; x, y, z >= -2",
    "slanted": "a|x| + b|y - 0.1| + |z| <= c + 0.5",
    "lens": "a x^2 + y^4 + z^2 <= 1; e^x + b y^2 <= 1 + c",
    "section": "x^2 + a y^2 + z^2 <= 2; x + b y + z = c/3",
}


def random_region(name, random):
    values = Numbers(dict(zip("abcd", random.uniform(0.5, 2, 4).tolist(), strict=True)))
    region = Region(REGIONS[name], ("x", "y", "z"), values)
    return Region(
        region.text, region.variables, Numbers({k: values[k] for k in region.pieces.parameters})
    )


def scipy_optimum(function, region):
    """SciPy's answer, and its multipliers summed over each constraint's pieces."""
    options = {"ftol": 1e-13, "maxiter": 500}
    found = minimize(
        function,
        np.zeros(3),
        method="slsqp",
        jac="3-point",
        constraints=region.for_scipy(),
        options=options,
    )
    owners = region.pieces.owners[np.argsort(~region.pieces.equalities, kind="stable")]
    return found.x, np.bincount(owners, found.multipliers)


@pytest.mark.parametrize("name", REGIONS)
def test_projections_are_feasible_and_nearest(name):
    random = np.random.default_rng(1)
    for _ in range(5):
        region = random_region(name, random)
        points = random.normal(size=(600, 3)) * 10 ** random.uniform(-1, 6, (600, 1))
        found = region.apply(points)
        assert region.violations(found).max() <= 1e-12
        # On a convex set, no feasible point lies beyond the plane through the nearest one.
        away = (points - found) / np.maximum(np.linalg.norm(points - found, axis=1), 1)[:, None]
        assert (away @ found.T - (away * found).sum(axis=1)[:, None]).max() <= 1e-7


@pytest.mark.parametrize("name", REGIONS)
def test_random_convex_problems_against_scipy(name):
    random = np.random.default_rng(2)
    formula = "p (x - u)^2 + q (y - v)^2 + (z - w)^2 + (x + y - z)^2/4"
    ways = [({"lr": 0.1}, 1e-4), ({"handling": "frank-wolfe", "max_steps": 100_000}, 2e-2)]
    ways += [
        ({"handling": each, "optimizer": "newton", "eps": 1e-7}, 1e-3)
        for each in ("penalty", "barrier")
    ]
    for _ in range(6):
        region = random_region(name, random)
        numbers = [*random.uniform(0.5, 3, 2), *random.normal(0, 2, 3)]
        function = gdviz.Function(formula, dict(zip("pquvw", numbers, strict=True)))
        end, multipliers = scipy_optimum(function.value, region)
        for way, tolerance in ways[: 3 if name == "section" else 4]:
            run = gdviz.descend(
                function, (0, 0, 0), subject_to=region.text, parameters=region.parameters, **way
            )
            if way.get("handling") != "frank-wolfe":
                assert (run.status, run.kind) == ("converged", "minimum"), way
            if way.get("handling") != "penalty":
                assert region.violations(run.path).max() <= 1e-12
            np.testing.assert_allclose(run.path[-1], end, atol=tolerance, err_msg=str(way))
            np.testing.assert_allclose(
                run.multipliers, multipliers, atol=5 * tolerance, err_msg=str(way)
            )


@pytest.mark.parametrize(
    ("text", "point", "nearest"),
    [
        ("x^2 + y^2 >= 1", (0.3, 0.4), (0.6, 0.8)),
        ("x^2 + y^2 = 1", (30, 40), (0.6, 0.8)),
        ("sqrt(x^2 + y^2) <= 1", (3, 4), (0.6, 0.8)),
        ("y >= x^2", (3, 0), (1, 1)),
        ("y <= ln x", (-1, 2), (1, 0)),
        ("y >= e^x", (1000, -999), (0, 1)),
        ("xy >= 1; x >= 0", (0, 0), (1, 1)),
        ("x^2 + 4y^2 <= 4", (1e6, 0), (2, 0)),
    ],
)
def test_awkward_regions(text, point, nearest):
    found = Region(text, ("x", "y")).apply(np.array([point], float))[0]
    np.testing.assert_allclose(found, nearest, atol=1e-8)


def test_a_negative_weight_is_not_split_into_half_planes():
    region = Region("y + a|x| <= 0", ("x", "y"), Numbers({"a": -1}))
    assert region.violations(np.array([[2.0, 1.0], [1.0, 2.0]])).tolist() == [0, 1]


def test_what_the_verdict_knows():
    stalled = gdviz.descend(BOWL, (0, 0), subject_to=DISC, optimizer="adam")
    assert stalled.status != "converged" and "not at the optimum" in stalled.message
    assert "unbounded" in gdviz.descend("x", (0, 1), subject_to="y >= 0").message
    assert "no constraint is active" in gdviz.descend(BOWL, (0, 0), subject_to="x <= 5").message
    top = gdviz.descend("y", (0, 2), subject_to="x^2 + y^2 = 1")
    assert top.status == "converged" and top.kind != "minimum"


def test_an_infeasible_start():
    assert gdviz.descend(BOWL, (0, -3), subject_to=DISC).path[0].tolist() == [0, -1]
    assert gdviz.descend(BOWL, (0, -3), subject_to=DISC, handling="penalty").path[0, 1] == -3
    run = gdviz.descend(BOWL, (0, -3), subject_to=DISC, handling="barrier")
    assert (run.status, run.steps) == ("undefined", 0) and "strictly inside" in run.message
    run = gdviz.descend(BOWL, (-1, 1), subject_to="y <= ln x", handling="penalty")
    assert "constraint is not defined" in run.message


@pytest.mark.parametrize(
    ("says", "keywords"),
    [
        ("is empty", {"subject_to": "x >= 1; x <= 0"}),
        ("seems empty", {"subject_to": f"{DISC}; x + y >= 3"}),
        ("seems empty", {"subject_to": "x^2 + y^2 <= -1", "handling": "penalty"}),
        ("bounded", {"subject_to": "y >= x^2", "handling": "frank-wolfe"}),
        ("convex", {"subject_to": "1 <= x^2 + y^2 <= 4", "handling": "frank-wolfe"}),
        ("no inside", {"subject_to": "x = y", "handling": "barrier"}),
        ("cannot be projected", {"subject_to": DISC, "optimizer": "bfgs"}),
        ("not Adam", {"subject_to": DISC, "optimizer": "adam", "handling": "penalty"}),
        ("there are none", {"handling": "barrier"}),
        ("No value is given for r", {"subject_to": "x <= r"}),
        ("none of the variables", {"subject_to": "1 <= 2"}),
        ("L1", {"subject_to": DISC, "l1": 1}),
        ("Subject to", {"rule": "x = min(x - lr g, 1 - y)"}),
        ("at most 100 constraints", {"subject_to": ["x <= 1"] * 101}),
    ],
)
@pytest.mark.parametrize(
    "call", [gdviz.descend, lambda f, start, **more: gdviz.descend_many(f, [start], **more)]
)
def test_refusals(call, says, keywords):
    with pytest.raises(gdviz.InputError, match=says):
        call(BOWL, (0, 0), **keywords)


def test_noise_stays_in_the_region():
    run = gdviz.descend(BOWL, (0, 0), subject_to=DISC, noise=2, max_steps=500)
    assert np.linalg.norm(run.path, axis=1).max() <= 1 + 1e-15
    assert "hovering near the minimum" in run.message


@pytest.mark.parametrize(
    "method", [Method(lr=0.1), Method(handling="frank-wolfe"), Method("newton", handling="penalty")]
)
def test_a_basin_for_each_corner_of_a_box_on_a_dome(method):
    scene = FunctionScene(
        "-x^2 - y^2", subject_to="|x| <= 1; |y| <= 1", start=(0.5, 0.5), runners=(method,)
    )
    found = basin_map(basins_of(solve(scene).sweep_spec(0), (0, 1)), (-1.5, 1.5, -1.5, 1.5), 8, 8)
    np.testing.assert_allclose(np.abs(found.minima.points), np.ones((4, 2)), atol=1e-6)
    assert [found.share(index) for index in range(4)] == [0.25] * 4


@pytest.mark.parametrize("handling", ["projection", "barrier"])
def test_a_sweep_ends_at_the_constrained_minimum(handling):
    scene = FunctionScene(BOWL, subject_to=DISC, start=(0, 0), runners=(Method(handling=handling),))
    sweep = rate_sweep(solve(scene).sweep_spec(0))
    assert len(set(sweep.steps[sweep.converged])) > 5 and sweep.best_rate
    np.testing.assert_allclose(sweep.values[sweep.converged], (5**0.5 - 1) ** 2, atol=1e-4)


def test_a_result_can_be_pickled():
    run = pickle.loads(pickle.dumps(gdviz.descend(BOWL, (0, 0), subject_to="|x| + y^2 <= 1")))
    assert run._result.objective.feasible(np.array([[3.0, 0]]))[0] == pytest.approx([1, 0])


@pytest.mark.parametrize(
    ("name", "end"),
    [
        ("projection", (2 / 5**0.5, 1 / 5**0.5)),
        ("corner", (1, 1)),
        ("diamond", (1, 0)),
        ("penalty", (0.4, 0.6)),
        ("barrier", (1.5, 0.5)),
        ("equality", (1, 1)),
    ],
)
def test_the_examples(name, end):
    (run,) = examples("surface")[name].document().solve().runs
    assert (run.kind, run.path[-1]) == ("minimum", pytest.approx(end, abs=1e-4))


def test_the_nearer_branch_of_a_hyperbola_is_found():
    points = np.random.default_rng(0).uniform(-3, 3, (2000, 2))
    points = points[np.abs(points.sum(axis=1)) > 0.5]
    found = Region("xy = 1", ("x", "y")).apply(points)
    assert (np.sign(found[:, 0]) == np.sign(points.sum(axis=1))).all()


@pytest.mark.parametrize("optimizer", ["gd", "newton"])
def test_a_penalty_holds_a_constraint_in_small_units(optimizer):
    way = {"handling": "penalty", "optimizer": optimizer}
    run = gdviz.descend(BOWL, (0, 0), subject_to="1e-6 x + 1e-6 y <= 1e-6", **way)
    assert run.kind == "minimum"
    assert [*run.path[-1], *run.multipliers / 1e6] == pytest.approx([1, 0, 2], abs=2e-3)


def test_a_penalty_that_settles_short_of_the_optimum_says_so():
    run = gdviz.descend(BOWL, (0, 0), subject_to="1e6 x + 1e6 y <= 1e6", handling="penalty")
    assert abs(run.path[-1][0] - 1) > 0.1
    assert run.kind != "minimum" and "not the optimum" in run.message


@pytest.mark.parametrize("text", ["x^2 + y^2 <= 0", "(x-1)^2 + y^2 <= 1; (x+1)^2 + y^2 <= 1"])
def test_a_region_of_one_point_has_no_multipliers(text, tmp_path):
    run = gdviz.descend(BOWL, (0, 1), subject_to=text)
    assert run.path[-1] == pytest.approx([0, 0], abs=1e-6)
    assert np.isnan(run.multipliers).all() and "No multipliers exist" in run.message
    run.save(tmp_path / "a.png")


def test_a_failed_projection_is_not_blamed_on_the_function():
    run = gdviz.descend("-x", (0.1, 0.1), subject_to="y <= (1 - x)^3; y >= 0")
    assert "No nearest feasible point" in run.message


def test_slsqp_on_a_very_steep_bowl_is_at_the_optimum_and_says_so():
    for start in np.random.default_rng(0).normal(size=(8, 2)):
        run = gdviz.descend(f"1e13 ({BOWL})", start, subject_to=DISC, optimizer="slsqp")
        assert run.path[-1] == pytest.approx(np.array([2, 1]) / 5**0.5, abs=1e-6)
        assert run.kind == "minimum" or "as rounding allows" in run.message
