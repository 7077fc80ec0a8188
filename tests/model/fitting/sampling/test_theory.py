import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gdviz.model.base.messages import InputError
from gdviz.model.fitting.sampling.cost import Workload, byte_size
from gdviz.model.fitting.sampling.experiment import experiment, variance_curves
from gdviz.model.fitting.sampling.formulas import formulas
from gdviz.model.fitting.sampling.samplers import SAMPLERS, Batching
from gdviz.model.fitting.sampling.theory import (
    Population,
    batch_moments,
    inclusion_probabilities,
    list_batches,
)

REFERENCE = np.array([(1, 2), (-3, 0.5), (2, -1), (0, 4), (5, 1), (-1, -2)])


@pytest.mark.parametrize(
    ("k", "uniform", "bernoulli", "replacement", "share"),
    [
        (1, 10.0347222, 9.2013889, 10.0347222, 0.6651020),
        (2, 4.0138889, 3.6805556, 5.0173611, 0.9122085),
        (3, 2.0069444, 1.8402778, 3.3449074, 0.9843750),
        (6, 0, 0, 1.6724537, 1),
    ],
)
def test_the_reference_table(k, uniform, bernoulli, replacement, share):
    variances = [batch_moments(REFERENCE, k, name).variance for name in list(SAMPLERS)[:4]]
    assert variances == pytest.approx([uniform, bernoulli, replacement, uniform], abs=1e-7)
    mean = batch_moments(REFERENCE, k, "bernoulli-mean").mean
    assert mean / [2 / 3, 3 / 4] == pytest.approx([share, share], abs=1e-7)


def every_outcome(n, k, sampler):
    """Rows, divisor and chance, straight from each sampler's definition."""
    if sampler.startswith("bernoulli"):
        for size in range(n + 1):
            for rows in itertools.combinations(range(n), size):
                divisor = k if sampler == "bernoulli" else max(size, 1)
                yield rows, divisor, (k / n) ** size * (1 - k / n) ** (n - size)
        return
    repeats = sampler == "replacement"
    every = list(
        itertools.product(range(n), repeat=k) if repeats else itertools.permutations(range(n), k)
    )
    yield from ((rows, k, 1 / len(every)) for rows in every)


@pytest.mark.parametrize("sampler", SAMPLERS)
@given(st.integers(1, 5).flatmap(lambda n: arrays(float, (n, 2), elements=st.floats(-50, 50))))
def test_formulas_equal_full_enumeration(sampler, gradients):
    n = len(gradients)
    for k in range(1, n + 1):
        batches, divisors, chances = zip(*every_outcome(n, k, sampler), strict=True)
        counts = np.array([[rows.count(row) for row in range(n)] for rows in batches])
        estimates = counts @ gradients / np.c_[list(divisors)]
        mean, second = chances @ estimates, chances @ (estimates**2).sum(axis=1)
        listed = list_batches(Population(gradients), Batching(k, sampler)).moments
        for moments in batch_moments(gradients, k, sampler), listed:
            assert moments.mean == pytest.approx(mean, abs=1e-9)
            assert moments.second_moment == pytest.approx(second, abs=1e-8)
            assert moments.variance == pytest.approx(second - mean @ mean, abs=1e-8)
        one, two = inclusion_probabilities(n, Batching(k, sampler))
        assert one == pytest.approx(np.dot(chances, counts[:, 0] > 0))
        assert n == 1 or two == pytest.approx(np.dot(chances, counts[:, :2].all(axis=1)))


def test_variance_survives_a_huge_common_gradient():
    assert batch_moments(REFERENCE + 1e9, 2).variance == pytest.approx(4.0138889)


@pytest.mark.parametrize("gradients", [[], [[1, 2], [3]], [[np.nan]], "text", [[[1]]], [[1e300]]])
def test_bad_gradients_are_refused(gradients):
    with pytest.raises(InputError):
        batch_moments(gradients, 1)


@pytest.mark.parametrize("sampler", SAMPLERS)
@pytest.mark.parametrize("k", [1, 4])
def test_the_experiment_agrees_with_the_theory(sampler, k):
    trial = experiment(Population(REFERENCE), Batching(k, sampler), 100_000)
    for name in "mean", "second_moment", "variance":
        gap = getattr(trial.measured, name) - getattr(trial.theory, name)
        assert np.all(np.abs(gap) <= 4 * getattr(trial.standard_errors, name))
    assert trial.covariance == pytest.approx(np.cov(trial.estimates.T))
    seen = trial.frequencies
    assert seen.rows == pytest.approx(seen.row_probability, abs=0.007)
    assert seen.pairs[np.triu_indices(6, 1)] == pytest.approx(seen.pair_probability, abs=0.007)
    assert trial.histogram.shares == pytest.approx(trial.histogram.probabilities, abs=0.007)
    offsets = trial.ellipse() - trial.measured.mean
    assert (offsets @ np.linalg.inv(trial.covariance) * offsets).sum(axis=1) == pytest.approx(4)


def test_dividing_by_the_size_drawn_visibly_misses():
    trial = experiment(Population(REFERENCE), Batching(1, "bernoulli-mean"), 100_000)
    assert (trial.full_gradient - trial.measured.mean > 20 * trial.standard_errors.mean).all()


def test_one_empty_draw_is_an_experiment_too():
    trials = [experiment(Population(REFERENCE), Batching(1, "bernoulli", s), 1) for s in range(20)]
    empty = next(trial for trial in trials if not trial.frequencies.rows.any())
    assert empty.estimates.tolist() == [[0, 0]]
    assert np.isnan(empty.standard_errors.variance)


def test_measured_variances_lie_on_the_curves():
    gradients = np.random.default_rng(0).normal(1, 1, (30, 3))
    for curve in variance_curves(Population(gradients)).values():
        expected = np.interp(curve.measured_sizes, curve.sizes, curve.variances)
        assert (np.abs(curve.measured - expected) <= 4 * curve.standard_errors + 1e-12).all()


@pytest.mark.parametrize("sampler", SAMPLERS)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # From importing ziamath.
def test_formulas_typeset_and_end_in_their_values(sampler):
    trial = experiment(Population(REFERENCE), Batching(2, sampler), 1)
    lines = formulas(trial.population, trial.batching)
    (variance,) = (line for line in lines if line.startswith(r"\mathrm{Var}"))
    from ziamath import Latex

    assert all(Latex(line).svg() for line in lines)
    assert "66.25" in variance
    assert variance.endswith(f"= {trial.listing.moments.variance:.4g}")


def test_what_a_million_images_cost():
    cost = Workload().cost(32)
    assert (cost.total_bytes, cost.batch_bytes) == (196_608_000_000, 196_608 * 32)
    assert (cost.total_fits, cost.batch_fits, cost.largest_batch) == (False, True, 81_380)
    assert (cost.work_share, byte_size(cost.total_bytes)) == (32e-6, "196.6 GB")
    assert Workload().of_table(342, 4).cost(1).total_bytes == 342 * 4 * 8


@pytest.mark.parametrize("shape", ["28x28", "28 X 28", "(28, 28)", "784", "28*28*1", "28 28"])
def test_shapes_as_people_type_them(shape):
    assert Workload(shape, "float32").cost(1).sample_bytes == 784 * 4


@pytest.mark.parametrize("shape", ["", "3x", "0x4", "-3", "2.5", "wide", "9" * 5000])
def test_bad_shapes_are_refused(shape):
    with pytest.raises(InputError, match="shape"):
        Workload(shape)
