"""Eigenvalues of Hessians, which may hold NaN or ∞ at a cusp, or be too large to write down."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.objectives.objective import Objective

# In more dimensions than this, the Hessian is known only by its products with vectors.
MOST_DENSE = 100
_LANCZOS_STEPS = 40


def sharpness(objective: Objective, points: Floats, sign: float = 1.0) -> Floats:
    """The largest eigenvalue of sign × the Hessian at each point, or NaN where there is none."""
    if objective.dimension <= MOST_DENSE:
        return sharpest(sign * objective.hessians(points))
    return np.array([_largest(objective, point, sign) for point in points])


def curvatures_at(objective: Objective, point: Floats) -> tuple[Floats, Floats]:
    """The Hessian's eigenvalues in rising order, and its eigenvectors as rows.

    In many dimensions these are a few dozen Ritz pairs from Lanczos' method. They hold the
    extreme eigenvalues, and their span holds most of the gradient.
    """
    if objective.dimension <= MOST_DENSE:
        return principal_axes(objective.hessian(point))
    # A fixed random part reaches the directions in which the gradient is level.
    start = 1e-3 * _random_direction(len(point)) + np.nan_to_num(_unit(objective.gradient(point)))
    basis, products, _ = deque(_lanczos(objective, point, start), maxlen=1)[0]
    curvatures, axes = _ritz_pairs(basis, products)
    return curvatures, axes @ basis


def _largest(objective: Objective, point: Floats, sign: float) -> float:
    """The largest eigenvalue of sign × the Hessian. Lanczos' method stops once it has that one."""
    for basis, products, rest in _lanczos(objective, point, _random_direction(len(point))):
        curvatures, axes = _ritz_pairs(basis, sign * products)
        # This is the pair's residual. The eigenvalue's error is about its square.
        if not rest * abs(axes[-1, -1]) > 1e-5 * abs(curvatures[-1]):
            break
    return float(curvatures[-1])


def _lanczos(
    objective: Objective, point: Floats, vector: Floats
) -> Iterator[tuple[Floats, Floats, float]]:
    """A growing basis, its products with the Hessian, and the part of the last outside it."""
    basis, products = np.empty((2, _LANCZOS_STEPS, len(point)))
    for count in range(1, _LANCZOS_STEPS + 1):
        basis[count - 1] = _unit(vector)
        vector = products[count - 1] = objective.hessian_times(point, basis[count - 1 : count])[0]
        with np.errstate(all="ignore"):
            for _ in range(2):  # Once is not enough to stay orthogonal in floating point.
                vector = vector - (basis[:count] @ vector) @ basis[:count]
            rest, whole = float(np.linalg.norm(vector)), np.linalg.norm(products[count - 1])
        yield basis[:count], products[:count], rest
        if not rest > 1e-10 * whole:
            return


def _ritz_pairs(basis: Floats, products: Floats) -> tuple[Floats, Floats]:
    with np.errstate(all="ignore"):
        projected = basis @ products.T
        return principal_axes((projected + projected.T) / 2)


def _random_direction(size: int) -> Floats:
    return _unit(np.random.default_rng(0).normal(size=size))


def _unit(vector: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return np.asarray(vector / np.linalg.norm(vector))


def sharpest(hessians: Floats) -> Floats:
    """The largest eigenvalue of each of (n, d, d) Hessians, or NaN where there is none."""
    finite = np.isfinite(hessians).all(axis=(1, 2))
    largest = np.full(len(hessians), np.nan)
    largest[finite] = np.linalg.eigvalsh(hessians[finite])[:, -1]
    return largest


def principal_axes(hessian: Floats) -> tuple[Floats, Floats]:
    """Eigenvalues in rising order, and eigenvectors as rows. NaN and the axes if it has none."""
    if not np.isfinite(hessian).all():
        return np.full(len(hessian), np.nan), np.eye(len(hessian))
    values, vectors = np.linalg.eigh(hessian)
    return values, vectors.T
