from dataclasses import dataclass

import numpy as np
import pytest

from gdviz.model.base.messages import InputError, joined, number, tr
from gdviz.model.base.numbers import read_number, typed
from gdviz.model.base.settings import (
    NO_NUMBERS,
    Numbers,
    Record,
    build,
    setting,
    value_at,
    with_value,
)
from gdviz.model.number_lists import read_numbers


@dataclass(frozen=True)
class Inner(Record):
    rate: float = setting(0.5, "Rate", above=0, most=1)
    count: int = setting(3, "Count", least=1)
    colour: str = setting("red", "Colour", choices={"red": "Red", "green": "Green"})


@dataclass(frozen=True)
class Outer(Record):
    parts: tuple[Inner, ...] = ()
    corner: tuple[float, float] | None = None
    named: Numbers = NO_NUMBERS
    shown: bool = False


def test_plain_values_become_a_hashable_record():
    made = build(Outer, {"parts": [{"count": 1e3}], "corner": np.array([1, 2]), "named": {"a": 1}})
    assert {made} == {Outer((Inner(count=1000),), (1.0, 2.0), Numbers({"a": 1.0}))}
    assert isinstance(made.parts[0].count, int)


@pytest.mark.parametrize("entry", [np.nan, "1", True])
def test_the_entries_of_ready_made_numbers_are_checked(entry):
    with pytest.raises(InputError, match="a must be"):
        Outer(named=Numbers({"a": entry}))


@pytest.mark.parametrize(
    ("values", "says"),
    [
        ({"parts": [{"rate": 0}]}, "rate must be above 0"),
        ({"parts": [{"rate": 2}]}, "rate must be at most 1"),
        ({"parts": [{"rate": "1"}]}, "rate must be a number"),
        ({"parts": [{"rate": float("nan")}]}, "finite"),
        ({"parts": [{"count": 10**400}]}, "finite"),
        ({"parts": [{"count": 1.5}]}, "whole number"),
        ({"parts": [{"count": True}]}, "count must be a number"),
        ({"parts": [{"colour": "gren"}]}, "Did you mean green"),
        ({"corner": [1, 2, 3]}, "list of 2"),
        ({"corner": range(10**12)}, "more than 1,000,000"),
        ({"shown": 1}, "true or false"),
        ({"shwon": True}, "Did you mean shown"),
    ],
)
def test_a_bad_value_is_named(values, says):
    with pytest.raises(InputError, match=says):
        build(Outer, values)


def test_a_path_changes_one_value_in_a_copy():
    before = Outer((Inner(), Inner()))
    after = with_value(with_value(before, "parts.1.rate", 0.25), "named.a", 2)
    assert [part.rate for part in after.parts] == [0.5, 0.25]
    assert value_at(after, "named.a") == 2
    assert before.parts[1].rate == 0.5


def test_a_message_is_english_and_translates_all_but_the_users_text():
    message = joined([tr("no {what}", what=tr("rate")), tr("in {name}", name="rate {x}")])
    assert message == "no rate in rate {x}"
    words = {"no {what}": "keine {what}", "rate": "Rate"}
    assert message.translated(lambda text: words.get(text, text)) == "keine Rate in rate {x}"


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.25, "0.25"), (12345.6, "12346"), (1.5e-7, "1.5e-7"), (-0.0, "0"), (2e10, "2e10")],
)
def test_numbers_read_well(value, text):
    assert number(value) == text


@pytest.mark.parametrize("text", ["0.001", "0,001", "1e-3", " 1E−3 ", "1/1000", "．００１"])
def test_a_number_is_read_however_it_is_typed(text):
    assert read_number(text) == 0.001


def test_a_comma_that_could_mean_two_things_is_asked_about():
    assert read_number("10,000", whole=True) == 10_000
    with pytest.raises(InputError, match=r"1500 or 1\.500"):
        read_number("1,500")


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1/0", "one"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        read_number(text)


@pytest.mark.parametrize("text", ["-1.2,1", "(-1.2, 1)", "[-1.2 1]", "-1,2; 1"])
def test_a_point_is_read_however_it_is_typed(text):
    assert read_numbers(text) == (-1.2, 1)


@pytest.mark.parametrize("value", [1e-5, 1e22, 1e100, 0.1, -3.0, 1.5e-300])
def test_a_field_gives_back_its_number(value):
    assert read_number(typed(value)) == value
