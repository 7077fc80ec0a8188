"""One run at each of many rates, or of many rates and momenta, from the same start."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.base.settings import Numbers, setting_of
from gdviz.model.objectives.curvature import MOST_DENSE, curvatures_at, sharpness
from gdviz.model.objectives.objective import Objective
from gdviz.model.optimize import Limits, Method, descend_many

RATES_PER_DECADE = 20
MOMENTUM_BANDS = 50
MOST_DECADES = 12
MOMENTUM_SETTINGS = ("momentum", "beta1", "beta")
# Runs that fall short of the deepest descent by less than this share did equally well.
EQUALLY_LOW = 0.01
# A rate is called the best only after a run this many times as long; with noise, several.
# Where runs are costly, it is one run that is at least twice as long.
LONGER = 10
NOISY_REPEATS = 4
# A sweep tries fewer rates sooner than do more work than this: some ten seconds' worth.
USUAL_WORK = 10**10
_FAILURES = ("diverged", "undefined")


@dataclass(frozen=True)
class SweepSpec:
    """The run that a sweep varies.

    `name` says what the problem is, in words that stay the same while something is dragged.
    `identity` takes the objective's place in comparisons, for objectives that are made anew for
    each run. The objective's values, times `value_unit`, are those that the user knows.
    `open_ended` says that there is no minimum to converge to, as in a network's training.
    """

    objective: Objective = field(compare=False)
    start: tuple[float, ...]
    method: Method
    limits: Limits
    ascend: bool = False
    name: str = ""
    identity: Hashable = None
    value_unit: float = 1.0
    open_ended: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "identity", self.identity or self.objective)

    @property
    def sign(self) -> float:
        return -1.0 if self.ascend else 1.0

    @property
    def may_count_steps(self) -> bool:
        """Whether converging sooner means doing better."""
        return not (self.open_ended or self.objective.noisy)

    @property
    def start_value(self) -> float:
        return self.objective.value(self.start) * self.value_unit

    @property
    def run_work(self) -> int:
        """The most work that one run does, in the units of `Objective.step_work`."""
        return self.objective.step_work * self.limits.max_steps

    def for_rates(self) -> "SweepSpec":
        """Equal for all runs that differ only in their rate, and so share a sweep."""
        return replace(self, method=replace(self.method, lr=1.0))

    def for_momenta(self) -> "SweepSpec":
        """Equal for all runs that share a map of rate and momentum."""
        return replace(self, method=with_momentum(self.method, 1.0, 0.0))

    def resembles(self, other: "SweepSpec") -> bool:
        """Whether a drag leads from one to the other."""
        return len({(each.name, each.method.optimizer, each.ascend) for each in (self, other)}) == 1


@dataclass(frozen=True, eq=False)
class Sweep:
    """How each run ended: after so many `steps`, with this `status`, at these final `values`."""

    spec: SweepSpec
    rates: Floats
    steps: Ints
    status: NDArray[np.str_]
    values: Floats

    @property
    def converged(self) -> NDArray[np.bool_]:
        return np.asarray(self.status == "converged")

    @property
    def failed(self) -> NDArray[np.bool_]:
        return np.isin(self.status, _FAILURES)

    @property
    def counts_steps(self) -> bool:
        """Whether runs are compared by their steps. If none converges, it is by their values."""
        return bool(self.converged.any()) and self.spec.may_count_steps


@dataclass(frozen=True, eq=False)
class RateSweep(Sweep):
    """One entry for each of the rising `rates`; none for an optimizer that has no rate.

    `best_rate` converges in the fewest steps to as low a place as any, or failing that ends lowest.
    It is never one that would fail with more steps, and is None if no rate helps. `limit` is the
    theory's largest stable rate at the minimum that the best run is heading for.
    """

    best_rate: float | None
    limit: float | None


@dataclass(frozen=True, eq=False)
class MomentumSweep(Sweep):
    """The tables have a row for each of `momenta` and a column for each of `rates`.

    `limits` has the theory's limit on the rate for each momentum, and is None where theory has
    none. `best` is a rate and a momentum.
    """

    momenta: Floats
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


def rate_sweep(spec: SweepSpec, *, progress: Progress = no_progress) -> RateSweep:
    """The rates tried depend on the problem and on a run's work, but not on the optimizer."""
    method = spec.method
    rates = _rates(spec, RATES_PER_DECADE) if method.definition.uses_rate else np.empty(0)
    sweep = _sweep(spec, rates, {}, progress)
    best, curvature = _best(sweep, lambda index: replace(method, lr=rates[index]), progress)
    return RateSweep(
        **vars(sweep),
        best_rate=None if best is None else float(rates[best]),
        limit=method.stability / curvature if method.stability and curvature else None,
    )


def momentum_sweep(spec: SweepSpec, *, progress: Progress = no_progress) -> MomentumSweep:
    """For a run whose optimizer has a `momentum_setting`."""
    bands = MOMENTUM_BANDS if spec.objective.cheap else MOMENTUM_BANDS // 5
    method, rates = spec.method, _rates(spec, RATES_PER_DECADE // 2, bands)
    # The middles of equal bands from 0 to 1, so that the map is an even grid.
    momenta = np.arange(1, 2 * bands, 2) / (2 * bands)
    every_rate, every_momentum = (grid.ravel() for grid in np.meshgrid(rates, momenta))
    sweep = _sweep(spec, every_rate, {str(momentum_setting(method)): every_momentum}, progress)

    def method_at(index: int) -> Method:
        return with_momentum(method, every_rate[index], float(every_momentum[index]))

    (best, curvature), limits = _best(sweep, method_at, progress), None
    if method.stability and curvature:
        bounds = [with_momentum(method, 1.0, each).stability for each in momenta.tolist()]
        limits = np.array(bounds) / curvature
    shape = (len(momenta), len(rates))
    return MomentumSweep(
        spec,
        rates,
        sweep.steps.reshape(shape),
        sweep.status.reshape(shape),
        sweep.values.reshape(shape),
        momenta,
        limits,
        best=None if best is None else (float(every_rate[best]), float(every_momentum[best])),
    )


def _rates(spec: SweepSpec, per_decade: int, runs_each: int = 1) -> Floats:
    """From 1e-5 to 10 in even ratios, and beyond where the start's curvature calls for it.

    A costly objective gets half as many. Where `runs_each` runs at every rate would be more than
    the usual work, there are fewer still, down to one for each decade.
    """
    per_decade //= 1 if spec.objective.cheap else 2
    sharpest = np.abs(curvatures_at(spec.objective, np.array(spec.start))[0]).max()
    natural = round(-math.log10(sharpest)) if 1e-100 < sharpest < 1e100 else 0
    low, high = min(-5, natural - 2), max(1, natural + 1)
    if high - low > MOST_DECADES:
        low = natural - 2 if natural < 0 else high - MOST_DECADES
        high = low + MOST_DECADES
    affordable = USUAL_WORK // max(spec.run_work * runs_each * (high - low), 1)
    per_decade = max(min(per_decade, affordable), 1)
    exact = np.logspace(low, high, (high - low) * per_decade + 1)
    return np.array([float(f"{rate:.2g}") for rate in exact])


def _sweep(
    spec: SweepSpec, rates: Floats, settings: dict[str, Floats], progress: Progress
) -> Sweep:
    """A run for each of the rates, with the matching entry of each of the `settings`."""
    count = len(rates)
    # Runs that are made together get different noise. Made alone, each gets the scene's own.
    alone = spec.objective.noisy and count
    parts = [slice(index, index + 1) for index in range(count)] if alone else [slice(count)]

    def runs(number: int, part: slice) -> tuple[Ints, NDArray[np.str_], Floats]:
        many = descend_many(
            spec.objective,
            np.tile(spec.start, (len(rates[part]), 1)),
            spec.method,
            spec.limits,
            ascend=spec.ascend,
            progress=lambda share: progress(0.9 * (number + share) / len(parts)),
            rates=rates[part],
            settings={name: values[part] for name, values in settings.items()},
        )
        return many.steps, many.status, many.ends

    found = zip(*map(runs, range(len(parts)), parts), strict=True)
    steps, status, ends = map(np.concatenate, found)
    with np.errstate(all="ignore"):
        return Sweep(spec, rates, steps, status, spec.objective.values(ends) * spec.value_unit)


def _best(
    sweep: Sweep, method_at: Callable[[int], Method], progress: Progress
) -> tuple[int | None, float | None]:
    """The best run that holds up with more steps, and the curvature that limits its rate."""
    spec = sweep.spec
    with np.errstate(all="ignore"):
        gains = spec.sign * (spec.start_value - sweep.values)
    candidates = np.isfinite(gains) & (gains > 0) & ~sweep.failed
    while candidates.any():
        index = _leader(sweep, gains, candidates)
        method, candidates[index] = method_at(index), False
        end = _end_of_longer_run(spec, method, gains[index], lambda _: progress(0.9))
        if end is None:
            continue
        if not (spec.may_count_steps and method.stability):
            return index, None
        curvature = _curvature(spec, _minimum_near(spec, method, end, lambda _: progress(0.9)))
        if not curvature or method.lr * curvature < method.stability:
            return index, curvature
    return None, _curvature(spec, np.array(spec.start)) if spec.may_count_steps else None


def _leader(sweep: Sweep, gains: Floats, among: NDArray[np.bool_]) -> int:
    """The run that converges soonest to as low a place as any or, failing that, ends lowest."""
    converged = among & sweep.converged & (not sweep.spec.open_ended)
    # A run that is flung onto a plateau converges at once, but has not done well.
    if converged.any() and gains[converged].max() > gains[among].max() * EQUALLY_LOW:
        good = np.flatnonzero(converged & (gains >= gains[converged].max() * (1 - EQUALLY_LOW)))
        return int(good[sweep.steps[good].argmin()])
    return int(np.where(among, sweep.spec.sign * sweep.values, np.inf).argmin())


def _end_of_longer_run(
    spec: SweepSpec, method: Method, gain: float, progress: Progress
) -> Floats | None:
    """Where a much longer run ends; None if it fails, or gives back what the short one gained."""
    # Several rates may need this check, so each gets a part of the usual work.
    affordable = max(USUAL_WORK // 4 // max(spec.run_work, 1), 2)
    longer = min(LONGER, affordable)
    repeats = min(NOISY_REPEATS if spec.objective.noisy else 1, affordable // longer)
    steps = min(longer * spec.limits.max_steps, int(setting_of(Limits, "max_steps").most))
    starts = np.tile(spec.start, (repeats, 1))
    limits = replace(spec.limits, max_steps=steps)
    many = descend_many(
        spec.objective, starts, method, limits, ascend=spec.ascend, progress=progress
    )
    if np.isin(many.status, _FAILURES).any():
        return None
    with np.errstate(all="ignore"):
        value = spec.objective.values(many.ends).mean() * spec.value_unit
        holds = spec.sign * (spec.start_value - value) >= gain * (1 - EQUALLY_LOW)
    return many.ends[0] if holds else None


def _minimum_near(spec: SweepSpec, method: Method, point: Floats, progress: Progress) -> Floats:
    """The minimum that a run at `point` is heading for, or the point itself if none is found.

    A rate just past the limit hovers beside the minimum, where the ground curves a little less.
    """
    finder, limits = Method("bfgs"), replace(spec.limits, max_steps=200)
    if spec.objective.prox or spec.objective.dimension > MOST_DENSE:
        # BFGS takes no proximal step, and keeps a dense matrix.
        finder, limits = replace(method, lr=method.lr / 2), spec.limits
    found = descend_many(
        spec.objective, point[None], finder, limits, ascend=spec.ascend, progress=progress
    )
    return found.ends[0] if found.status[0] == "converged" else point


def _curvature(spec: SweepSpec, point: Floats) -> float | None:
    """The largest curvature at a point, if it curves the right way."""
    largest = float(sharpness(spec.objective, point[None], spec.sign)[0])
    return largest if largest > 1e-300 else None
