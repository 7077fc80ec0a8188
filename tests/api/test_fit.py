import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import gdviz
from gdviz.model.documents import scene_file
from gdviz.model.fitting.samples import Generator
from gdviz.model.fitting.sampling.samplers import SAMPLERS
from tests.fits import SQUARED_LOSSES

TABLES = Path(__file__).parents[1] / "cases" / "tables"
SIX = {"x": [12, 25, 31, 44, 58, 63], "y": [30, 52, 66, 90, 115, 128]}
NIST = [
    "Norris",
    "Pontius",
    "Longley",
    "Filip",
    "Wampler1",
    "NoInt1",
    "Misra1a",
    "DanWood",
    "Rat42",
]


def test_the_reference_example_reproduces_to_eight_decimals():
    rows = {"x1": [1, 1, 2, 2], "x2": [1, 2, 2, 3], "y": [6, 8, 9, 11]}
    fit = gdviz.fit(
        rows,
        start=(10.1, 15.1, -6.5),
        loss="half-sse",
        standardize=False,
        lr=0.01,
        eps=0,
        max_steps=5000,
    )
    assert list(fit.coefficients) == list(fit.exact) == ["x1", "x2", "intercept"]
    ends = [round(value, 8) for value in fit.coefficients.values()]
    assert ends == [1.00000367, 1.99999949, 2.99999516]
    assert list(fit.exact.values()) == pytest.approx([1, 2, 3], abs=1e-12)
    assert (fit.rows, fit.run.steps, fit.run.path[0].tolist()) == (4, 5000, [10.1, 15.1, -6.5])


@pytest.mark.parametrize("path", sorted(TABLES.glob("[a-z]*")), ids=lambda path: path.name)
def test_every_way_of_saving_a_table_gives_the_same_fit(path):
    fit = gdviz.fit(path)
    answer = [1.9800664451827246, 1.0813953488372074]
    assert fit.rows == 6
    assert list(fit.exact.values()) == pytest.approx(answer, rel=1e-12)
    assert list(fit.coefficients.values()) == pytest.approx(answer, rel=1e-6)


def test_the_shared_tables(shared_cases):
    folder = shared_cases / "tables"
    for case in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        fit = gdviz.fit(str(folder / case["file"]), case.get("target"), case.get("features"))
        answer = [*case["coefficients"], case["intercept"]]
        assert (fit.rows, fit.reached) == (case["rows_used"], True)
        assert list(fit.exact.values()) == pytest.approx(answer, rel=1e-10)
        assert list(fit.coefficients.values()) == pytest.approx(answer, rel=1e-5)


@pytest.mark.parametrize("name", NIST)
def test_six_digits_of_the_certified_values(shared_cases, name):
    cases = json.loads((shared_cases / "nist" / "certified.json").read_text(encoding="utf-8"))
    case = next(case for case in cases if case["name"] == name)
    path = shared_cases / "nist" / f"{name}.csv"
    fit = gdviz.fit(path, target="y", model=case["model"], start=case["start"], max_steps=100)
    assert fit.exact == pytest.approx(case["certified"], rel=1e-6, abs=0)


@pytest.mark.parametrize("loss", SQUARED_LOSSES)
@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_the_defaults_reach_the_answer_at_any_scale(loss, scale):
    x, y = np.array(SIX["x"]) * scale, np.array(SIX["y"]) / scale
    slope, intercept = np.polyfit(SIX["x"], SIX["y"], 1)
    fit = gdviz.fit({"x": x, "y": y}, loss=loss)
    assert fit.reached
    expected = {"x": slope / scale**2, "intercept": intercept / scale}
    assert fit.coefficients == pytest.approx(expected, rel=1e-4, abs=0)


def test_a_finite_run_past_the_limit_has_diverged():
    fit = gdviz.fit(SIX, standardize=False, lr=5.6e-4, max_steps=200)
    assert np.isfinite(fit.run.path).all()
    assert (fit.run.status, fit.reached) == ("diverged", False)
    assert fit.stable_rate == pytest.approx(5.4526e-4, rel=1e-5)
    assert "0.00054526" in fit.message


def test_a_crawling_intercept_is_named():
    x = np.arange(1, 101)
    settings = {"loss": "half-mse", "standardize": False, "lr": 1e-5, "max_steps": 2000}
    fit = gdviz.fit({"x": x, "y": 0.75 * x + 5}, start={"x": 1, "intercept": 1}, **settings)
    assert list(fit.coefficients.values()) == pytest.approx([0.80945, 1.01682], abs=5e-6)
    assert round(fit.kappa_squared) == 13_745
    assert "“intercept” is crawling" in fit.message
    assert "13,745" in fit.message
    assert "Standardise" in str(fit)


def test_the_textbook_loop_matches_a_loop_written_out():
    x, y = [Fraction(v, 20) for v in SIX["x"]], [Fraction(v, 20) for v in SIX["y"]]
    slope = intercept = Fraction(0)
    for _ in range(5):
        residuals = [b - slope * a - intercept for a, b in zip(x, y, strict=True)]
        slope += sum(a * r for a, r in zip(x, residuals, strict=True)) / 300
        intercept += sum(residuals) / 300
    fit = gdviz.fit({"x": np.array(x, float), "y": np.array(y, float)}, textbook=True, max_steps=5)
    assert fit.run.path[-1] == pytest.approx([float(slope), float(intercept)], rel=1e-13)


def test_a_duplicated_column_gets_the_pseudo_inverse_and_a_note():
    fit = gdviz.fit({"a": SIX["x"], "b": SIX["x"], "y": SIX["y"]})
    design = np.column_stack([SIX["x"], SIX["x"], np.ones(6)])
    assert list(fit.exact.values()) == pytest.approx(np.linalg.pinv(design) @ SIX["y"])
    assert "not unique" in str(fit)


def test_a_typed_model_uses_names_with_spaces_and_hangul():
    x = np.linspace(0, 2, 9)
    table = {"공부 시간": x, "unused": [None] * 8 + [1], "score": 3 * np.exp(0.5 * x)}
    fit = gdviz.fit(table, target="score", model="a exp(b 공부 시간)", start={"a": 1, "b": 0})
    assert (fit.rows, fit.features) == (9, ("공부 시간",))
    assert fit.exact == pytest.approx({"a": 3, "b": 0.5})
    assert fit.coefficients == pytest.approx(fit.exact, rel=1e-5)
    assert "local answer" in fit.notes[0]


def test_the_readers_options_are_keywords(tmp_path):
    path = tmp_path / "doubtful.csv"
    path.write_text("x;y\n1;1,500\n2;2,500\n3;NA\n")
    with pytest.raises(gdviz.InputError, match="decimal"):
        gdviz.fit(path)
    fit = gdviz.fit(path, decimal=",")
    assert (fit.rows, fit.dropped) == (2, 1)
    assert fit.exact == pytest.approx({"x": 1, "intercept": 0.5})


def test_a_batch_is_repeatable_and_belongs_to_the_minibatch_lab(tmp_path):
    first, again, other = (gdviz.fit(SIX, batch=2, seed=seed, max_steps=30) for seed in (1, 1, 2))
    assert first.coefficients == again.coefficients != other.coefficients
    first.save(tmp_path / "batch.gdviz")
    document = scene_file.load(tmp_path / "batch.gdviz")
    assert document.lab == "minibatch"
    assert (document.solve().runs[0].path == first.run.path).all()


def test_a_saved_scene_holds_its_table(tmp_path):
    fit = gdviz.fit(TABLES / "missing-cells.csv", optimizer="momentum", momentum=0.5)
    fit.save(tmp_path / "fit.gdviz")
    result = scene_file.load(tmp_path / "fit.gdviz").solve()
    assert (result.runs[0].path == fit.run.path).all()
    assert result.scene.source.dropped == fit.dropped > 0
    assert "missing-cells.csv" in result.caption()


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"target": "z"}, "no column “z”"),
        ({"target": 5}, "no column 5"),
        ({"features": ["y"], "target": "y"}, "both the target and a feature"),
        ({"model": "a + b"}, "uses no column"),
        ({"model": 3}, "model must be text"),
        ({"loss": "cubed"}, "loss cannot be"),
        ({"start": {"slope": 1}}, "no coefficient “slope”"),
        ({"start": [1, 2, 3]}, "one number for each"),
        ({"start": "ab"}, "start must be"),
        ({"lr": 0}, "lr must be above 0"),
        ({"epsilon": 1e-3}, "Did you mean eps"),
        ({"standardise": False}, "Did you mean standardize"),
        ({"batch": 0}, "from 1 to the number of rows"),
        ({"batch": 7}, "from 1 to the number of rows"),
        ({"batch": 1.5}, "whole number"),
        ({"sampler": "shuffle"}, "give a batch size"),
        ({"batch": 2, "optimizer": "newton"}, "(?i)newton"),
        ({"separator": "::"}, "separator cannot be"),
        ({"ascend": True}, "no highest point"),
    ],
)
def test_bad_input_names_its_cause(keywords, cause):
    with pytest.raises(gdviz.InputError, match=cause):
        gdviz.fit(SIX, **keywords)


@pytest.mark.parametrize(
    ("model", "curve", "x"),
    [
        ("a exp(-(x-m)^2/(2 s^2))", lambda x: 12 * np.exp(-((x - 550) ** 2) / 800), (450, 650)),
        ("L/(1+exp(-k(x-m)))", lambda x: 900 / (1 + np.exp(-0.2 * (x - 2003))), (1980, 2020)),
        ("a sin(b x)", lambda x: 2 * np.sin(2.3 * x), (0, 10)),
        ("a sin(b x + c) + d", lambda x: 8 * np.sin(0.52 * x + 1) + 12, (1, 36)),
    ],
)
def test_peaks_steps_and_waves_are_found_with_no_start(model, curve, x):
    x = np.linspace(*x, 50)
    fit = gdviz.fit({"x": x, "y": curve(x)}, model=model)
    assert fit.reached
    assert fit.rmse < 1e-5 * curve(x).std()


@pytest.mark.parametrize("seed", range(10))
def test_a_noisy_run_is_hovering_once_its_mean_has_arrived_and_not_before(seed):
    settings = {"lr": 0.03, "batch": 4, "standardize": False, "seed": seed, "max_steps": 150}
    assert "hovering" in gdviz.fit(Generator().table, start=(-1, 0.8), **settings).message
    assert "crawling" in gdviz.fit(Generator().table, start=(20, -50), **settings).message


@pytest.mark.parametrize(
    "x",
    [
        np.array([np.False_, np.True_, None, np.True_], dtype=object),
        [Fraction(1, 3), Fraction(4, 3), None, Fraction(4, 3)],
    ],
)
def test_truth_values_and_fractions_are_numbers(x):
    fit = gdviz.fit({"x": x, "y": [1, 3, 9, 5]})
    assert (fit.exact["x"], fit.dropped) == (pytest.approx(3), 1)


@pytest.mark.parametrize(
    ("x", "cause"),
    [
        (np.array([1j, 2j]), "list of numbers"),
        (range(10**12), "too large"),
        (np.arange(2).astype("datetime64[D]"), "count of days"),
    ],
)
def test_columns_that_cannot_be_fitted_say_why(x, cause):
    with pytest.raises(gdviz.InputError, match=cause):
        gdviz.fit({"x": x, "y": [1, 2]}, features="x")


def test_a_year_names_its_column():
    assert gdviz.fit({2020: [1, 2, 4], 2021: [2, 4, 8]}, target=2020).exact[
        "2021"
    ] == pytest.approx(0.5)


def test_a_start_with_names_goes_by_them_even_if_it_is_no_mapping():
    class Series(list):
        def items(self):
            return zip(("intercept", "x"), self, strict=True)

    fit = gdviz.fit({"x": [1, 2], "y": [3, 5]}, start=Series([5, 1]), max_steps=0)
    assert fit.run.path.tolist() == [[1, 5]]


def test_a_printed_data_frame_is_read_without_its_index(tmp_path):
    (tmp_path / "printed.txt").write_text("   x   y\n0  4   9\n1  2   5\n2  7  15\n")
    assert gdviz.fit(tmp_path / "printed.txt").exact == pytest.approx({"x": 2, "intercept": 1})


@pytest.mark.parametrize("sampler", SAMPLERS)
@pytest.mark.parametrize(
    "settings",
    [
        {"batch": 1},
        {"batch": 3, "loss": "sse", "schedule": "cosine", "max_steps": 40_000},
        {"batch": 2, "standardize": False, "start": (1, 2), "max_steps": 0},
        {"batch": 1, "lr": 30},
        {"batch": 1, "lr": 3, "schedule": "step", "max_steps": 10_000},
    ],
)
def test_sgd_ends_where_its_path_does_whatever_becomes_of_the_arrays(sampler, settings):
    x, y = np.array(SIX["x"], float), np.array(SIX["y"], float)
    fit = gdviz.fit({"x": x, "y": y}, sampler=sampler, **settings)
    x[:] = y[:] = 0
    assert list(fit.coefficients.values()) == pytest.approx(fit.run.path[-1], rel=1e-11)
    assert fit.rmse**2 * (6 if fit.loss == "sse" else 1) == pytest.approx(fit.run.values[-1])
    assert (fit.run.status == "diverged") == ("lr" in settings)


def test_a_path_too_long_to_keep_is_refused_by_the_call_itself():
    with pytest.raises(gdviz.InputError, match="too long to keep"):
        gdviz.fit(np.random.default_rng(0).normal(size=(99, 30)), batch=1, max_steps=10**7)
