"""Tables that are made here, from a seed."""

import functools
from dataclasses import dataclass

import numpy as np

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
        tr("The standard deviation of the scatter round the line."),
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
