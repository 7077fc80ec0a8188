import itertools

import pytest

from tests.fuzz import CALLS, READERS, trials


@pytest.mark.parametrize("reader", READERS)
def test_damaged_input_gives_a_result_or_an_input_error(reader, qapp):
    for text, _, fault in itertools.islice(trials(reader, seed=1), 100):
        assert not fault, f"{text!r}\n{fault}"


@pytest.mark.parametrize("target", CALLS)
def test_so_do_random_keywords_and_views(target, qapp):
    for call, _, fault in itertools.islice(trials(target, seed=1), 12):
        assert not fault, f"{call!r}\n{fault}"
