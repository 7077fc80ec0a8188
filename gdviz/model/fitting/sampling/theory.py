"""The exact mean and variance of each sampler's estimate of the full gradient."""

import functools
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.messages import InputError, tr
from gdviz.model.base.settings import convert
from gdviz.model.fitting.sampling.samplers import SAMPLERS, Batching
from gdviz.model.objectives.objective import as_numbers

MOST_LISTED = 70_000
_MOST_ROWS_LISTED = 40


@dataclass(frozen=True, eq=False)
class Moments:
    """The `mean` E ĝ, `second_moment` E‖ĝ‖² and `variance` E‖ĝ − Eĝ‖² of a batch's estimate ĝ."""

    mean: Floats
    second_moment: float
    variance: float


@dataclass(frozen=True, eq=False)
class Population:
    """Every row's gradient, (N, d), and the sums that the formulas are written in.

    A loss under a square root is no sum over rows. Its `squares` are the rows' squared residuals
    over their mean. A batch's gradient is then divided by the root of its own estimate of those,
    which the formulas do not allow for.
    """

    gradients: Floats
    squares: Floats | None = None

    @property
    def rows(self) -> int:
        return len(self.gradients)

    @functools.cached_property
    def mean(self) -> Floats:
        """μ, the full gradient."""
        return np.asarray(self.gradients.mean(axis=0))

    @functools.cached_property
    def spread(self) -> float:
        """Σ‖gᵢ − μ‖², which is S − T/N without the cancellation."""
        deviations = self.gradients - self.mean
        return float(np.vdot(deviations, deviations))

    @property
    def sum_of_squares(self) -> float:
        """S = Σ‖gᵢ‖²."""
        return self.spread + self.square_of_sum / self.rows

    @property
    def square_of_sum(self) -> float:
        """T = ‖Σgᵢ‖²."""
        return self.rows**2 * float(np.vdot(self.mean, self.mean))

    def estimates(self, average: Callable[[Floats], Floats]) -> Floats:
        """Each batch's gradient. `average(values)` gives each batch's average of per-row values."""
        estimates = average(self.gradients)
        if self.squares is None:
            return estimates
        roots = np.sqrt(average(self.squares[:, None]))
        return estimates / np.where(roots > 0, roots, 1)

    def moments(self, batching: Batching) -> Moments:
        n, k = self.rows, batching.size
        batching.check(n)
        mean, row_variance = self.mean, self.spread / max(n - 1, 1)
        if batching.sampler == "bernoulli":
            variance = (n - k) / (k * n**2) * self.sum_of_squares
        elif batching.sampler == "replacement":
            variance = self.spread / (k * n)
        elif batching.sampler == "bernoulli-mean":
            empty = chance_of_empty(n, k)
            variance = mean_shrinkage(n, k) * row_variance
            variance += empty * (1 - empty) * float(np.vdot(mean, mean))
            mean = (1 - empty) * mean
        else:
            variance = (n - k) / (k * n) * row_variance
        return Moments(mean, variance + float(np.vdot(mean, mean)), variance)


def batch_moments(gradients: ArrayLike, k: int, sampler: str = "uniform") -> Moments:
    """The exact moments of a minibatch's estimate of the mean gradient.

    gradients: each row's gradient, with shape (N, d), or (N,) in one dimension.
    k: the batch size, from 1 to N. For the Bernoulli samplers it is the expected size.
    sampler: "uniform", "bernoulli", "replacement", "shuffle" or "bernoulli-mean".

    Returns an object with the estimate's `mean` (d,), `second_moment` and `variance`.
    """
    rows = as_numbers(gradients)
    rows = rows[:, None] if rows.ndim == 1 else rows
    if rows.ndim != 2 or not rows.size:
        raise InputError(tr("The gradients must be a table with one row for each data row."))
    if not (np.abs(rows) < 1e140).all():
        raise InputError(tr("The gradients must be finite numbers, small enough to square."))
    return Population(rows).moments(Batching(convert(k, int, "k"), sampler))


def chance_of_empty(n: int, k: int) -> float:
    """q = (1 − k/N)ᴺ, the probability that a Bernoulli batch has no rows."""
    return math.exp(n * math.log1p(-k / n)) if k < n else 0.0


def mean_shrinkage(n: int, k: int) -> float:
    """E[1/m − 1/N] over a Bernoulli batch's size m, counting an empty batch as 0."""
    sizes, chances = size_distribution(n, Batching(k, "bernoulli"))
    sizes, chances = sizes[sizes > 0], chances[sizes > 0]
    return float(chances @ ((n - sizes) / (sizes * float(n))))


def size_distribution(n: int, batching: Batching) -> tuple[Ints, Floats]:
    """The sizes that a full batch can have, short of the vanishingly rare, and their chances."""
    k = batching.size
    if k == n or not SAMPLERS[batching.sampler].flips_coins:
        return np.array([k]), np.ones(1)
    reach = int(12 * math.sqrt(k * (1 - k / n))) + 40
    sizes = np.arange(max(0, k - reach), min(n, k + reach) + 1)
    ratios = (n - sizes[:-1]) / sizes[1:] * (k / (n - k))
    logs = np.concatenate([[0], np.cumsum(np.log(ratios))])
    weights = np.exp(logs - logs.max())
    return sizes, weights / weights.sum()


def inclusion_probabilities(n: int, batching: Batching) -> tuple[float, float]:
    """P₁ and P₂: the chance that one given row, and that two given rows, are in a full batch."""
    k = batching.size
    if n == 1:
        return 1.0, 0.0
    if SAMPLERS[batching.sampler].flips_coins:
        return k / n, (k / n) ** 2
    if batching.sampler == "replacement":
        one = -math.expm1(k * math.log1p(-1 / n))
        either = -math.expm1(k * math.log1p(-2 / n)) if n > 2 else 1.0
        return one, max(2 * one - either, 0.0) if k > 1 else 0.0
    return k / n, k * (k - 1) / (n * (n - 1))


@dataclass(frozen=True, eq=False)
class Listing:
    """Every possible batch: how often it holds each row, its chance, and its estimate."""

    counts: Ints
    chances: Floats
    estimates: Floats

    @property
    def moments(self) -> Moments:
        mean = self.chances @ self.estimates
        second_moment = self.chances @ np.square(self.estimates).sum(axis=1)
        variance = self.chances @ np.square(self.estimates - mean).sum(axis=1)
        return Moments(mean, float(second_moment), float(variance))


def list_batches(population: Population, batching: Batching) -> Listing | None:
    """All the batches that the sampler can draw, or None where there are too many to list."""
    batching.check(population.rows)
    every = _every_batch(population.rows, batching.size, batching.sampler)
    if every is None:
        return None
    counts, chances, weights = every
    return Listing(counts, chances, population.estimates(lambda rows: weights @ rows))


@functools.lru_cache(maxsize=1)
def _every_batch(n: int, k: int, sampler: str) -> tuple[Ints, Floats, Floats] | None:
    """Counts, chances, and each row's weight in each estimate. They hold at any point."""
    if n > _MOST_ROWS_LISTED and (k > 2 or n > 8 * _MOST_ROWS_LISTED):
        return None
    if SAMPLERS[sampler].flips_coins and k < n:
        if 2**n > MOST_LISTED:
            return None
        counts = (np.arange(2**n)[:, None] >> np.arange(n)) & 1
        sizes = counts.sum(axis=1)
        chances = (k / n) ** sizes * (1 - k / n) ** (n - sizes)
        divisors = k if sampler == "bernoulli" else np.maximum(sizes, 1)[:, None]
        return counts, chances, counts / divisors
    repeats = sampler == "replacement"
    total = math.comb(n + k - 1 if repeats else n, k)
    if total * max(n, _MOST_ROWS_LISTED) > MOST_LISTED * _MOST_ROWS_LISTED:
        return None
    choose = itertools.combinations_with_replacement if repeats else itertools.combinations
    cells = np.array(list(choose(range(n), k))) + n * np.arange(total)[:, None]
    counts = np.bincount(cells.ravel(), minlength=total * n).reshape(total, n)
    # A batch with repeated rows can be drawn in fewer orders.
    factorials = np.array([math.factorial(count) for count in range(k + 1)], float)
    orders = 1 / factorials[counts].prod(axis=1)
    return counts, orders / orders.sum(), counts / k
