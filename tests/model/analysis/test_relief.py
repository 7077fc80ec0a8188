import numpy as np
import pytest

from gdviz.model.analysis.landscape import Slice
from gdviz.model.analysis.solid.camera import Camera
from gdviz.model.analysis.solid.relief import draped, mesh_of, relief_of, tangent_patch
from gdviz.model.base.geometry import round_places
from gdviz.model.objectives.formula import Function


def relief(formula, box=(-2, 2, -2, 2), visits=()):
    return relief_of(Slice(Function(formula)), box, False, np.reshape(visits, (-1, 2)))


def faces(surface):
    """The corners (x, y, f) of every face."""
    mesh = mesh_of(surface, 61)
    return surface.to_data(mesh.points)[mesh.quads]


def test_the_mesh_lies_on_the_graph():
    x, y, f = faces(relief("x^2 + sin(3y) + x", (-1, 3, 0, 2))).T
    assert f == pytest.approx(x**2 + np.sin(3 * y) + x, abs=1e-3)


def test_the_surface_ends_at_the_edge_of_the_domain():
    x, y, _ = faces(relief("sqrt(2 - x^2 - y^2)")).T
    assert np.hypot(x, y).max() == pytest.approx(2**0.5, abs=1e-3)


def test_a_pole_is_cut_off_and_not_bridged():
    surface = relief("1/(x - 0.013) + y")
    sides = np.sign(faces(surface)[..., 0] - 0.013)
    assert (sides == sides[:, :1]).all()
    assert -40 < surface.span[0] < -3
    assert 3 < surface.span[1] < 40


@pytest.mark.parametrize("sign", [1, -1])
def test_a_narrow_peak_or_well_is_kept_whole(sign):
    low, high = relief(f"{sign} exp(-60x^2 - 60y^2)").span
    assert (low, high) == pytest.approx(sorted((0, sign)), abs=0.02)


def test_towering_walls_are_cut_but_not_below_the_start():
    rosenbrock = "(1 - x)^2 + 100(y - x^2)^2"
    assert relief(rosenbrock).span[1] < 1800
    assert relief(rosenbrock, visits=(-2, -2)).span[1] >= 3609


def test_a_draped_path_follows_the_ground_between_its_steps():
    surface = relief("x^2 + y^2")
    points, positions = draped(surface, np.array([(-1.0, 0), (1, 0), (1, 5)]))
    x, y, f = surface.to_data(points).T
    first = positions <= 1
    assert x[first] == pytest.approx(2 * positions[first] - 1)
    assert f[first] == pytest.approx(x[first] ** 2)
    assert np.nanmax(y) == pytest.approx(2, abs=0.03)


def test_the_tangent_plane_has_the_partial_derivatives_for_slopes():
    surface = relief("x^2 + 3xy", (-1, 3, 0, 2))
    point = surface.lifted(surface.to_world(np.array([[1.0, 0.5]])))[0]
    moves = surface.to_data(point + tangent_patch(surface, point, 0.3)) - (1, 0.5, 2.5)
    assert moves[:, 2] / moves.diagonal() == pytest.approx([3.5, 3])


def test_from_overhead_x_runs_right_and_y_up():
    assert Camera(0, 90).project(np.eye(3)[:2])[:, :2] == pytest.approx(np.eye(2), abs=1e-3)


@pytest.mark.parametrize("camera", [Camera(), Camera(-120, 70, 2), Camera(0, 90)])
def test_picking_undoes_projection(camera):
    surface = relief("x^2 + y^2 + x")
    seen = camera.project(surface.lifted(surface.to_world(np.array([[-0.7, 0.9]]))))
    assert camera.pick(surface, seen[0, :2]) == pytest.approx([-0.7, 0.9], abs=0.01)
    assert camera.pick(surface, (9, 9)) is None


def test_ticks_are_round():
    assert round_places(-0.3, 9.1, 5)[0].tolist() == [0, 2, 4, 6, 8]
