"""One row's graph through a network, held to NumPy and to differences of the row's loss."""

import re

import numpy as np
import pytest
from scipy.special import expit, logsumexp

from gdviz.model.analysis.backprop.network_graph import network_graph, stage_count, weight_update
from gdviz.model.analysis.backprop.working import MOST_LINES, working
from gdviz.model.fitting.fit import fit
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.optimize import Method
from gdviz.model.tables import Table

ROWS, ROW = 12, 5
ACTIVATIONS = {
    "tanh": np.tanh,
    "relu": lambda z: z.clip(0),
    "sigmoid": expit,
    "linear": lambda z: z,
}
CASES = [
    *(("tanh", "log", 2), ("relu", "log", 3), ("sigmoid", "hinge", 2)),
    *(("linear", "half-mse", 0), ("tanh", "mse", 0), ("tanh", "sse", 0), ("relu", "mae", 0)),
]


def trained(activation, loss, classes, layers=(4, 2)):
    a, b, noise = np.random.default_rng(1).normal(3, 2, (3, ROWS))
    table = Table({"a": a, "b": b, "y": np.arange(ROWS) % classes if classes else 10 * noise})
    problem = FitProblem(table=table, target="y", loss=loss, layers=layers, activation=activation)
    return fit(problem, FitOptions(method=Method(lr=0.01), automatic_rate=False, max_steps=3), None)


def row_loss(result, point):
    problem, table = result.problem, result.problem.table

    def standardised(name):
        return (table[name][ROW] - table[name].mean()) / table[name].std()

    signal = np.array([standardised("a"), standardised("b")])
    for weights, biases in problem.network.layers(point):
        z = weights @ signal + biases
        signal = ACTIVATIONS[problem.activation](z)
    y, miss = int(table["y"][ROW]), z[0] - standardised("y")
    if len(z) > 1:
        return logsumexp(z) - z[y]
    return {
        "log": np.logaddexp(0, z[0]) - y * z[0],
        "hinge": max(0, 1 - (2 * y - 1) * z[0]),
        "mae": abs(miss),
        "mse": miss**2,
        "half-mse": miss**2 / 2,
        "sse": ROWS * miss**2,
    }[problem.loss]


@pytest.mark.parametrize("case", CASES)
def test_every_weights_gradient_is_that_of_the_rows_loss(case):
    result = trained(*case)
    point = result.point(2)
    for name, nudge in zip(result.names, 1e-6 * np.eye(len(point)), strict=True):
        graph = network_graph(result, 2, ROW, name).graph
        slope = (row_loss(result, point + nudge) - row_loss(result, point - nudge)) / 2e-6
        assert graph.gradients[graph.chosen] == pytest.approx(slope, abs=1e-6), name
        assert graph.nodes[graph.chosen].value == point[nudge.argmax()]
    assert graph.nodes[-1].value == pytest.approx(row_loss(result, point))
    assert len(graph.stages) == stage_count(result.problem.network)


@pytest.mark.parametrize("case", CASES)
def test_the_arithmetic_that_is_written_out_is_true(case):
    graph = network_graph(trained(*case), 2, ROW).graph
    known = {"tanh": np.tanh, "sigmoid": expit, "ln": np.log, "exp": np.exp}
    for node in (node for node in graph.nodes if node.links):
        code = node.worked.translate(str.maketrans({"×": "*", "−": "-", "²": "**2", "\n": " "}))
        code = re.sub(r"ln ([\d.e-]+)", r"ln(\1)", re.sub(r"\|(.*)\|", r"abs(\1)", code))
        assert eval(code, known) == pytest.approx(node.value, rel=5e-3, abs=2e-3), node.worked


def test_the_update_uses_the_mean_of_the_rows_gradients():
    result = trained("tanh", "log", 2, layers=(9, 7))
    traced = [network_graph(result, 1, row, "W2[3,8]") for row in range(ROWS)]
    update, graph = weight_update(result, 1, traced[0].weight), traced[0].graph
    assert update.gradient == pytest.approx(
        np.mean([each.graph.gradients[graph.chosen] for each in traced])
    )
    assert update.is_plain
    lines = [working(graph, stage, update).equations for stage in range(len(graph.stages))]
    assert max(map(len, lines)) == MOST_LINES
    assert "over all 12 training rows" in "".join(text for text, _ in lines[-1][2])
