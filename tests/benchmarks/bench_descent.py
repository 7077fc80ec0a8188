"""Descent against already-compiled JAX + Optax, and against a loop over sympy's `subs`."""

import functools
import itertools

import numpy as np

import gdviz
from gdviz.model.formula import symbol
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import Limits, Method, descend, descend_many, step_details
from tests.benchmarks.harness import Row, median_ms, milliseconds

STEPS, SIDE, RATE = 500, 256, 0.001
ROSENBROCK = "(1 - x)^2 + 100(y - x^2)^2"
HIMMELBLAU = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2"


def landscapes(jnp):
    """Functions by kind, each as gdviz reads it and as one writes it for JAX.

    The code was tuned on none of them. Add new ones rather than tune on these.
    """
    exp, sin, cos = jnp.exp, jnp.sin, jnp.cos
    return {
        "polynomial": [
            (
                "(x y - 1)^2 + (x - 2y)^2/3 + y^4/10",
                lambda x, y: (x * y - 1) ** 2 + (x - 2 * y) ** 2 / 3 + y**4 / 10,
            ),
            (
                "x^6/30 - x^2 y + (y^2 - 2)^2 + x/2",
                lambda x, y: x**6 / 30 - x**2 * y + (y**2 - 2) ** 2 + x / 2,
            ),
        ],
        "exponential": [
            (
                "x^2/4 + y^2/2 + 3x exp(-x^2/2 - y^2)",
                lambda x, y: x**2 / 4 + y**2 / 2 + 3 * x * exp(-(x**2) / 2 - y**2),
            ),
            (
                "exp(x/2 + y) + exp(x/2 - y) + exp(-x)",
                lambda x, y: exp(x / 2 + y) + exp(x / 2 - y) + exp(-x),
            ),
        ],
        "trigonometric": [
            (
                "(x^2 + y^2)/4 - cos(2x) - cos(3y) + sin(x y)",
                lambda x, y: (x**2 + y**2) / 4 - cos(2 * x) - cos(3 * y) + sin(x * y),
            ),
            ("sin(x + y) + (x - y)^2 - x/3", lambda x, y: sin(x + y) + (x - y) ** 2 - x / 3),
        ],
    }


def grid():
    side = np.linspace(-3, 3, SIDE)
    return np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)


def jax_descent(jax, function, optimizer):
    import optax

    gradient = jax.grad(lambda point: function(point[0], point[1]))

    def step(carry, _):
        point, state = carry
        update, state = optimizer.update(gradient(point), state)
        return (optax.apply_updates(point, update), state), None

    def run(start):
        return jax.lax.scan(step, (start, optimizer.init(start)), length=STEPS)[0][0]

    compiled, starts = jax.jit(jax.vmap(run)), jax.numpy.asarray(grid())
    return lambda: compiled(starts).block_until_ready()


def against_jax():
    import jax
    import optax

    jax.config.update("jax_enable_x64", True)
    peers = {"gd": optax.sgd(RATE), "momentum": optax.sgd(RATE, 0.9), "adam": optax.adam(RATE)}
    for (name, peer), (kind, functions) in itertools.product(
        peers.items(), landscapes(jax.numpy).items()
    ):
        times = []
        for text, function in functions:
            settings = {"optimizer": name, "lr": RATE, "eps": 0, "max_steps": STEPS}
            ours = functools.partial(gdviz.descend_many, text, grid(), **settings)
            theirs = jax_descent(jax, function, peer)
            assert np.median(np.abs(ours().ends - theirs())) < 1e-9, "both must do the same work"
            assert np.median(ours().steps) == STEPS, "no side may stop early"
            # Each at its best, in turns: JAX's time can triple for seconds on end.
            turns = [[min(map(milliseconds, [it] * 2)) for it in (ours, theirs)] for _ in range(6)]
            times.append(np.min(turns, axis=0))
        what = f"`{name}`, {kind}, times faster than JAX + Optax"
        each = ", ".join(f"{mine:.1f} against {other:.1f} ms" for mine, other in times)
        least = min(other / mine for mine, other in times)
        yield Row(f"{what} ({each})", least, "×", at_least=2)


def subs_loop(function, steps):
    names, point = [symbol(name) for name in function.variables], [-1.2, 1.0]
    for _ in range(steps):
        here = dict(zip(names, point, strict=True))
        slopes = [float(partial.subs(here)) for partial in function.partials]
        point = [x - 0.001 * slope for x, slope in zip(point, slopes, strict=True)]


def single_runs():
    function, start = Function(ROSENBROCK), (-1.2, 1)
    times = {}
    for name in ("gd", "adam"):
        times[name] = median_ms(functools.partial(descend, function, start, Method(name, 0.001)))
        yield Row(f"One {name} run of 10,000 steps, with its verdict and advice", times[name], "ms")
    ratio = (milliseconds(lambda: subs_loop(function, 200)) / 200) / (times["gd"] / 10_000)
    yield Row("A recorded step: times faster than sympy's subs", ratio, "×", at_least=1000)
    long_run = functools.partial(descend, function, start, Method(lr=1e-5), Limits(0, 1_000_000))
    yield Row("A run of a million steps", median_ms(long_run, 3), "ms")
    details = functools.partial(step_details, function, long_run(), 999_999)
    yield Row("The details of its last step", median_ms(details), "ms")
    texts = (f"{count} x^2 + sin(x y) + exp(-y^2)" for count in itertools.count(2))
    fresh = median_ms(lambda: descend(Function(next(texts)), start))
    yield Row("A new formula: read, compile, run and judge", fresh, "ms")


def measure():
    yield from single_runs()
    basins = functools.partial(descend_many, Function(HIMMELBLAU), grid())
    yield Row("256 × 256 Himmelblau starts to convergence", median_ms(basins), "ms")
    yield from against_jax()
