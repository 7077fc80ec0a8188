import itertools
import math
import tracemalloc
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from gdviz.model.base.messages import InputError
from gdviz.model.fitting.sampling.samplers import SAMPLERS, Batching, draw_batches


def chances(sampler, n, k):
    """That one given row, and that two given rows, are in a batch."""
    if sampler.startswith("bernoulli"):
        return k / n, (k / n) ** 2
    if sampler == "replacement":
        return 1 - (1 - 1 / n) ** k, 1 - 2 * (1 - 1 / n) ** k + (1 - 2 / n) ** k
    return k / n, k * (k - 1) / (n * (n - 1))


@pytest.mark.parametrize("sampler", SAMPLERS)
@pytest.mark.parametrize(("n", "k"), [(2, 1), (6, 2), (6, 6), (33, 3), (40, 8), (70, 35)])
def test_rows_and_pairs_come_up_with_their_inclusion_probabilities(sampler, n, k):
    count = 60_000
    draws = Batching(k, sampler, seed=1).draw(n, np.arange(count))
    present = np.zeros((count, n))
    present[np.repeat(np.arange(count), draws.sizes), draws.rows] = 1
    one, two = chances(sampler, n, k)
    expected = np.where(np.eye(n), one, two).clip(0, 1)
    errors = np.sqrt(expected * (1 - expected) / count)
    assert (np.abs(present.T @ present / count - expected) <= 4.8 * errors + 1e-12).all()


@pytest.mark.parametrize("sampler", ["uniform", "shuffle"])
def test_every_subset_is_equally_likely(sampler):
    counts = Counter(frozenset(rows.tolist()) for rows in draw_batches(6, 3, sampler, 20_000))
    assert len(counts) == math.comb(6, 3)
    assert stats.chisquare(list(counts.values())).pvalue > 1e-3


def test_every_order_of_a_small_shuffle_is_equally_likely():
    counts = Counter(tuple(rows.tolist()) for rows in draw_batches(5, 5, "shuffle", 24_000))
    assert set(counts) == set(itertools.permutations(range(5)))
    assert stats.chisquare(list(counts.values())).pvalue > 1e-3


@pytest.mark.parametrize("n", [33, 36, 37, 100])
def test_neighbouring_places_of_a_keyed_shuffle_hold_any_ordered_pair(n):
    epochs = np.arange(400_000) * math.ceil(n / 2)
    pairs = Batching(2, "shuffle").draw(n, epochs).rows.reshape(-1, 2)
    counts = np.bincount(pairs @ [n, 1], minlength=n * n).reshape(n, n)
    assert stats.chisquare(counts[~np.eye(n, dtype=bool)]).pvalue > 1e-3


@pytest.mark.parametrize(("n", "k"), [(1, 1), (7, 3), (32, 5), (33, 5), (10_001, 400)])
def test_a_shuffled_epoch_holds_each_row_once(n, k):
    per_epoch = math.ceil(n / k)
    batches = draw_batches(n, k, "shuffle", 2 * per_epoch)
    first, second = np.concatenate(batches[:per_epoch]), np.concatenate(batches[per_epoch:])
    assert sorted(first) == sorted(second) == list(range(n))
    assert n == 1 or (first != second).any()
    assert len(batches[per_epoch - 1]) == (n % k or k)


def test_bernoulli_sizes_are_binomial_and_may_be_zero():
    sizes = np.bincount([len(rows) for rows in draw_batches(6, 2, "bernoulli", 20_000)])
    assert stats.chisquare(sizes, 20_000 * stats.binom.pmf(range(7), 6, 1 / 3)).pvalue > 1e-3


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_any_step_replays_and_seeds_and_runs_differ(sampler):
    batching = Batching(8, sampler, seed=3)
    batches = draw_batches(1001, 8, sampler, 300, seed=3)
    assert batching.draw(1001, [277]).rows.tolist() == batches[277].tolist()
    assert draw_batches(1001, 8, sampler, 1, seed=4)[0].tolist() != batches[0].tolist()
    assert np.diff(batching.rows_read(1001, 300)).tolist() == [len(rows) for rows in batches]


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_a_draw_from_a_huge_table_takes_little_memory(sampler):
    draw_batches(10, 8, sampler)
    tracemalloc.start()
    rows = np.concatenate(draw_batches(10**12, 8, sampler, 50))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000
    assert 0 <= rows.min() < 10**11 < 9 * 10**11 < rows.max() < 10**12


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"k": 0}, "from 1 to the number of rows, 6"),
        ({"k": 7}, "from 1 to the number of rows, 6"),
        ({"k": 2.5}, "k must be a whole number"),
        ({"n": 0}, "n must be at least 1"),
        ({"count": -1}, "count must be at least 0"),
        ({"sampler": "bernouli"}, "Did you mean bernoulli"),
        ({"seed": -1}, "seed must be at least 0"),
        ({"n": 10**9, "k": 10**9}, "at once"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        draw_batches(**{"n": 6, "k": 2, **change})
