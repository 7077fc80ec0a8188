"""Values that a coefficient may plausibly have, judging by the data alone."""

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.fitting.parts.design import Design

_PLAIN = np.array([1, 2, 0.5, 3, -1, -2, -0.5, 0.1, 5, -0.1, -3, 10])
_EACH, _PERIODS = 64, 4
_MOST_COLUMNS, _MOST_CELLS = 4, 2**18
# Noise alone seldom gives a peak in the spectrum this many times the mean power.
_STANDING_OUT = 12
# A coefficient may count a period in whole turns, half turns or radians.
_TURNS = np.array([1, 2 * np.pi, 0.5, 2, np.pi, 4 * np.pi])


class Scales:
    """Kinds of value: plain numbers, and each column's places, lengths, rates and periods.

    `unexplained` is what is left to fit in each row. Its extremes and its spectrum suggest where
    the model's features lie. `strongest` has its strongest period in every usual form, and
    `periodic` says whether that stands out from noise.
    """

    def __init__(self, design: Design, unexplained: Floats, random: np.random.Generator) -> None:
        self._random = random
        columns = [column for column in design.columns() if np.ptp(column)]
        spectra = [strongest_periods(column, unexplained) for column in columns[:_MOST_COLUMNS]]
        self.periodic = any(stands_out for _, stands_out in spectra)
        self.strongest = _forms([period for periods, _ in spectra for period in periods[:1]])
        kinds = [
            (4, _PLAIN),
            (1, self._signed(10 ** random.uniform(-3, 3, _EACH))),
            (0.5, self._signed(10 ** random.uniform(-7, 7, _EACH))),
            (0.5, random.choice(design.table[design.target], _EACH)),
            (1, _forms([period for periods, _ in spectra for period in periods])),
        ]
        for column in columns:
            own = self._of_column(column, unexplained)
            kinds += [(weight / len(columns), values) for weight, values in own]
        self._values = np.concatenate([values for _, values in kinds])
        odds = np.concatenate([np.full(len(each), weight) / len(each) for weight, each in kinds])
        self._odds = odds / odds.sum()

    def draw(self, *shape: int) -> Floats:
        return self._random.choice(self._values, shape, p=self._odds)

    def _of_column(self, column: Floats, unexplained: Floats) -> list[tuple[float, Floats]]:
        """Kinds of value that suit one column, each with its weight in a draw."""
        lengths = np.ptp(column) * 10 ** self._random.uniform(-2, 0.5, _EACH)
        # A column that covers decades has lengths in each of them.
        sizes = np.abs(self._random.choice(column[column != 0], _EACH))
        lengths[::3] = sizes[::3]
        return [
            (2, self._random.choice(column, _EACH)),
            (1, column[[unexplained.argmax(), unexplained.argmin()]]),
            (2.5, lengths),
            (3, self._signed(1 / lengths)),
            (1, np.concatenate([lengths**2, lengths**-2, self._signed(10 * sizes)])),
        ]

    def _signed(self, values: Floats) -> Floats:
        return np.asarray(values * self._random.choice([1, 1, -1], len(values)))


def _forms(periods: list[float]) -> Floats:
    """Each period as the lengths and the rates that a coefficient could use for it."""
    lengths = np.outer(periods, 1 / _TURNS).ravel()
    return np.concatenate([lengths, 1 / lengths])


def strongest_periods(column: Floats, target: Floats) -> tuple[Floats, bool]:
    """The periods of the highest peaks in a spectrum along a column, and whether one stands out.

    Drawing at random would not find the period of a long series, which must be right to a part in
    the number of cycles. None is shorter than two of the column's usual gaps, so none is an alias.
    """
    values = np.unique(column)
    if len(values) < 5:
        return np.empty(0), False
    span, gap = values[-1] - values[0], np.median(np.diff(values))
    along = (column - values[0]) / span
    wiggles = target - target.mean()
    ramp = along - along.mean()
    wiggles -= ramp * (ramp @ wiggles) / (ramp @ ramp)
    cell = max(gap / 2, span / _MOST_CELLS)
    binned = np.bincount(np.rint(along * span / cell).astype(int), wiggles)
    size = 4 << len(binned).bit_length()
    frequencies = np.fft.rfftfreq(size, cell)
    power = np.abs(np.fft.rfft(binned, size))[frequencies <= 0.5 / gap] ** 2
    peaks = 1 + np.flatnonzero((power[1:-1] > power[:-2]) & (power[1:-1] >= power[2:]))
    highest = peaks[np.argsort(-power[peaks])[:_PERIODS]]
    return 1 / frequencies[highest], bool(power.max() > _STANDING_OUT * power.mean())
