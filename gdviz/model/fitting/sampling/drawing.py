"""The samplers as compiled code.

A draw is a pure function of the seed, the run and the step. It keeps no state, so any step can be
asked for again at once, and its time and memory depend on the size of the batch alone.
"""

import math
from typing import Any

import numba
import numpy as np

from gdviz.model.base.arrays import Ints
from gdviz.model.jit.native import compiled, pointer
from gdviz.model.jit.random_bits import GOLDEN, random_bits, random_fraction, run_key

UNIFORM, BERNOULLI, REPLACEMENT, SHUFFLE, BERNOULLI_MEAN = range(5)

# Up to this many rows, comparing or swapping them directly is both quick and exactly uniform.
FEW = 32
_ROUNDS = 8
_HALF = 2**32 - 1


@compiled
def _scramble(key: Any, side: int, cells: Ints, begin: int, end: int) -> None:
    """Permute the cells of a square grid, each packed as two halves, by a Feistel network.

    A round shifts one coordinate by a hash of the other. No branch or chain holds the loop up.
    """
    for turn in range(_ROUNDS):
        salt = random_bits(key, turn)
        for place in range(np.uint64(begin), np.uint64(end)):
            left, right = cells[place] >> 32, cells[place] & _HALF
            mixed = (salt + np.uint64(right)) * GOLDEN
            mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xBF58476D1CE4E5B9)
            moved = left + (np.int64(mixed >> np.uint64(33)) * side >> 31) - side
            cells[place] = right << 32 | (moved + (side & (moved >> 63)))


@compiled
def _permute(key: Any, n: int, first: int, count: int, rows: Ints) -> None:
    """Fill `rows` from position `first` of the permutation of 0…n−1 that `key` picks."""
    if n <= FEW:
        for place in range(n):
            other = int(random_fraction(key, place) * (place + 1))
            rows[place] = rows[other]
            rows[other] = place
        for place in range(count):
            rows[place] = rows[first + place]
        return
    side = int(math.sqrt(n - 1)) + 1
    left, right = divmod(first, side)
    for place in range(count):
        rows[place] = left << 32 | right
        left, right = (left + 1, 0) if right + 1 == side else (left, right + 1)
    _scramble(key, side, rows, 0, count)
    for place in range(count):
        # Cells past n are scrambled again, which leaves a permutation of the rest.
        while True:
            row = (rows[place] >> 32) * side + (rows[place] & _HALF)
            if row < n:
                break
            _scramble(key, side, rows, place, place + 1)
        rows[place] = row


@compiled
def _subset(key: Any, n: int, k: int, rows: Ints) -> None:
    """Floyd's algorithm: k distinct rows from k random numbers."""
    for place in range(k):
        newest = n - k + place
        row = int(random_fraction(key, place) * (newest + 1))
        taken = False
        for earlier in range(place):
            taken |= rows[earlier] == row
        rows[place] = newest if taken else row


@compiled
def _coin_flips(key: Any, n: int, k: int, rows: Ints) -> int:
    """Each row with probability k/n. The gaps between them are geometric, so those are drawn."""
    spacing = 1 / math.log1p(-k / n)
    row = -1
    for count in range(len(rows)):
        row += 1 + int(math.log(1 - random_fraction(key, count)) * spacing)
        if row >= n:
            return count
        rows[count] = row
    return len(rows)


@compiled
def room_for(k: int) -> int:
    """The buffer length for a batch of nominal size k.

    A Bernoulli batch is longer less than once in 10²⁵ draws.
    """
    return k + 12 * int(math.sqrt(k) + 1) + FEW


@compiled
def draw(sampler: int, n: int, k: int, seed: int, run: int, step: int, rows: Ints) -> int:
    """Put one batch at the front of `rows`, which has `room_for(k)`, and return its size."""
    stream = run_key(seed, run)
    if sampler == SHUFFLE:
        epoch, batch = divmod(step, (n + k - 1) // k)
        count = min(k, n - batch * k)
        _permute(random_bits(stream, epoch), n, batch * k, count, rows)
        return count
    key = random_bits(stream, step)
    if sampler == REPLACEMENT:
        for place in range(k):
            rows[place] = int(random_fraction(key, place) * n)
    elif k == n:
        for place in range(k):
            rows[place] = place
    elif sampler != UNIFORM:
        return _coin_flips(key, n, k, rows)
    elif k <= FEW:
        _subset(key, n, k, rows)
    else:
        _permute(key, n, 0, k, rows)
    return k


@compiled
def divisor(sampler: int, k: int, size: int) -> int:
    """What a batch's sum is divided by. An empty batch sums to 0 whatever this is."""
    return k if sampler == BERNOULLI else max(size, 1)


@compiled
def draw_steps(sampler: int, n: int, k: int, seed: int, steps: Ints) -> tuple[Ints, Ints, Ints]:
    """The first run's rows at several steps, end to end, with each step's size and divisor."""
    sizes, divisors = np.ones_like(steps), np.ones_like(steps)
    room = room_for(k)
    rows = np.empty(room_for(k * len(steps)) + room, np.int64)
    if k == 1 and sampler in (UNIFORM, REPLACEMENT):
        # What `draw` gives, in a loop that takes a vector of steps at a time.
        stream = run_key(seed, 0)
        for index in range(len(steps)):
            rows[index] = int(random_fraction(random_bits(stream, steps[index]), 0) * n)
        return rows[: len(steps)], sizes, divisors
    used = 0
    for index, step in enumerate(steps):
        # Counting references to a slice would take longer than drawing a small batch.
        free = numba.carray(pointer(rows.ctypes.data + 8 * used), room, np.int64)
        sizes[index] = draw(sampler, n, k, seed, 0, step, free)
        divisors[index] = divisor(sampler, k, sizes[index])
        used += sizes[index]
    return rows[:used], sizes, divisors
