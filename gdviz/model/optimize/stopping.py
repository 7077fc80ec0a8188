"""The stopping test of every optimizer, and the reasons for which a run can stop."""

import math
from typing import Any

from gdviz.model.jit.native import compiled

# NOT_FINITE is about f or its gradient, and NO_STEP about the step. NO_GAIN is a search that
# finds no better point.
RUNNING, SETTLED, NOT_FINITE, NO_STEP, OUT_OF_STEPS, NO_GAIN = range(6)
# At eps = 0, a run that stands still has converged if its slope has shrunk by this much.
_STALL = 1e-8
# Added to the steepest slope met, for runs that start at the answer.
_LEAST_SLOPE = 1e-4


def stopping_test(
    value: Any,
    slope: Any,
    move: Any,
    square: Any,
    steepest: Any,
    eps: Any,
    size: float,
    exact: bool,
) -> tuple[Any, Any, Any]:
    """Whether a run is NOT_FINITE, is SETTLED, and has NO_STEP. The first that holds counts.

    `slope` and `move` are Σ|partᵢ| of the residual and of the next step, in `size` dimensions.
    `square` is the squared length that must be within eps², and `steepest` the largest `slope` so
    far. `exact` says that eps is 0. The numbers are floats, or the `Lanes` of a rule's kernel.
    """
    if exact:
        # Standing still counts only if the slope has all but gone: not at a tiny rate.
        settled = ~(move > 0.0) & (slope <= (steepest + _LEAST_SLOPE) * _STALL)
    else:
        # The second part holds whenever the first does, unless the square underflowed.
        settled = (square <= eps * eps) & (slope <= eps * size)
    return ~(abs(value + slope) < math.inf), settled, ~(move < math.inf)


_compiled_test = compiled(stopping_test)


@compiled
def stop_code(
    value: float, slope: float, move: float, square: float, steepest: float, eps: float, size: int
) -> int:
    """The test for one run of a search: why it stops here, or RUNNING."""
    not_finite, settled, no_step = _compiled_test(
        value, slope, move, square, steepest, eps, float(size), eps == 0
    )
    if not_finite or settled:
        return NOT_FINITE if not_finite else SETTLED
    return NO_STEP if no_step else NO_GAIN if move == 0 else RUNNING
