import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdviz.model.base.messages import InputError
from gdviz.model.fitting.fit import fit
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem, select_for
from gdviz.model.tables import Table, read

NIST = "Norris Pontius Longley Filip Wampler1 NoInt1 Misra1a DanWood Rat42".split()  # noqa: SIM905


def values(named):
    return np.array(list(named.values()))


def problem_of(x, y, **settings):
    columns = {f"x{at}": column for at, column in enumerate(np.transpose(x))}
    return FitProblem(Table({**columns, "y": y}), **settings)


@pytest.mark.parametrize("name", NIST)
def test_six_digits_on_the_nist_sets(shared_cases, name):
    cases = json.loads((shared_cases / "nist" / "certified.json").read_text("utf-8"))
    case = next(case for case in cases if case["name"] == name)
    data = select_for(read(shared_cases / "nist" / f"{name}.csv"), "y", model=case["model"])
    result = fit(FitProblem(model=case["model"]).on(data), FitOptions(case["start"] or {}))
    assert result.exact == pytest.approx(case["certified"], rel=1e-6, abs=0)
    squares = result.exact_score.loss * result.rows
    assert squares == pytest.approx(case["residual_sum_of_squares"], rel=1e-6, abs=1e-12)
    assert any("local" in note for note in result.notes) == bool(case["start"])
    assert result.coefficients == pytest.approx(case["certified"], rel=1e-3, abs=0)
    assert result.reached
    assert any("decorrelated" in note for note in result.notes) >= (name in ("Filip", "Wampler1"))


def test_every_shared_table(shared_cases):
    for case in json.loads((shared_cases / "tables" / "expected.json").read_text("utf-8")):
        sheet = read(shared_cases / "tables" / case["file"])
        result = fit(FitProblem().on(select_for(sheet, case.get("target"), case.get("features"))))
        expected = [*case["coefficients"], case["intercept"]]
        assert result.rows == case["rows_used"]
        assert values(result.exact) == pytest.approx(expected, rel=1e-10)
        assert values(result.coefficients) == pytest.approx(expected, rel=1e-5)


@given(st.integers(0, 10**6), st.integers(1, 8), st.integers(1, 6), st.booleans(), st.booleans())
def test_the_answer_is_the_pseudo_inverses(seed, rows, features, intercept, standardize):
    random = np.random.default_rng(seed)
    pool = [*random.integers(-9, 10, (3, rows)), np.full(rows, 7), np.zeros(rows)]
    pool += [2 * pool[0] - pool[1], pool[0] + 3]
    x = np.transpose([pool[at] for at in random.integers(0, len(pool), features)]).astype(float)
    y = random.integers(-9, 10, rows).astype(float)
    design = np.column_stack([x, np.ones(rows)]) if intercept else x
    expected = np.linalg.pinv(design, rcond=1e-12) @ y
    result = fit(problem_of(x, y, intercept=intercept, standardize=standardize))
    assert values(result.exact) == pytest.approx(expected, abs=1e-8)
    deficient = np.linalg.matrix_rank(design) < design.shape[1]
    assert any("not unique" in note for note in result.notes) == deficient
    assert result.reached or not standardize
    if result.reached:
        assert design @ result.point(-1) == pytest.approx(design @ expected, abs=1e-4)


def test_duplicates_split_evenly_whatever_the_other_columns_scales():
    big, small = np.random.default_rng(0).normal(5, 1, (2, 50)) * [[1e9], [1e-9]]
    result = fit(problem_of(np.c_[big, small, big, small], 2e-9 * big + 6e9 * small + 1))
    assert values(result.exact) == pytest.approx([1e-9, 3e9, 1e-9, 3e9, 1], rel=1e-8, abs=0)
    assert result.reached


def test_timestamps_are_no_constant_column():
    time = 1.7e9 + np.arange(20.0)
    result = fit(FitProblem(Table({"time": time, "y": 3 * (time - 1.7e9)})))
    assert values(result.coefficients) == pytest.approx([3, -5.1e9])
    assert not result.notes


def test_a_constant_target_is_its_own_intercept():
    result = fit(problem_of([[1], [2], [4]], [0.1] * 3))
    assert values(result.coefficients) == pytest.approx([0, 0.1], abs=1e-12)
    assert np.isnan(result.score().r_squared)


def test_a_typed_linear_model_may_have_a_fixed_part_and_any_column_names():
    x = np.linspace(1, 3, 9)
    table = Table({"키 cm": x, "y": x**2 + 4 * np.sin(x) - 2})
    result = fit(FitProblem(table, model="키 cm^2 + a sin(키 cm) + b"))
    assert result.exact == pytest.approx({"a": 4, "b": -2}, rel=1e-11)
    assert result.reached
    assert not result.notes


def test_a_column_called_intercept_keeps_its_own_coefficient():
    result = fit(FitProblem(Table({"intercept": [1, 2, 3], "y": [3, 5, 7]})))
    assert result.exact == pytest.approx({"intercept_": 2, "intercept": 1})


def test_a_model_names_its_own_columns_so_other_gaps_drop_no_rows():
    sheet = read({"v": [2, 4, 6], "t": [1, 2, 3], "other": [1, np.nan, 1]})
    data = select_for(sheet, model="v = a t")
    assert (data.target, data.features, data.dropped) == ("v", ("t",), 0)


@pytest.mark.parametrize(
    ("change", "start", "cause"),
    [
        ({"model": "a t + b"}, {}, "uses no column"),
        ({"model": "2x"}, {}, "nothing to fit"),
        ({"model": "a x + b y"}, {}, "cannot use “y”"),
        ({"model": "a ln(x)"}, {}, "In row 2 the model has no value"),
        ({"model": "ln(a x)"}, {"a": 1}, "in row 2. Try another start"),
        ({"model": "a exp(b x)"}, {"b": 900}, "Try another start"),
        ({"target": "z"}, {}, "no column “z”"),
        ({"features": ("y",)}, {}, "both the target and a feature"),
        ({"loss": "cubed"}, {}, "loss cannot be"),
        ({}, {"intercep": 1}, "Did you mean intercept"),
    ],
)
def test_bad_problems_name_their_cause(change, start, cause):
    with pytest.raises(InputError, match=cause):
        fit(
            replace(FitProblem(Table({"x": [1, -2, 3], "y": [1, 2, 4]})), **change),
            FitOptions(start),
        )


@pytest.mark.parametrize("own", [1, 1e-2, 1e-6])
def test_many_rows_keep_their_digits_however_alike_the_columns(own):
    random = np.random.default_rng(0)
    x = random.normal(size=(20_000, 1)) + own * random.normal(size=(20_000, 3)) + 50
    y = x @ [1, 2, 3] + random.normal(size=20_000)
    expected = np.linalg.lstsq(x - x.mean(axis=0), y - y.mean())[0]
    result = fit(problem_of(x, y), FitOptions(max_steps=0))
    assert values(result.exact)[:3] == pytest.approx(expected, rel=1e-12 / own**0.8)
