import weakref

import numpy as np

from gdviz.model.base.caching import cached_while_used, cached_with_first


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


def test_an_answer_is_given_again_while_it_is_held_whoever_watches():
    zeros = cached_while_used(lambda count, progress: np.zeros(count))
    held = zeros(3, print)
    assert zeros(3, None) is held
    assert len(zeros(4, None)) == 4
    answer = weakref.ref(held)
    del held
    assert answer() is None
