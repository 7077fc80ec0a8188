import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdviz.model.tables.column import ParsedColumn
from gdviz.model.tables.packed import PackedCells, pack


def read(cells, mark):
    rows = np.arange(len(cells))
    return ParsedColumn(PackedCells(pack(cells)), mark).column("x", "x", rows, rows + 1)


@pytest.mark.parametrize(
    ("cell", "mark", "value", "unit"),
    [
        (".11019", ".", 0.11019, ""),
        ("+5.", ".", 5, ""),
        ("2.138E0", ".", 2.138, ""),
        ("1.5D-3", ".", 0.0015, ""),
        ("1,5e3", ",", 1500, ""),
        ("−3.25", ".", -3.25, ""),
        ("(1,200)", ".", -1200, ""),
        ("1.234,50-", ",", -1234.5, ""),
        ("$7-", ".", -7, "$"),
        ("5,-", ",", 5, ""),
        ("1,234,567.5", ".", 1234567.5, ""),
        ("12,34,567", ".", 1234567, ""),
        ("1.234,5", ",", 1234.5, ""),
        ("1\u202f234,5", ",", 1234.5, ""),
        ("1’234.5", ".", 1234.5, ""),
        ("１２．５", ".", 12.5, ""),
        ("7.1%", ".", 0.071, "%"),
        ("-$1,200", ".", -1200, "$"),
        ("$-5", ".", -5, "$"),
        ("3,50 €", ",", 3.5, "€"),
        ("5,000원", ".", 5000, "원"),
        ("21℃", ".", 21, "°C"),
    ],
)
def test_numbers_as_people_write_them(cell, mark, value, unit):
    column = read([cell], mark)
    assert (column.values.tolist(), column.unit, column.problem) == ([value], unit, None)


@pytest.mark.parametrize(
    "cell",
    ["1,5", "0,123", "1.2.3", "1_000", "inf", "1e999", "10²", "1½", "1 2", "<5", "4th", "$", "-5-"],
)
def test_near_misses_are_not_numbers(cell):
    assert f"“{cell}”" in read([cell], ".").problem


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1))
def test_every_float_is_read_exactly(values):
    assert read([repr(value) for value in values], ".").values.tolist() == values
    assert read([repr(value).replace(".", ",") for value in values], ",").values.tolist() == values


@pytest.mark.parametrize("form", ["{!r}", "{:.18e}", "{:.6f}", "{:.25g}", "{:.15G}", "{:.0f}"])
def test_digits_are_rounded_as_python_rounds_them(form):
    random = np.random.default_rng(0)
    values = random.normal(size=20_000) * 10.0 ** random.integers(-30, 30, 20_000)
    cells = [form.format(value) for value in values.tolist()]
    assert read(cells, ".").values.tolist() == [float(cell) for cell in cells]


def test_cells_that_differ_only_in_digits_can_differ_in_meaning():
    assert read(["1e10", "1e20", "1e-10", "１", "２"], ".").values.tolist() == [
        1e10,
        1e20,
        1e-10,
        1,
        2,
    ]
    assert "Row 2 has “1e999”" in read(["1e100", "1e999", "1e200"], ".").problem
    assert read(["1D2", "1D3", "１2", "１3"], ".").values.tolist() == [100, 1000, 12, 13]
    assert "Row 2 has “0,123”" in read(["1,123", "0,123", "4,123"], ".").problem
