"""A query that has no answer says why, and the figure shows that in its place."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

from gdviz.model.base.messages import InputError

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Refusal:
    message: str


def or_refusal(query: Callable[P, T]) -> Callable[P, T | Refusal]:
    @functools.wraps(query)
    def guarded(*arguments: P.args, **keywords: P.kwargs) -> T | Refusal:
        try:
            return query(*arguments, **keywords)
        except InputError as error:
            return Refusal(error.message)

    return guarded
