import weakref

import numpy as np

from gdviz.model.caching import cached_with_first


class Owner:
    pass


def test_an_answer_lasts_as_long_as_its_first_argument():
    zeros, owner = cached_with_first(lambda owner, count: np.zeros(count)), Owner()
    answer = weakref.ref(zeros(owner, 3))
    assert zeros(owner, 3) is answer()
    assert len(zeros(owner, 4)) == 4
    assert zeros(Owner(), 3) is not answer()
    del owner
    assert answer() is None
