"""Filling a mesh pixel by pixel, nearest face first, so that 3D needs no graphics card."""

import numpy as np
from numpy.typing import NDArray

from gdviz.model.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.kernels.native import compiled
from gdviz.plots.strokes import Pixels

Depths = NDArray[np.float32]
NOTHING = -1e9


def rasterise(
    corners: Floats, colours: Floats, quads: Ints, width: int, height: int
) -> tuple[Pixels, Depths]:
    """Each pixel's ARGB colour and nearness.

    `corners` are (across, down, nearness). `colours` (2, n, 3) has those of the top and underside.
    """
    image = np.zeros((height, width), np.uint32)
    nearness = np.full((height, width), NOTHING, np.float32)
    _fill(np.ascontiguousarray(corners), np.ascontiguousarray(colours), quads, image, nearness)
    return image, nearness


def behind(nearness: Depths, pixels: Floats, near: Floats) -> NDArray[np.bool_]:
    """Whether what was filled is nearer than each point, and all round it.

    On a slope seen edge-on nearness changes fast, so one pixel alone would hide what lies on it.
    """
    height, width = nearness.shape
    columns, rows = np.fmin(np.fmax(pixels, 1), (width - 2, height - 2)).astype(int).T
    around = np.add.outer((0, -1, 1, -width, width), rows * width + columns)
    return np.asarray(nearness.take(around).min(axis=0) > near)


def prepare(*, progress: Progress = no_progress) -> bool:
    """Compile now, which takes a moment the very first time."""
    rasterise(np.zeros((1, 3)), np.zeros((2, 1, 3)), np.zeros((1, 4), np.int64), 1, 1)
    return True


@compiled
def _fill(corners: Floats, colours: Floats, quads: Ints, image: Pixels, nearness: Depths) -> None:
    height, width = image.shape
    for face in range(2 * len(quads)):
        quad, half = face >> 1, face & 1
        a, b, c = quads[quad, 0], quads[quad, 1 + half], quads[quad, 2 + half]
        ax, ay = corners[a, 0], corners[a, 1]
        bx, by = corners[b, 0] - ax, corners[b, 1] - ay
        cx, cy = corners[c, 0] - ax, corners[c, 1] - ay
        area = bx * cy - cx * by
        if abs(area) < 1e-9:
            continue
        side, inverse = int(area > 0), 1 / area
        left, right = max(int(ax + min(0, bx, cx) + 0.5), 0), int(ax + max(0, bx, cx) + 0.5)
        top, bottom = max(int(ay + min(0, by, cy) + 0.5), 0), int(ay + max(0, by, cy) + 0.5)
        for row in range(top, min(bottom, height)):
            for column in range(left, min(right, width)):
                x, y = column + 0.5 - ax, row + 0.5 - ay
                of_b, of_c = (x * cy - cx * y) * inverse, (bx * y - x * by) * inverse
                of_a = 1 - of_b - of_c
                if min(of_a, of_b, of_c) < -1e-9:
                    continue
                near = of_a * corners[a, 2] + of_b * corners[b, 2] + of_c * corners[c, 2]
                if near > nearness[row, column]:
                    nearness[row, column] = near
                    pixel = 255
                    for channel in range(3):
                        level = of_a * colours[side, a, channel] + of_b * colours[side, b, channel]
                        pixel = pixel << 8 | int(level + of_c * colours[side, c, channel])
                    image[row, column] = pixel
