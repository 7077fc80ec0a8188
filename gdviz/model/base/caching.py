"""Caches whose entries are weakly held, so that they never keep a long run in memory."""

import functools
import weakref
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def cached_with_first(function: F) -> F:
    """Cache a function's results until its first argument is garbage-collected.

    A result must not refer to the first argument, or neither is ever freed.
    """
    answers = weakref.WeakKeyDictionary[Any, dict[Hashable, Any]]()

    @functools.wraps(function)
    def cached(first: object, *others: Hashable) -> Any:
        kept = answers.setdefault(first, {})
        if others not in kept:
            kept[others] = function(first, *others)
        return kept[others]

    return cast(F, cached)


def cached_while_used(function: F) -> F:
    """Cache a function's results for as long as something else holds a reference to them.

    The last argument must be a `Progress` callback. It is not part of the cache key.
    """
    answers = weakref.WeakValueDictionary[Hashable, Any]()

    @functools.wraps(function)
    def cached(*arguments: Hashable) -> Any:
        if (answer := answers.get(arguments[:-1])) is None:
            answer = answers[arguments[:-1]] = function(*arguments)
        return answer

    return cast(F, cached)
