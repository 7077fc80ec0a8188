"""Every figure of awkward scenes draws, with no window."""

import numpy as np
import pytest

from gdviz.export.options import Options
from gdviz.export.writing import still
from gdviz.figures.figure import Frame
from gdviz.figures.labs.minibatch.cost import cost_charts
from gdviz.model.documents.document import Document
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.labs.minibatch.scene import TOPICS, MinibatchScene
from gdviz.model.optimize import Method
from gdviz.model.tables import Table
from gdviz.render.theme import LIGHT
from tests.drawing import assert_figures_drawn

X = np.linspace(0.5, 3, 9)
BENT = Table({"x": X, "y": np.exp(X) + np.cos(9 * X)})
WIDE = Table({"u": X, "v": np.sin(X), "w": X**2, "y": np.cos(9 * X)})
SHORT, TWO = FitOptions(max_steps=30), Batching(2)
SCENES = {
    "one row": (FitProblem(Table({"x": [1], "y": [2]})), SHORT, Batching(1, "bernoulli-mean")),
    "every row": (FitProblem(BENT), SHORT, Batching(9, "bernoulli")),
    "no steps": (FitProblem(BENT), FitOptions(max_steps=0), TWO),
    "overflow": (
        FitProblem(BENT),
        FitOptions(max_steps=400).at_rate(1e4),
        Batching(3, "replacement"),
    ),
    "one coefficient": (FitProblem(BENT, intercept=False), SHORT, Batching(1, "bernoulli")),
    "four coefficients": (FitProblem(WIDE), FitOptions(method=Method("adam"), max_steps=30), TWO),
    "unsquared": (FitProblem(BENT, loss="rmse"), SHORT, Batching(4, "shuffle")),
    "no value": (
        FitProblem(BENT, model="a ln(x - b)"),
        FitOptions({"a": 1, "b": 0}).at_rate(50),
        TWO,
    ),
    "constant target": (FitProblem(Table({"x": X, "y": np.ones(9)})), SHORT, TWO),
}


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("topic", TOPICS)
def test_it_draws(qapp, name, topic):
    problem, plan, batching = SCENES[name]
    document = Document.of("minibatch", MinibatchScene(problem, plan, batching=batching))
    result = document.solve()
    for step, excess in ((1, True), (None, False)):
        view = {"figure": topic, "step": step, "excess": excess, "runs": 12, "axes": (2, 0)}
        shown = document.changed({f"view.{field}": value for field, value in view.items()})
        assert_figures_drawn(shown, result)


@pytest.mark.parametrize(
    "workload",
    [
        {"shape": "×".join(["999999999"] * 8), "count": 10**15, "memory": 1e-12},
        {"shape": "1", "count": 256, "memory": 1e9},
    ],
)
def test_the_cost_of_extreme_workloads_draws(qapp, workload):
    document = Document.of("minibatch", MinibatchScene()).changed({"view.workload": workload})
    assert still(document, document.solve(), Options("svg", "cost")).count(b"<path") > 10


def test_the_cost_plot_says_whose_data_it_counts(qapp):
    document = Document.of("minibatch", MinibatchScene())
    for own, words in (False, "1,000,000 samples of 256×256×3"), (True, "this lab’s 30 rows"):
        shown = document.changed({"view.cost_of_table": own})
        (chart, _) = cost_charts(Frame(shown.solve(), shown.view, 0, LIGHT))
        assert words in chart.title
