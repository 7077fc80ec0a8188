"""Eigenvalues of Hessians, which may hold NaN or ∞ at a cusp."""

import numpy as np

from gdviz.model.base.arrays import Floats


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
