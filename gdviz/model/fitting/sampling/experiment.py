"""Tests a sampler for bias: draws many batches at one point, and compares them with the theory."""

import functools
from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import checked
from gdviz.model.fitting.sampling.samplers import MOST_DRAWN, SAMPLERS, Batching, Draws
from gdviz.model.fitting.sampling.theory import (
    Listing,
    Moments,
    Population,
    inclusion_probabilities,
    list_batches,
    size_distribution,
)

MOST_ESTIMATES = 100_000
TRACKED_ROWS = 40
_ROWS_PER_MEASURED_POINT = 100_000


@dataclass(frozen=True, eq=False)
class Frequencies:
    """How often each of the first `TRACKED_ROWS` rows, and each pair of them, was in a batch."""

    rows: Floats
    pairs: Floats  # Symmetric, with NaN on the diagonal.
    row_probability: float
    pair_probability: float


@dataclass(frozen=True, eq=False)
class SizeHistogram:
    """For each batch size, the share of the draws that had it, and its exact probability."""

    sizes: Ints
    shares: Floats
    probabilities: Floats


@dataclass(frozen=True, eq=False)
class Experiment:
    """The gradient `estimates` of many batches, one to a row, and statistics of those batches."""

    population: Population
    batching: Batching
    estimates: Floats
    frequencies: Frequencies
    histogram: SizeHistogram
    notes: tuple[str, ...]

    @property
    def full_gradient(self) -> Floats:
        return self.population.mean

    @functools.cached_property
    def running_mean(self) -> Floats:
        counts = np.arange(1, len(self.estimates) + 1)
        return np.asarray(self.estimates.cumsum(axis=0) / counts[:, None])

    @functools.cached_property
    def covariance(self) -> Floats:
        deviations = self.estimates - self.running_mean[-1]
        return np.asarray(deviations.T @ deviations / max(len(deviations) - 1, 1))

    @property
    def theory(self) -> Moments:
        return self.population.moments(self.batching)

    @functools.cached_property
    def measured(self) -> Moments:
        second_moment = float(np.square(self.estimates).sum(axis=1).mean())
        return Moments(self.running_mean[-1], second_moment, float(self.covariance.trace()))

    @functools.cached_property
    def standard_errors(self) -> Moments:
        """The standard error of each number in `measured`; NaN after a single draw."""
        squares = np.square(self.estimates).sum(axis=1)
        deviations = np.square(self.estimates - self.running_mean[-1]).sum(axis=1)
        errors = _standard_errors(np.column_stack([self.estimates, squares, deviations]))
        return Moments(errors[:-2], float(errors[-2]), float(errors[-1]))

    @functools.cached_property
    def listing(self) -> Listing | None:
        return list_batches(self.population, self.batching)

    def ellipse(self, axes: tuple[int, int] = (0, 1)) -> Floats:
        """The outline (m, 2) of the ellipse of two standard deviations, round the mean."""
        variances, directions = np.linalg.eigh(self.covariance[np.ix_(axes, axes)])
        angles = np.linspace(0, 2 * np.pi, 97)
        circle = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
        outline = circle * np.sqrt(variances.clip(0)) @ directions.T
        return np.asarray(outline + self.running_mean[-1].take(axes))


def experiment(
    population: Population, batching: Batching, count: int, progress: Progress = no_progress
) -> Experiment:
    """Draw `count` batches with the sampler that fits use.

    A smaller count gives a prefix of them.
    """
    n, notes = population.rows, []
    batching.check(n)
    count = checked(count, int, "count", least=1, most=MOST_ESTIMATES)
    if count * batching.size > MOST_DRAWN:
        count = max(1, MOST_DRAWN // batching.size)
        notes.append(tr("Batches this large are slow to draw, so {count:,} were.", count=count))
    if batching.sampler == "shuffle":
        notes.append(
            tr(
                "Only full batches are counted. Those of one epoch share no rows, so the mean "
                "settles sooner than its standard error suggests."
            )
        )
    if population.squares is not None:
        notes.append(
            tr(
                "A loss under a square root is no sum over rows, so its batch gradients are "
                "biased: they miss the formulas, which hold for the squared losses."
            )
        )
    tracked = min(n, TRACKED_ROWS)
    together = np.zeros((tracked, tracked))
    estimates, sizes, done = [], [], 0
    for draws in batching.draw_in_parts(n, _full_steps(n, batching, count)):
        estimates.append(population.estimates(draws.averages))
        sizes.append(draws.sizes)
        together += _times_together(draws, tracked)
        done += len(draws.sizes)
        progress(done / count)
    rows = together.diagonal() / count
    np.fill_diagonal(together, np.nan)
    frequencies = Frequencies(rows, together / count, *inclusion_probabilities(n, batching))
    histogram = _histogram(n, batching, np.concatenate(sizes))
    return Experiment(
        population, batching, np.concatenate(estimates), frequencies, histogram, tuple(notes)
    )


@dataclass(frozen=True, eq=False)
class VarianceCurve:
    """One sampler's variance against k: by formula, and measured at a few sizes."""

    sizes: Ints
    variances: Floats
    measured_sizes: Ints
    measured: Floats
    standard_errors: Floats


def variance_curves(
    population: Population, seed: int = 0, progress: Progress = no_progress
) -> dict[str, VarianceCurve]:
    n = population.rows
    sizes = np.union1d(spaced_counts(n, 80), np.linspace(1, n, 40).astype(np.int64))
    measured_sizes = spaced_counts(min(n, _ROWS_PER_MEASURED_POINT // 50), 7)
    curves: dict[str, VarianceCurve] = {}
    for sampler in SAMPLERS:
        batching = Batching(1, sampler, seed)
        variances = [population.moments(replace(batching, size=k)).variance for k in sizes]
        points = [_measure(population, replace(batching, size=k)) for k in measured_sizes]
        curves[sampler] = VarianceCurve(
            sizes, np.array(variances), measured_sizes, *np.transpose(points)
        )
        progress(len(curves) / len(SAMPLERS))
    return curves


def _measure(population: Population, batching: Batching) -> tuple[float, float]:
    trial = experiment(population, batching, min(2000, _ROWS_PER_MEASURED_POINT // batching.size))
    return trial.measured.variance, trial.standard_errors.variance


def spaced_counts(most: int, count: int) -> Ints:
    """Whole numbers from 1 to `most`, evenly spread on a logarithmic axis."""
    return np.unique(np.geomspace(1, most, count).round().astype(np.int64))


def _full_steps(n: int, batching: Batching, count: int) -> Ints:
    """The first `count` steps, passing over the short batch that may end a shuffled epoch."""
    steps = np.arange(count)
    if batching.sampler == "shuffle" and n % batching.size:
        steps += steps // (n // batching.size)
    return steps


def _times_together(draws: Draws, tracked: int) -> Floats:
    """For each pair of the first `tracked` rows, how many batches held both."""
    batches = np.repeat(np.arange(len(draws.sizes)), draws.sizes)
    wanted = draws.rows < tracked
    present = np.zeros((len(draws.sizes), tracked), np.float32)
    present[batches[wanted], draws.rows[wanted]] = 1
    return (present.T @ present).astype(float)


def _histogram(n: int, batching: Batching, drawn: Ints) -> SizeHistogram:
    sizes, probabilities = size_distribution(n, batching)
    shares = np.bincount(drawn - sizes[0], minlength=len(sizes)) / len(drawn)
    visible = np.flatnonzero((shares > 0) | (probabilities > 1e-4 * probabilities.max()))
    shown = slice(visible[0], visible[-1] + 1)
    return SizeHistogram(sizes[shown], shares[shown], probabilities[shown])


def _standard_errors(samples: Floats) -> Floats:
    if len(samples) < 2:
        return np.full(samples.shape[1], np.nan)
    return np.asarray(samples.std(axis=0, ddof=1) / np.sqrt(len(samples)))
