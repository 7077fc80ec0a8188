"""Progressive results: a slow query returns a rough answer first, and refines it later."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gdviz.model.base.arrays import Progress, no_progress


@dataclass(frozen=True)
class Draft:
    """A rough `answer`. Calling `refine(progress=…)` gives the final one, or a better Draft."""

    answer: Any
    refine: Callable[..., Any]


def fewer_first(query: Callable[..., Any], count: int, few: int, progress: Progress) -> Any:
    """`query(count, progress)`, or for a count above `few`, a Draft made with only `few`."""
    if count <= few:
        return query(count, progress)
    return Draft(query(few, progress), functools.partial(query, count))


def final(answer: Any, progress: Progress = no_progress) -> Any:
    """Refine a Draft until it is final. Any other answer is returned as it is."""
    while isinstance(answer, Draft):
        answer = answer.refine(progress=progress)
    return answer
