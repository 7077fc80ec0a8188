"""The instructions for each kind of sympy node, on doubles or on vectors of them."""

import functools
from collections.abc import Sequence

from llvmlite import ir

from gdviz.model.base.messages import InputError, tr
from gdviz.model.jit.elementary import call
from gdviz.model.jit.elementary_lanes import intrinsic

_LIBRARY = {
    *("exp", "log", "sin", "cos", "tan", "asin", "acos", "atan", "atan2"),
    *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "erf"),
}
_BUILT_IN = {"Abs": "fabs", "floor": "floor", "ceiling": "ceil"}
_RECIPROCAL_OF = {
    "cot": "tan",
    "sec": "cos",
    "csc": "sin",
    "coth": "tanh",
    "sech": "cosh",
    "csch": "sinh",
}
_OF_RECIPROCAL = {f"a{name}": f"a{other}" for name, other in _RECIPROCAL_OF.items()}
_COMPARISONS = {
    "Equality": "==",
    "Unequality": "!=",
    "StrictLessThan": "<",
    "LessThan": "<=",
    "StrictGreaterThan": ">",
    "GreaterThan": ">=",
}
_CHAINS = {"Add": "fadd", "Mul": "fmul", "And": "and_", "Or": "or_", "Xor": "xor"}
_LONGEST_PRODUCT = 64


def like(value: ir.Value, number: float) -> ir.Constant:
    """A number with the type of `value`."""
    kind = value.type
    return ir.Constant(kind, [number] * kind.count if isinstance(kind, ir.VectorType) else number)


def apply(builder: ir.IRBuilder, name: str, arguments: Sequence[ir.Value]) -> ir.Value:
    """The sympy function or operator called `name`."""
    first = arguments[0]
    if name in _CHAINS:
        return functools.reduce(getattr(builder, _CHAINS[name]), arguments)
    if name in _LIBRARY:
        return call(builder, name, *arguments)
    if name in _BUILT_IN:
        return intrinsic(builder, _BUILT_IN[name], first)
    if name in _COMPARISONS:
        return builder.fcmp_ordered(_COMPARISONS[name], *arguments)
    if name == "Not":
        return builder.not_(first)
    if name == "ITE":
        return builder.select(*arguments)
    zero, one = like(first, 0.0), like(first, 1.0)
    if name in _RECIPROCAL_OF:
        return builder.fdiv(one, call(builder, _RECIPROCAL_OF[name], first))
    if name in _OF_RECIPROCAL:
        return call(builder, _OF_RECIPROCAL[name], builder.fdiv(one, first))
    if name in ("Min", "Max"):
        choose = "minimum" if name == "Min" else "maximum"
        return functools.reduce(lambda a, b: intrinsic(builder, choose, a, b), arguments)
    if name == "sign":
        unit = intrinsic(builder, "copysign", one, first)
        return builder.select(builder.fcmp_ordered("!=", first, zero), unit, first)
    if name == "Sigmoid":
        return builder.fdiv(one, builder.fadd(one, call(builder, "exp", builder.fneg(first))))
    if name == "Softplus":
        small = call(builder, "exp", builder.fneg(intrinsic(builder, "fabs", first)))
        return builder.fadd(apply(builder, "Max", [first, zero]), call(builder, "log1p", small))
    raise InputError(tr("{name} cannot be computed.", name=name))


def power(builder: ir.IRBuilder, base: ir.Value, exponent: float) -> ir.Value:
    """A fixed power. Whole and half ones are products, which are much faster than `pow`."""
    if (2 * exponent) % 1 or not 0 < abs(exponent) <= _LONGEST_PRODUCT:
        return call(builder, "pow", base, like(base, exponent))
    if exponent < 0:
        return builder.fdiv(like(base, 1.0), power(builder, base, -exponent))
    if exponent % 1:
        root = intrinsic(builder, "sqrt", base)
        return root if exponent < 1 else builder.fmul(root, power(builder, base, exponent // 1))
    if exponent == 1:
        return base
    half = power(builder, base, exponent // 2)
    square = builder.fmul(half, half)
    return builder.fmul(square, base) if exponent % 2 else square
