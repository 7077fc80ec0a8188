"""Arithmetic on LLVM values, written with Python's operators."""

import functools
from dataclasses import dataclass

from llvmlite import ir


def intrinsic(builder: ir.IRBuilder, name: str, *arguments: ir.Value) -> ir.Value:
    """Emit an operation that LLVM has built in, such as sqrt, fabs or floor."""
    kind = arguments[0].type
    is_vector = isinstance(kind, ir.VectorType)
    suffix = f"v{kind.count}{kind.element.intrinsic_name}" if is_vector else kind.intrinsic_name
    return call_by_name(builder, f"llvm.{name}.{suffix}", *arguments)


def call_by_name(builder: ir.IRBuilder, name: str, *arguments: ir.Value) -> ir.Value:
    kinds = [argument.type for argument in arguments]
    known = builder.module.globals.get(name)
    function = known or ir.Function(builder.module, ir.FunctionType(kinds[0], kinds), name)
    return builder.call(function, arguments)


def any_lane(builder: ir.IRBuilder, truths: ir.Value) -> ir.Value:
    mask = ir.IntType(truths.type.count if isinstance(truths.type, ir.VectorType) else 1)
    return builder.icmp_unsigned("!=", builder.bitcast(truths, mask), mask(0))


@dataclass(frozen=True, eq=False)
class Lanes:
    """One value or a vector of them: doubles, their 64 bits, or truth values."""

    builder: ir.IRBuilder
    value: ir.Value

    def emit(self, instruction: str, *others: "Lanes | float") -> "Lanes":
        """An instruction such as fadd or shl. A plain number takes this value's type."""
        operands = map(self._operand, others)
        return Lanes(self.builder, getattr(self.builder, instruction)(self.value, *operands))

    def built_in(self, name: str, *others: "Lanes | float") -> "Lanes":
        operands = map(self._operand, others)
        return Lanes(self.builder, intrinsic(self.builder, name, self.value, *operands))

    def repeated(self, width: int) -> "Lanes":
        """One number in every lane of a vector."""
        vector = ir.VectorType(self.value.type, width)(None)
        for lane in map(ir.IntType(32), range(width)):
            vector = self.builder.insert_element(vector, self.value, lane)
        return Lanes(self.builder, vector)

    def total(self) -> "Lanes":
        """The sum of a vector's lanes."""
        lanes = map(ir.IntType(32), range(self.value.type.count))
        numbers = [self.builder.extract_element(self.value, lane) for lane in lanes]
        return Lanes(self.builder, functools.reduce(self.builder.fadd, numbers))

    def constant(self, number: float) -> "Lanes":
        return Lanes(self.builder, self._operand(number))

    def times_plus(self, factor: "Lanes | float", term: "Lanes | float") -> "Lanes":
        """Rounded once where the processor can, and twice where it cannot."""
        return self.built_in("fmuladd", factor, term)

    def larger_size(self, other: "Lanes") -> "Lanes":
        """The larger of two numbers ≥ 0.

        The needless `abs` stops LLVM from making a masked store of it, which AVX2 does slowly.
        """
        return abs((self > other).choose(self, other))

    def choose(self, if_true: "Lanes", if_false: "Lanes | float") -> "Lanes":
        return self.emit("select", if_true, Lanes(self.builder, if_true._operand(if_false)))

    def compare(self, relation: str, other: "Lanes | float") -> "Lanes":
        """False where either side is NaN."""
        truths = self.builder.fcmp_ordered(relation, self.value, self._operand(other))
        return Lanes(self.builder, truths)

    def has_bit(self, bit: int) -> "Lanes":
        masked = self.emit("and_", bit).value
        return Lanes(self.builder, self.builder.icmp_unsigned("!=", masked, self._operand(0)))

    def bits(self) -> "Lanes":
        return self._cast(ir.IntType(64))

    def doubles(self) -> "Lanes":
        return self._cast(ir.DoubleType())

    def _cast(self, kind: ir.Type) -> "Lanes":
        if isinstance(self.value.type, ir.VectorType):
            kind = ir.VectorType(kind, self.value.type.count)
        return Lanes(self.builder, self.builder.bitcast(self.value, kind))

    def _operand(self, other: "Lanes | float") -> ir.Value:
        return other.value if isinstance(other, Lanes) else ir.Constant(self.value.type, other)

    def __add__(self, other: "Lanes | float") -> "Lanes":
        return self.emit("fadd", other)

    def __sub__(self, other: "Lanes | float") -> "Lanes":
        return self.emit("fsub", other)

    def __mul__(self, other: "Lanes | float") -> "Lanes":
        return self.emit("fmul", other)

    def __truediv__(self, other: "Lanes | float") -> "Lanes":
        return self.emit("fdiv", other)

    def __neg__(self) -> "Lanes":
        return self.emit("fneg")

    def __abs__(self) -> "Lanes":
        return self.built_in("fabs")

    def __and__(self, other: "Lanes") -> "Lanes":
        return self.emit("and_", other)

    def __or__(self, other: "Lanes") -> "Lanes":
        return self.emit("or_", other)

    def __invert__(self) -> "Lanes":
        return self.emit("not_")

    def __lt__(self, other: "Lanes | float") -> "Lanes":
        return self.compare("<", other)

    def __le__(self, other: "Lanes | float") -> "Lanes":
        return self.compare("<=", other)

    def __gt__(self, other: "Lanes | float") -> "Lanes":
        return self.compare(">", other)
