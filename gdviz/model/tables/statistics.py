"""Whether figures, as rounded for print, are a statistic of the numbers in their columns."""

import math
from collections.abc import Sequence

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.tables.packed import Mask

_MOST_DECIMALS = 12
_FEW_ROWS = 25  # as two answers on a five-point scale give
_MANY_VALUES, _MANY_ROWS = 50, 500  # that fit within a standard deviation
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
    """Whether each figure is the same statistic of its column, exactly or else `rounded`.

    Beside two figures or more, a constant such as a year may simply be repeated.
    """
    pairs = list(zip(figures, columns, strict=True))
    varying = [(figure, values) for figure, values in pairs if (values != figure).any()]
    pairs = varying if len(varying) > 1 else pairs
    # Figures with many digits for their columns' spreads are unlikely to match by chance.
    spreads = [values.std() / last_place(np.array([figure]))[0] for figure, values in pairs]
    rounded = rounded or math.prod(spreads) > _MANY_ROWS
    possible: Mask | bool = True
    for (figure, values), spread in zip(pairs, spreads, strict=True):
        exact, shown = _statistics(values), np.array([figure])
        if rounded or spread > _MANY_VALUES:
            possible &= is_close(shown, exact)
        else:
            possible &= np.abs(figure - exact) <= _FLOAT_ERROR * abs(figure)
        if not np.any(possible):
            return False
    return True


def could_be_chance(figures: Sequence[float], columns: Sequence[Floats]) -> bool:
    """Whether a figure is common in its column, or the columns allow few different rows."""
    pairs = [(x, values) for x, values in zip(figures, columns, strict=True) if np.ptp(values)]
    choices = math.prod(1 + np.ptp(v) / last_place(v[-1000:]).min() for _, v in pairs)
    return choices <= _FEW_ROWS or any((values == x).sum() > 1 for x, values in pairs)


def stands_out(figure: float, values: Floats) -> bool:
    """Whether a figure has more decimals than its column's values, or lies well beyond them."""
    place = last_place(np.array([figure]))[0]
    is_beyond = not values.min() <= figure <= values.max()
    is_far = abs(figure - values.mean()) > max(np.ptp(values), 5 * place)
    is_finer = place < last_place(values[-1000:]).min()
    return bool(is_finer or is_far or (is_beyond and abs(figure) >= 10 * place))


def _statistics(values: Floats) -> Floats:
    count, mean = len(values), values.mean()
    least, lower, median, upper, most = np.quantile(values, [0, 0.25, 0.5, 0.75, 1])
    variances = values.var() * np.array([1, count / (count - 1)])  # of a population, of a sample
    deviations = np.sqrt(variances)
    return np.concatenate(
        [
            [values.sum(), np.square(values).sum(), count, mean, np.exp(np.log(values).mean())],
            [least, lower, median, upper, most, most - least, upper - lower],
            variances,
            deviations,
            deviations / np.sqrt(count),
            deviations / mean,
            100 * deviations / mean,
        ]
    )
