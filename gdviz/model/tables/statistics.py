"""Whether figures, as rounded for print, are a statistic of the numbers in their columns."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.tables.packed import Mask

_MOST_DECIMALS = 12
_FEW_ROWS = 25  # as two answers on a five-point scale give
_MANY_VALUES, _MANY_ROWS = 50, 500  # that fit within a standard deviation
_VERY_MANY_ROWS = 5_000  # from which even a long list of statistics seldom matches by chance
_FLOAT_ERROR = 1e-9
_RECENT = 1_000  # values, which show how a column is rounded


def is_close(
    shown: Floats, exact: Floats, terms: Floats | int = 1, place: float | None = None
) -> Mask:
    """Whether `shown` is `exact` when rounded. A sum's `terms` may each have been rounded too."""
    half = (place or last_place(shown)) / 2
    allowed = np.maximum(half, np.minimum(terms * half, 0.002 * np.abs(shown)))
    return np.abs(shown - exact) <= allowed + _FLOAT_ERROR * np.abs(shown)


def last_place(values: Floats) -> Floats:
    """The value of each number's last decimal place: 0.01 for 1.25, and 1 for a whole number."""
    places = np.zeros(np.shape(values))
    for decimals in range(_MOST_DECIMALS, -1, -1):
        places[np.round(values, decimals) == values] = 10.0**-decimals
    return places


def _last_significant_place(values: Floats) -> float:
    """The finest place that the numbers need, with two digits at least: 100 for 1200 and 3000."""
    place = float(last_place(values).min())
    while place >= 1 and np.abs(values).max() >= 100 * place and not (values % (10 * place)).any():
        place *= 10
    return place


def is_a_statistic(figures: Sequence[float], columns: Sequence[Floats], rounded: bool) -> bool:
    """Whether each figure is the same statistic of its column, exactly or else `rounded`.

    Beside two figures or more, a constant such as a year may simply be repeated.
    """
    pairs = list(zip(figures, columns, strict=True))
    varying = [(figure, values) for figure, values in pairs if (values != figure).any()]
    pairs = varying if len(varying) > 1 else pairs
    # However a figure is rounded, the more values that an ordinary cell could take, the less
    # likely it is to match by chance.
    spreads = [
        values.std() / np.float64(_last_significant_place(np.append(values[-_RECENT:], figure)))
        for figure, values in pairs
    ]
    choices = math.prod(spreads)
    rounded = rounded or choices > _MANY_ROWS

    def matches(statistics: Callable[[Floats], Floats]) -> bool:
        possible: Mask | bool = True
        for (figure, values), spread in zip(pairs, spreads, strict=True):
            exact, shown = statistics(values), np.array([figure])
            if rounded or spread > _MANY_VALUES:
                possible &= is_close(shown, exact, place=_last_significant_place(shown))
            else:
                possible &= np.abs(figure - exact) <= _FLOAT_ERROR * abs(figure)
            if not np.any(possible):
                return False
        return True

    return matches(_statistics) or (choices > _VERY_MANY_ROWS and matches(_rarer_statistics))


def is_off_trend(figures: Floats, rows: Floats) -> bool:
    """Whether a row lies far from the line that two of its columns follow in the other `rows`."""
    rows = rows[~np.isnan(rows).any(axis=1)]
    if len(rows) < 4:
        return False
    means, deviations = rows.mean(axis=0), rows.std(axis=0)
    own, others = (figures - means) / deviations, (rows - means) / deviations
    correlations = others.T @ others / len(rows)
    residuals = own[:, None] - correlations * own
    variances = (1 - correlations**2) * len(rows) / (len(rows) - 2)
    # Rounding alone moves a figure off an exact line.
    variances += (last_place(figures) / deviations / 2)[:, None] ** 2
    far = 3 + 12 / (len(rows) - 2)  # about Student's t for three standard deviations
    return bool((residuals**2 > far**2 * variances + _FLOAT_ERROR).any())


def could_be_chance(figures: Sequence[float], columns: Sequence[Floats]) -> bool:
    """Whether a figure is common in its column, or the columns allow few different rows."""
    pairs = [(x, values) for x, values in zip(figures, columns, strict=True) if np.ptp(values)]
    choices = math.prod(1 + np.ptp(v) / last_place(v[-_RECENT:]).min() for _, v in pairs)
    return choices <= _FEW_ROWS or any((values == x).sum() > 1 for x, values in pairs)


def stands_out(figure: float, values: Floats) -> bool:
    """Whether a figure has more decimals than its column's values, or lies well beyond them."""
    place = last_place(np.array([figure]))[0]
    is_beyond = not values.min() <= figure <= values.max()
    is_far = abs(figure - values.mean()) > max(np.ptp(values), 5 * place)
    is_finer = place < last_place(values[-_RECENT:]).min()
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


def _rarer_statistics(values: Floats) -> Floats:
    count, offsets = len(values), values - values.mean()
    squares, error = np.square(offsets).sum(), values.std(ddof=1) / np.sqrt(count)
    return np.concatenate(
        [
            [squares, np.abs(offsets).mean(), np.median(np.abs(values - np.median(values)))],
            [1 / np.mean(1 / values), np.sqrt(np.square(values).mean())],
            [1.96 * error],  # half a 95% confidence interval
            np.quantile(values, [0.05, 0.1, 0.9, 0.95]),
            np.quantile(values, [0.25, 0.75], method="weibull"),  # Excel's QUARTILE.EXC
        ]
    )
