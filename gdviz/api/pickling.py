"""Pickling results, which hold two things that `pickle` alone gets wrong.

Compiled kernels are addresses in this process, so they are left out and compiled again when next
used. Formulas are built without sympy's evaluation, and must be rebuilt without it too.
"""

import functools
import io
import pickle
from typing import Any

import sympy
from sympy.functions.elementary.piecewise import ExprCondPair

from gdviz.model.jit.kernel import Kernel


class Picklable:
    """A base for results. `pickle.dumps` hands such an object to gdviz's own `Pickler`."""

    def __reduce__(self) -> tuple[Any, ...]:
        file = io.BytesIO()
        Pickler(file).dump(self)
        return pickle.loads, (file.getvalue(),)


class Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, sympy.Basic) and value.args:
            return _unevaluated, (type(value), value.args)
        if isinstance(value, Kernel):
            raise pickle.PicklingError("Keep a Kernel in a cached_property, to be compiled again.")
        state = getattr(value, "__dict__", None)
        # A class that says how it is pickled knows best.
        if isinstance(state, dict) and type(value).__reduce__ in _PLAIN:
            kept = {name: part for name, part in state.items() if not _recompiles(value, name)}
            if len(kept) < len(state) or isinstance(value, Picklable):
                return object.__new__, (type(value),), kept
        return NotImplemented


_PLAIN: tuple[object, ...] = (object.__reduce__, Picklable.__reduce__)


def _recompiles(owner: object, name: str) -> bool:
    cached = isinstance(getattr(type(owner), name, None), functools.cached_property)
    return cached and isinstance(vars(owner)[name], Kernel)


def _unevaluated(kind: type[sympy.Basic], arguments: tuple[sympy.Basic, ...]) -> sympy.Basic:
    if kind in (sympy.Piecewise, ExprCondPair):  # These simplify even when told not to.
        return sympy.Basic.__new__(kind, *arguments)
    return kind(*arguments, evaluate=False)
