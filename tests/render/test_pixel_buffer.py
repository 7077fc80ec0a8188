"""Lines inked by compiled code must look like those that Qt strokes for a file."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from gdviz.figures.paths import Trail, Trails
from gdviz.figures.terrain import FilledContours
from gdviz.model.analysis.landscape import Slice, contours
from gdviz.model.objectives.formula import Function
from gdviz.render.marks import Line
from gdviz.render.painter import PlotPainter
from gdviz.render.pixel_buffer import PixelBuffer
from gdviz.render.theme import LIGHT, Style
from gdviz.render.viewport import Viewport

SIDE = 200
TURNS = np.linspace(0, 14, 1500)
PATHS = {
    "spiral": np.column_stack([np.cos(TURNS), np.sin(TURNS)]) * np.exp(-TURNS / 8)[:, None],
    "zigzag": np.column_stack([np.linspace(-0.9, 0.9, 20), (-0.9) ** np.arange(20)]),
    "overflowing": np.array([(0, 0), (0.5, 0.2), (-30, 9), (1e200, -2e200), (np.inf, np.nan)]),
    "no steps": np.array([(0.3, 0.3)]),
}


def darkness(mark, live, scale):
    buffer = PixelBuffer(QSize(SIDE, SIDE) * scale)
    image, viewport = buffer.image, Viewport((-1, 1, -1, 1), SIDE, SIDE, LIGHT)
    image.setDevicePixelRatio(scale)
    image.fill("white")
    with QPainter(image) as qpainter:
        qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)
        mark.paint(PlotPainter(qpainter, viewport, scale, live, buffer if live else None))
    channels = np.frombuffer(image.constBits(), np.uint8).reshape(SIDE * scale, -1, 4)
    return 1 - channels[..., :3].mean(axis=2) / 255


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("position", [3.5, 5000])
@pytest.mark.parametrize("name", PATHS)
def test_the_same_ink_lands_in_the_same_places(qapp, name, position, scale):
    path = PATHS[name]
    trails = [Trail(path, position, LIGHT.run(0)), Trail(-path, position, LIGHT.run(1))]
    ours = darkness(Trails(trails), True, scale)
    # Qt gives a slanting line of one pixel up to 29% too little ink, so it draws much larger.
    side, finer = SIDE * scale, 8 // scale
    true = darkness(Trails(trails), False, 8).reshape(side, finer, side, finer).mean(axis=(1, 3))
    assert ours.sum() == pytest.approx(true.sum(), rel=0.015)
    assert np.abs(ours - true).sum() < 0.07 * true.sum()


def test_dashes_leave_gaps_and_a_frame_leaves_nothing_for_the_next(qapp):
    line, away = np.array([(-2.0, 0.005), (2.0, 0.005)]), np.array([(9.0, 9.0)])
    for dash, share in (((), 1), ((7, 3), 0.7), ((2, 2), 0.5)):
        style = replace(LIGHT.run(0), colour="black", dash=dash)
        ink = darkness(Trails([Trail(line, 1, style), Trail(away, 0, style)]), True, 1)
        assert ink.sum() == pytest.approx(SIDE * style.width * share, rel=0.03)


def test_a_crowded_graph_reaches_each_columns_extremes(qapp):
    heights = np.random.default_rng(0).uniform(-0.9, 0.9, (SIDE, 10)) ** 3
    graph = np.column_stack([(np.arange(10 * SIDE) + 0.5) / (5 * SIDE) - 1, heights.ravel()])
    inked = darkness(Line(graph, Style("black", 1.0)), True, 1) > 0.2
    rows = (1 - heights) * SIDE / 2
    assert (inked.argmax(axis=0) <= rows.min(axis=1) + 1).all()
    assert (SIDE - inked[::-1].argmax(axis=0) >= rows.max(axis=1) - 1).all()


@pytest.mark.parametrize("formula", ["sin(5x) cos(4y)", "sqrt(x + y) + x^2"])
def test_contours_are_filled_as_qt_fills_them(qapp, formula):
    mark = FilledContours(contours(Slice(Function(formula)), (-1.1, 1.1, -1.1, 1.1), 50, 50))
    ours, true = (darkness(mark, live, 2) for live in (True, False))
    assert true.mean() > 0.05
    assert np.abs(ours - true).mean() < 0.01
    assert np.abs(ours - true).max() < 0.35


def test_lines_show_before_the_strokes_are_compiled(qapp):
    buffer, viewport = PixelBuffer(QSize(SIDE, SIDE)), Viewport((-1, 1, -1, 1), SIDE, SIDE, LIGHT)
    scribble = np.column_stack([np.linspace(-0.9, 0.9, 60), (-1) ** np.arange(60) * 0.9])
    for path in (0.9 * PATHS["zigzag"], scribble):
        buffer.image.fill(0)
        with QPainter(buffer.image) as qpainter:
            Line(path, LIGHT.run(0)).paint(PlotPainter(qpainter, viewport, 1, live=True))
        for across, down in viewport.pixels(path).astype(int):
            assert buffer.pixels[down - 2 : down + 3, across - 2 : across + 3].any()


@pytest.mark.parametrize("rise", [0, 1e-9, 1e-5, 0.01, 0.5, 2, 100, 1e9])
def test_a_line_of_any_slope_stays_in_its_clip_and_leaves_no_cover_behind(qapp, rise):
    buffer = PixelBuffer(QSize(40, 40))
    buffer.wipe("white")
    way = np.array([1, rise]) / np.hypot(1, rise)
    with QPainter(buffer.image) as qpainter:
        qpainter.setClipRect(10, 10, 20, 20)
        buffer.match_painter(qpainter)
    buffer.line(20.3 + np.array([-500 * way, 500 * way]), Style("black", 3), np.inf)
    ink = (buffer.pixels >> 24) / 255
    assert ink.sum() == pytest.approx(ink[10:30, 10:30].sum())
    assert ink.sum() == pytest.approx(3 * 20 / way.max(), rel=0.03)
    buffer.wipe("white")
    buffer.line(np.array([(20.3, 0), (20.3, 40)]), Style("black", 1), np.inf)
    assert buffer.pixels[10:30, 20].tolist() == [buffer.pixels[10, 20]] * 20
