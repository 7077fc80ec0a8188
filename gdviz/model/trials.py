"""The sweeps of a scene's run, as queries whose answers say what they are of."""

from dataclasses import dataclass, replace

from gdviz.model.arrays import Progress, no_progress
from gdviz.model.descent import Limits, Method
from gdviz.model.function import Function
from gdviz.model.settings import Numbers
from gdviz.model.sweep import (
    MomentumSweep,
    RateSweep,
    momentum_setting,
    momentum_sweep,
    rate_sweep,
)


@dataclass(frozen=True)
class Trial:
    function: Function
    start: tuple[float, ...]
    method: Method
    limits: Limits
    ascend: bool

    def for_rates(self) -> "Trial":
        """Equal for all trials that differ only in their rate, and so share a sweep."""
        return replace(self, method=replace(self.method, lr=1.0))

    def for_momenta(self) -> "Trial":
        """Equal for all trials that share a map of rate and momentum."""
        return replace(self, method=with_momentum(self.method, 1.0, 0.0))

    def resembles(self, other: "Trial") -> bool:
        """Whether a drag leads from one to the other."""
        subjects = {
            (each.function.text, each.method.optimizer, each.ascend) for each in (self, other)
        }
        return len(subjects) == 1


def with_momentum(method: Method, rate: float, momentum: float) -> Method:
    """The method at a rate and a momentum. One that has no momentum gives way to one that has."""
    if momentum_setting(method) is None:
        method = method.with_optimizer("momentum")
    name = momentum_setting(method)
    assert name
    return replace(method, lr=rate, settings=Numbers({**method.settings, name: momentum}))


def rate_trials(trial: Trial, *, progress: Progress = no_progress) -> tuple[Trial, RateSweep]:
    return trial, rate_sweep(*vars(trial).values(), progress=progress)


def momentum_trials(
    trial: Trial, *, progress: Progress = no_progress
) -> tuple[Trial, MomentumSweep | None]:
    return trial, momentum_sweep(*vars(trial).values(), progress=progress)
