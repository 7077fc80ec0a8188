import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from gdviz.figures.solid.surface import Solid
from gdviz.model.analysis.landscape import Slice, grid
from gdviz.model.analysis.solid.camera import Camera
from gdviz.model.analysis.solid.relief import relief_of
from gdviz.model.objectives.formula import Function
from gdviz.render.painter import PlotPainter
from gdviz.render.pixel_buffer import pixels_of
from gdviz.render.raster import rasterise
from gdviz.render.theme import LIGHT
from gdviz.render.viewport import Viewport


@pytest.mark.parametrize("draft", [False, True])
@pytest.mark.parametrize(
    ("camera", "hidden"),
    [
        (Camera(0, 10), [False, False, True]),
        (Camera(180, 10), [True, False, False]),
        (Camera(0, 90), [False, False, False]),
    ],
)
def test_a_hill_hides_its_far_side(qapp, camera, hidden, draft):
    relief = relief_of(Slice(Function("exp(-x^2 - y^2)")), (-3, 3, -3, 3), False, np.empty((0, 2)))
    points = relief.lifted(relief.to_world(np.array([(0, -1.0), (0, 0), (0, 1)])))
    viewport = Viewport((-2, 2, -2, 2), 400, 400, LIGHT, draft=draft)
    image = QImage(400, 400, QImage.Format.Format_RGB32)
    with QPainter(image) as qpainter:
        painter = PlotPainter(qpainter, viewport, 1, live=False)
        assert Solid(relief, camera).seen(painter, points)[1].tolist() == hidden


def test_a_mesh_is_filled_without_cracks_and_in_even_shades(qapp):
    places = grid((0, 90, 0, 90), 10, 10)
    inner = ((places > 0) & (places < 90)).all(axis=1)
    places[inner] += np.random.default_rng(0).integers(-4, 5, (inner.sum(), 2)) / 2
    index = np.arange(100).reshape(10, 10)
    quads = np.stack([index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]], axis=-1)
    corners = np.column_stack([places, places @ (0.25, 0.5)])
    image, nearness = rasterise(
        corners, np.array([corners, corners]), quads.reshape(-1, 4), QSize(90, 90)
    )
    down, across = np.mgrid[:90, :90]
    assert nearness == pytest.approx(0.25 * (across + 0.5) + 0.5 * (down + 0.5))
    assert (pixels_of(image) >> 8 == 0xFF0000 + 256 * across + down).all()
