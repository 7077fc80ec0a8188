"""Caches that keep nothing alive: a long run, and all that was made from it, go together."""

import functools
import weakref
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def cached_with_first(function: F) -> F:
    """Keep each answer for as long as the first argument lives. It must not refer to that."""
    answers = weakref.WeakKeyDictionary[Any, dict[Hashable, Any]]()

    @functools.wraps(function)
    def cached(first: object, *others: Hashable) -> Any:
        kept = answers.setdefault(first, {})
        if others not in kept:
            kept[others] = function(first, *others)
        return kept[others]

    return cast(F, cached)


def cached_while_used(function: F) -> F:
    """Give an answer again for as long as anything else holds it.

    The last argument is the job's `Progress`, which is no part of the question.
    """
    answers = weakref.WeakValueDictionary[Hashable, Any]()

    @functools.wraps(function)
    def cached(*arguments: Hashable) -> Any:
        if (answer := answers.get(arguments[:-1])) is None:
            answer = answers[arguments[:-1]] = function(*arguments)
        return answer

    return cast(F, cached)
