"""The vectorised elementary functions, against mpmath and against NumPy's special values."""

import functools
import math
import platform

import mpmath
import numpy as np
import pytest
from llvmlite import binding

from gdviz.model.jit import elementary, module
from gdviz.model.jit.elementary_series import SERIES
from gdviz.model.jit.module import WIDE, KernelModule

COUNT = 256
# The largest error allowed, in units in the last place.
ULPS = {"exp": 1.1, "log": 1, "log1p": 1.1, "pow": 2, "sin": 1.6, "cos": 1.6, "atan": 1.6}
ULPS |= {"cosh": 2, "sinh": 2, "tanh": 2.6, "tan": 3.2}
SPECIAL = [0.0, 5e-324, 1e-310, 2.3e-308, 1e-200, 0.5, 1.0, 2.0, 3.0, 700.0, 709.78, 709.79, 710.4]
SPECIAL += [711.0, 745.0, 746.0, 2.0**20, 1e22, 1.7e308, math.inf, math.nan]
SPECIAL += [-value for value in SPECIAL]


def evaluate(name, arguments, width):
    kernel = KernelModule(width)
    with kernel.loop(kernel.count, width) as lane:
        values = [kernel.load(kernel.inputs, row, lane) for row in range(len(arguments))]
        kernel.store(elementary.call(kernel.body, name, *values), kernel.outputs, 0, lane)
    count = len(arguments[0])
    padded = np.pad(np.array(arguments), ((0, 0), (0, -count % WIDE)))
    return kernel.compile(1)(padded)[0, :count]


def samples(name, count=COUNT):
    random = np.random.default_rng(1)
    uniform = functools.partial(random.uniform, size=count)
    signs = random.choice([-1.0, 1.0], count)
    anywhere, small = 10 ** uniform(-320, 308), signs * 10 ** uniform(-20, 0)
    if name == "pow":
        bases = [uniform(0, 4), uniform(0.5, 2), anywhere, 1 + 1e-3 * small, uniform(0, 50)]
        powers = [uniform(-5, 5), uniform(-900, 900), uniform(-0.9, 0.9), uniform(-1e5, 1e5)]
        return [np.concatenate(bases), np.concatenate([*powers, uniform(-30, 30)])]
    if name in ("log", "log1p"):
        shift = float(name == "log")
        parts = [anywhere, shift + small, shift + uniform(-1, 3)]
    elif name in ("sin", "cos", "tan", "atan"):
        near_zeros = np.round(uniform(0, 600_000)) * (math.pi / 2)
        parts = [signs * anywhere, small, uniform(-7, 7), uniform(-2e6, 2e6), near_zeros]
    else:
        parts = [
            small,
            uniform(-3, 3),
            uniform(-25, 25),
            uniform(-745 if name == "exp" else -710, 709),
        ]
    return [np.concatenate(parts)]


def worst_error(name, arguments, results):
    reference = getattr(mpmath, "power" if name == "pow" else name)
    with mpmath.workprec(120):
        exact = [reference(*map(mpmath.mpf, row)) for row in zip(*arguments, strict=True)]
        return max(
            float(abs(float(result) - value) / math.ulp(float(value)))
            for result, value in zip(results, exact, strict=True)
        )


@pytest.fixture(params=["this processor", "no fused multiply-add"])
def processor(request, monkeypatch):
    if request.param == "this processor":
        return
    if platform.machine().lower() not in ("x86_64", "amd64"):
        pytest.skip("only x86 has processors without a fused multiply-add")
    plain = binding.Target.from_default_triple().create_target_machine(cpu="x86-64", jit=True)
    monkeypatch.setattr(module, "_COMPILER", plain)
    monkeypatch.setattr(elementary, "_routine", functools.cache(elementary._routine.__wrapped__))


@pytest.mark.parametrize("name", SERIES)
def test_accurate_and_the_same_alone_as_in_a_vector(name, processor):
    arguments = samples(name)
    alone = evaluate(name, arguments, 1)
    assert worst_error(name, arguments, alone) <= ULPS[name]
    # Shuffled, so that ordinary lanes share vectors with those that take the slow path.
    order = np.random.default_rng(2).permutation(len(alone))
    together = evaluate(name, [row[order] for row in arguments], WIDE)
    assert together.tobytes() == alone[order].tobytes()


@pytest.mark.parametrize("width", [1, WIDE])
@pytest.mark.parametrize("name", [*SERIES, "asin"])
def test_zeros_denormals_overflow_and_nan(name, width):
    arguments = [grid.ravel() for grid in np.meshgrid(*[SPECIAL] * (2 if name == "pow" else 1))]
    with np.errstate(all="ignore"):
        expected = getattr(np, name)(*arguments)
    np.testing.assert_allclose(evaluate(name, arguments, width), expected, rtol=1e-15, atol=0)


def test_small_whole_powers_are_exact():
    bases, exponents = (grid.ravel() for grid in np.meshgrid(np.arange(1.0, 21), np.arange(0.0, 9)))
    exact = [int(base) ** int(power) for base, power in zip(bases, exponents, strict=True)]
    assert evaluate("pow", [bases, exponents], WIDE).tolist() == exact
