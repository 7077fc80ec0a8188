"""Short vectors of doubles for numba code, read and written by address.

numba's own vectorising pays off only in long loops. These let a small matrix product keep its sums
in registers. LLVM splits a vector on machines whose own are shorter.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic, models, register_model

from gdviz.model.jit.elementary_lanes import intrinsic as built_in
from gdviz.model.jit.module import DOUBLE, INTEGER


class Vector(numba.types.Type):  # type: ignore[misc]
    """The numba type of `length` doubles."""

    def __init__(self, length: int) -> None:
        self.length = length
        super().__init__(f"Vector{length}")

    @property
    def llvm(self) -> ir.VectorType:
        return ir.VectorType(DOUBLE, self.length)


register_model(Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def _emitting(build: Callable[..., Any]) -> Callable[..., Any]:
    return lambda context, builder, signature, arguments: build(builder, *arguments)


def _shuffled(builder: ir.IRBuilder, first: ir.Value, second: ir.Value, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(order))(order))


def _zeros(context: Any, length: Any) -> Any:
    """A vector of zeros, whose length must be a constant."""
    kind = Vector(length.literal_value)
    return kind(length), _emitting(lambda builder, _: kind.llvm(None))


def _load(context: Any, address: Any, like: Any) -> Any:
    """The vector at an address, as long as `like`."""

    def build(builder: ir.IRBuilder, place: ir.Value, _: ir.Value) -> Any:
        return builder.load(builder.inttoptr(place, like.llvm.as_pointer()), align=8)

    return like(numba.int64, like), _emitting(build)


def _spread(context: Any, address: Any, like: Any) -> Any:
    """The one number at an address, in every lane of a vector as long as `like`."""

    def build(builder: ir.IRBuilder, place: ir.Value, vector: ir.Value) -> Any:
        number = builder.load(builder.inttoptr(place, DOUBLE.as_pointer()))
        first = builder.insert_element(vector, number, INTEGER(0))
        return _shuffled(builder, first, first, [0] * like.length)

    return like(numba.int64, like), _emitting(build)


def _store(context: Any, address: Any, vector: Any) -> Any:
    def build(builder: ir.IRBuilder, place: ir.Value, value: ir.Value) -> Any:
        builder.store(value, builder.inttoptr(place, vector.llvm.as_pointer()), align=8)
        return value

    return vector(numba.int64, vector), _emitting(build)


def _plus(context: Any, a: Any, b: Any) -> Any:
    return a(a, a), _emitting(lambda builder, *terms: builder.fadd(*terms))


def _times_plus(context: Any, a: Any, b: Any, c: Any) -> Any:
    """a·b + c, lane by lane."""
    return a(a, a, a), _emitting(lambda builder, *terms: built_in(builder, "fmuladd", *terms))


def _totals(context: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    """The sums of four vectors of four, as one vector."""

    def build(builder: ir.IRBuilder, *vectors: ir.Value) -> Any:
        def folded(first: ir.Value, second: ir.Value, *orders: list[int]) -> Any:
            return builder.fadd(*(_shuffled(builder, first, second, order) for order in orders))

        pairs = (folded(*vectors[at : at + 2], [0, 4, 2, 6], [1, 5, 3, 7]) for at in (0, 2))
        return folded(next(pairs), next(pairs), [0, 1, 4, 5], [2, 3, 6, 7])

    return a(a, a, a, a), _emitting(build)


def _lane(context: Any, vector: Any, index: Any) -> Any:
    """One of a vector's numbers."""
    return numba.float64(vector, numba.int64), _emitting(ir.IRBuilder.extract_element)


zeros = intrinsic(prefer_literal=True)(_zeros)
load, spread, store = intrinsic(_load), intrinsic(_spread), intrinsic(_store)
plus, times_plus = intrinsic(_plus), intrinsic(_times_plus)
totals, lane_of = intrinsic(_totals), intrinsic(_lane)
