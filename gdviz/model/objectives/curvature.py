"""Eigenvalues of Hessians, which may hold NaN or ∞ at a cusp, or be too large to write down."""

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
    return np.array([np.max(sign * curvatures_at(objective, point)[0]) for point in points])


def curvatures_at(objective: Objective, point: Floats) -> tuple[Floats, Floats]:
    """The Hessian's eigenvalues in rising order, and its eigenvectors as rows.

    In many dimensions these are a few dozen Ritz pairs from Lanczos' method. They hold the
    extreme eigenvalues, and their span holds most of the gradient.
    """
    if objective.dimension <= MOST_DENSE:
        return principal_axes(objective.hessian(point))
    # A fixed random part reaches the directions in which the gradient is level.
    vector = _unit(np.random.default_rng(0).normal(size=len(point)))
    vector = 1e-3 * vector + np.nan_to_num(_unit(objective.gradient(point)))
    basis, products = np.empty((2, 0, len(point)))
    for _ in range(_LANCZOS_STEPS):
        basis = np.vstack([basis, _unit(vector)])
        products = np.vstack([products, objective.hessian_times(point, basis[-1:])])
        vector = products[-1]
        for _ in range(2):  # Once is not enough to stay orthogonal in floating point.
            vector = vector - (basis @ vector) @ basis
        if not np.linalg.norm(vector) > 1e-10 * np.linalg.norm(products[-1]):
            break
    projected = basis @ products.T
    curvatures, axes = principal_axes((projected + projected.T) / 2)
    return curvatures, axes @ basis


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
