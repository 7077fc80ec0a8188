"""Elementary functions without branches: reduce the argument, then sum a short series.

Each gives its value, and the lanes in which that value is good (None for all of them). Products
that must be exact have short factors, so nothing depends on a fused multiply-add.
"""

import math
import struct
import sys
from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from gdviz.model.jit.elementary_lanes import Lanes

Answer = tuple[Lanes, Lanes | None]


def _pieces(digits: str, count: int) -> list[float]:
    """Doubles that add up to a constant. All but the last end in 20 zero bits."""
    rest, pieces = Fraction(digits), []
    for _ in range(count - 1):
        unit = Fraction(math.ulp(float(rest))) * 2**20
        pieces.append(float(rest // unit * unit))
        rest %= unit
    return [*pieces, float(rest)]


_LN2_HIGH, _LN2_LOW = _pieces("0.69314718055994530941723212145817656807550013436", 2)
_HALF_PI = _pieces("1.57079632679489661923132169163975144209858469968", 3)
# Adding this rounds to a whole number, and leaves that number in the lowest bits.
_ROUNDER = 1.5 * 2**52
_FRACTION_BITS, _BIAS = 52, 1023
_SAFE_EXPONENT = 700.0


def _bits(number: float) -> int:
    return int(struct.unpack("q", struct.pack("d", number))[0])


def _series(x: Lanes, taylor: Sequence[float], terms: int, reach: tuple[float, float]) -> Lanes:
    """A Taylor series in fewer terms, which agree with it at the Chebyshev points of `reach`."""
    power_series = np.polynomial.Polynomial
    nodes = np.polynomial.Chebyshev.basis(terms, reach).convert(kind=power_series)
    coefficients = [x.constant(float(value)) for value in (power_series(taylor) % nodes).coef]
    # Horner's rule on pairs of terms, which halves the chain of steps that wait for one another.
    square = x * x
    *pairs, total = (
        x.times_plus(coefficients[at + 1], coefficients[at]) if at + 1 < terms else coefficients[at]
        for at in range(0, terms, 2)
    )
    for pair in reversed(pairs):
        total = total.times_plus(square, pair)
    return total


def _two_to(rounded: Lanes) -> Lanes:
    """2^n, from n + _ROUNDER."""
    return rounded.bits().emit("add", _BIAS).emit("shl", _FRACTION_BITS).doubles()


def _exp_parts(x: Lanes, tail: Lanes | None = None) -> tuple[Lanes, Lanes]:
    """n + _ROUNDER and p, where exp(x + tail) = 2^n (1 + p)."""
    rounded = x.times_plus(1 / math.log(2), _ROUNDER)
    n = rounded - _ROUNDER
    r = n.times_plus(-_LN2_HIGH, x)
    r = r + n.times_plus(-_LN2_LOW, tail) if tail else n.times_plus(-_LN2_LOW, r)
    series = _series(r, [1 / math.factorial(k) for k in range(2, 20)], 10, (-0.347, 0.347))
    return rounded, (r * r).times_plus(series, r)


def _exp(x: Lanes) -> Answer:
    rounded, p = _exp_parts(x)
    scale = _two_to(rounded)
    # A bell curve is 0 over most of a wide view, so that case stays off the slow path.
    vanishes = x < -746.0
    value = vanishes.choose(x.constant(0.0), p.times_plus(scale, scale))
    return value, vanishes | (abs(x) < _SAFE_EXPONENT)


def _expm1(x: Lanes) -> Lanes:
    rounded, p = _exp_parts(x)
    scale = _two_to(rounded)
    return p.times_plus(scale, scale - 1.0)


def _sinh(x: Lanes) -> Answer:
    t = _expm1(abs(x))
    return ((t + t / (t + 1.0)) * 0.5).built_in("copysign", x), abs(x) < _SAFE_EXPONENT


def _cosh(x: Lanes) -> Answer:
    t = _expm1(abs(x)) + 1.0
    return t.times_plus(0.5, x.constant(0.5) / t), abs(x) < _SAFE_EXPONENT


def _tanh(x: Lanes) -> Answer:
    t = _expm1((abs(x) > 20.0).choose(x.constant(20.0), abs(x)) * 2.0)
    return (t / (t + 2.0)).built_in("copysign", x), None


def _log_parts(x: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """Three terms that add up to ln x, where x = 2^n (1 + f): n ln 2, f and a small rest."""
    lowest = _bits(math.sqrt(0.5))
    shifted = x.bits().emit("add", _bits(1.0) - lowest)
    exponent = shifted.emit("lshr", _FRACTION_BITS).emit("or_", _bits(_ROUNDER))
    n = exponent.doubles() - (_ROUNDER + _BIAS)
    f = shifted.emit("and_", 2**_FRACTION_BITS - 1).emit("add", lowest).doubles() - 1.0
    # ln(1 + f) = 2 artanh s = 2s + 2s³/3 + …, and 2s = f - f²/2 + s f²/2.
    s, half_square = f / (f + 2.0), f * f * 0.5
    odd_terms = _series(s * s, [2 / k for k in range(3, 31, 2)], 8, (0, 0.0295))
    series = (s * s).times_plus(odd_terms, half_square)
    return n * _LN2_HIGH, f, s.times_plus(series, n * _LN2_LOW) - half_square


def _is_normal(x: Lanes) -> Lanes:
    return (x > sys.float_info.min) & (x < math.inf)


def _log(x: Lanes) -> Answer:
    whole, f, rest = _log_parts(x)
    return whole + (f + rest), _is_normal(x)


def _log1p(x: Lanes) -> Answer:
    u = x + 1.0
    whole, f, rest = _log_parts(u)
    lost = (x - (u - 1.0)) / u
    return whole + (f + (rest + lost)), _is_normal(u)


def _upper_half(x: Lanes) -> Lanes:
    """The first 26 bits, so that the product of two is exact."""
    return x.bits().emit("and_", -(2**27)).doubles()


def _pow(x: Lanes, y: Lanes) -> Answer:
    """exp(y ln x), with both the logarithm and the product carried in two doubles."""
    whole, f, rest = _log_parts(x)
    high, y_high = _upper_half(whole + (f + rest)), _upper_half(y)
    low = whole - high + f + rest
    head = y_high * high
    rounded, p = _exp_parts(head, y.times_plus(low, (y - y_high) * high))
    scale = _two_to(rounded)
    # The logarithm's error grows as f², and y multiplies it.
    good = _is_normal(x) & (abs(head) < _SAFE_EXPONENT) & (abs(y) * f * f < 0.75)
    return p.times_plus(scale, scale), good


def _circle(x: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """The bits of n, sin r and cos r, where x = nπ/2 + r; and where n is short enough."""
    rounded = x.times_plus(2 / math.pi, _ROUNDER)
    n = rounded - _ROUNDER
    first = n.times_plus(-_HALF_PI[0], x)
    second = n.times_plus(-_HALF_PI[1], first)
    r = second + n.times_plus(-_HALF_PI[2], n.times_plus(-_HALF_PI[1], first - second))
    square = r * r
    terms = [(-1) ** (k // 2) / math.factorial(k) for k in range(24)]
    odd, even = (_series(square, terms[first::2], 6, (0, 0.617)) for first in (3, 4))
    sine = (r * square).times_plus(odd, r)
    cosine = square.times_plus(square.times_plus(even, -0.5), 1.0)
    return rounded.bits(), sine, cosine, abs(x) < 2.0**20


def _sin(x: Lanes, quarter_turns: int = 0) -> Answer:
    n, sine, cosine, good = _circle(x)
    n = n.emit("add", quarter_turns)
    size = n.has_bit(1).choose(cosine, sine)
    return n.has_bit(2).choose(-size, size), good


def _tan(x: Lanes) -> Answer:
    n, sine, cosine, good = _circle(x)
    odd = n.has_bit(1)
    return odd.choose(-cosine, sine) / odd.choose(sine, cosine), good


def _atan(x: Lanes) -> Answer:
    """The angle is measured from the nearest of 0, π/4 and π/2."""
    size, one = abs(x), x.constant(1.0)
    low, high = size < 0.5, size > 2.0
    above = low.choose(size, high.choose(-one, size - 1.0))
    t = above / low.choose(one, high.choose(size, size + 1.0))
    series = _series(t * t, [(-1) ** k / (2 * k + 1) for k in range(1, 32)], 13, (0, 0.25))
    nearest = low.choose(x.constant(0.0), high.choose(x.constant(math.pi / 2), math.pi / 4))
    return (nearest + (t * t * t).times_plus(series, t)).built_in("copysign", x), None


SERIES: dict[str, Callable[..., Answer]] = {
    "exp": _exp,
    "sinh": _sinh,
    "cosh": _cosh,
    "tanh": _tanh,
    "log": _log,
    "log1p": _log1p,
    "pow": _pow,
    "sin": _sin,
    "cos": lambda x: _sin(x, quarter_turns=1),
    "tan": _tan,
    "atan": _atan,
}
