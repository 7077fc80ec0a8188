import numpy as np
import pytest

from gdviz.render.polylines import REACH, within_reach, without_crowding


def test_a_line_to_a_far_point_keeps_its_direction():
    near, far = within_reach(np.array([[10, 20], [3e200, 1e200]]))[:2]
    assert near.tolist() == [10, 20]
    assert far == pytest.approx([REACH, 20 + (REACH - 10) / 3])


def test_a_line_between_two_far_points_crosses_the_view_where_it_should():
    ends = within_reach(np.array([[-1e9, 100 - 1e8], [1e9, 100 + 1e8]]))[:2]
    assert ends[:, 1] == pytest.approx(100 + ends[:, 0] / 10)


def test_a_line_that_misses_the_view_is_dropped():
    assert not len(within_reach(np.array([[-1e9, 1e5], [1e9, 1e5]])))


def test_a_path_that_runs_off_to_the_largest_numbers_keeps_its_near_points():
    path = np.vstack([np.arange(200.0).reshape(-1, 2), [[1e308, 1e308]]])
    assert np.array_equal(without_crowding(path, 0.1), path)
