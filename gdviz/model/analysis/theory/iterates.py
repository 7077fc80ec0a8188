"""Two other sequences that go with a run's path: its running average, and Nesterov's iterates."""

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.caching import cached_with_first
from gdviz.model.optimize import Run


@cached_with_first
def running_average(run: Run) -> Floats:
    """At each step, the mean of the path's points so far, the start included."""
    with np.errstate(all="ignore"):
        return np.asarray(run.path.cumsum(axis=0) / np.arange(1, run.steps + 2)[:, None])


def before_looking_ahead(run: Run, step: int) -> Floats:
    """The textbook's iterate y for Nesterov's method, from which it looks ahead to `path[step]`.

    As in PyTorch, the path holds the look-ahead points, where gradients are read. Each y is a plain
    gradient step from the one before, and at a constant rate xₖ = yₖ + β(yₖ − yₖ₋₁).
    """
    if not step:
        return np.asarray(run.path[0])
    downhill = run.gradients[step - 1] * (1 if run.ascend else -1)
    return np.asarray(run.path[step - 1] + run.rates[step - 1] * downhill)
