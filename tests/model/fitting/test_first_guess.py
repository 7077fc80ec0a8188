import json
from pathlib import Path

import numpy as np
import pytest
import scipy.optimize
from numpy import arange, geomspace, linspace, pi

import gdviz
from gdviz import InputError
from gdviz.model.documents import scene_file
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs import lab_named
from gdviz.model.tables import Table

CASES = Path(__file__).parents[2] / "cases"
NIST = Path(__file__).parents[4] / "shared/cases/nist"

# A model, where it is sampled, and the coefficients that make the data.
CURVES = {
    "monthly": ("a sin(w x + p) + c", arange(1, 121), {"a": 10, "w": pi / 6, "p": -2, "c": 15}),
    "hourly": ("a sin(w x + p) + c", arange(20_000), {"a": 3, "w": pi / 12, "p": 1, "c": 15}),
    "fast wave": ("a sin(w x + p) + c", arange(60), {"a": 3, "w": 2.7, "p": 1, "c": 1}),
    "part of a wave": ("a sin(w x + p) + c", linspace(0, 1, 12), {"a": 3, "w": 5, "p": 1, "c": 1}),
    "period and trend": (
        "a cos(2 pi (x - p)/T) + c + b x",
        arange(240),
        {"a": 3, "T": 12, "p": 1, "c": 300, "b": 0.1},
    ),
    "two waves": (
        "a sin(w x + p) + b sin(v x + q)",
        linspace(0, 50, 400),
        {"a": 3, "w": 2, "p": 1, "b": 1, "v": 5.3, "q": 2},
    ),
    "damped": ("a exp(-x/T) sin(w x)", linspace(0, 0.01, 500), {"a": 5, "T": 0.002, "w": 9000}),
    "power": ("a x^b", geomspace(1e-3, 1e5, 30), {"a": 70, "b": 0.75}),
    "falling power": ("a x^b", geomspace(1, 1e4, 30), {"a": 1e6, "b": -1.2}),
    "narrow dip": (
        "a exp(-(x - m)^2/(2 s^2)) + c",
        linspace(0, 1000, 5000),
        {"a": -3, "m": 333, "s": 2, "c": 10},
    ),
    "two peaks": (
        "a exp(-((x - m)/s)^2) + b exp(-((x - n)/u)^2)",
        linspace(0, 100, 200),
        {"a": 3, "m": 30, "s": 5, "b": 2, "n": 62, "u": 9},
    ),
    "census": (
        "L/(1 + exp(-k (x - m)))",
        arange(1790, 2001, 10),
        {"L": 400, "k": 0.025, "m": 1970},
    ),
    "dose": (
        "d + (a - d)/(1 + (x/c)^h)",
        geomspace(1e-10, 1e-4, 14),
        {"a": 100, "d": 5, "c": 3e-8, "h": 1.3},
    ),
    "two decays": (
        "a exp(-b x) + c exp(-d x)",
        linspace(0, 5, 60),
        {"a": 5, "b": 1, "c": 4, "d": 0.3},
    ),
    "thermistor": ("a exp(b/(x + c))", arange(50, 130, 5), {"a": 5.6e-3, "b": 6181, "c": 345}),
    "Arrhenius": ("a exp(-b/(8.314 x))", linspace(290, 350, 8), {"a": 1e13, "b": 8e4}),
    "doubling": ("a exp(b x)", arange(1971, 2021), {"a": 1e-290, "b": 0.34}),
}


def curve_of(model, x):
    """The model as a function of its coefficients, and their names."""
    design = FitProblem(Table({"x": x, "y": x}), model=model).design
    return design.predictions, design.model.names


@pytest.mark.parametrize("messy", [False, True], ids=["exact", "noisy and uneven"])
@pytest.mark.parametrize("name", CURVES)
def test_a_default_fit_is_as_good_as_one_begun_at_the_truth(name, messy):
    model, x, truth = CURVES[name]
    random, places = np.random.default_rng(1), arange(len(x))
    x = np.interp(random.uniform(0, len(x) - 1, len(x)) if messy else places, places, x)
    curve, names = curve_of(model, x)
    true = np.array([truth[each] for each in names], float)
    y = curve(true) + messy * random.normal(0, 0.02 * curve(true).std(), len(x))
    best = scipy.optimize.least_squares(lambda share: curve(share * true) - y, true**0)
    result = gdviz.fit({"x": x, "y": y}, model=model)
    assert result.reached, result.message
    assert result.rmse <= 1.001 * np.sqrt(np.mean(best.fun**2)) + 1e-6 * y.std()
    if not messy:  # An alias would agree at the rows, but not between them.
        between, _ = curve_of(model, x[:-1] + 0.37 * np.diff(x))
        found = between(np.array([*result.exact.values()]))
        assert found == pytest.approx(between(true), abs=1e-6 * y.std())


REPORTS = json.loads((CASES / "reports.json").read_text("utf-8"))
SEARCHED = ("a sin(w x + p) + c", "a sin(w x + p)", "a x^b")


@pytest.mark.parametrize(
    "case", [case for case in REPORTS if case.get("keywords", {}).get("model") in SEARCHED]
)
def test_the_reported_fits(case, tmp_path):
    (path := tmp_path / "table.csv").write_text(case["table"])
    result = gdviz.fit(path, **case["keywords"])
    assert result.reached
    for name, value in case["exact"].items():
        assert result.exact[name.strip("|")] == pytest.approx(value, rel=1e-8)


@pytest.mark.skipif(not NIST.exists(), reason="NIST's data sets are not in ../shared/cases")
@pytest.mark.parametrize("name", ["Misra1a", "DanWood", "Rat42", "Filip"])
def test_nist_sets_need_no_start(name):
    sets = json.loads((NIST / "certified.json").read_text("utf-8"))
    certified = next(each for each in sets if each["name"] == name)
    result = gdviz.fit(NIST / f"{name}.csv", target="y", model=certified["model"])
    assert result.reached
    assert result.exact == pytest.approx(certified["certified"], rel=1e-6)


def test_the_start_is_round_and_leaves_descent_a_way_to_go():
    x = arange(5.0)
    run = gdviz.fit({"x": x, "y": 8 * np.exp(-0.5 * x)}, model="a exp(-k x)").run
    assert run.steps > 10
    assert [float(f"{value:.2g}") for value in run.path[0]] == pytest.approx(run.path[0])


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "adam"])
def test_two_similar_decays_are_decorrelated(optimizer):
    x = linspace(0, 5, 60)
    data = {"x": x, "y": 5 * np.exp(-x) + 4 * np.exp(-x / 2)}
    result = gdviz.fit(data, model=CURVES["two decays"][0], optimizer=optimizer)
    assert result.reached
    assert sorted(result.coefficients.values()) == pytest.approx([0.5, 1, 4, 5], rel=1e-5)
    assert "decorrelated" in result.notes[-1]


def test_a_start_given_in_part_decides_the_rest():
    x = linspace(0, 100, 200)
    data = {"x": x, "y": 3 * np.exp(-(((x - 30) / 5) ** 2)) + 2 * np.exp(-(((x - 62) / 9) ** 2))}
    for given, first, second in (29, 30, 62), (60, 62, 30):
        exact = gdviz.fit(data, model=CURVES["two peaks"][0], start={"m": given}).exact
        assert (exact["m"], exact["n"]) == pytest.approx((first, second))


def test_a_polynomial_in_timestamps_is_refused_with_a_cure_that_works():
    data = {"t": 1_700_000_000 + arange(20.0), "y": (arange(20.0) - 8) ** 2}
    with pytest.raises(InputError, match=r"write \(t - 1700000000\) in"):
        gdviz.fit(data, model="a + b t + c t^2")
    cured = gdviz.fit(data, model="a + b (t - 1700000000) + c (t - 1700000000)^2")
    assert cured.exact == pytest.approx({"a": 64, "b": -16, "c": 1})
    assert "not unique" in gdviz.fit(data, model="a + b t + 2 c t").notes[0]


@pytest.mark.parametrize("step", [10, 300, 1000, 3000, 86_400])
def test_a_polynomial_in_timestamps_is_right_unless_it_is_refused(step):
    data = {"t": 1_700_000_000 + step * arange(20.0), "y": (arange(20.0) - 8) ** 2}
    try:
        found = gdviz.fit(data, model="a + b t + c t^2").exact["c"]
    except InputError:
        assert step < 3000
    else:
        assert found == pytest.approx(step**-2.0, rel=1e-5, abs=0)


def test_more_steps_are_advised_only_where_they_were_found_to_help():
    x = linspace(0, 4, 20)
    data, model = {"x": x, "y": 3 * np.exp(-x)}, "a exp(-k x)"
    assert "needs more steps" in gdviz.fit(data, model=model, max_steps=3).message
    wave = {"x": 5 * x, "y": 2 * np.sin(1.5 * 5 * x)}
    for w in linspace(0.2, 3, 12):
        start = {"a": 1, "w": w}
        short = gdviz.fit(wave, model="a sin(w x)", start=start, max_steps=3)
        if "needs more steps" in short.message:
            assert gdviz.fit(wave, model="a sin(w x)", start=start).gap < short.gap / 2


# Scenes with no start, or half of one, as the first release saved and ran them.
SAVED = json.loads((CASES / "format-1-starts.json").read_text("utf-8"))


@pytest.mark.parametrize("name", SAVED)
def test_a_scene_of_format_1_gives_the_run_that_it_gave(name):
    document = scene_file.loads(scene_file.dumps(scene_file.loads(SAVED[name]["file"])))
    run = lab_named(document.lab).solve(document.scene).runs[0]
    assert run.steps == SAVED[name]["steps"]
    assert run.path[[0, 1, -1]] == pytest.approx(np.array(SAVED[name]["points"]), rel=1e-9, abs=0)
