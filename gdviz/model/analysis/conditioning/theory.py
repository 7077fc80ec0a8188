"""Convergence rates in closed form, from the singular values.

Factors are kept as logarithms, because for a large κ they round to 1.
"""

import bisect
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.geometry import norms
from gdviz.model.base.settings import Numbers
from gdviz.model.optimize import Method


@dataclass(frozen=True)
class Spectrum:
    """The non-zero singular values of A, largest first."""

    sigmas: tuple[float, ...]

    @property
    def kappa(self) -> float:
        return self.sigmas[0] / self.sigmas[-1]

    @property
    def best_eta(self) -> float:
        return 2 / (self.sigmas[0] ** 2 + self.sigmas[-1] ** 2)

    @property
    def eta_limit(self) -> float:
        return 2 / self.sigmas[0] ** 2

    def factors(self, etas: Floats) -> Floats:
        """1 − ησᵢ², with a row for each η."""
        return np.asarray(1 - np.outer(etas, np.square(self.sigmas)))

    def rhos(self, etas: Floats) -> Floats:
        return np.asarray(np.abs(self.factors(etas)).max(axis=1))

    def log_rho(self, eta: float) -> float:
        if eta == self.best_eta:
            return _log_below_one(2 / (self.kappa**2 + 1))
        shallow = eta * self.sigmas[-1] ** 2
        return _log_below_one(min(shallow, 2 * (self.eta_limit - eta) / self.eta_limit))

    def rho(self, eta: float) -> float:
        """The convergence factor ρ(η) = max |1 − ησᵢ²|."""
        if eta == self.best_eta:
            return (self.kappa**2 - 1) / (self.kappa**2 + 1)
        return float(self.rhos(np.array([eta]))[0])

    def predicted(self, first: Floats, etas: Floats) -> Floats:
        """‖yₜ‖ from y₀ = `first`, at the start and after a step with each of `etas`."""
        with np.errstate(over="ignore", invalid="ignore"):
            return norms(np.cumprod(np.vstack([first, self.factors(etas)]), axis=0))

    def bound(self, etas: Floats) -> Floats:
        """The most that ‖yₜ‖/‖y₀‖ can be: ρᵗ, or the product of each step's ρ."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.cumprod(np.append(1.0, self.rhos(etas)))

    def steps_needed(self, eta: float, accuracy: float) -> int | None:
        """The first t with ρᵗ ≤ `accuracy`, if there is one."""
        log_rho = self.log_rho(eta)
        if log_rho >= 0:
            return None
        # Rounding must not add a step where a power of ρ is the accuracy exactly.
        return max(math.ceil(math.log(accuracy) / log_rho * (1 - 2e-15)), 1)

    @property
    def momentum_rate(self) -> float:
        """The long-run convergence factor of tuned momentum."""
        return (self.kappa - 1) / (self.kappa + 1)

    @property
    def log_momentum_rate(self) -> float:
        return _log_below_one(2 / (self.kappa + 1))

    @property
    def tuned_momentum(self) -> Method:
        """Polyak's heavy ball, with the η and β that are optimal for this spectrum."""
        eta = 4 / (self.sigmas[0] + self.sigmas[-1]) ** 2
        return Method("momentum", eta, Numbers({"momentum": self.momentum_rate**2}))

    @property
    def overshoot(self) -> float:
        """The most that tuned momentum ever multiplies the steep coordinate by."""
        peak = max(int(-1 / self.log_momentum_rate - 1 / (1 + self.momentum_rate)), 1)
        return math.exp(max(0, self._log_momentum_bound(peak), self._log_momentum_bound(peak + 1)))

    def momentum_steps_needed(self, accuracy: float) -> int:
        return _first_step(lambda step: self._log_momentum_bound(step) <= math.log(accuracy))

    def momentum_steps_to_lead(self, lead: float) -> int:
        """When tuned momentum is sure to be `lead` times nearer than plain descent at η*."""
        log_rho = self.log_rho(self.best_eta)
        return _first_step(
            lambda step: self._log_momentum_bound(step) + math.log(lead) <= step * log_rho
        )

    def _log_momentum_bound(self, step: int) -> float:
        """The steep coordinate is (1 + t(1 + ρ))(−ρ)ᵗ of its start; none is larger."""
        return math.log1p(step * (1 + self.momentum_rate)) + step * self.log_momentum_rate


def _log_below_one(gap: float) -> float:
    """ln(1 − gap), accurate for a tiny gap."""
    return math.log1p(-gap) if gap < 1 else -math.inf


def _first_step(holds: Callable[[int], bool]) -> int:
    """The first step at which `holds` is true, given that it then stays true."""
    enough = next(2**power for power in itertools.count() if holds(2**power))
    return bisect.bisect_left(range(enough), True, lo=enough // 2 + 1, key=holds)
