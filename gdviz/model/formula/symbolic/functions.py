"""The functions that formulas need and sympy lacks. sympy evaluates them through `_imp_`."""

from typing import Any

import mpmath
import sympy


class Sigmoid(sympy.Function):  # type: ignore[misc]
    """`Sigmoid(u)` is 1 / (1 + exp(-u)): in floats, 0 at u = -1000 and 1 at u = 1000."""

    nargs = 1

    @staticmethod
    def _imp_(u: Any) -> Any:
        return 1 / (1 + mpmath.exp(-u))


class Softplus(sympy.Function):  # type: ignore[misc]
    """`Softplus(u)` is ln(1 + exp(u)), evaluated as max(u, 0) + log1p(exp(-|u|))."""

    nargs = 1

    @staticmethod
    def _imp_(u: Any) -> Any:
        return max(u, 0) + mpmath.log1p(mpmath.exp(-abs(u)))


class RealPower(sympy.Function):  # type: ignore[misc]
    """`RealPower(u, p/q)` is the real q-th root of u, to the power p.

    The second argument is always a Rational in lowest terms, with q odd and above 1. The value
    is |u|^(p/q) if p is even, and copysign(|u|^(p/q), u) if p is odd.
    """

    nargs = 2

    def _eval_evalf(self, precision: int) -> sympy.Expr | None:
        if self.free_symbols:
            return None
        base, exponent = self.args
        value = base._evalf(precision + 10)
        return (sympy.sign(value) ** exponent.p * abs(value) ** exponent)._evalf(precision)
