"""Maps playback time to steps. The early steps, where most happens, pass most slowly."""

import math

# About this many steps pass at an even pace before playback gathers speed.
EVEN_STEPS = 20


def duration(steps: int) -> float:
    """How many seconds a run of this many steps takes to play."""
    return min(0.6 * steps, 2 + 1.2 * math.log1p(steps))


def position_at(share: float, steps: int) -> float:
    """The fractional step reached when a `share` (0 to 1) of the playing time has passed."""
    return steps if share >= 1 else EVEN_STEPS * math.expm1(share * math.log1p(steps / EVEN_STEPS))


def share_at(position: float, steps: int) -> float:
    """The inverse of `position_at`."""
    return math.log1p(position / EVEN_STEPS) / math.log1p(steps / EVEN_STEPS)
