import math

import numpy as np
import pytest

from gdviz.render.axis import Axis


def labels(low, high, pixels=300, log=False, whole=False, upright=True):
    span = np.log10([low, high]) if log else (low, high)
    axis = Axis.fit(*span, pixels, log=log, whole=whole, upright=upright)
    return [text for text, _ in axis.ticks]


def test_ticks_are_round_numbers_in_their_places(qapp):
    axis = Axis.fit(-1, 3, 400, log=False, whole=False, upright=False)
    assert axis.ticks == (("−1", 0), ("0", 100), ("1", 200), ("2", 300), ("3", 400))
    assert labels(-0.03, 1.03, whole=True) == ["0", "1"]
    assert labels(1.00001, 1.00004) == ["1.00001", "1.00002", "1.00003", "1.00004"]


def test_a_log_axis_of_few_decades_has_ticks_between_them(qapp):
    assert labels(1, 10, log=True) == ["1", "2", "5", "10"]
    assert labels(0.7, 30, log=True) == ["1", "2", "5", "10", "20"]
    assert labels(2, 5, log=True) == ["2", "3", "4", "5"]
    assert labels(1e-2, 10, log=True) == ["10⁻²", "10⁻¹", "1", "10"]


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("pixels", [1, 40, 150, 2000])
@pytest.mark.parametrize("span", [(-99, 99), (5, 5 + 1e-10), (-1e-9, 1e-9), (0.31, 0.33), (1.1, 2)])
def test_labels_differ_and_never_crowd(qapp, span, pixels, log):
    ticks = Axis.fit(*span, pixels, log=log, whole=False, upright=True).ticks
    places = [at for _, at in ticks]
    assert len({text for text, _ in ticks}) == len(ticks)
    assert all(math.isfinite(at) and -1 < at < pixels + 1 for at in places)
    assert len(ticks) < 3 or np.diff(places).min() > 20
