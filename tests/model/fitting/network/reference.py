"""Networks and losses written afresh for any array library, and tables to train them on."""

import itertools

import numpy as np

from gdviz.model.fitting.samples import CLASS_SAMPLES


def sample(name, rows=None, seed=0):
    made = CLASS_SAMPLES[name]
    table = made.make(type(made.generator)(rows or 200, made.noise, seed=seed))
    return {column: table[column] for column in table.names}


def random_layers(random, sizes):
    return [
        (random.normal(size=(size, fan_in)) / fan_in**0.5, random.normal(size=size) / 3)
        for fan_in, size in itertools.pairwise(sizes)
    ]


def flat(layers):
    return np.concatenate([np.ravel(part) for layer in layers for part in layer])


def outputs(layers, x, activation, xp=np):
    """For rows `x` (rows, inputs)."""
    act = {
        "tanh": xp.tanh,
        "relu": lambda z: xp.where(z.real > 0, z, 0),
        "sigmoid": lambda z: 1 / (1 + xp.exp(-z)),
        "linear": lambda z: z,
    }[activation]
    for weights, biases in layers[:-1]:
        x = act(x @ weights.T + biases)
    return x @ layers[-1][0].T + layers[-1][1]


def loss(name, z, y, xp=np):
    """Analytic wherever it is smooth, so that a complex step gives its derivative."""
    if z.shape[1] > 1:
        true = (z * (y[:, None] == xp.arange(z.shape[1]))).sum(axis=1)
        return (xp.log(xp.exp(z).sum(axis=1)) - true).mean()
    z = z[:, 0]
    size, squares, margin = (z - y) * xp.sign((z - y).real), (z - y) ** 2, 1 - (2 * y - 1) * z
    return {
        "mse": lambda: squares.mean(),
        "half-mse": lambda: squares.mean() / 2,
        "sse": lambda: squares.sum(),
        "half-sse": lambda: squares.sum() / 2,
        "rmse": lambda: xp.sqrt(squares.mean()),
        "norm": lambda: xp.sqrt(squares.sum()),
        "mae": lambda: size.mean(),
        "huber": lambda: xp.where(size.real <= 1, squares / 2, size - 0.5).mean(),
        "log": lambda: (xp.log(1 + xp.exp(z)) - y * z).mean(),
        "hinge": lambda: xp.where(margin.real > 0, margin, 0).mean(),
    }[name]()
