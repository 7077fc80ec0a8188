"""Training a network through `gdviz.fit`, verdict included, beside a compiled JAX scan.

Both take the same plain steps from the same weights on the same batches. JAX is handed its batches
ready-made, and takes the full loss once an epoch; gdviz takes it at the steps that it draws.
Neither's compiling is timed. Times are the processor's, the least of a few runs.
"""

import importlib.util
import time

import numpy as np

import gdviz
from tests.benchmarks.harness import Row
from tests.model.fitting.network import reference

# Hidden layers, activation, inputs, classes, rows, batch size and epochs.
CASES = [
    ((4, 2), "tanh", 2, 2, 250, 10, 1000),
    ((8, 8, 8), "tanh", 2, 2, 250, 10, 1000),
    ((6, 5), "relu", 2, 2, 400, 20, 1000),
    ((12,), "sigmoid", 4, 3, 320, 16, 1000),
    ((16, 16), "tanh", 3, 2, 960, 32, 300),
    ((7, 7, 7, 7), "relu", 5, 4, 300, 5, 300),
    ((10, 6), "tanh", 2, 2, 200, 200, 4000),
    ((32,) * 8, "tanh", 2, 2, 320, 32, 200),
]
RATE = 0.03


def least_ms(action, repeats=3):
    action()
    times = []
    for _ in range(repeats):
        began = time.process_time()
        action()
        times.append(1000 * (time.process_time() - began))
    return min(times)


def jax_training(x, y, batches, activation):
    import jax
    import jax.numpy as jnp

    jax.config.update("jax_enable_x64", True)
    x, y, batches = map(jnp.asarray, (x, y, batches))

    def loss(layers, x, y):
        return reference.loss("log", reference.outputs(layers, x, activation, jnp), y, jnp)

    def step(layers, rows):
        gradient = jax.grad(loss)(layers, x[rows], y[rows])
        return jax.tree.map(lambda w, g: w - RATE * g, layers, gradient), None

    def epoch(layers, batches):
        layers = jax.lax.scan(step, layers, batches)[0]
        return layers, loss(layers, x, y)

    train = jax.jit(lambda layers, batches: jax.lax.scan(epoch, layers, batches))
    return lambda layers: jax.block_until_ready(train(layers, batches))


def against_jax(layers, activation, inputs, classes, rows, batch, epochs):
    random, steps = np.random.default_rng(0), epochs * rows // batch
    x = random.normal(size=(rows, inputs))
    wave = np.sin(x @ random.normal(size=inputs))
    y = (wave.argsort().argsort() * classes // rows).astype(float)
    sizes = (inputs, *layers, classes if classes > 2 else 1)
    start, table = reference.random_layers(random, sizes), {f"x{i}": c for i, c in enumerate(x.T)}
    batches = np.reshape(gdviz.draw_batches(rows, batch, "shuffle", steps), (epochs, -1, batch))
    train = jax_training(x, y, batches, activation)
    settings = {"loss": "log", "standardize": False, "lr": RATE, "max_steps": steps, "start": start}
    settings |= {"batch": batch, "sampler": "shuffle"} if batch < rows else {}
    ours = least_ms(
        lambda: gdviz.fit(table | {"y": y}, layers=layers, activation=activation, **settings)
    )
    theirs = least_ms(lambda: train(start))
    name = f"{'-'.join(map(str, sizes))} {activation}, batches of {batch}"
    return Row(f"{name}: {ours:.0f} ms, JAX {theirs:.0f} ms", theirs / ours, "×", at_least=2)


def measure():
    moons = reference.sample("moons")
    opening = least_ms(lambda: gdviz.fit(moons, layers=(6, 4), loss="log", validation=0.25))
    yield Row("Training 2-6-4-1 on the moons by default", opening, "ms", at_most=100)
    if importlib.util.find_spec("jax"):
        yield from (against_jax(*case) for case in CASES)
