"""Filling a mesh pixel by pixel, nearest face first, so that 3D needs no graphics card."""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from gdviz.model.base.arrays import Floats, Ints, Progress, no_progress
from gdviz.model.jit.native import compiled
from gdviz.render.pixel_buffer import pixels_of
from gdviz.render.strokes import Pixels

Depths = NDArray[np.float32]
_Triple = tuple[float, float, float]
NOTHING = -1e9


def rasterise(corners: Floats, colours: Floats, quads: Ints, size: QSize) -> tuple[QImage, Depths]:
    """Draw a mesh of `quads`. Gives the image, and how near the viewer each pixel's face is.

    `corners` are (across, down, nearness). `colours` (2, n, 3) has those of the top and underside.
    """
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    pixels = pixels_of(image)
    pixels[:] = 0
    nearness = np.full(pixels.shape, NOTHING, np.float32)
    _fill(np.ascontiguousarray(corners), np.ascontiguousarray(colours), quads, pixels, nearness)
    return image, nearness


def behind(nearness: Depths, pixels: Floats, near: Floats) -> NDArray[np.bool_]:
    """Whether the mesh hides each point: it is nearer at that pixel and at its four neighbours.

    On a slope seen edge-on nearness changes fast, so one pixel alone would hide what lies on it.
    """
    height, width = nearness.shape
    columns, rows = np.fmin(np.fmax(pixels, 1), (width - 2, height - 2)).astype(int).T
    around = np.add.outer((0, -1, 1, -width, width), rows * width + columns)
    return np.asarray(nearness.take(around).min(axis=0) > near)


def prepare(*, progress: Progress = no_progress) -> bool:
    """Compile now, which takes a moment the very first time."""
    rasterise(np.zeros((1, 3)), np.zeros((2, 1, 3)), np.zeros((1, 4), np.int64), QSize(1, 1))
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
        if abs(area) < 1e-9 or ay + max(0, by, cy) < 0 or ay + min(0, by, cy) > height:
            continue
        side, inverse = int(area > 0), 1 / area
        basis = bx * inverse, by * inverse, cx * inverse, cy * inverse
        near = _ramp(corners[a, 2], corners[b, 2], corners[c, 2], basis)
        red = _ramp(colours[side, a, 0], colours[side, b, 0], colours[side, c, 0], basis)
        green = _ramp(colours[side, a, 1], colours[side, b, 1], colours[side, c, 1], basis)
        blue = _ramp(colours[side, a, 2], colours[side, b, 2], colours[side, c, 2], basis)
        # From the top down, so that two faces work out the edge that they share alike.
        a, b = _downwards(corners, a, b)
        b, c = _downwards(corners, b, c)
        a, b = _downwards(corners, a, b)
        long, upper, lower = _edge(corners, a, c), _edge(corners, a, b), _edge(corners, b, c)
        for row in range(_first(corners[a, 1], height), _first(corners[c, 1], height)):
            y = row + 0.5
            short = upper if y < corners[b, 1] else lower
            one, other = long[0] + long[2] * (y - long[1]), short[0] + short[2] * (y - short[1])
            for column in range(_first(min(one, other), width), _first(max(one, other), width)):
                across, down = column + 0.5 - ax, y - ay
                here = _at(near, across, down)
                if here > nearness[row, column]:
                    nearness[row, column] = here
                    pixel = 0xFF00 | int(_at(red, across, down))
                    pixel = pixel << 8 | int(_at(green, across, down))
                    image[row, column] = pixel << 8 | int(_at(blue, across, down))


@compiled
def _ramp(at_a: float, at_b: float, at_c: float, basis: tuple[float, ...]) -> _Triple:
    """A value at a face's first corner, and its slopes across and down."""
    bx, by, cx, cy = basis
    to_b, to_c = at_b - at_a, at_c - at_a
    return at_a, to_b * cy - to_c * by, to_c * bx - to_b * cx


@compiled
def _at(ramp: _Triple, across: float, down: float) -> float:
    return ramp[0] + ramp[2] * down + ramp[1] * across


@compiled
def _downwards(corners: Floats, one: int, other: int) -> tuple[int, int]:
    return (one, other) if corners[one, 1] <= corners[other, 1] else (other, one)


@compiled
def _edge(corners: Floats, top: int, bottom: int) -> _Triple:
    """Where an edge begins, and how far across it goes for each row down."""
    x, y = corners[top, 0], corners[top, 1]
    return x, y, (corners[bottom, 0] - x) / (corners[bottom, 1] - y)


@compiled
def _first(place: float, count: int) -> int:
    """The first of `count` pixels whose centre is at or past a place."""
    return min(max(math.ceil(place - 0.5), 0), count)
