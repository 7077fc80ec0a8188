"""Coefficients in rescaled units, and the way back to the data's own."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.arrays import Floats


@dataclass(frozen=True, eq=False)
class Units:
    """coefficients = matrix · point + shift, and residuals are divided by `target_scale`.

    The maps take one point (d,) or many (n, d).
    """

    matrix: Floats
    inverse: Floats
    shift: Floats
    target_scale: float

    def to_data(self, points: ArrayLike) -> Floats:
        with np.errstate(all="ignore"):
            mapped = _mapped(np.asarray(points, float), self.matrix)
            mapped += self.shift
            return mapped

    def from_data(self, coefficients: ArrayLike) -> Floats:
        with np.errstate(all="ignore"):
            return _mapped(np.asarray(coefficients, float) - self.shift, self.inverse)

    def gradients_to_data(self, gradients: Floats, loss_unit: float) -> Floats:
        with np.errstate(all="ignore"):
            return _mapped(gradients, loss_unit * self.inverse.T)


@functools.lru_cache(maxsize=32)
def scaled_units(scales: tuple[float, ...], target_scale: float = 1.0) -> Units:
    """Units that only scale. Equal ones are the same object, so that caches recognise them."""
    diagonal = np.array(scales)
    return Units(np.diag(diagonal), np.diag(1 / diagonal), np.zeros(len(scales)), target_scale)


def _mapped(points: Floats, matrix: Floats) -> Floats:
    # A plain scaling keeps one coordinate's overflow from turning the others into NaN.
    if np.count_nonzero(matrix) == np.count_nonzero(matrix.diagonal()):
        return points * matrix.diagonal()
    return points @ matrix.T if points.ndim == 1 else product(points, matrix.T)


def product(rows: Floats, matrix: Floats, out: Floats | None = None) -> Floats:
    """`rows @ matrix`, in pieces too small for OpenBLAS to share out among threads.

    On a busy machine, its hand-offs can take fifty times as long as the product.
    """
    out = np.empty((len(rows), matrix.shape[1])) if out is None else out
    stride = max(250_000 // max(matrix.size, 1), 64)
    for begin in range(0, len(rows), stride):
        np.matmul(rows[begin : begin + stride], matrix, out=out[begin : begin + stride])
    return out
