"""One run at each of many rates, or of many rates and momenta, from the same start."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.base.settings import Numbers
from gdviz.model.objectives.curvature import principal_axes
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import Ensemble, Limits, Method, descend_many

RATES_PER_DECADE = 20
MAP_RATES_PER_DECADE = 10
MOST_DECADES = 12
MOMENTUM_SETTINGS = ("momentum", "beta1", "beta")
# The middles of equal bands from 0 to 1, so that the map is an even grid.
MOMENTA = np.arange(1, 100, 2) / 100
# Runs that fall short of the deepest descent by less than this share did equally well.
EQUALLY_LOW = 0.01


@dataclass(frozen=True)
class SweepSpec:
    """The run that a sweep varies."""

    function: Function
    start: tuple[float, ...]
    method: Method
    limits: Limits
    ascend: bool = False

    @property
    def sign(self) -> float:
        return -1.0 if self.ascend else 1.0

    def for_rates(self) -> "SweepSpec":
        """Equal for all trials that differ only in their rate, and so share a sweep."""
        return replace(self, method=replace(self.method, lr=1.0))

    def for_momenta(self) -> "SweepSpec":
        """Equal for all trials that share a map of rate and momentum."""
        return replace(self, method=with_momentum(self.method, 1.0, 0.0))

    def resembles(self, other: "SweepSpec") -> bool:
        """Whether a drag leads from one to the other."""
        kinds = {(each.function.text, each.method.optimizer, each.ascend) for each in (self, other)}
        return len(kinds) == 1


@dataclass(frozen=True, eq=False)
class RateSweep:
    """One entry for each of the rising `rates`; none for an optimizer that has no rate.

    `best_rate` converges in the fewest steps to as low a place as any, or failing that ends lowest.
    It is None if no rate helps. `limit` is the theory's, for the curvature where that run ends.
    """

    trial: SweepSpec
    rates: Floats
    steps: Ints
    status: NDArray[np.str_]
    best_rate: float | None
    limit: float | None


@dataclass(frozen=True, eq=False)
class MomentumSweep:
    """`steps` and `status` have a row for each of MOMENTA and a column for each of `rates`.

    `limits` has the theory's limit on the rate for each, and is None where theory has none. `best`
    is a rate and a momentum.
    """

    trial: SweepSpec
    rates: Floats
    steps: Ints
    status: NDArray[np.str_]
    limits: Floats | None
    best: tuple[float, float] | None


def momentum_setting(method: Method) -> str | None:
    """The name of the optimizer's momentum-like setting, if it has one and a rate."""
    definition = method.definition
    names = (name for name in MOMENTUM_SETTINGS if name in definition.settings)
    return next(names, None) if definition.uses_rate else None


def with_momentum(method: Method, rate: float, momentum: float) -> Method:
    """The method at a rate and a momentum. One that has no momentum gives way to one that has."""
    name = momentum_setting(method)
    if name is None:
        method, name = method.with_optimizer("momentum"), "momentum"
    return replace(method, lr=rate, settings=Numbers({**method.settings, name: momentum}))


def rate_sweep(trial: SweepSpec, *, progress: Progress = no_progress) -> RateSweep:
    """The rates tried depend on the problem alone, so every optimizer gets the same ones."""
    method = trial.method
    rates = _rates(trial, RATES_PER_DECADE) if method.definition.uses_rate else np.empty(0)
    many = _runs(trial, rates, {}, progress)
    best = _best(trial, many)
    curvature = _curvature(trial, many, best)
    return RateSweep(
        trial,
        rates,
        many.steps,
        many.status,
        best_rate=None if best is None else float(rates[best]),
        limit=method.stability / curvature if method.stability and curvature else None,
    )


def momentum_sweep(trial: SweepSpec, *, progress: Progress = no_progress) -> MomentumSweep:
    """For a trial whose optimizer has a `momentum_setting`."""
    method, rates = trial.method, _rates(trial, MAP_RATES_PER_DECADE)
    every_rate, every_momentum = (grid.ravel() for grid in np.meshgrid(rates, MOMENTA))
    many = _runs(trial, every_rate, {str(momentum_setting(method)): every_momentum}, progress)
    best, bounds = _best(trial, many), None
    if method.stability and (curvature := _curvature(trial, many, best)):
        bounds = np.array([with_momentum(method, 1.0, each).stability for each in MOMENTA.tolist()])
        bounds /= curvature
    shape = (len(MOMENTA), len(rates))
    return MomentumSweep(
        trial,
        rates,
        many.steps.reshape(shape),
        many.status.reshape(shape),
        bounds,
        best=None if best is None else (float(every_rate[best]), float(every_momentum[best])),
    )


def _rates(trial: SweepSpec, per_decade: int) -> Floats:
    """From 1e-5 to 10 in even ratios, and beyond where the start's curvature calls for it."""
    sharpest = np.abs(principal_axes(trial.function.hessian(trial.start))[0]).max()
    natural = round(-math.log10(sharpest)) if 1e-100 < sharpest < 1e100 else 0
    low, high = min(-5, natural - 2), max(1, natural + 1)
    if high - low > MOST_DECADES:
        low = natural - 2 if natural < 0 else high - MOST_DECADES
        high = low + MOST_DECADES
    exact = np.logspace(low, high, (high - low) * per_decade + 1)
    return np.array([float(f"{rate:.2g}") for rate in exact])


def _runs(
    trial: SweepSpec, rates: Floats, settings: dict[str, Floats], progress: Progress
) -> Ensemble:
    return descend_many(
        trial.function,
        np.tile(trial.start, (len(rates), 1)),
        trial.method,
        trial.limits,
        ascend=trial.ascend,
        progress=progress,
        rates=rates,
        settings=settings,
    )


def _best(trial: SweepSpec, many: Ensemble) -> int | None:
    with np.errstate(all="ignore"):
        losses = trial.sign * trial.function.values(many.ends)
        gains = trial.sign * trial.function.value(trial.start) - losses
    helped = np.isfinite(gains) & (gains > 0) & ~np.isin(many.status, ("diverged", "undefined"))
    if not helped.any():
        return None
    converged = helped & (many.status == "converged")
    # A run that is flung onto a plateau converges at once, but has not done well.
    if converged.any() and gains[converged].max() > gains[helped].max() * EQUALLY_LOW:
        good = np.flatnonzero(converged & (gains >= gains[converged].max() * (1 - EQUALLY_LOW)))
        return int(good[many.steps[good].argmin()])
    return int(np.where(helped, losses, np.inf).argmin())


def _curvature(trial: SweepSpec, many: Ensemble, best: int | None) -> float | None:
    """The largest curvature where the best run ends, if it curves the right way."""
    end = trial.start if best is None else many.ends[best]
    largest = float(principal_axes(trial.sign * trial.function.hessian(end))[0][-1])
    return largest if largest > 1e-300 else None
