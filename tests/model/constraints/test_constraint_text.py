"""Constraints as people type and paste them."""

import numpy as np
import pytest

import gdviz
from gdviz.model.constraints.reading import read_constraints, split_problem
from gdviz.model.labs.function import FunctionScene


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("x^2 + y^2 <= 1", [12]),
        ("x² + y² ≤ 1", [12]),
        (r"x^2 + y^2 \le 1", [12]),
        ("0 <= x <= 1", [-2, 1]),
        ("1 > x > 0", [1, -2]),
        ("y >= x^2; x + y = 2", [1, 3]),
        ("x >= 0, y => 1\nx == y;", [-2, -2, -1]),
        ("x >= 0 and max(x, y) <= 1", [-2, 2]),
        ("x, y >= 1", [-1, -2]),
        ("|x|, |y| <= 1", [1, 2]),
        ("  ", []),
    ],
)
def test_each_constraint_at_2_3(text, values):
    def at_point(expression):
        return expression.subs(
            {each: {"x": 2, "y": 3}[each.name] for each in expression.free_symbols}
        )

    assert [at_point(each.expression) for each in read_constraints(text)] == values


@pytest.mark.parametrize(
    ("text", "says", "marked"),
    [
        ("x >= 0; x + y", "compares two sides", "x + y"),
        ("x <= 0,5", "compares two sides", "5"),
        ("x != 0", "uses <=", "!="),
        ("x ≥ 0; y ≤", "each side", "≤"),
        ("x ≥ 0; y + 1/0 ≤ 2", "divides by zero", "1/0"),
        ("0 <= x, y <= 1", "two ways", "0 <= x, y <= 1"),
    ],
)
def test_a_mistake_is_marked_where_it_is(text, says, marked):
    with pytest.raises(gdviz.InputError, match=says) as caught:
        read_constraints(text)
    assert text[slice(*caught.value.span)] == marked


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("minimize x subject to x^2 + y^2 <= 1", ("x", "x^2 + y^2 <= 1", False)),
        ("Maximise xy\ns.t. x + y = 1\nx >= 0", ("xy", "x + y = 1; x >= 0", True)),
        (r"\min_{x,y} (x-1)^2 + y \text{ s.t. } y \ge 0", ("(x-1)^2 + y", r"y \ge 0", False)),
        ("min (x-1)^2 + y s.t. y >= 0", ("(x-1)^2 + y", "y >= 0", False)),
        ("max (x, y) subject to x >= 0", ("max (x, y)", "x >= 0", None)),
        ("max(x, y)", ("max(x, y)", None, None)),
    ],
)
def test_a_pasted_problem(text, parts):
    assert split_problem(text) == parts


def test_variables_and_parameters_come_from_both_texts():
    scene = FunctionScene().with_formula("maximize a x subject to x^2 + y^2 <= r^2")
    assert (scene.function.variables, dict(scene.parameters)) == (("x", "y"), {"a": 1, "r": 1})
    assert scene.ascend and scene.with_constraints("").function.variables == ("x",)


def test_a_head_names_the_variables():
    run = gdviz.descend("f(price) = (price - 3)^2", 0, subject_to="price <= y", parameters={"y": 2})
    assert (run.path[-1], run.multipliers) == (2, pytest.approx([2]))


@pytest.mark.parametrize("constraint", ["x + y <= 1", "x0 + x1 <= 1", ["x[0] + x[1] <= 1"]])
def test_names_for_a_python_functions_entries(constraint):
    run = gdviz.descend(lambda x: ((x - 1) ** 2).sum(), (0, 0), subject_to=constraint, lr=0.2)
    np.testing.assert_allclose([*run.path[-1], *run.multipliers], [0.5, 0.5, 1], atol=1e-6)
