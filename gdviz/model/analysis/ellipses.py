"""A quadratic's contours as exact ellipses: quicker than tracing, and true in a thin valley."""

import numpy as np

from gdviz.model.analysis.conditioning.plane import SingularPlane
from gdviz.model.analysis.conditioning.problem import MatrixProblem
from gdviz.model.analysis.conditioning.theory import Spectrum
from gdviz.model.analysis.landscape import Contours, Slice
from gdviz.model.base.geometry import Box
from gdviz.model.objectives.quadratic import Quadratic

# A valley this much longer than it is wide has a level floor, as far as any picture can tell.
_LEVEL = 1e-9
_FARTHEST = 1e9


def ellipses(plane: Slice, box: Box, width: float, height: float) -> Contours | None:
    """The contours in a box of so many pixels; None for other objectives, or if out of reach."""
    quadratic = plane.objective
    if not isinstance(quadratic, Quadratic):
        return None
    low, high = np.reshape(box, (2, 2)).T
    middle, pixel = (low + high) / 2, (high - low) / (width, height)
    with np.errstate(all="ignore"):
        # Measured in pixels from the middle, the axes may have any scales.
        matrix = quadratic.factor @ plane.basis.T * pixel
        wanted = quadratic.factor @ (quadratic.centre - plane.embed(middle[None])[0])
    if not (1e-100 < np.abs(matrix).max(initial=0) < 1e100 and np.abs(wanted).max() < 1e100):
        return None
    centre, _, rank, sigmas = np.linalg.lstsq(matrix, wanted, rcond=_LEVEL)
    if np.abs(centre).max() > _FARTHEST:
        return None
    directions = np.linalg.svd(np.linalg.qr(matrix, mode="r"))[2].T
    spectrum = Spectrum(tuple(sigmas[:rank].tolist()))
    section = SingularPlane(
        MatrixProblem(matrix, wanted, spectrum, directions, centre, 0.0), aligned=False
    )
    found = section.contours((-width / 2, width / 2, -height / 2, height / 2))
    levels = found.levels + np.square(matrix @ centre - wanted).sum() / 2 + quadratic.floor
    bands = tuple(middle + band * pixel for band in found.bands)
    return Contours(np.sqrt(levels) if quadratic.root else levels, bands)
