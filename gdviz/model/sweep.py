"""One run at each of many rates, or of many rates and momenta, from the same start."""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gdviz.model.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.descent import Limits, Many, Method, Objective, descend_many
from gdviz.model.descent.curvature import principal_axes
from gdviz.model.settings import Numbers

RATES_PER_DECADE = 20
MAP_RATES_PER_DECADE = 10
MOST_DECADES = 12
MOMENTUM_SETTINGS = ("momentum", "beta1", "beta")
# The middles of equal bands from 0 to 1, so that the map is an even grid.
MOMENTA = np.arange(1, 100, 2) / 100
# Runs that fall short of the deepest descent by less than this share did equally well.
EQUALLY_LOW = 0.01


@dataclass(frozen=True, eq=False)
class RateSweep:
    """One entry for each of the rising `rates`; none for an optimizer that has no rate.

    `best_rate` converges in the fewest steps to as low a place as any, or failing that ends lowest.
    It is None if no rate helps. `limit` is the theory's, for the curvature where that run ends.
    """

    rates: Floats
    steps: Ints
    status: NDArray[np.str_]
    values: Floats
    best_rate: float | None
    limit: float | None


@dataclass(frozen=True, eq=False)
class MomentumSweep:
    """`steps` and `status` have a row for each of `momenta` and a column for each of `rates`.

    `momenta` are values of the optimizer's `setting`. `limits` has the theory's limit on the rate
    for each, and is None where theory has none. `best` is a rate and a momentum.
    """

    rates: Floats
    momenta: Floats
    steps: Ints
    status: NDArray[np.str_]
    limits: Floats | None
    setting: str
    best: tuple[float, float] | None


def momentum_setting(method: Method) -> str | None:
    """The name of the optimizer's momentum-like setting, if it has one and a rate."""
    definition = method.definition
    names = (name for name in MOMENTUM_SETTINGS if name in definition.settings)
    return next(names, None) if definition.uses_rate else None


def rate_sweep(
    objective: Objective,
    start: tuple[float, ...],
    method: Method,
    limits: Limits,
    ascend: bool = False,
    *,
    progress: Progress = no_progress,
) -> RateSweep:
    """The rates tried depend on the problem alone, so every optimizer gets the same ones."""
    problem = _Problem(objective, start, limits, ascend)
    rates = problem.rates(RATES_PER_DECADE) if method.definition.uses_rate else np.empty(0)
    many = problem.run(method, rates, {}, progress)
    best = problem.best(many)
    curvature = problem.curvature(many, best)
    return RateSweep(
        rates,
        many.steps,
        many.status,
        objective.values(many.ends),
        best_rate=None if best is None else float(rates[best]),
        limit=method.stability / curvature if method.stability and curvature else None,
    )


def momentum_sweep(
    objective: Objective,
    start: tuple[float, ...],
    method: Method,
    limits: Limits,
    ascend: bool = False,
    *,
    progress: Progress = no_progress,
) -> MomentumSweep | None:
    """None for an optimizer with nothing like momentum."""
    if (name := momentum_setting(method)) is None:
        return None
    problem = _Problem(objective, start, limits, ascend)
    rates = problem.rates(MAP_RATES_PER_DECADE)
    every_rate, every_momentum = (grid.ravel() for grid in np.meshgrid(rates, MOMENTA))
    many = problem.run(method, every_rate, {name: every_momentum}, progress)
    best, bounds = problem.best(many), None
    if method.stability and (curvature := problem.curvature(many, best)):
        variants = (Numbers({**method.settings, name: each}) for each in MOMENTA.tolist())
        bounds = np.array([replace(method, settings=each).stability for each in variants])
        bounds /= curvature
    shape = (len(MOMENTA), len(rates))
    return MomentumSweep(
        rates,
        MOMENTA,
        many.steps.reshape(shape),
        many.status.reshape(shape),
        bounds,
        name,
        best=None if best is None else (float(every_rate[best]), float(every_momentum[best])),
    )


@dataclass(frozen=True)
class _Problem:
    objective: Objective
    start: tuple[float, ...]
    limits: Limits
    ascend: bool

    @functools.cached_property
    def sign(self) -> float:
        return -1.0 if self.ascend else 1.0

    def rates(self, per_decade: int) -> Floats:
        """From 1e-5 to 10 in even ratios, and beyond where the start's curvature calls for it."""
        sharpest = np.abs(principal_axes(self.objective.hessian(self.start))[0]).max()
        natural = round(-math.log10(sharpest)) if 1e-100 < sharpest < 1e100 else 0
        low, high = min(-5, natural - 2), max(1, natural + 1)
        if high - low > MOST_DECADES:
            low = natural - 2 if natural < 0 else high - MOST_DECADES
            high = low + MOST_DECADES
        exact = np.logspace(low, high, (high - low) * per_decade + 1)
        return np.array([float(f"{rate:.2g}") for rate in exact])

    def run(
        self, method: Method, rates: Floats, settings: dict[str, Floats], progress: Progress
    ) -> Many:
        return descend_many(
            self.objective,
            np.tile(self.start, (len(rates), 1)),
            method,
            self.limits,
            ascend=self.ascend,
            progress=progress,
            rates=rates,
            settings=settings,
        )

    def best(self, many: Many) -> int | None:
        with np.errstate(all="ignore"):
            losses = self.sign * self.objective.values(many.ends)
            gains = self.sign * self.objective.value(self.start) - losses
        helped = np.isfinite(gains) & (gains > 0) & ~np.isin(many.status, ("diverged", "undefined"))
        if not helped.any():
            return None
        converged = helped & (many.status == "converged")
        # A run that is flung onto a plateau converges at once, but has not done well.
        if converged.any() and gains[converged].max() > gains[helped].max() * EQUALLY_LOW:
            good = np.flatnonzero(converged & (gains >= gains[converged].max() * (1 - EQUALLY_LOW)))
            return int(good[many.steps[good].argmin()])
        return int(np.where(helped, losses, np.inf).argmin())

    def curvature(self, many: Many, best: int | None) -> float | None:
        """The largest curvature where the best run ends, if it curves the right way."""
        end = self.start if best is None else many.ends[best]
        largest = float(principal_axes(self.sign * self.objective.hessian(end))[0][-1])
        return largest if largest > 1e-300 else None
