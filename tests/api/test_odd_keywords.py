import numpy as np
import pytest

import gdviz

LINE = {"x": [0, 1, 2, 3], "y": [1, 3, 5, 7]}


def bowl(point):
    return np.sum((point - 2) ** 2)


def test_constraints_may_come_in_an_array():
    run = gdviz.descend(bowl, (0, 0), subject_to=np.array(["x <= 1", "y <= 0"]), lr=0.1)
    assert run.path[-1] == pytest.approx((1, 0))


def test_minimising_and_ascending_contradict_each_other():
    with pytest.raises(gdviz.InputError, match="says to minimise"):
        gdviz.descend("minimize x^2 subject to x >= 1", 2, ascend=True)


def test_a_python_functions_parameters_are_those_of_its_constraints():
    run = gdviz.descend(bowl, [0], subject_to="x <= ab", parameters={"ab": 1}, lr=0.1)
    assert run.path[-1] == pytest.approx([1])
    with pytest.raises(gdviz.InputError, match="no parameter “a”"):
        gdviz.descend(bowl, [0], parameters={"a": 1})


def test_progress_is_a_function_or_none(tmp_path):
    fit = gdviz.fit(LINE, progress=None)
    assert fit.reached
    with pytest.raises(gdviz.InputError, match="progress must be a function"):
        gdviz.fit(LINE, progress=True)
    with pytest.raises(gdviz.InputError, match="progress must be a function"):
        fit.save(tmp_path / "a.csv", progress=True)


def test_a_fit_takes_no_constraints():
    with pytest.raises(gdviz.InputError, match="subject_to is a keyword of descend"):
        gdviz.fit(LINE, subject_to="x >= 0")
