"""Coefficients in rescaled units, and the way back to the data's own."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, number, tr
from gdviz.model.fitting.parts.centring import Centring

LARGEST_VALUE = 1e100


@dataclass(frozen=True, eq=False)
class Scaling:
    """coefficients = matrix · point + shift, and residuals are divided by `target_scale`.

    With a `centring`, those are the centred model's coefficients, one step short of the data's.
    The maps take one point (d,) or many (n, d).
    """

    matrix: Floats
    inverse: Floats
    shift: Floats
    target_scale: float
    centring: Centring | None = None

    @property
    def scales(self) -> Floats:
        """How much each coefficient moves with its own coordinate."""
        return self.matrix.diagonal()

    def unscaled(self, points: ArrayLike) -> Floats:
        with np.errstate(all="ignore"):
            mapped = _mapped(np.asarray(points, float), self.matrix)
            mapped += self.shift
            return mapped

    def to_data(self, points: ArrayLike) -> Floats:
        coefficients = self.unscaled(points)
        return self.centring.to_typed(coefficients) if self.centring else coefficients

    def from_data(self, coefficients: ArrayLike) -> Floats:
        given = np.asarray(coefficients, float)
        given = self.centring.from_typed(given) if self.centring else given
        with np.errstate(all="ignore"):
            return _mapped(given - self.shift, self.inverse)

    def gradients_to_data(self, points: Floats, gradients: Floats, loss_unit: float) -> Floats:
        with np.errstate(all="ignore"):
            mapped = _mapped(gradients, loss_unit * self.inverse.T)
        if self.centring:
            return self.centring.from_typed.chained(self.to_data(points), mapped)
        return mapped


@functools.lru_cache(maxsize=32)
def scaled_units(
    scales: tuple[float, ...], target_scale: float = 1.0, centring: Centring | None = None
) -> Scaling:
    """Units that only scale. Equal ones are the same object, so that caches recognise them."""
    diagonal, shift = np.array(scales), np.zeros(len(scales))
    return Scaling(np.diag(diagonal), np.diag(1 / diagonal), shift, target_scale, centring)


class DataUnits(Scaling):
    """Coefficients as they are. The matrix is made only if asked for, as it can be very large."""

    def __init__(self, dimension: int, target_scale: float = 1.0) -> None:
        vars(self).update(shift=np.zeros(dimension), target_scale=target_scale)

    @functools.cached_property
    def matrix(self) -> Floats:
        return np.eye(len(self.shift))

    @property
    def inverse(self) -> Floats:
        return self.matrix

    @property
    def scales(self) -> Floats:
        return np.ones(len(self.shift))

    def unscaled(self, points: ArrayLike) -> Floats:
        return np.array(points, float)

    def from_data(self, coefficients: ArrayLike) -> Floats:
        return np.array(coefficients, float)

    def gradients_to_data(self, points: Floats, gradients: Floats, loss_unit: float) -> Floats:
        return gradients * loss_unit


data_units = functools.lru_cache(maxsize=None)(DataUnits)
# For a model that standardises its own inputs, so that only its loss is left to rescale.
loss_units = functools.lru_cache(maxsize=8)(DataUnits)


def check_column_size(size: float) -> None:
    """Refuse a column whose squares would underflow or overflow."""
    if not 1 / LARGEST_VALUE <= size <= LARGEST_VALUE:
        raise InputError(
            tr(
                "A column's values are around {size}. Rescale it to between 1e-100 and 1e100.",
                size=number(size, 1),
            )
        )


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
