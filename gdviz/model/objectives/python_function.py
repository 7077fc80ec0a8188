"""A Python function of one array as an objective, as `scipy.optimize.minimize` takes it."""

import functools
import reprlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, tr
from gdviz.model.objectives.objective import DIFFERENCE_STEP, Objective

_LONGEST_NAME = 40


@dataclass(frozen=True, eq=False)
class PythonFunction(Objective):
    """`function` of `size` numbers. Without `derivative`, its gradient is by central differences.

    Whatever the two raise passes on to the caller. Only if `tolerates_errors` does a ValueError or
    an ArithmeticError, such as `math.log` raises, mean that f is not defined at that point.
    """

    function: Callable[[Floats], Any]
    size: int
    derivative: Callable[[Floats], Any] | None = None
    tolerates_errors: bool = False

    def __post_init__(self) -> None:
        if self.derivative is None:
            object.__setattr__(self, "gradient_error", 1e-9)
        elif not callable(self.derivative):
            raise InputError(tr("gradient must be a function that takes the same array as f."))

    @property
    def dimension(self) -> int:
        return self.size

    @property
    def name(self) -> str:
        name = getattr(self.function, "__name__", "")
        return name[:_LONGEST_NAME] if isinstance(name, str) and name.isidentifier() else "f"

    @property
    def variables(self) -> tuple[str, ...]:
        """They count from 0, as the array's entries do."""
        return ("x",) if self.size == 1 else tuple(f"x{axis}" for axis in range(self.size))

    @functools.cached_property
    def tolerant(self) -> "PythonFunction":
        return self if self.tolerates_errors else replace(self, tolerates_errors=True)

    def values(self, points: ArrayLike) -> Floats:
        return self._at_each(self.function, self.as_points(points), 1, "f")[:, 0]

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        points = self.as_points(points)
        values, gradients = self.values(points), np.full(points.shape, np.nan)
        defined = ~np.isnan(values)
        if self.derivative:
            gradients[defined] = self._at_each(
                self.derivative, points[defined], self.size, "gradient"
            )
        else:
            gradients[defined] = self._differences(points[defined])
        return values, gradients

    def _differences(self, points: Floats) -> Floats:
        gradients = np.empty_like(points)
        with np.errstate(all="ignore"):
            for axis, column in enumerate(points.T):
                step = DIFFERENCE_STEP * np.maximum(np.abs(column), 1)
                ahead, behind = points.copy(), points.copy()
                ahead[:, axis] += step
                behind[:, axis] -= step
                rise = self.values(ahead) - self.values(behind)
                gradients[:, axis] = rise / (ahead[:, axis] - behind[:, axis])
        return gradients

    def _at_each(
        self, function: Callable[[Floats], Any], points: Floats, count: int, name: str
    ) -> Floats:
        """The `count` numbers that `function` gives at each finite point, and NaN at the rest."""
        results = np.full((len(points), count), np.nan)
        with np.errstate(all="ignore"):
            for row in np.flatnonzero(np.isfinite(points).all(axis=1)):
                try:
                    given = function(points[row].copy())  # It may change its argument.
                except (ValueError, ArithmeticError):
                    if self.tolerates_errors:
                        continue
                    raise
                results[row] = _real_numbers(given, count, name)
        return results


def _real_numbers(given: Any, count: int, name: str) -> Floats:
    try:
        array = np.asarray(given)
    except ValueError:  # A list of lists of unequal lengths.
        array = np.asarray(None)
    if array.dtype.kind in "iuf" and array.size == count:
        return array.ravel()
    wanted = tr("one real number") if count == 1 else tr("{count} real numbers", count=count)
    raise InputError(
        tr(
            "{name} must return {wanted}, not {value}.",
            name=name,
            wanted=wanted,
            value=reprlib.repr(given),
        )
    )
