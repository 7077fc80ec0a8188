"""Many trial points of one least-squares problem, scored and improved together."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats
from gdviz.model.fitting.parts.design import Design
from gdviz.model.fitting.parts.models import TypedModel

Mask = NDArray[np.bool_]

# Keeps the normal equations solvable where coefficients stand in for each other.
_RIDGE = 1e-14
_LARGEST_SQUARE = 1e190


@dataclass(frozen=True, eq=False)
class Trials:
    """`bending` coefficients must be searched for, and `scaling` ones can be solved for, as b and
    a in a·exp(b·x). Any that is neither is held at its value. Points are the rows of an array.
    """

    design: Design
    bending: Mask
    scaling: Mask

    @property
    def moving(self) -> Mask:
        return self.bending | self.scaling

    def products(self, points: Floats) -> Floats:
        """[J r]ᵀ[J r] at each point. The last entry is the loss: infinite if it has no value."""
        outputs = jacobians(self.design, points)
        products: Floats = outputs @ outputs.transpose(0, 2, 1)
        unusable = ~(products.trace(axis1=1, axis2=2) < _LARGEST_SQUARE)
        products[unusable] = 0
        products[unusable, -1, -1] = np.inf
        return products

    def scaled(self, points: Floats) -> tuple[Floats, Floats]:
        """The points with their scaling coefficients fitted, and their `products`."""
        points, products = points.copy(), self.products(points)
        rough = np.isfinite(products[:, -1, -1]) & self.scaling.any()
        for _ in range(4):
            if not rough.any():
                break
            before = products[rough, -1, -1]
            points[rough] += newton_steps(products[rough], self.scaling)
            products[rough] = self.products(points[rough])
            # A step that takes away nearly all of the loss leaves mostly its own rounding.
            rough[rough] = products[rough, -1, -1] < 1e-20 * before
        return points, products

    def refined(self, points: Floats, steps: int, enough: float = 1e-5) -> tuple[Floats, Floats]:
        """The points and their losses after Levenberg–Marquardt with variable projection.

        A point stops once a step could gain no more than the share `enough` of its loss.
        """
        points, products = self.scaled(points)
        losses, damping = products[:, -1, -1], np.full(len(points), 1e-2)
        exact = 1e-26 * np.square(self.design.table[self.design.target]).sum()
        for _ in range(steps):
            open_ = (self.gains(products) > enough * losses + exact) & (damping < 1e6)
            if not len(going := np.flatnonzero(open_)):
                break
            moves = newton_steps(products[going], self.moving, damping[going, None] * self.bending)
            tried, there = self.scaled(points[going] + moves)
            better = there[:, -1, -1] < losses[going]
            points[going[better]], products[going[better]] = tried[better], there[better]
            damping[going] *= np.where(better, 0.1, 20)
        return points, losses

    def gains(self, products: Floats) -> Floats:
        """How much of each loss one Gauss–Newton step would remove, were the model linear."""
        return np.asarray((newton_steps(products, self.moving) * products[:, :-1, -1]).sum(axis=1))


def jacobians(design: Design, points: Floats) -> Floats:
    """What `design.jacobian` gives for all rows, at each of the points."""
    assert isinstance(design.model, TypedModel)
    outputs = np.ascontiguousarray(design.model.evaluate_each(points, design.columns()))
    outputs[:, -1] = design.table[design.target] - outputs[:, -1]
    return outputs


def newton_steps(products: Floats, moving: Mask, damping: Floats | float = 0.0) -> Floats:
    """Gauss–Newton steps along the `moving` coefficients, damped in Marquardt's scaling."""
    lengths = np.sqrt(products.diagonal(axis1=1, axis2=2)[:, :-1])
    units = moving / np.where(lengths > 1e-140, lengths, np.inf)
    matrices = products[:, :-1, :-1] * units[:, :, None] * units[:, None]
    axes = np.arange(len(moving))
    matrices[:, axes, axes] = 1 + _RIDGE + damping
    pulls = products[:, :-1, -1] * units
    return np.asarray(np.linalg.solve(matrices, pulls[..., None])[..., 0] * units)
