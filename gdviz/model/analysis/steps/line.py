"""A line search seen from the side: f along the direction of one step, and the rates that pass."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats
from gdviz.model.optimize import Run, StepDetails

_SAMPLES = 401
# The picture reaches this many times the rate taken; and a refused trial, if that is within more.
_REACH, _MOST_REACH = 2.6, 10.0


@dataclass(frozen=True, eq=False)
class LineProfile:
    """φ(s) = f(x + s·direction), at evenly spaced `rates` from 0. `slope` is φ′(0).

    `c1` and `c2` are the constants of the search's tests, or None for a test that it does not make.
    """

    rates: Floats
    values: Floats
    slope: float
    c1: float | None
    c2: float | None
    gains_enough: NDArray[np.bool_]
    is_level_enough: NDArray[np.bool_]
    trial_rates: Floats
    trial_values: Floats

    def ranges(self, passing: NDArray[np.bool_]) -> Floats:
        """The first and last rate of each stretch where a test is passed, as (stretches, 2)."""
        edges = np.flatnonzero(np.diff(passing, prepend=False, append=False)).reshape(-1, 2)
        return np.asarray(self.rates[edges - (0, 1)])


def searches_a_line(run: Run) -> bool:
    search = run.method.definition.search
    return bool(search and search.along_line)


def search_direction(run: Run, details: StepDetails) -> Floats:
    """Down the gradient (or up), along just those axes that the step moves on."""
    downhill = details.gradient * (1 if run.ascend else -1)
    return np.where(details.move != 0, downhill, 0.0)


def trial_rates(run: Run, details: StepDetails) -> Floats:
    """The rate of each of the step's trials."""
    assert details.trials is not None
    direction = search_direction(run, details)
    axis = np.abs(direction).argmax()
    return np.asarray((details.trials[:, axis] - details.point[axis]) / direction[axis])


def line_profile(run: Run, details: StepDetails) -> LineProfile | None:
    """The profile of a step, unless it has no line search or its numbers are too large."""
    if details.trials is None or not details.rate or not len(details.trials):
        return None
    objective, sign = details.objective, -1 if run.ascend else 1
    c1, c2 = run.method.values.get("c1"), run.method.values.get("c2")
    with np.errstate(all="ignore"):
        direction, tried = search_direction(run, details), trial_rates(run, details)
        near = tried[tried <= _MOST_REACH * details.rate]
        rates = np.linspace(0, np.max(1.08 * near, initial=_REACH * details.rate), _SAMPLES)
        values, gradients = objective.evaluate(details.point + np.outer(rates, direction))
        slopes = gradients @ direction
        slope = float(slopes[0])
        if not abs(slope * rates[-1]) + abs(details.value) + rates[-1] < 1e150:
            return None
        gains_enough = sign * (values - details.value - (c1 or 0) * rates * slope) <= 0
        is_level_enough = np.abs(slopes) <= (c2 or np.inf) * abs(slope)
    return LineProfile(
        rates,
        values,
        slope,
        c1,
        c2,
        gains_enough,
        is_level_enough,
        tried,
        objective.values(details.trials),
    )
