"""How the rate changes during a run."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import tr


@dataclass(frozen=True)
class Schedule:
    """`shape` gives the share of the full rate from the steps' numbers and the step limit."""

    label: str
    shape: Callable[[Floats, int], Floats]


def _cosine(step: Floats, total: int) -> Floats:
    return np.asarray(np.cos(np.pi / 2 * step / total) ** 2)


def _warmup_cosine(step: Floats, total: int) -> Floats:
    warmup = total // 10
    return np.where(
        step < warmup, (step + 1) / (warmup + 1), _cosine(step - warmup, total - warmup)
    )


SCHEDULES = {
    "constant": Schedule(tr("Constant"), lambda step, total: np.ones_like(step)),
    "step": Schedule(tr("Step decay"), lambda step, total: np.exp2(-np.floor(10 * step / total))),
    "cosine": Schedule(tr("Cosine"), _cosine),
    "warmup-cosine": Schedule(tr("Warm-up, then cosine"), _warmup_cosine),
    "inverse": Schedule(tr("1/t decay"), lambda step, total: 1 / (1 + 20 * step / total)),
}


def rate_factors(schedule: str, total: int, first: int, last: int) -> Floats:
    """The share of the rate at steps `first` to `last` − 1 of `total`. The final one persists."""
    total = max(total, 1)
    return SCHEDULES[schedule].shape(np.minimum(np.arange(first, last, 1.0), total - 1), total)
