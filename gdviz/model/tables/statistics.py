"""Whether figures, as rounded for print, are a statistic of the numbers in their columns."""

from collections.abc import Sequence

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.tables.packed import Mask

_MOST_DECIMALS = 12
_FLOAT_ERROR = 1e-9


def is_close(shown: Floats, exact: Floats, terms: Floats | int = 1) -> Mask:
    """Whether `shown` is `exact` when rounded. A sum's `terms` may each have been rounded too."""
    half = last_place(shown) / 2
    allowed = np.maximum(half, np.minimum(terms * half, 0.002 * np.abs(shown)))
    return np.abs(shown - exact) <= allowed + _FLOAT_ERROR * np.abs(shown)


def last_place(values: Floats) -> Floats:
    """The value of each number's last decimal place: 0.01 for 1.25, and 1 for a whole number."""
    places = np.zeros(np.shape(values))
    for decimals in range(_MOST_DECIMALS, -1, -1):
        places[np.round(values, decimals) == values] = 10.0**-decimals
    return places


def is_a_statistic(figures: Sequence[float], columns: Sequence[Floats], rounded: bool) -> bool:
    """Whether each figure is the same statistic of its column.

    Unless `rounded`, a figure that could pass for one more value of its column must be exact,
    because among small whole numbers some row is often the rounded mean.
    """
    possible: Mask | bool = True
    for figure, values in zip(figures, columns, strict=True):
        exact, place = _statistics(values), last_place(np.array([figure]))[0]
        stands_out = (
            place < values.std() / 50
            or place < last_place(values[-1000:]).min()
            or abs(figure - values.mean()) > np.ptp(values)
        )
        if rounded or stands_out:
            possible &= is_close(np.array([figure]), exact)
        else:
            possible &= np.abs(figure - exact) <= _FLOAT_ERROR * abs(figure)
        if not np.any(possible):
            return False
    return True


def _statistics(values: Floats) -> Floats:
    count, mean = len(values), values.mean()
    least, lower, median, upper, most = np.quantile(values, [0, 0.25, 0.5, 0.75, 1])
    variances = values.var() * np.array([1, count / (count - 1)])  # of a population, of a sample
    deviations = np.sqrt(variances)
    return np.concatenate(
        [
            [values.sum(), np.square(values).sum(), count, mean],
            [least, lower, median, upper, most, most - least, upper - lower],
            variances,
            deviations,
            deviations / np.sqrt(count),
            deviations / mean,
            100 * deviations / mean,
        ]
    )
