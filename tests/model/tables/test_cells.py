import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdviz.model.tables.cells import quantity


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
    assert quantity(cell, mark) == (value, unit)


@pytest.mark.parametrize(
    "cell", ["1,5", "0,123", "1.2.3", "1_000", "inf", "1e999", "10²", "1½", "1 2", "<5", "4th", "$"]
)
def test_near_misses_are_not_numbers(cell):
    assert quantity(cell, ".") is None


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_every_float_is_read_exactly(value):
    assert quantity(repr(value), ".").value == value
    assert quantity(repr(value).replace(".", ","), ",").value == value
