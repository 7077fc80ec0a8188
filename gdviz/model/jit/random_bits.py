"""Random numbers that depend on a key and a counter alone, so that any can be asked for again."""

from typing import Any

import numpy as np

from gdviz.model.jit.native import compiled

GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@compiled
def random_bits(key: Any, counter: int) -> Any:
    """Output number `counter` of the SplitMix64 generator that starts from `key`."""
    bits = np.uint64(key) + np.uint64(counter + 1) * GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@compiled
def run_key(seed: int, run: int) -> Any:
    """The key from which all of one run's random numbers are derived."""
    return random_bits(random_bits(seed, 0), run)


@compiled
def random_fraction(key: Any, counter: int) -> float:
    """Uniform on [0, 1)."""
    return float(np.int64(random_bits(key, counter) >> np.uint64(11))) * 2.0**-53
