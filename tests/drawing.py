"""Whether charts put anything on the picture."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from gdviz.figures.figure import Frame, offered
from gdviz.render.grid import ChartGrid
from gdviz.render.theme import LIGHT

# Fewer pixels than a single marker has.
LEAST_INK = 20


def assert_inked(image, plots):
    """Inside its axes, each plot shows more than paper and grid lines. A notice shows its words."""
    assert plots
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]
    for plot in plots:
        chart, theme = plot.chart, plot.viewport.theme
        place = plot.area.adjusted(2, 2, -2, -2) if chart.marks or chart.backdrop else plot.cell
        left, top, right, bottom = (int(edge) for edge in place.getCoords())
        inside = pixels[top:bottom, left:right].astype(int)
        bare = [QColor(colour).getRgb()[:3] for colour in (theme.paper, theme.grid)]
        distance = np.min([np.abs(inside - colour).max(axis=2) for colour in bare], axis=0)
        assert (distance > 20).sum() >= LEAST_INK, chart.title or chart.name


def assert_canvas_drawn(canvas):
    assert_inked(canvas.grab().toImage(), canvas.chart_grid.plots)


def assert_figures_drawn(document, result):
    """Paint the main figure on show and every side figure, as a file's are painted."""
    view = document.view
    frame = Frame(result, view, result.steps if view.step is None else view.step, LIGHT)
    main = [each for each in offered(document.lab, result, True) if each.name == view.figure]
    for figure in (*main, *offered(document.lab, result, False)):
        image, grid = QImage(640, 480, QImage.Format.Format_RGB32), ChartGrid(live=False)
        image.fill(QColor(LIGHT.paper))
        grid.show_charts(figure.charts(frame), frame, QRectF(image.rect()))
        with QPainter(image) as qpainter:
            for plot in grid.plots:
                plot.paint(qpainter)
        assert_inked(image, grid.plots)
