"""The value of an expression that holds no names, in floats."""

import math
from collections.abc import Callable

import sympy

from gdviz.model.formula.symbolic.functions import RealPower, Sigmoid, Softplus

_OPERATIONS: dict[type, Callable[..., float]] = {
    sympy.Add: lambda *terms: math.fsum(terms),
    sympy.Mul: lambda *factors: math.prod(factors),
    sympy.Pow: math.pow,
    sympy.Abs: abs,
    sympy.sign: lambda value: (value > 0) - (value < 0),
    sympy.ceiling: math.ceil,
    sympy.Min: min,
    sympy.Max: max,
    Sigmoid: Sigmoid._imp_,
    Softplus: Softplus._imp_,
}


def constant_value(expression: sympy.Expr) -> float | None:
    """None if it holds a name. Raises ValueError if not real, and OverflowError if too large."""
    if expression.is_Symbol or expression.is_Piecewise:
        return None
    if expression.is_Rational:
        return int(expression.p) / int(expression.q)
    if not expression.args:
        return float(expression)
    values = []
    for argument in expression.args:
        if (value := constant_value(argument)) is None:
            return None
        values.append(value)
    if expression.func is RealPower:
        sign = -1 if values[0] < 0 and expression.args[1].p % 2 else 1
        return sign * math.pow(abs(values[0]), values[1])
    operation = _OPERATIONS.get(expression.func) or getattr(math, expression.func.__name__)
    if math.isinf(result := float(operation(*values))):
        raise OverflowError
    return result
