"""The compiled forward and backward pass of every network: see `fitting.passes`.

A network's own part of the work area has three planes: the hidden neurons' weighted sums, their
activations, and the activations' slopes. In each, the neurons' lanes follow one another without a
gap, so that one call of the activation's kernel serves a whole layer. The backward pass writes
each neuron's δ over its sum.
"""

from typing import Any

import numba
import numpy as np

from gdviz.model.fitting.network.activations import Activation
from gdviz.model.fitting.network.products import add_gradient, multiply
from gdviz.model.fitting.parts.passes import BLOCK, CALL, Passes, numbers
from gdviz.model.jit.module import WIDE
from gdviz.model.jit.native import call_kernel, pointer
from gdviz.model.jit.vectors import load, store, times_plus, zeros

# The places in `shape`. The first two hold the bits of doubles, and the layers' sizes come last.
_SHIFT, _SCALE, _ACTIVATION, _NEURONS, _LAYERS, _SIZES = range(6)
_LINE = 8 * BLOCK


def passes_of(sizes: tuple[int, ...], activation: Activation, shift: float, scale: float) -> Passes:
    """`sizes` run from the inputs to the outputs, each of which is shift + scale × its sum."""
    bits, neurons = np.array([shift, scale]).view(np.int64).tolist(), sum(sizes[1:-1])
    shape = (*bits, activation.kernel.address, neurons, len(sizes) - 1, *sizes)
    return Passes(forward, backward, shape, own_rows=3 * neurons + 1)


@numba.njit(forceinline=True)  # type: ignore[untyped-decorator]
def _layout(call: Any, outputs: Any) -> tuple[Any, ...]:
    """The shape, the lanes in use, the work area, its first plane, and the bytes in a plane."""
    shape = numba.carray(pointer(call.shape), _SIZES, np.int64)
    shape = numba.carray(pointer(call.shape), _SIZES + shape[_LAYERS] + 1, np.int64)
    lanes, work = (call.rows + 3) & -4, numba.carray(outputs, 1).ctypes.data
    own = np.int64(work) + (2 * call.outputs + 2) * _LINE
    return shape, lanes, np.int64(work), own, 8 * (shape[_NEURONS] * lanes + WIDE)


def forward(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    call = numba.carray(data, 1, CALL)[0]
    shape, lanes, work, sums, plane = _layout(call, outputs)
    weights = call.coefficients
    source = np.int64(numba.carray(inputs, 1).ctypes.data), _LINE, shape[_SIZES]
    for layer in range(1, shape[_LAYERS] + 1):
        size, hidden = shape[_SIZES + layer], layer < shape[_LAYERS]
        result = (sums, 8 * lanes, size) if hidden else (work, _LINE, size)
        biases = weights + 8 * size * source[2]
        multiply((weights, 8 * source[2], 8), source, biases, result, lanes)
        if hidden:
            end = sums + 8 * size * lanes
            store(end, zeros(4))  # The activation reads whole vectors.
            call_kernel(shape[_ACTIVATION], size * lanes, plane // 8, sums, sums + plane, 0, 0, 0)
            source, weights, sums = (sums + plane, 8 * lanes, size), biases + 8 * size, end
    results, units = numba.carray(outputs, (call.outputs, BLOCK)), numbers(call.shape, 2)
    shift, scale = units[_SHIFT], units[_SCALE]
    for output in range(call.outputs):
        for lane in range(count):
            results[output, lane] = shift + scale * results[output, lane] if lane < lanes else 0.0


def backward(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    call = numba.carray(data, 1, CALL)[0]
    shape, lanes, work, own, plane = _layout(call, outputs)
    deltas = work + (call.outputs + 2) * _LINE, _LINE, call.outputs
    slopes = numba.carray(pointer(deltas[0]), (call.outputs, BLOCK), np.float64)
    scale, zero = numbers(call.shape, 2)[_SCALE], zeros(4)
    for output in range(call.outputs):
        for lane in range(lanes):
            slopes[output, lane] = scale * slopes[output, lane] if lane < count else 0.0
    offset, end = 8 * call.dimension, own + 8 * shape[_NEURONS] * lanes
    for layer in range(shape[_LAYERS] - 1, -1, -1):
        size = shape[_SIZES + layer]
        offset -= 8 * deltas[2] * (size + 1)
        sums = end - 8 * size * lanes
        source = sums + plane, 8 * lanes, size
        if not layer:
            source = np.int64(numba.carray(inputs, 1).ctypes.data), _LINE, size
        add_gradient(deltas, source, call.gradient + offset, lanes)
        if layer:
            earlier = sums, 8 * lanes, size
            multiply((call.coefficients + offset, 8, 8 * size), deltas, 0, earlier, lanes)
            for at in range(sums, end, 32):
                store(at, times_plus(load(at, zero), load(at + 2 * plane, zero), zero))
            deltas, end = earlier, sums
