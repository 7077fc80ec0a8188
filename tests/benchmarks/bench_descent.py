"""Descent against already-compiled JAX + Optax, and against a loop over sympy's `subs`."""

import functools
import itertools

import numpy as np

import gdviz
from gdviz.model.formula import symbol
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import Limits, Method, descend, descend_many, step_details
from tests.benchmarks.harness import Row, median_ms, milliseconds

STEPS, SIDE, RATE = 500, 256, 0.01
ROSENBROCK = "(1 - x)^2 + 100(y - x^2)^2"
HIMMELBLAU = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2"


def landscapes(jnp):
    """Each function as gdviz reads it, and as one writes it for JAX.

    The code was tuned on those marked so. Add new ones rather than tune on the others.
    """
    exp, log, sin, cos, sqrt, pi = jnp.exp, jnp.log, jnp.sin, jnp.cos, jnp.sqrt, jnp.pi
    return {
        "Himmelblau (tuned on)": (
            HIMMELBLAU,
            lambda x, y: (x**2 + y - 11) ** 2 + (x + y**2 - 7) ** 2,
        ),
        "Ackley (tuned on)": (
            "-20 exp(-0.2 sqrt((x^2 + y^2)/2)) - exp((cos(2 pi x) + cos(2 pi y))/2) + e + 20",
            lambda x, y: (
                -20 * exp(-0.2 * sqrt((x**2 + y**2) / 2))
                - exp((cos(2 * pi * x) + cos(2 * pi * y)) / 2)
                + (jnp.e + 20)
            ),
        ),
        "the six-hump camel (tuned on)": (
            "(4 - 2.1x^2 + x^4/3) x^2 + x y + (4y^2 - 4) y^2",
            lambda x, y: (4 - 2.1 * x**2 + x**4 / 3) * x**2 + x * y + (4 * y**2 - 4) * y**2,
        ),
        "ln and exp (tuned on)": (
            "ln(1 + exp(x - y)) + ln(1 + x^2 + y^2) - exp(-x^2)",
            lambda x, y: log(1 + exp(x - y)) + log(1 + x**2 + y**2) - exp(-(x**2)),
        ),
        "a quartic (tuned on)": (
            "(x^4 - 16x^2 + 5x + y^4 - 16y^2 + 5y)/2 + x y",
            lambda x, y: (x**4 - 16 * x**2 + 5 * x + y**4 - 16 * y**2 + 5 * y) / 2 + x * y,
        ),
        "a dip beside a hill (tuned on)": (
            "x exp(-x^2 - y^2) + (x^2 + y^2)/20",
            lambda x, y: x * exp(-(x**2) - y**2) + (x**2 + y**2) / 20,
        ),
        "a tilted bowl (tuned on)": (
            "(x + 2y - 7)^2 + (2x + y - 5)^2",
            lambda x, y: (x + 2 * y - 7) ** 2 + (2 * x + y - 5) ** 2,
        ),
        "a sextic (tuned on)": (
            "2x^2 - 1.05x^4 + x^6/6 + x y + y^2 + x^2 y^2/10",
            lambda x, y: 2 * x**2 - 1.05 * x**4 + x**6 / 6 + x * y + y**2 + x**2 * y**2 / 10,
        ),
        "a bent valley": (
            "(y - x^2/2)^2 + (x - 1)^4/5 + x y/4",
            lambda x, y: (y - x**2 / 2) ** 2 + (x - 1) ** 4 / 5 + x * y / 4,
        ),
        "a ring with a cubic": (
            "(x^2 + y^2 - 4)^2 + x^3 - 3x y^2",
            lambda x, y: (x**2 + y**2 - 4) ** 2 + x**3 - 3 * x * y**2,
        ),
        "a well in a slope": (
            "(x + y)^2/10 + y^2 - 4 exp(-(x - 2)^2 - y^2/3)",
            lambda x, y: (x + y) ** 2 / 10 + y**2 - 4 * exp(-((x - 2) ** 2) - y**2 / 3),
        ),
        "ripples in a bowl": (
            "x^2 + y^2 - 10 cos(2 pi x) - 10 cos(2 pi y) + sin(x y)",
            lambda x, y: x**2 + y**2 - 10 * cos(2 * pi * x) - 10 * cos(2 * pi * y) + sin(x * y),
        ),
        "two exponential walls": (
            "exp(x - y/2) + exp(y - 1) - x - y",
            lambda x, y: exp(x - y / 2) + exp(y - 1) - x - y,
        ),
        "a Gaussian ridge (tuned on)": (
            "(1 - y^2) exp(-(x - y)^2/4) + x^2/8 + y^4/10",
            lambda x, y: (1 - y**2) * exp(-((x - y) ** 2) / 4) + x**2 / 8 + y**4 / 10,
        ),
    }


def grid():
    side = np.linspace(-5, 5, SIDE)
    return np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)


def jax_descent(jax, function):
    import optax

    adam, gradient = optax.adam(RATE), jax.grad(lambda point: function(point[0], point[1]))

    def step(carry, _):
        point, state = carry
        update, state = adam.update(gradient(point), state)
        return (optax.apply_updates(point, update), state), None

    def run(start):
        return jax.lax.scan(step, (start, adam.init(start)), length=STEPS)[0][0]

    compiled, starts = jax.jit(jax.vmap(run)), jax.numpy.asarray(grid())
    return lambda: compiled(starts).block_until_ready()


def against_jax():
    import jax

    jax.config.update("jax_enable_x64", True)
    settings = {"optimizer": "adam", "lr": RATE, "eps": 0, "max_steps": STEPS}
    for name, (text, function) in landscapes(jax.numpy).items():
        ours = functools.partial(gdviz.descend_many, text, grid(), **settings)
        theirs = jax_descent(jax, function)
        assert np.median(np.abs(ours().ends - theirs())) < 1e-9, "both must do the same work"
        # Each at its best, in turns: JAX's time can triple for seconds on end.
        turns = [[min(map(milliseconds, [each] * 4)) for each in (ours, theirs)] for _ in range(3)]
        our_time, their_time = np.min(turns, axis=0)
        yield Row(f"65,536 starts × 500 Adam steps on {name}", our_time, "ms")
        peer = f"… times faster than JAX + Optax, at {their_time:.0f} ms"
        yield Row(peer, their_time / our_time, "×", at_least=2)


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
