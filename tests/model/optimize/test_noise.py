"""Gradient noise on a typed or Python function."""

import numpy as np
import pytest
from scipy import stats

import gdviz
from gdviz.model.analysis.basins.maps import basin_map, basins_of
from gdviz.model.analysis.sweeps import rate_sweep
from gdviz.model.labs.function import FunctionScene, solve
from gdviz.model.optimize import Limits, Method


def test_each_partial_gets_its_own_normal_number():
    run = gdviz.descend("x^2 + y^2 + z^2", (1, 1, 1), noise=2, seed=4, max_steps=20_000)
    noise = run.gradients - 2 * run.path
    assert all(stats.kstest(column, "norm", (0, 2)).pvalue > 0.001 for column in noise.T)
    assert np.corrcoef(np.c_[noise[1:], noise[:-1]].T) == pytest.approx(np.eye(6), abs=0.03)
    assert run.values == pytest.approx((run.path**2).sum(axis=1))


def test_runs_settle_to_the_variance_that_theory_gives():
    curvature, lr, size = 3, 0.2, 2
    many = gdviz.descend_many("3x^2/2", np.ones(20_000), lr=lr, noise=size, max_steps=60)
    expected = lr * size**2 / (curvature * (2 - lr * curvature))
    assert many.ends.var() == pytest.approx(expected, rel=0.04)


def test_the_seed_alone_chooses_the_noise():
    def end(f="x^2", seed=4, **more):
        return gdviz.descend(f, 1, noise=1, seed=seed, max_steps=50, **more).path[-1, 0]

    assert end() == end() != end(seed=5)
    assert end(lambda x: x[0] ** 2, gradient=lambda x: 2 * x) == pytest.approx(end())
    assert gdviz.descend_many("x^2", [1, 1], noise=1, seed=4, max_steps=50).ends[0, 0] == end()


def test_a_noisy_run_hovers_and_never_converges():
    steady = gdviz.descend("x^2 + 2y^2", (3, 1), lr=0.1, noise=1, eps=0.5, max_steps=2000)
    decaying = gdviz.descend(
        "x^2 + 2y^2", (3, 1), lr=0.1, noise=1, eps=0.5, max_steps=2000, schedule="cosine"
    )
    assert steady.status == "step-limit" and "hovering near the minimum" in steady.message
    assert decaying.values[-50:].mean() < steady.values[-50:].mean() / 5
    assert gdviz.race(steady, decaying).paths[1].tolist() == decaying.path.tolist()
    assert gdviz.descend("x^2", 1, lr=1.2, noise=1).status == "diverged"


def test_basins_and_sweeps_use_the_noise():
    def spec(noise):
        limits, runners = Limits(max_steps=500), (Method(lr=0.05),)
        scene = FunctionScene(
            "(x^2 - 1)^2", start=(0.5,), limits=limits, runners=runners, noise=noise
        )
        return solve(scene).sweep_spec(0)

    def changes_of_basin(noise):
        found = basin_map(basins_of(spec(noise), (0,)), (-1.5, 1.5, 0, 1), 100, 1)
        assert sorted(found.minima.points[:, 0]) == pytest.approx([-1, 1])
        assert (found.fates >= 0).all()
        return np.count_nonzero(np.diff(found.fates))

    assert changes_of_basin(0.01) == 1 and changes_of_basin(3.5) > 10
    assert rate_sweep(spec(1)).best_rate < rate_sweep(spec(0)).best_rate


def test_a_noisy_run_keeps_to_its_region_and_hovers_at_the_constrained_minimum():
    run = gdviz.descend(
        "(x-2)^2 + (y-1)^2", (0, 0), subject_to="x^2 + y^2 <= 1", noise=1, max_steps=2000
    )
    assert np.linalg.norm(run.path, axis=1).max() <= 1 + 1e-12
    assert run.path[1000:].mean(axis=0) == pytest.approx(np.array([2, 1]) / 5**0.5, abs=0.03)
    assert "hovering near the minimum" in run.message
