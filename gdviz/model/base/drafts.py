"""Slow queries that answer roughly at once, and better when given time."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gdviz.model.base.arrays import Progress, no_progress


@dataclass(frozen=True)
class Draft:
    """An `answer` for now. `refine(progress=…)` gives the final one, or another draft."""

    answer: Any
    refine: Callable[..., Any]


def fewer_first(query: Callable[..., Any], count: int, few: int, progress: Progress) -> Any:
    """`query(count, progress)`, after a draft for just a `few` if the count is more."""
    if count <= few:
        return query(count, progress)
    return Draft(query(few, progress), functools.partial(query, count))


def final(answer: Any, progress: Progress = no_progress) -> Any:
    while isinstance(answer, Draft):
        answer = answer.refine(progress=progress)
    return answer
