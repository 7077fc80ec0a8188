import json
import math
import threading

import numpy as np
import pytest
from PIL import Image
from scipy.optimize import rosen, rosen_der

import gdviz
from gdviz.api import child
from gdviz.model.optimize import OPTIMIZERS
from tests.api.closures import desktop_that_closes_its_window

ROSENBROCK = "(1-x)^2 + 100(y-x^2)^2"


class Mine(Exception):
    pass


def bowl(x):
    return (x[0] - 2) ** 2 + (x[1] - 1) ** 2


@pytest.mark.parametrize("gradient", [rosen_der, None])
@pytest.mark.parametrize("name", OPTIMIZERS)
def test_every_optimizer_takes_the_path_that_it_takes_on_the_formula(name, gradient):
    keywords = {"optimizer": name, "lr": 1e-4, "max_steps": 4}
    mine = gdviz.descend(rosen, (-1.2, 1), gradient=gradient, **keywords)
    typed = gdviz.descend(ROSENBROCK, (-1.2, 1), **keywords)
    assert mine.path == pytest.approx(typed.path, abs=1e-3 if name == "newton" else 1e-5)
    assert mine.status == typed.status


@pytest.mark.parametrize(
    ("f", "start", "kind"),
    [
        (bowl, (0, 0), "minimum"),
        (lambda x: x**2 + 2 * x + 1000, 0.9, "minimum"),
        (lambda x: x[0] ** 2 * x[1] + 3, (1, 1), "minimum"),
        (lambda x: (x**4).sum(), (0, 0, 0), "minimum"),
        (lambda x: (x**4).sum() - 4 * x.prod(), (0, 0, 0), "saddle"),
        (lambda x: x[0] ** 2 - x[1] ** 4, (1, 0), "saddle"),
        (lambda x: x**3, 1, "flat"),
        (lambda x: 1e-8 * (x - 100) ** 2, 1, "flat"),
    ],
)
def test_kinds_are_found_from_values_alone(f, start, kind):
    assert gdviz.descend(f, start, lr=0.1).kind == kind


@pytest.mark.parametrize("error", [Mine("no"), ValueError("no"), KeyboardInterrupt()])
@pytest.mark.parametrize("name", ["gd", "newton", "line-search", "bfgs", "nelder-mead"])
def test_an_exception_on_the_way_reaches_the_caller_at_once(name, error):
    calls = []

    def f(x):
        calls.append(x)
        if len(calls) >= 7:
            raise error
        return rosen(x)

    for run, start in (gdviz.descend, (3, 3)), (gdviz.descend_many, np.ones((200, 2)) * 3):
        calls.clear()
        with pytest.raises(type(error)) as caught:
            run(f, start, optimizer=name, lr=1e-4)
        assert (caught.value, len(calls)) == (error, 7)
    assert gdviz.descend(bowl, (0, 0), optimizer=name).status == "converged"


def test_a_domain_error_off_the_path_is_not_the_callers_concern():
    run = gdviz.descend(lambda x: math.log(x[0]), 5, max_steps=20)
    assert run.status == "step-limit"


def test_a_function_may_change_its_argument():
    def f(x):
        x -= (2, 1)
        return x @ x

    assert gdviz.descend(f, (0, 0), lr=0.1).path[-1] == pytest.approx([2, 1], abs=1e-5)


def test_many_runs_agree_and_stay_on_the_callers_thread():
    threads, starts = set(), np.random.default_rng(0).normal(size=(150, 2))

    def f(x):
        threads.add(threading.current_thread())
        return bowl(x)

    many = gdviz.descend_many(f, starts, lr=0.4, l1=3)
    assert threads == {threading.current_thread()}
    assert many.ends[9].tolist() == gdviz.descend(f, starts[9], lr=0.4, l1=3).path[-1].tolist()
    assert many.ends == pytest.approx(np.tile([0.5, 0], (150, 1)), abs=1e-5)


@pytest.mark.parametrize(
    ("f", "keywords", "words"),
    [
        (bowl, {"start": None}, "needs a start"),
        (lambda x: None, {}, "f must return one real number, not None"),
        (lambda x: x, {}, "f must return one real number"),
        (lambda x: 1j, {}, "f must return one real number"),
        (bowl, {"gradient": lambda x: 1.0}, "gradient must return 2 real numbers"),
        (bowl, {"gradient": True}, "gradient must be a function"),
        ("x y", {"gradient": rosen_der}, "A formula has its own"),
        (bowl, {"l1": -1}, "at least 0"),
    ],
)
def test_mistakes_are_named(f, keywords, words):
    with pytest.raises(gdviz.InputError, match=words):
        gdviz.descend(f, **{"start": (1, 1), **keywords})


def test_pictures_and_numbers_are_saved_but_no_code(tmp_path):
    run = gdviz.descend(lambda x: bowl(x) - math.log(x[0] + 0.2), (0, 0), lr=0.1, l1=1)
    run.save(tmp_path / "a.gif", seconds=1, fps=4, size=(320, 200))
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 4
    run.save(tmp_path / "a.json")
    assert json.loads((tmp_path / "a.json").read_text("utf-8"))["variables"] == ["x0", "x1"]
    for name in "a.gdviz", "a.py":
        with pytest.raises(gdviz.InputError, match="Python function cannot be saved"):
            run.save(tmp_path / name)
        assert not (tmp_path / name).exists()


def test_the_window_runs_it_and_autosaves_no_code(tmp_path, monkeypatch, gdviz_home, capfd):
    monkeypatch.setenv("NOTE", str(tmp_path / "note"))
    monkeypatch.setattr(child, "start_desktop", desktop_that_closes_its_window)
    run = gdviz.descend(bowl, (0, 0), lr=0.2)
    run.show(block=True)
    assert (tmp_path / "note").read_text("utf-8") == run.message
    assert not list(gdviz_home.glob("sessions/*/surface.json"))
    assert "Traceback" not in capfd.readouterr().err


def test_the_stable_rates_named_are_those_of_the_minimum():
    def f(x):
        return (1 - x[0]) ** 2 + 100 * (x[1] - x[0] ** 2) ** 2

    limit = 2 / np.linalg.eigvalsh([[802, -400], [-400, 200]])[-1]
    message = gdviz.descend(f, (-1.2, 1), gradient=rosen_der, max_steps=3000).message
    assert f"rates below {limit:.5g} " in message
