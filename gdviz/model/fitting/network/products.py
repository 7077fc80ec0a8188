"""A layer's matrix products on a block of rows, compiled. All arrays are given by their addresses.

A block holds one line of numbers for each neuron, and one lane of a line for each row of data.
It is given as (address, bytes from one line to the next, lines). Lanes come in fours.
"""

from typing import Any, TypeAlias

import numba

from gdviz.model.fitting.parts.passes import numbers
from gdviz.model.jit.vectors import lane_of, load, plus, spread, store, times_plus, totals, zeros

Block: TypeAlias = tuple[int, int, int]
# Its address, and the bytes from one row to the next and from one column to the next.
Matrix: TypeAlias = tuple[int, int, int]

_inlined: Any = numba.njit(error_model="numpy", forceinline=True)


def _multiply_tile(
    matrix: Matrix, source: Block, biases: int, result: Block, line: int, lane: int, zero: Any
) -> None:
    """Four lines of the result, one vector wide. Past the last line, it does that one again."""
    weights, down, across = matrix
    last = result[2] - 1
    i, j, k, m = line, min(line + 1, last), min(line + 2, last), min(line + 3, last)
    a = b = c = d = zero
    if biases:
        a, b = spread(biases + 8 * i, zero), spread(biases + 8 * j, zero)
        c, d = spread(biases + 8 * k, zero), spread(biases + 8 * m, zero)
    for term in range(source[2]):
        values = load(source[0] + term * source[1] + 8 * lane, zero)
        column = weights + term * across
        a = times_plus(spread(column + i * down, zero), values, a)
        b = times_plus(spread(column + j * down, zero), values, b)
        c = times_plus(spread(column + k * down, zero), values, c)
        d = times_plus(spread(column + m * down, zero), values, d)
    place, apart = result[0] + 8 * lane, result[1]
    store(place + i * apart, a)
    store(place + j * apart, b)
    store(place + k * apart, c)
    store(place + m * apart, d)


def _multiply(matrix: Matrix, source: Block, biases: int, result: Block, lanes: int) -> None:
    """result = matrix · source + biases. The address 0 stands for no biases."""
    for line in range(0, result[2], 4):
        for lane in range(0, lanes - 4, 8):
            multiply_tile(matrix, source, biases, result, line, lane, zeros(8))
        if lanes & 4:
            multiply_tile(matrix, source, biases, result, line, lanes - 4, zeros(4))


def _add_gradient(deltas: Block, source: Block, gradient: int, lanes: int) -> None:
    """Add deltas · sourceᵀ to the weights' gradient, and each line's sum to the biases'."""
    zero, (start, apart, terms) = zeros(4), source
    whole, sums = terms & -4, numbers(gradient, deltas[2] * (terms + 1))
    for line in range(deltas[2]):
        delta = deltas[0] + line * deltas[1]
        for term in range(0, whole, 4):
            a = b = c = d = zero
            for lane in range(0, 8 * lanes, 32):
                factor, at = load(delta + lane, zero), start + term * apart + lane
                a = times_plus(factor, load(at, zero), a)
                b = times_plus(factor, load(at + apart, zero), b)
                c = times_plus(factor, load(at + 2 * apart, zero), c)
                d = times_plus(factor, load(at + 3 * apart, zero), d)
            place = gradient + 8 * (line * terms + term)
            store(place, plus(load(place, zero), totals(a, b, c, d)))
        # Up to three weights are left, which share a vector with the bias.
        a = b = c = d = zero
        for lane in range(0, 8 * lanes, 32):
            factor, at = load(delta + lane, zero), start + whole * apart + lane
            a = times_plus(factor, load(at, zero), a) if whole < terms else a
            b = times_plus(factor, load(at + apart, zero), b) if whole + 1 < terms else b
            c = times_plus(factor, load(at + 2 * apart, zero), c) if whole + 2 < terms else c
            d = plus(factor, d)
        rest = totals(a, b, c, d)
        for term in range(whole, terms):
            sums[numba.uint64(line * terms + term)] += lane_of(rest, term - whole)
        sums[numba.uint64(deltas[2] * terms + line)] += lane_of(rest, 3)


multiply_tile, multiply, add_gradient = map(_inlined, (_multiply_tile, _multiply, _add_gradient))
