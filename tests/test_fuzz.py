import itertools

import pytest

from tests.fuzz import READERS, trials


@pytest.mark.parametrize("reader", READERS)
def test_damaged_input_gives_a_result_or_an_input_error(reader):
    for text, _, fault in itertools.islice(trials(reader, seed=1), 100):
        assert not fault, f"{text!r}\n{fault}"
