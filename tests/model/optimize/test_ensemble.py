from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.jit.kernel import SIGNATURE, Kernel
from gdviz.model.objectives.formula import Function
from gdviz.model.objectives.objective import Objective
from gdviz.model.objectives.quadratic import Quadratic
from gdviz.model.optimize import OPTIMIZERS, Limits, Method, descend, descend_many

HIMMELBLAU = Function("(x^2 + y - 11)^2 + (x + y^2 - 7)^2")
STARTS = np.random.default_rng(0).uniform(-5, 5, (70, 2))


def assert_agrees(many, runs):
    assert many.status.tolist() == [run.status for run in runs]
    assert many.steps.tolist() == [run.steps for run in runs]
    np.testing.assert_array_equal(many.ends, [run.path[-1] for run in runs])


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_every_optimizer_agrees_start_by_start(name):
    starts = STARTS if OPTIMIZERS[name].elementwise else STARTS[:20]
    method, limits = Method(name, 0.02), Limits(max_steps=300)
    many = descend_many(HIMMELBLAU, starts, method, limits)
    assert_agrees(many, [descend(HIMMELBLAU, start, method, limits) for start in starts])


def test_every_status_agrees_across_rates():
    function = Function("(x^2 - 1)^2 + y^2 - ln(y + 4) + ln(1 + e^x) + sin(x y)/9")
    rates, limits = np.geomspace(1e-4, 0.6, len(STARTS)), Limits(max_steps=300)
    starts = STARTS * [0.3, 1]
    many = descend_many(function, starts, limits=limits, rates=rates)
    runs = [descend(function, s, Method(lr=r), limits) for s, r in zip(starts, rates, strict=True)]
    assert_agrees(many, runs)
    assert len(set(many.status)) == 5


@pytest.mark.parametrize("text", ["a x^4 - 3x^2 + x", "x1^2 + a x2^4 + sin(x3 x4) + exp(x5) - x5"])
@pytest.mark.parametrize("eps", [0, 1e-3])
@pytest.mark.parametrize("ascend", [False, True])
def test_a_typed_rule_that_reuses_its_names_agrees(text, eps, ascend):
    rule = "c = beta^t; m = c m + (1 - c) g; c = c/2; lr = lr (1 + c); x = x - lr m"
    function, method = Function(text, {"a": 2}), Method("custom", 0.05, rule=rule)
    starts, limits = STARTS.ravel()[:100].reshape(-1, function.dimension) / 3, Limits(eps, 400)
    many = descend_many(function, starts, method, limits, ascend=ascend)
    assert_agrees(many, [descend(function, at, method, limits, ascend=ascend) for at in starts])


def test_short_runs_that_are_judged_by_longer_ones_agree():
    function, limits = Function("cos(3x) + x^2/5 + y^2/9"), Limits(max_steps=12)
    many = descend_many(function, STARTS, Method(lr=1.5), limits)
    assert_agrees(many, [descend(function, start, Method(lr=1.5), limits) for start in STARTS])
    assert set(many.status) == {"oscillating", "step-limit"}


def test_a_long_formula_agrees_past_the_series_that_its_kernel_holds():
    function = Function(" + ".join(f"sin({k}x + y)/{k}^2" for k in range(1, 13)))
    limits = Limits(max_steps=20)
    many = descend_many(function, STARTS[:20], limits=limits)
    assert_agrees(many, [descend(function, start, limits=limits) for start in STARTS[:20]])


def test_a_map_of_rate_against_momentum_is_one_call():
    rates, betas = (grid.ravel() for grid in np.meshgrid(np.linspace(0.1, 2, 12), [0, 0.3, 0.8]))
    many = descend_many(
        Function("x^2"), np.ones(36), Method("momentum"), rates=rates, settings={"momentum": betas}
    )
    assert ((many.status == "converged") == (rates < 1 + betas)).all()


@pytest.mark.parametrize("name", ["gd", "momentum", "nesterov"])
@pytest.mark.parametrize("steps", [10, 50, 2000])
def test_a_stable_rate_is_never_blamed(name, steps):
    random = np.random.default_rng(0)
    bowl = Quadratic(random.normal(size=(3, 3)), random.normal(size=3))
    limit = Method(name).stability / np.linalg.norm(bowl.factor, 2) ** 2
    rates, starts = limit * (1 - np.geomspace(1e-6, 0.99, 300)), random.normal(size=(300, 3))
    many = descend_many(bowl, starts, Method(name), Limits(max_steps=steps), rates=rates)
    assert set(many.status) <= {"converged", "step-limit"}


def test_runs_keep_their_places_as_others_finish():
    starts = np.random.default_rng(1).permutation(np.geomspace(1e-6, 1e6, 20_000))
    many = descend_many(Function("x^2"), starts, Method(lr=0.05))
    steps = np.ceil(np.log(1e-5 / (2 * starts)) / np.log(0.9)).clip(0)
    assert (many.steps == steps).all()
    assert many.ends[:, 0] == pytest.approx(starts * 0.9**steps)


@pytest.mark.parametrize("name", ["gd", "newton", "line-search", "bfgs"])
def test_recorded_paths_stay_at_their_ends(name):
    many = descend_many(HIMMELBLAU, STARTS[:20], Method(name), record=True)
    for start, path in zip(STARTS[:20], many.paths, strict=True):
        run = descend(HIMMELBLAU, start, Method(name))
        assert (path[: run.steps + 1] == run.path).all()
        assert (path[run.steps :] == run.path[-1]).all()


def test_no_starts_give_no_ends():
    assert descend_many(HIMMELBLAU, []).ends.shape == (0, 2)


@pytest.mark.parametrize(
    "options", [{"rates": [0.1]}, {"rates": -np.ones(70)}, {"settings": {"beta1": np.zeros(70)}}]
)
def test_bad_rates_and_settings_are_refused(options):
    with pytest.raises(InputError):
        descend_many(HIMMELBLAU, STARTS, **options)


@pytest.mark.parametrize("name", ["gd", "newton", "line-search", "nelder-mead"])
def test_progress_can_cancel(name):
    def cancel(share):
        raise TimeoutError

    endless = (Function("x^3/3 + x + sin x"), np.linspace(-1, 1, 20_000), Method(name, 1e-12))
    with pytest.raises(TimeoutError):
        descend_many(*endless, Limits(0, 10**7), progress=cancel)


def test_threads_compile_and_run_at_once():
    def end(shift):
        return descend(Function(f"cosh(x - {shift})"), shift + 1, Method(lr=0.5)).path[-1, 0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(end, range(12))) == pytest.approx(range(12), abs=1e-4)


@numba.cfunc(SIGNATURE)
def _jolted(count, stride, inputs, outputs, data, step, runs):
    for lane in range(count):
        outputs[lane] = 0
        outputs[stride + lane] = 2 * inputs[lane] + np.sin(step * step * (runs[lane] + 1))


class NoisyBowl(Objective):
    """x², with the gradient jolted by sin(step² (run + 1))."""

    dimension, noisy, kernel = 1, True, Kernel(_jolted.address, 2)

    def evaluate(self, points):
        return Function("x^2").evaluate(points)

    def hessian(self, point):
        return np.array([[2.0]])


def test_each_noisy_run_gets_its_own_draws():
    many = descend_many(NoisyBowl(), np.ones(50), Method(lr=0.1), Limits(max_steps=40))
    ends = np.ones(50)
    for step in range(40):
        ends -= 0.1 * (2 * ends + np.sin(step**2 * np.arange(1, 51)))
    assert many.ends[:, 0] == pytest.approx(ends)


@pytest.mark.parametrize(
    ("start", "lr", "status", "words"),
    [
        (0, 0.1, "step-limit", "hovering near the minimum"),
        (3, 0.1, "step-limit", "hovering near the minimum"),
        (3, 0.001, "step-limit", "improving"),
        (3, 1.05, "diverged", "below 1 "),
    ],
)
def test_noisy_runs_are_judged_by_the_full_objective(start, lr, status, words):
    run = descend(NoisyBowl(), start, Method(lr=lr), Limits(max_steps=400))
    assert (run.status, run.steps) == (status, 400)
    assert words in run.message
    assert run.values == pytest.approx(run.path[:, 0] ** 2)
