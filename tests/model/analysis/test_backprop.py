"""The graph of a typed formula: its values, its gradients, its working and its layout."""

import itertools
import math

import numpy as np
import pytest

from gdviz.model.analysis.backprop.formula_graph import MOST_NODES, formula_graph, variable_nodes
from gdviz.model.analysis.backprop.layers import layered
from gdviz.model.analysis.backprop.working import MOST_LINES, Update, working
from gdviz.model.base.messages import InputError
from gdviz.model.formula import parse_function
from gdviz.model.formula.vocabulary import ARGUMENTS
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import Limits, Method, descend

REFERENCE = "(b3 + w3 cos(b2 + w2 exp(b1 + w1 sin(b0 + 2.3 w0))) - 2)^2"
FORMULAS = [
    *("x", "-x", "x x x", "x - x + y", "(x y - 1)^2 + (x - 2)^2", "x/y/x", "x^y", "2^x - y^(1/3)"),
    *("(1 - x)^2 + 100(y - x^2)^2", "1/(1 + e^(-x y))", "sin^2 x + |y|", "-(x + y) - -x"),
    *("if(x > 0, sqrt(x), y^2)", "(x > y) x + (x < 0 and y < 1) y", "max(x, y, 0.2) + min(x, 0)"),
    "-20 exp(-0.2 sqrt(0.5(x^2 + y^2))) - exp(0.5(cos(2 pi x) + cos(2 pi y))) + e + 20",
    *(f"{name}(x y)" for name, (_, most) in ARGUMENTS.items() if most == 1),
    *(f"{name}(x, y)" for name, (_, most) in ARGUMENTS.items() if most == 2),
    "clip(x, -0.5, y)",
]


def graph_of(text, chosen="", **values):
    return formula_graph(parse_function(text), values, chosen)


def gradients_of(graph):
    return dict(zip((node.name for node in graph.nodes), graph.gradients, strict=True))


def written(graph, stage, update=None):
    return ["".join(text for text, _ in line) for line in working(graph, stage, update).equations]


def test_the_reference_chain():
    b, w = (1, 2, -3, 0.4), (0.1, -0.4, 2, 3)
    values = {f"b{i}": b[i] for i in range(4)} | {f"w{i}": w[i] for i in range(4)}
    graph = graph_of(REFERENCE, **values)
    assert graph.nodes[-1].value == pytest.approx(0.13858057, abs=5e-9)
    assert gradients_of(graph)["b₀"] == pytest.approx(2.2809006, abs=5e-8)
    assert gradients_of(graph)["w₀"] == pytest.approx(5.2460714, abs=5e-8)


@pytest.mark.parametrize("text", FORMULAS)
def test_gradients_are_the_exact_ones(text):
    function, checked = Function(text), 0
    for point in np.random.default_rng(0).uniform(-2, 2, (12, function.dimension)):
        graph = graph_of(text, **dict(zip(function.variables, point, strict=True)))
        value = function.values(point[None])[0]
        assert graph.nodes[-1].value == pytest.approx(value, nan_ok=True)
        if math.isfinite(value):
            found = [gradients_of(graph)[name] for name in function.variables]
            assert found == pytest.approx(function.gradient(point), rel=1e-9, abs=1e-12)
            checked += 1
    assert checked
    for stage in range(len(graph.stages) - 1):
        assert 1 <= len(written(graph, stage)) <= MOST_LINES


def test_the_graph_is_as_typed_and_not_as_simplified():
    graph = graph_of("ln(exp(x)) + 2(y + y) - x", x=1, y=2)
    definitions = [node.definition for node in graph.nodes if node.links]
    assert definitions == ["exp(x)", "ln(u₁)", "y + y", "2·u₃", "u₂ + u₄ − x"]


def test_a_parameter_has_a_value_and_no_gradient():
    graph = graph_of("a^2 x", a=3, x=2)
    graded = graph.reached("backward", len(graph.stages))
    assert {graph.nodes[index].name for index in graded} == {"f", "x"}
    assert gradients_of(graph)["x"] == 9


def test_the_operations_keep_off_the_names_that_are_typed():
    names = [node.name for node in graph_of("f^2 + u1^2", f=1, u1=1).nodes]
    assert names == ["f", "v₁", "u₁", "v₂", "F"]


def test_a_variable_that_is_not_used_cannot_be_chosen():
    formula = parse_function("f(x, y) = y^2")
    assert variable_nodes(formula)[formula_graph(formula, {"x": 1, "y": 2}, "x").chosen] == "y"


def test_a_formula_too_large_says_so():
    graph_of("+".join(f"sin({k} + x)" for k in range(MOST_NODES // 2 - 1)), x=1)
    with pytest.raises(InputError, match=r"too large to draw.* 42 .* 40"):
        graph_of("+".join(f"sin({k} + x)" for k in range(20)), x=1)


def test_the_working_writes_out_the_chain_rule():
    graph = graph_of("(x y - 1)^2 + (x - 2)^2", x=1, y=3)
    assert written(graph, 5) == ["u₅ = u₄²", " = (−1)² = 1"]
    assert written(graph, len(graph.stages) - 2) == [
        "∂f/∂x = ∂f/∂u₁ × ∂u₁/∂x  +  ∂f/∂u₄ × ∂u₄/∂x",
        " = ∂f/∂u₁ × y  +  ∂f/∂u₄ × 1",
        " = 4 × 3  +  (−2) × 1 = 10",
    ]


@pytest.mark.parametrize(
    ("optimizer", "ascend", "line"),
    [
        ("gd", False, "x ← x − lr × ∂f/∂x = 3 − 0.1 × 6 = 2.4"),
        ("gd", True, "x ← x + lr × ∂f/∂x = 3 + 0.1 × 6 = 3.6"),
        ("adam", False, "x ← 3 + (−0.1) = 2.9"),
    ],
)
def test_the_update_is_the_one_that_the_run_made(optimizer, ascend, line):
    method = Method(optimizer, lr=0.1)
    run = descend(Function("x^2"), (3,), method, Limits(max_steps=1), ascend=ascend)
    graph = graph_of("x^2", x=3)
    assert written(graph, -1, Update.of(run, 0, 0, 6, ""))[-1] == line
    assert "ends here" in working(graph, -1, Update.of(run, 1, 0, 6, "")).sentence


@pytest.mark.parametrize("text", [REFERENCE, *FORMULAS[:16]])
def test_no_two_nodes_overlap_and_all_flow_one_way(text):
    nodes = graph_of(text, **dict.fromkeys(parse_function(text).names, 1)).nodes
    sources = tuple(tuple(link.source for link in node.links) for node in nodes)
    layers = layered(sources, (50,) * len(nodes))
    for user, inputs in enumerate(sources):
        assert all(layers.layer[source] < layers.layer[user] for source in inputs)
    for first, second in itertools.combinations(enumerate(layers.layer), 2):
        if first[1] == second[1]:
            assert abs(layers.places[first] - layers.places[second]) >= 50 - 1e-9
