"""A lab's key slider: the one setting that a lecturer, or a reader of a web page, would move."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gdviz.model.base.messages import tr


@dataclass(frozen=True)
class KeySlider:
    """A setting that now has `value`, and slides over `span`, whose ends are above zero.

    `changes(value)` gives what a new value changes, by paths in the document. `marks` are values
    that must be on offer, each with a name or with "". A `whole` setting counts something.
    """

    label: str
    value: float
    span: tuple[float, float]
    changes: Callable[[Any], Mapping[str, Any]]
    marks: Mapping[float, str] = field(default_factory=dict)
    whole: bool = False

    def values(self, count: int) -> list[float]:
        """About `count` round values in even ratios, with the marks and the present value."""
        low, high = self.span
        exact = {self.value, *(mark for mark in self.marks if low <= mark <= high)}
        spaced = np.geomspace(low, high, count)
        # A round value gives way to an exact one that is within half a notch of it.
        near = np.log(high / low) / (count - 1) / 2
        kept = (each for each in spaced if not any(_within(each, mark, near) for mark in exact))
        rounded = (min(max(float(f"{each:.2g}"), low), high) for each in kept)
        return sorted(exact | {round(each) if self.whole else each for each in rounded})


def _within(value: float, mark: float, log_ratio: float) -> bool:
    return mark > 0 and abs(np.log(value / mark)) < log_ratio


def rate_slider(result: Any, view: Any) -> KeySlider | None:
    """The rate of a race's runner in focus, from far too slow to past the stability limit."""
    index = result.focus(view)
    run = result.runs[index]
    rate_matters = run.method.definition.uses_rate and run.limits.max_steps
    if not (rate_matters and hasattr(result.scene, "with_rate")):
        return None
    rate, limit = run.method.lr, run.rate_limit
    low, high = (limit / 100, 1.3 * limit) if limit else (rate / 30, 10 * rate)
    low, high = float(f"{min(low, rate):.2g}"), float(f"{max(high, rate):.2g}")
    if not 1e-200 < low < high < 1e200:
        return None
    label = tr("Rate")
    if len(result.scene.runners) > 1:
        label = tr("Rate of {name}", name=result.runner_name(index))
    return KeySlider(
        label, rate, (low, high), lambda new: {"scene": result.scene.with_rate(index, new)}
    )
