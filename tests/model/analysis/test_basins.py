import numpy as np
import pytest

from gdviz.model.analysis.basins.maps import (
    DIVERGED,
    ELSEWHERE,
    UNDEFINED,
    UNSETTLED,
    Basins,
    basin_map,
    live_basin_map,
)
from gdviz.model.analysis.landscape import Slice
from gdviz.model.base.drafts import final
from gdviz.model.objectives.composite import Composite
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.prox import L1
from gdviz.model.optimize import Limits, Method, descend

HIMMELBLAU = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2"
# The roots of x² + y = 11 and x + y² = 7.
ITS_MINIMA = [(-3.779310, -3.283186), (-2.805118, 3.131313), (3, 2), (3.584428, -1.848127)]
WIDE = (-5, 5, -5, 5)


def basins(formula, optimizer="gd", lr=0.01, ascend=False, **limits):
    function = Function(formula)
    axes = (0, 1)[: function.dimension]
    return Basins(Slice(function, axes), Method(optimizer, lr), Limits(**limits), ascend)


def mapped(formula, reach=2, side=31, **options):
    question = basins(formula, **options)
    rows = side if len(question.starts.axes) > 1 else 1
    return basin_map(question, (-reach, reach, -reach, reach), side, rows)


def numbered(found):
    return dict(zip(map(tuple, found.minima.points.round(3)), found.numbers, strict=True))


@pytest.mark.parametrize(
    "options",
    [{}, {"eps": 0.5}, {"optimizer": "adam", "lr": 0.1}, {"optimizer": "newton"}],
    ids=str,
)
def test_himmelblau_has_four_minima(options):
    found = mapped(HIMMELBLAU, 5, **options)
    assert sorted(found.minima.points.tolist()) == pytest.approx(np.array(ITS_MINIMA), abs=1e-6)


def test_each_cell_agrees_with_a_run_from_its_middle():
    question = basins(HIMMELBLAU, lr=0.018, max_steps=500)
    found = basin_map(question, (-8, 6, -4, 6), 7, 5)
    for (row, column), fate in np.ndenumerate(found.fates):
        start = (-7 + 2 * column, -3 + 2 * row)
        run = descend(question.starts.objective, start, question.method, question.limits)
        assert found.steps[row, column] == run.steps
        if run.kind == "minimum":
            assert found.minima.points[fate] == pytest.approx(run.path[-1], abs=1e-5)
        else:
            assert fate == (DIVERGED if run.status == "diverged" else UNSETTLED)
    assert {DIVERGED, UNSETTLED, 0} <= set(found.fates.ravel())


def test_numbers_stay_with_their_minima():
    first = numbered(basin_map(basins(HIMMELBLAU), WIDE, 32, 32))
    assert sorted(first.values()) == [0, 1, 2, 3]
    for question, box, side in [
        (basins(HIMMELBLAU, lr=0.02), WIDE, 20),
        (basins(HIMMELBLAU, "momentum", 0.002), WIDE, 9),
        (basins(HIMMELBLAU), (-4, -3.9, -1, -0.9), 5),
    ]:
        other = numbered(basin_map(question, box, side, side))
        assert other
        assert other.items() <= first.items()


def test_numbers_last_among_very_many_minima():
    question = basins("x^2 + y^2 - 10cos(2pi x) - 10cos(2pi y)", lr=0.002)
    found = basin_map(question, WIDE, 64, 64)
    wide = numbered(found)
    near = numbered(basin_map(question, (2, 4, -4, -1), 17, 23))
    assert len(wide) == 11 * 11
    assert found.minima.points[found.deepest(1)] == pytest.approx(np.zeros((1, 2)))
    assert near.items() <= wide.items()


@pytest.mark.parametrize(
    ("formula", "valleys"),
    [("(x^2 + y^2 - 1)^2", 1), ("(x + y)^2", 1), ("(xy - 1)^2", 2), ("sin(2x)^2 + 0y", 3)],
)
def test_a_valley_is_one_entry(formula, valleys):
    found = mapped(formula, side=64, lr=0.02)
    assert found.minima.valleys.tolist() == [True] * valleys
    assert found.minima.values == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("formula", ["x^4 + y^4", "-exp(-9x^2 - 9y^2)", "x^10"])
def test_a_soft_or_lonely_minimum_is_one_point(formula):
    found = mapped(formula, 1, lr=0.05, eps=1e-3)
    assert found.minima.valleys.tolist() == [False]
    assert found.minima.points == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize(
    ("formula", "optimizer"),
    [
        ("x^2 - y^2", "newton"),
        ("-x^2 - y^2", "newton"),
        ("x^3 - 3x y^2", "newton"),
        ("x^3 + y^2", "gd"),
        ("exp(5x)", "newton"),
        ("0x + 0y", "gd"),
    ],
)
def test_other_level_places_are_not_listed(formula, optimizer):
    found = mapped(formula, optimizer=optimizer, lr=0.1)
    assert not len(found.minima.points)
    assert found.share(ELSEWHERE) > 0.4


def test_ascent_lists_maxima():
    found = mapped("3 - (x^2 - 1)^2", side=30, ascend=True)
    assert found.minima.points[found.fates[0], 0] == pytest.approx([-1] * 15 + [1] * 15)
    assert found.minima.values == pytest.approx([3, 3])


def test_starts_outside_the_domain_are_marked():
    found = mapped("x ln x + y^2", side=20, lr=0.1)
    assert (found.fates[:, :10] == UNDEFINED).all()
    assert found.minima.points == pytest.approx(np.array([[1 / np.e, 0]]))


def test_a_live_map_is_coarser_where_runs_are_long_and_is_then_refined():
    quick = live_basin_map(basins(HIMMELBLAU), WIDE, 300, 300)
    slow = live_basin_map(basins(HIMMELBLAU, lr=1e-5), WIDE, 300, 300)
    assert slow.answer.fates.size < quick.answer.fates.size < 300 * 300
    assert final(quick).fates.shape == (300, 300)


def test_runs_that_stop_short_in_a_curved_valley_share_its_minimum():
    found = mapped("(1 - x)^2 + 100(y - x^2)^2", side=12, lr=0.0005, eps=0.5)
    assert found.minima.points == pytest.approx(np.array([[1, 1]]))


def test_a_kink_is_a_minimum():
    found = mapped("|x| + |y|", side=4, optimizer="nelder-mead")
    assert found.minima.points == pytest.approx(np.zeros((1, 2)), abs=1e-3)


def test_an_inflection_is_no_minimum_however_closely_it_is_reached():
    assert not len(mapped("x^3", side=10, optimizer="newton", eps=1e-30).minima.points)


def test_the_minima_of_a_penalised_function_are_its_own():
    lasso = Composite(Function("(x^2 - 1)^2 + (y - 0.2)^2"), L1((1.5, 1.5)))
    basins = Basins(Slice(lasso, (0, 1)), Method(lr=0.02), Limits())
    found = basin_map(basins, (-2, 2, -2, 2), 30, 10)
    far = max(np.roots([4, 0, -4, 1.5]).real)
    assert np.sort(found.minima.points[:, 0]) == pytest.approx([-far, 0, far], abs=1e-6)
    assert found.minima.values == pytest.approx(lasso.values(found.minima.points))
    assert (found.fates >= 0).all()
