"""The compiled trails of a race must look like those that Qt strokes for a file."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from gdviz.plots.easel import Easel
from gdviz.plots.paths import Trail
from gdviz.plots.polylines import as_envelope
from gdviz.plots.theme import LIGHT
from gdviz.plots.trails import Trails
from gdviz.plots.viewport import Viewport

SIDE = 200
TURNS = np.linspace(0, 14, 1500)
PATHS = {
    "spiral": np.column_stack([np.cos(TURNS), np.sin(TURNS)]) * np.exp(-TURNS / 8)[:, None],
    "zigzag": np.column_stack([np.linspace(-0.9, 0.9, 20), (-0.9) ** np.arange(20)]),
    "overflowing": np.array([(0, 0), (0.5, 0.2), (-30, 9), (1e200, -2e200), (np.inf, np.nan)]),
    "no steps": np.array([(0.3, 0.3)]),
}


def darkness(trails, live, scale):
    image = QImage(SIDE * scale, SIDE * scale, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(scale)
    image.fill("white")
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        Trails(trails).paint(
            Easel(painter, Viewport((-1, 1, -1, 1), SIDE, SIDE, LIGHT), scale, live)
        )
    channels = np.frombuffer(image.constBits(), np.uint8).reshape(SIDE * scale, -1, 4)
    return 1 - channels[..., :3].mean(axis=2) / 255


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("position", [3.5, 5000])
@pytest.mark.parametrize("name", PATHS)
def test_the_same_ink_lands_in_the_same_places(qapp, name, position, scale):
    path = PATHS[name]
    trails = [Trail(path, position, LIGHT.run(0)), Trail(-path, position, LIGHT.run(1))]
    ours, true = (darkness(trails, live, scale) for live in (True, False))
    # Qt draws a slanting one-pixel line thinner than it is.
    assert ours.sum() == pytest.approx(true.sum(), rel=0.2 if scale == 1 else 0.05)
    assert np.abs(ours - true).sum() < 0.25 * true.sum()


def test_dashes_leave_gaps_and_a_frame_leaves_nothing_for_the_next(qapp):
    line, away = np.array([(-2.0, 0.005), (2.0, 0.005)]), np.array([(9.0, 9.0)])
    for dash, share in (((), 1), ((7, 3), 0.7), ((2, 2), 0.5)):
        style = replace(LIGHT.run(0), colour="black", dash=dash)
        ink = darkness([Trail(line, 1, style), Trail(away, 0, style)], True, 1)
        assert ink.sum() == pytest.approx(SIDE * style.width * share, rel=0.03)


def test_a_crowded_graph_keeps_each_columns_extremes():
    heights = np.random.default_rng(0).normal(size=1000)
    graph = np.column_stack([np.arange(1000) / 10, heights])
    kept = as_envelope(graph, 1)[:-1, 1].reshape(100, 2)
    columns = heights.reshape(100, 10)
    np.testing.assert_array_equal(np.sort(kept).T, [columns.min(axis=1), columns.max(axis=1)])
    assert len(as_envelope(graph[:, ::-1], 1)) == 1000
