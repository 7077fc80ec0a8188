"""For each shape of region: the nearest point to a given one, and the farthest in a direction."""

import functools
from typing import Any

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.constraints.layout import (
    ANCHOR,
    BALL,
    BOX,
    L1_BALL,
    RADIUS,
    SHAPE,
    SIZE,
    region_at,
)
from gdviz.model.constraints.nearest import onto_region
from gdviz.model.jit.native import compiled, compiled_kernel

# A point this many times the region's size away sees it as a plane would.
_FAR = 1e7


@compiled
def project(region: Floats, point: Floats) -> None:
    """Move `point` to the nearest point of the region."""
    if not abs(point.sum()) < np.inf:
        return  # The run has overflowed, and its verdict must see that.
    if region[SHAPE] == BOX:
        _onto_box(region, point)
    elif region[SHAPE] == BALL:
        _onto_ball(region, point)
    elif region[SHAPE] == L1_BALL:
        _onto_l1_ball(region[RADIUS], point)
    else:
        onto_region(region, point)


@compiled
def _onto_box(region: Floats, point: Floats) -> None:
    """Each coordinate is clipped to its bounds."""
    size = len(point)
    for axis in range(size):
        low, high = region[ANCHOR + size + axis], region[ANCHOR + 2 * size + axis]
        point[axis] = min(max(point[axis], low), high)


@compiled
def _onto_ball(region: Floats, point: Floats) -> None:
    """c + r·(x − c)/‖x − c‖, for a point outside."""
    distance = 0.0
    for axis in range(len(point)):
        distance = np.hypot(distance, point[axis] - region[ANCHOR + axis])
    if distance > region[RADIUS]:
        for axis in range(len(point)):
            centre = region[ANCHOR + axis]
            point[axis] = centre + (point[axis] - centre) / distance * region[RADIUS]


@compiled
def _onto_l1_ball(radius: float, point: Floats) -> None:
    """The soft threshold that leaves Σ|xᵢ| = r, found by Michelot's method."""
    top = total = 0.0
    for axis in range(len(point)):
        top, total = max(top, abs(point[axis])), total + abs(point[axis])
    if total <= radius:
        return
    # Sizes are measured from the largest, so that a far point does not round the radius away.
    threshold = -top
    for _ in range(len(point) + 1):
        total = count = 0.0
        for axis in range(len(point)):
            if abs(point[axis]) - top >= threshold:
                total, count = total + (abs(point[axis]) - top), count + 1
        if (total - radius) / count <= threshold:
            break
        threshold = (total - radius) / count
    for axis in range(len(point)):
        point[axis] = np.sign(point[axis]) * max(abs(point[axis]) - top - threshold, 0) + 0.0


@compiled
def lowest_corner(region: Floats, gradient: Floats, point: Floats) -> None:
    """Move `point`, which is in a bounded convex region, to the s there with the least g·s."""
    size, length, steepest, scale = len(point), 0.0, 0, 1.0
    for axis in range(size):
        length, scale = np.hypot(length, gradient[axis]), max(scale, abs(point[axis]))
        if abs(gradient[axis]) > abs(gradient[steepest]):
            steepest = axis
    if not 0 < length < np.inf:
        return
    if region[SHAPE] == BOX:
        for axis in range(size):
            if gradient[axis]:
                point[axis] = region[ANCHOR + (1 if gradient[axis] > 0 else 2) * size + axis]
    elif region[SHAPE] == BALL:
        for axis in range(size):
            point[axis] = region[ANCHOR + axis] - region[RADIUS] * gradient[axis] / length
    elif region[SHAPE] == L1_BALL:
        point[:] = 0
        point[steepest] = -region[RADIUS] * np.sign(gradient[steepest])
    else:
        # It is the nearest point to one far downhill. The short second step removes the rounding.
        for distance in (_FAR * scale, scale):
            for axis in range(size):
                point[axis] -= distance * gradient[axis] / length
            onto_region(region, point)


@functools.cache
def projection_code() -> Any:
    """`project` as a prox's kernel, whose data is the region's array."""
    return compiled_kernel(_project_lanes)


def _project_lanes(
    count: int, stride: int, inputs: Any, outputs: Any, data: Any, step: int, runs: Any
) -> None:
    region = region_at(data)
    point = np.empty(int(region[SIZE]))
    for lane in range(count):
        for axis in range(len(point)):
            point[axis] = inputs[axis * stride + lane]
        project(region, point)
        for axis in range(len(point)):
            outputs[axis * stride + lane] = point[axis]
