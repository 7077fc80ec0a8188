import itertools

import pytest

from tests.fuzz import KEYWORDS, READERS, trials


@pytest.mark.parametrize("reader", READERS)
def test_damaged_input_gives_a_result_or_an_input_error(reader):
    for text, _, fault in itertools.islice(trials(reader, seed=1), 100):
        assert not fault, f"{text!r}\n{fault}"


@pytest.mark.parametrize("function", KEYWORDS)
def test_so_do_random_keywords(function, qapp):
    for call, _, fault in itertools.islice(trials(function, seed=1), 12):
        assert not fault, f"{call!r}\n{fault}"
