import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import OPTIMIZERS, Limits, Method, descend

BOWL = Function("x^2 + 2y^2")
LIMITS = Limits(0, 30)


def path_of(method):
    return descend(BOWL, (1, 1.6), method, LIMITS).path


def test_the_example_is_quasi_hyperbolic_momentum():
    point, mean, expected = np.array([1, 1.6]), 0, []
    for _ in range(31):
        expected.append(point)
        gradient = point * [2, 4]
        mean = 0.9 * mean + 0.1 * gradient
        point = point - 0.05 * (0.3 * gradient + 0.7 * mean)
    assert path_of(Method("custom", 0.05)) == pytest.approx(np.array(expected), abs=1e-14)


@pytest.mark.parametrize("name", [name for name in OPTIMIZERS if OPTIMIZERS[name].elementwise])
def test_a_rule_opened_for_editing_runs_as_before(name):
    method = Method(name, 0.05)
    assert (path_of(method.with_rule(method.definition.equations)) == path_of(method)).all()


@pytest.mark.parametrize(
    "text",
    [
        "m = beta m + g\nx = x - lr m",
        "m = beta m + g, x = x - lr m",
        "m *= beta; m += g; x -= lr*m  # as in Python; really",
        "\nvelocity ← friction velocity - lr g\r\nx := x + velocity\n",
        "m = β m + g\nx = x − lr·m",
        "step = lr g - beta (x - old) if(t > 1, 1, 0)\nold = x\nx = x - step",
    ],
)
def test_momentum_in_many_spellings(text):
    expected = path_of(Method("momentum", 0.05))
    assert path_of(Method("custom", 0.05, rule=text)) == pytest.approx(expected, abs=1e-13)


def test_free_names_become_settings():
    method = Method("custom", 0.1, {"limit": 0.5}, rule="g = max(-limit, min(g, limit))\nx -= lr g")
    assert list(method.definition.settings) == ["limit"]
    assert path_of(method)[1] == pytest.approx([0.95, 1.55])


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("m = m + g\nx - lr m", "x - lr m"),
        ("m = m + g\nx = x - lr wobble(m)", "wobble"),
        ("t = 1\nx = x - g", "t"),
        ("m = m + g", "m = m + g"),
    ],
)
def test_mistakes_are_marked_where_they_are(text, marked):
    with pytest.raises(InputError) as caught:
        Method("custom", rule=text)
    assert text[slice(*caught.value.span)] == marked


@pytest.mark.parametrize("text", ["x = x\n" * 31, "x = x" + " " * 4000, "x =", "x = y = g", " "])
def test_overlong_and_empty_rules_are_refused(text):
    with pytest.raises(InputError):
        Method("custom", rule=text)


@pytest.mark.parametrize(
    ("text", "status"),
    [("x = x - lr sqrt(-g)", "undefined"), ("x = x + g", "diverged"), ("x = -x", "oscillating")],
)
def test_broken_rules_get_verdicts(text, status):
    assert descend(BOWL, (1, 1), Method("custom", rule=text), Limits(1e-5, 100)).status == status
