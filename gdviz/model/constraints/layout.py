"""A region as one array of numbers, which is all that compiled code knows of it."""

from typing import Any

import numba
import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.jit.native import call_kernel, compiled

# The array starts with the shape's code; the numbers of variables, pieces and curved pieces; the
# addresses of the pieces' two kernels and of the parameters' values; and a ball's radius.
SHAPE, SIZE, COUNT, CURVED, FIRST, SECOND, PARAMETERS, RADIUS, ANCHOR = range(9)
# From ANCHOR on come a point of the region (a ball's centre), a box's lower and upper bounds, and
# a 1 for each piece that is an equality.
BOX, BALL, L1_BALL, POLYHEDRON, GENERAL = range(5)


@compiled
def region_at(address: Any) -> Floats:
    """The array that starts at a pointer."""
    head = numba.carray(address, ANCHOR, np.float64)
    region: Floats = numba.carray(address, int(ANCHOR + 3 * head[SIZE] + head[COUNT]), np.float64)
    return region


@compiled
def is_equality(region: Floats, piece: int) -> bool:
    return bool(region[ANCHOR + 3 * int(region[SIZE]) + piece] > 0)


@compiled
def evaluate_pieces(region: Floats, order: int, point: Floats, outputs: Floats) -> None:
    """Write the outputs of the FIRST or the SECOND kernel (see `Pieces`) at a point."""
    kernel, parameters = int(region[order]), int(region[PARAMETERS])
    call_kernel(kernel, 1, 1, point.ctypes.data, outputs.ctypes.data, parameters, 0, parameters)
