import numpy as np
import pytest

from gdviz.model.function import Function
from gdviz.model.landscape import Slice
from gdviz.model.solid.camera import Camera
from gdviz.model.solid.relief import relief_of
from gdviz.plots.solid.surface import Solid
from gdviz.plots.theme import LIGHT
from gdviz.plots.viewport import Viewport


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
    assert Solid(relief, camera).seen(viewport, points)[1].tolist() == hidden
