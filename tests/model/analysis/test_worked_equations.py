import re

import numpy as np
import pytest

import gdviz
from gdviz.model.analysis.steps.worked import worked_step
from gdviz.model.analysis.steps.worked_search import conjugate_directions, learnt_inverses
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import OPTIMIZERS, Limits, Method, descend

BOWL, BANANA = Function("x^2 + 2y^2"), Function("(1 - x)^2 + 100(y - x^2)^2")


def workings(method, step, function=BOWL, ascend=False):
    run = descend(function, (1, 1), method, Limits(max_steps=30), ascend=ascend)
    return [line.working for line in worked_step(run, step, function) if line.typeset]


@pytest.mark.parametrize(("function", "ascend"), [(BOWL, False), (Function("-x^2 - 2y^2"), True)])
def test_momentum(function, ascend):
    # m = 0.9 (2, 4) + (1.8, 3.2), and x = (0.9, 0.8) - 0.05 m.
    found = workings(Method("momentum", 0.05), 1, function, ascend)
    assert found == [("= (3.6, 6.8)",), ("= (0.72, 0.46)",)]


def test_adams_first_step():
    values = ["0.2, 0.4", "0.004, 0.016", "2, 4", "4, 16", "0.05, 0.025", "0.9, 0.9"]
    assert workings(Method("adam", 0.1), 0) == [(f"= ({each})",) for each in values]


def test_newton():
    assert workings(Method("newton"), 0) == [("H = (2, 0), (0, 4)", "H⁻¹g = (1, 1)", "x = (0, 0)")]


def test_line_search_lists_its_trials():
    assert workings(Method("line-search"), 0)[1] == (
        "s = 1: f = 19, not enough",
        "s = 0.5: f = 2, not enough",
        "s = 0.25: f = 0.25, enough",
    )


def test_nelder_mead_names_its_move():
    # The corners are (1, 1), (1.05, 1) and, the worst, (1, 1.05).
    corners, move, _ = workings(Method("nelder-mead"), 0)
    assert corners == ("c = (1.025, 1)", "w = (1, 1.05)")
    assert move == ("s = 2: it expands", "w = (1.075, 0.9)")


@pytest.mark.parametrize("name", ["cg", "bfgs"])
def test_the_directions_shown_are_those_that_scipy_took(name):
    run = descend(BANANA, (-1.2, 1), Method(name), Limits(max_steps=12))
    if name == "cg":
        directions = conjugate_directions(run)[1]
    else:
        directions = -np.einsum("nij,nj->ni", learnt_inverses(run), run.gradients)
    shares = np.diff(run.path, axis=0) / directions[:-1]
    assert (shares > 0).all()
    np.testing.assert_allclose(shares[:, 0], shares[:, 1], rtol=1e-6)


@pytest.mark.parametrize("name", sorted(set(OPTIMIZERS) - {"gd"}))
def test_every_equation_is_shown_and_every_step_has_numbers(name):
    run = descend(BANANA, (-1.2, 1), Method(name, 1e-4), Limits(max_steps=25))
    for step in range(run.steps + 1):
        lines = [line for line in worked_step(run, step, BANANA) if line.typeset]
        assert tuple(line.code.strip() for line in lines) == OPTIMIZERS[name].latex
        assert any(line.working for line in lines) == (step < run.steps)


def test_the_lines_before_the_loop_keep_the_starts_numbers():
    run = gdviz.descend("x^2", 4, lr=0.25)._result.runs[0]
    start, slope, loop, update, _ = worked_step(run, 2)
    assert (start.working, slope.working) == (("= 4",), ("= 8",))
    assert loop.working[:2] == ("step 2: x = 1", "g = 2")
    assert update.working[-1] == "= 0.5"


def test_another_symbol_replaces_x_everywhere():
    result = gdviz.descend("x^2", 4, optimizer="adamax")._result
    lines = worked_step(result.runs[0], 2, result.objective, "θ")
    text = "\n".join(each for line in lines for each in (line.code, *line.working))
    assert "step 2: θ =" in text and r"\theta" in text and "max" in text
    assert not re.search(r"\bx\b", text)
