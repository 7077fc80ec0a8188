"""A network's losses, gradients, curvature and paths, against independent computations."""

import numpy as np
import pytest

import gdviz
from gdviz.model.analysis.network import layer_sizes, signals
from gdviz.model.fitting.fit import fit
from gdviz.model.fitting.network.activations import ACTIVATIONS
from gdviz.model.fitting.parts.losses import LOSSES
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.optimize import Method
from gdviz.model.tables import Table
from tests.model.fitting.network import reference


def random_case(seed):
    """A problem of random shape, its layers, and its loss as a function of the coefficients."""
    random = np.random.default_rng(seed)
    kinds = [*LOSSES, "softmax"]
    loss, activation = kinds[seed % len(kinds)], list(ACTIVATIONS)[seed % len(ACTIVATIONS)]
    classes = {"softmax": int(random.integers(3, 7)), "log": 2, "hinge": 2}.get(loss)
    loss, l2 = loss.replace("softmax", "log"), 0.1 * (seed % 3 == 0)
    rows, inputs = int(random.integers(7, 150)), int(random.integers(1, 7))
    hidden = tuple(random.integers(1, 10, random.integers(0, 4)).tolist())
    x = random.normal(size=(rows, inputs))
    y = np.arange(rows) % classes if classes else random.normal(size=rows)
    table = Table({**{f"x{at}": column for at, column in enumerate(x.T)}, "y": y})
    settings = {"loss": loss, "layers": hidden, "activation": activation, "l2": l2}
    problem = FitProblem(table, standardize=False, **settings)
    layers = reference.random_layers(random, problem.network.sizes)

    def total(point):
        parts = problem.network.layers(point)
        penalty = l2 / 2 * sum((weights**2).sum() for weights, _ in parts)
        return reference.loss(loss, reference.outputs(parts, x, activation), y) + penalty

    return problem, layers, total


def complex_step(function, point):
    return np.array([function(point + 1e-30j * axis).imag / 1e-30 for axis in np.eye(len(point))])


@pytest.mark.parametrize("seed", range(44))
def test_loss_gradient_and_hessian_match_numerical_ones(seed):
    problem, layers, total = random_case(seed)
    point = reference.flat(layers)
    plan = FitOptions(problem.named(layers), Method(), automatic_rate=False, max_steps=0)
    result = fit(problem, plan)
    gradient = complex_step(total, point)
    assert result.run.value(0) == pytest.approx(total(point), rel=1e-12)
    assert result.descended.value(point) == pytest.approx(total(point), rel=1e-12)
    np.testing.assert_allclose(result.run.gradients[0], gradient, 1e-10, 1e-12)
    if not (problem.l2 or problem.row_loss.root):
        np.testing.assert_allclose(reference.flat(signals(result, 0).gradients), gradient, 0, 1e-10)
    way = np.random.default_rng(seed).normal(size=len(point))
    way /= np.linalg.norm(way)
    ahead, behind = (complex_step(total, point + side * 1e-6 * way) for side in (1, -1))
    product = result.descended.hessian_times(point, way[None])[0]
    np.testing.assert_allclose(product, (ahead - behind) / 2e-6, 1e-5, 1e-6)


@pytest.mark.parametrize(
    ("activation", "loss", "batch", "classes"),
    [("tanh", "log", 10, 2), ("relu", "half-mse", None, 2), ("sigmoid", "log", 70, 3)],
)
def test_500_steps_match_jax(activation, loss, batch, classes):
    jax = pytest.importorskip("jax")
    jax.config.update("jax_enable_x64", True)
    table = reference.sample("moons" if classes == 2 else "three-classes")
    x, y = np.column_stack([table["x1"], table["x2"]]), table["class"]
    start = reference.random_layers(np.random.default_rng(1), (2, 5, 3, 1 if classes == 2 else 3))
    settings = {"activation": activation, "loss": loss, "batch": batch, "seed": 3, "start": start}
    net = gdviz.fit(table, layers=(5, 3), standardize=False, lr=0.1, max_steps=500, **settings)
    rows = np.array(gdviz.draw_batches(200, batch or 200, count=500, seed=3))

    def batch_loss(layers, x, y):
        outputs = reference.outputs(layers, x, activation, jax.numpy)
        return reference.loss(loss, outputs, y, jax.numpy)

    def step(layers, data):
        gradient = jax.grad(batch_loss)(layers, *data)
        return jax.tree.map(lambda w, g: w - 0.1 * g, layers, gradient), None

    theirs = jax.lax.scan(step, start, (x[rows], y[rows]))[0]
    assert net.run.steps == 500
    np.testing.assert_allclose(reference.flat(net.weights), reference.flat(theirs), 0, 1e-8)


def test_weights_and_starts_are_in_the_units_of_the_data():
    random = np.random.default_rng(0)
    x = random.normal([3000, -2], [500, 0.01], (60, 2))
    table = {"mass": x[:, 0], "tilt": x[:, 1], "price": 1e5 + 40 * x[:, 0]}
    net = gdviz.fit(table, layers=(3,), max_steps=50)
    np.testing.assert_allclose(net.predict(table), reference.outputs(net.weights, x, "tanh")[:, 0])
    assert net.run.values[-1] == pytest.approx(np.mean((net.predict(table) - table["price"]) ** 2))
    again = gdviz.fit(table, layers=(3,), start=net.weights, max_steps=0)
    np.testing.assert_allclose(again.run.path[0], net.run.path[-1], atol=1e-10)


def test_the_shares_of_the_hidden_units_add_up_to_the_output():
    x = np.linspace(0, 6, 40)
    problem = FitProblem(Table({"x": x, "y": 50 * np.sin(x)}), layers=(5,))
    point = problem.network.initial(0, 1)
    rest = problem.network.predict(point, [x], 40) - problem.network.shares(point, [x]).sum(axis=0)
    assert np.ptp(rest) < 1e-10


@pytest.mark.parametrize("activation", ["linear", "relu"])
def test_the_initial_scale_decides_how_signals_grow_with_depth(activation):
    def growth(scale):
        settings = {"layers": (64,) * 7, "activation": activation, "initial_scale": scale}
        problem = FitProblem(Table(reference.sample("moons", 40)), loss="log", **settings)
        sizes = layer_sizes(fit(problem, FitOptions(method=Method("adam"), max_steps=0)), 0)
        return sizes.activations[6] / sizes.activations[0]

    assert 0.3 < growth(1) < 3
    assert growth(0.5) == pytest.approx(growth(1) / 2**6)
