"""Colour bars, labels and coinciding curves can all be read."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSizeF

from gdviz.render.colour_bar import ColourBar, roundest
from gdviz.render.marks import kept_visible
from gdviz.render.placement import LabelLayout
from gdviz.render.text.markup import text_size
from gdviz.render.theme import Style


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(0.7, 1.4, 1), (13.3, 17, 15), (-0.3, 9, 0), (-260, -170, -200), (3.1e-9, 3.3e-9, 3.2e-9)],
)
def test_the_roundest_number_in_a_range(low, high, expected):
    assert roundest(low, high) == expected


@pytest.mark.parametrize(
    ("least", "span"), [(0, 10), (1e8, 8), (-123456, 3), (0, 1e-12), (-4e-9, 1e-9), (1, 1e-7)]
)
def test_a_bars_ticks_fit_differ_and_tell_the_truth(qapp, least, span):
    heights = np.linspace(0, 1, 21)
    ticks, note = ColourBar([], least + span * heights, heights).ticks(5, 35, 12)
    parts = note.replace("−", "-").split()
    scale = next((float(part[1:]) for part in parts if part[0] == "×"), 1)
    offset = next((float(part) for part in parts if part[0] != "×"), 0)
    assert len({text for text, _ in ticks}) == len(ticks) >= 4
    for text, height in ticks:
        assert text_size(text, 12)[0] <= 35
        value = float(text.replace("−", "-")) * scale + offset
        assert (value - least) / span == pytest.approx(height, abs=1e-6)


def test_labels_keep_off_a_marker_and_each_other():
    layout, marker = LabelLayout(), QRectF(114, 74, 12, 12)
    layout.note_markers(np.array([[120.0, 80.0]]), 12)
    for _ in range(4):
        place = layout.free_place(QSizeF(50, 16), (100, 100), (10, -10), QSizeF(300, 200))
        assert not any(place.intersects(other) for other in [marker, *layout.plates])
        layout.plates.append(place)


def test_only_a_curve_that_would_be_hidden_is_widened():
    line = np.column_stack([np.arange(100.0), 200 * 0.8 ** np.arange(100)])
    # This one ends in the same place, by another way.
    other = np.column_stack([np.arange(100.0), 200 * 0.5 ** np.arange(100)])
    widths = [s.width for s in kept_visible([line, other, line, line], [Style("red", 2)] * 4)]
    assert widths[0] - 2 > widths[2] > widths[3] + 2
    assert widths[1] == widths[3] == 2
