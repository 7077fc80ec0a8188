"""A network's script is run, and must retrace the training that gdviz did."""

import pytest

import gdviz
from tests.export.test_script import assert_retraced
from tests.model.fitting.network.reference import sample


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("moons", {"loss": "log"}),
        ("moons", {"loss": "hinge", "activation": "relu", "lr": 0.1, "standardize": False}),
        ("three-classes", {"loss": "log", "activation": "sigmoid", "batch": 7, "l2": 0.1}),
        ("xor", {"loss": "huber", "delta": 0.2, "degree": 2, "l1": 0.01, "validation": 0.3}),
        ("xor", {"loss": "rmse", "activation": "linear", "optimizer": "momentum", "l2": 0.1}),
        ("xor", {"loss": "half-sse", "batch": 2, "sampler": "bernoulli", "optimizer": "gd"}),
    ],
)
def test_the_script_trains_the_same_network(name, settings, capsys):
    net = gdviz.fit(sample(name, 40), layers=(4, 3), max_steps=40, **settings)
    assert_retraced(net._result)
    if "l1" not in settings:
        assert float(capsys.readouterr().out.split()[-1]) == pytest.approx(net.run.values[-1])
