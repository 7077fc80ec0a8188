"""How a run is spread over time when it plays: slowly at first, where most happens."""

import math

# About this many steps pass at an even pace before playback gathers speed.
EVEN_STEPS = 20


def duration(steps: int) -> float:
    """Seconds in which a run of any length can be followed."""
    return min(0.6 * steps, 2 + 1.2 * math.log1p(steps))


def position_at(share: float, steps: int) -> float:
    """The fractional step reached when this share of the time has passed."""
    return steps if share >= 1 else EVEN_STEPS * math.expm1(share * math.log1p(steps / EVEN_STEPS))


def share_at(position: float, steps: int) -> float:
    return math.log1p(position / EVEN_STEPS) / math.log1p(steps / EVEN_STEPS)
