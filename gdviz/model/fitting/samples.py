"""Tables that are made here, from a seed."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import Record, setting
from gdviz.model.tables import Table


@dataclass(frozen=True)
class Generator(Record):
    """Points scattered round the line y = 1.5x + 2."""

    rows: int = setting(
        30,
        tr("Rows"),
        tr("How many points to make."),
        least=1,
        most=1_000_000,
        slider=(2, 10_000),
        log=True,
    )
    noise: float = setting(
        0.8,
        tr("Noise"),
        tr("The standard deviation of the points' scatter."),
        least=0,
        most=1e6,
        slider=(0, 5),
    )
    outliers: int = setting(
        0, tr("Outliers"), tr("How many points lie far off the line."), least=0, slider=(0, 10)
    )
    seed: int = setting(0, tr("Seed"), tr("The same seed gives the same points."), least=0)

    @functools.cached_property
    def table(self) -> Table:
        # With a stream each, more rows or more outliers leave the other points where they were.
        places, scatter, leaps = np.random.default_rng(self.seed).spawn(3)
        x = places.uniform(-1, 4, self.rows)
        y = 1.5 * x + 2 + self.noise * scatter.standard_normal(self.rows)
        y[: self.outliers] += leaps.uniform(6, 12, min(self.outliers, self.rows))
        return Table({"x": x, "y": y})


def four_rows() -> Table:
    """y = x₁ + 2x₂ + 3, exactly."""
    return Table({"x1": [1, 1, 2, 2], "x2": [1, 2, 2, 3], "y": [6, 8, 9, 11]})


def house_prices() -> Table:
    """Made-up areas and prices, whose sizes stretch the loss into a long thin valley."""
    random = np.random.default_rng(4)
    area = random.uniform(35, 180, 40).round()
    price = (60_000 + 2400 * area + random.normal(0, 30_000, 40)).round(-3)
    return Table({"area": area, "price": price})


def wave() -> Table:
    """Points round y = 2 sin(1.5x), which several other frequencies fit a little."""
    x = np.linspace(-5, 5, 60)
    return Table({"x": x, "y": 2 * np.sin(1.5 * x) + np.random.default_rng(1).normal(0, 0.3, 60)})


def two_peaks() -> Table:
    """A low peak beside a high one. A model of one peak can settle on either."""
    x = np.linspace(-3, 3, 40)
    peaks = 1.6 * np.exp(-3 * (x + 1.15) ** 2) + 2.5 * np.exp(-3 * (x - 1.15) ** 2)
    return Table({"x": x, "y": peaks + np.random.default_rng(1).normal(0, 0.1, 40)})


def curve(generator: Generator) -> Table:
    """Points round y = sin πx, spread about evenly over (−1, 1) however many there are."""
    places, scatter = np.random.default_rng(generator.seed).spawn(2)
    golden = (5**0.5 - 1) / 2
    x = 2 * ((golden * np.arange(generator.rows) + places.random()) % 1) - 1
    noise = generator.noise * scatter.standard_normal(generator.rows)
    return Table({"x": x, "y": np.sin(np.pi * x) + noise})


def weighted_features(weights: tuple[float, ...], generator: Generator) -> Table:
    """A noisy weighted sum of x1, x2, …, which have unit variance and correlation ½."""
    places, scatter = np.random.default_rng(generator.seed).spawn(2)
    shared, *own = places.standard_normal((generator.rows, 1 + len(weights))).T
    features = (shared + np.array(own)) / 2**0.5
    y = np.array(weights) @ features + generator.noise * scatter.standard_normal(generator.rows)
    return Table({**{f"x{at}": column for at, column in enumerate(features, 1)}, "y": y})


Points = tuple[Floats, Ints]


def _clouds(centres: list[tuple[float, float]], places: Floats) -> Points:
    classes = np.arange(len(places)) % len(centres)
    return np.array(centres)[classes], classes


def _curves(shape: Callable[[Floats, Ints], Any], places: Floats) -> Points:
    """Two classes in turn, along curves in the complex plane that `places` run through."""
    classes = np.arange(len(places)) % 2
    points = shape(places, classes)
    return np.column_stack([points.real, points.imag]), classes


def _xor(places: Floats) -> Points:
    centres, corner = _clouds([(-1, -1), (-1, 1), (1, 1), (1, -1)], places)
    return centres, corner % 2


@dataclass(frozen=True)
class ClassSample:
    """Points (x1, x2) in classes 0, 1, …: `centres` plus normal scatter, by default of `noise`.

    If `parted`, scatter never takes a point across the line x1 + x2 = 0, or near it.
    """

    label: str
    centres: Callable[[Floats], Points]
    noise: float
    parted: bool = False

    @property
    def generator(self) -> Generator:
        """The size, noise and seed to begin with."""
        return Generator(rows=200, noise=self.noise)

    def make(self, generator: Generator) -> Table:
        # With a stream each, more rows leave the other points where they were.
        places, scatter = np.random.default_rng(generator.seed).spawn(2)
        centres, classes = self.centres(places.random(generator.rows))
        points = centres + generator.noise * scatter.standard_normal(centres.shape)
        if self.parted:
            side = 2.0 * classes - 1
            points += (side * (0.6 - side * points.sum(axis=1)).clip(0))[:, None]
        return Table({"x1": points[:, 0], "x2": points[:, 1], "class": classes})


CLASS_SAMPLES = {
    "clouds": ClassSample(
        tr("Two clouds"), functools.partial(_clouds, [(-1, -0.6), (1, 0.6)]), 1.0
    ),
    "separable": ClassSample(
        tr("Separable clouds"), functools.partial(_clouds, [(-1.2, -1), (1.2, 1)]), 0.7, parted=True
    ),
    "three-classes": ClassSample(
        tr("Three classes"), functools.partial(_clouds, [(-1.4, -0.8), (1.4, -0.8), (0, 1.5)]), 0.9
    ),
    "moons": ClassSample(
        tr("Two moons"),
        functools.partial(
            _curves, lambda t, k: (1 - 2 * k) * (np.exp(1j * np.pi * t) - 0.5 - 0.25j)
        ),
        0.15,
    ),
    "circles": ClassSample(
        tr("Circles"),
        functools.partial(_curves, lambda t, k: (2 - k) * np.exp(2j * np.pi * t)),
        0.2,
    ),
    "xor": ClassSample(tr("XOR"), _xor, 0.45),
    "spirals": ClassSample(
        tr("Spirals"),
        functools.partial(
            _curves, lambda t, k: (1 - 2 * k) * (0.2 + 2 * t) * np.exp(3j * np.pi * t)
        ),
        0.07,
    ),
}
