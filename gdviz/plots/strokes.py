"""Wide, smooth lines inked straight into pixels by compiled code.

A race on screen is thousands of short segments, for which Qt's own cost is mostly overhead.
Pixels are premultiplied ARGB. `bounds` is the left, top, right and bottom of all inked so far.
"""

import math

import numpy as np
from numpy.typing import NDArray

from gdviz.model.arrays import Floats, Ints
from gdviz.model.kernels.native import compiled

Pixels = NDArray[np.uint32]
Cover = NDArray[np.uint8]
Places = NDArray[np.uint32]

# Entries of a dash's table for each pixel of its length.
DASH_DETAIL = 4
# In pixels: how far a merged run of points may bend, and how near counts as the same place.
BEND = 0.15
NEAR = 0.4
FARTHEST = 1e12


@compiled
def to_pixels(points: Floats, across: int, up: int, transform: Floats) -> Floats:
    """Two columns of `points`, less an origin and times a scale. Very far ones are drawn in."""
    pixels = np.empty((len(points), 2))
    for index in range(len(points)):
        x = (points[index, across] - transform[0]) * transform[2]
        y = (points[index, up] - transform[1]) * transform[3]
        far = abs(x) + abs(y)
        if far > FARTHEST:
            x, y = x * (FARTHEST / far), y * (FARTHEST / far)
        pixels[index, 0], pixels[index, 1] = x, y
    return pixels


@compiled
def segments_of(pixels: Floats, width: int, height: int) -> Floats:
    """The polyline as few segments (x, y, x, y) in and near the picture, broken at NaN."""
    segments, count = np.empty((len(pixels), 4)), 0
    # The segment being grown goes from a to b, along the unit vector u.
    ax = ay = bx = by = np.nan
    ux = uy = 0.0
    for index in range(len(pixels)):
        x, y = pixels[index, 0], pixels[index, 1]
        dx, dy = x - bx, y - by
        if dx * dx + dy * dy < NEAR * NEAR:
            continue
        if dx * ux + dy * uy > 0 and abs((x - ax) * uy - (y - ay) * ux) < BEND:
            bx, by = x, y
            continue
        count = _keep(segments, count, (ax, ay, bx, by), width, height)
        share = 1 / math.sqrt(dx * dx + dy * dy)
        ax, ay, bx, by, ux, uy = bx, by, x, y, dx * share, dy * share
    return segments[: _keep(segments, count, (ax, ay, bx, by), width, height)]


@compiled
def _keep(segments: Floats, count: int, ends: tuple[float, ...], width: int, height: int) -> int:
    """Add the part of a segment that can be seen, unless it retraces one of the last two."""
    ax, ay, bx, by = ends
    dx, dy, enter, leave = bx - ax, by - ay, 0.0, 1.0
    if not math.isfinite(dx + dy):
        return count
    for start, move, size in ((ax, dx, width), (ay, dy, height)):
        if min(start, start + move) < -20 or max(start, start + move) > size + 20:
            if move == 0:
                return count
            first, second = (-20 - start) / move, (size + 20 - start) / move
            enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
    if enter >= leave:
        return count
    ax, ay, bx, by = ax + enter * dx, ay + enter * dy, ax + leave * dx, ay + leave * dy
    for other in range(max(count - 2, 0), count):
        for a, b in ((0, 2), (2, 0)):
            apart = max(abs(segments[other, a] - ax), abs(segments[other, a + 1] - ay))
            if max(apart, abs(segments[other, b] - bx), abs(segments[other, b + 1] - by)) < NEAR:
                return count
    segments[count, 0], segments[count, 1], segments[count, 2], segments[count, 3] = ax, ay, bx, by
    return count + 1


@compiled
def stroke(
    sheet: tuple[Pixels, Cover, Places, Ints],
    pixels: Floats,
    pen: tuple[float, int, Floats],
    budget: float,
) -> None:
    """Ink a polyline with a pen's width, colour and table of dashes.

    A scribble longer than `budget` overpaints itself many times, and loses some long strokes.
    """
    (image, cover, touched, bounds), (width, colour, dashes) = sheet, pen
    segments = segments_of(pixels, image.shape[1], image.shape[0])
    lengths = np.empty(len(segments))
    for index in range(len(segments)):
        dx, dy = segments[index, 2] - segments[index, 0], segments[index, 3] - segments[index, 1]
        lengths[index] = math.sqrt(dx * dx + dy * dy)
    share, count, travelled = budget / lengths.sum(), 0, 0.0
    for index in range(len(segments)):
        kept = lengths[index] < 8 or min(index, len(segments) - index) < 20
        if lengths[index] > 0 and (kept or index * 0.6180339887 % 1 < share):
            extent = (lengths[index], width / 2, travelled)
            count = _cover(cover, touched, count, bounds, segments[index], extent, dashes)
        travelled += lengths[index]
    # Each pixel is blended once, so that joins are no darker than the rest.
    flat, shares = image.reshape(-1), cover.reshape(-1)
    for place in touched[:count]:
        flat[place] = _over(_faded(colour, shares[place]), flat[place])
        shares[place] = 0


@compiled
def _cover(
    cover: Cover,
    touched: Places,
    count: int,
    bounds: Ints,
    segment: Floats,
    extent: tuple[float, float, float],
    dashes: Floats,
) -> int:
    """Note how much of each pixel a round-ended segment covers, and list those newly touched."""
    (length, radius, travelled), (height, width) = extent, cover.shape
    ax, ay, bx, by = segment[0] - 0.5, segment[1] - 0.5, segment[2] - 0.5, segment[3] - 0.5
    reach, shares = radius + 0.5, cover.reshape(-1)
    left, right = max(math.ceil(min(ax, bx) - reach), 0), min(int(max(ax, bx) + reach) + 1, width)
    top, bottom = max(math.ceil(min(ay, by) - reach), 0), min(int(max(ay, by) + reach) + 1, height)
    _widen(bounds, left, top, right, bottom)
    ux, uy, strides = (bx - ax) / length, (by - ay) / length, (1, width)
    if abs(uy) > abs(ux):
        # From here on, x is whichever axis the segment runs along.
        ax, ay, ux, uy, strides = ay, ax, uy, ux, (width, 1)
        left, right, top, bottom = top, bottom, left, right
    slope, half = uy / ux, reach / abs(ux)
    for column in range(left, right):
        x, ink = column - ax, 255.0
        if len(dashes):
            ink *= dashes[int((travelled + max(x / ux, 0)) * DASH_DETAIL) % len(dashes)]
        middle = ay + slope * x
        for row in range(max(int(middle - half + 1), top), min(int(middle + half) + 1, bottom)):
            y = row - ay
            along, aside = x * ux + y * uy, abs(x * uy - y * ux)
            beyond = max(-along, along - length)
            if beyond > 0:
                aside = math.sqrt(aside * aside + beyond * beyond)
            share, place = int(ink * min(reach - aside, 1)), column * strides[0] + row * strides[1]
            if share > shares[place]:
                touched[count] = place
                count += shares[place] == 0
                shares[place] = share
    return count


@compiled
def stamp(image: Pixels, bounds: Ints, pixels: Floats, marker: Pixels, apart: float) -> None:
    """A marker at each point that is more than `apart` from the next; at 0, at every point."""
    (height, width), side = image.shape, len(marker)
    for index in range(len(pixels)):
        x, y = pixels[index, 0], pixels[index, 1]
        then = min(index + 1, len(pixels) - 1)
        if apart and not max(abs(pixels[then, 0] - x), abs(pixels[then, 1] - y)) > apart:
            continue
        if not (-side < x < width + side and -side < y < height + side):
            continue
        across, down = math.floor(x - side / 2 + 0.5), math.floor(y - side / 2 + 0.5)
        left, right = max(across, 0), min(across + side, width)
        top, bottom = max(down, 0), min(down + side, height)
        _widen(bounds, left, top, right, bottom)
        for row in range(top, bottom):
            for column in range(left, right):
                image[row, column] = _over(marker[row - down, column - across], image[row, column])


@compiled
def _widen(bounds: Ints, left: int, top: int, right: int, bottom: int) -> None:
    if left < right and top < bottom:
        bounds[0], bounds[1] = min(bounds[0], left), min(bounds[1], top)
        bounds[2], bounds[3] = max(bounds[2], right), max(bounds[3], bottom)


@compiled
def _faded(colour: int, share: int) -> int:
    """Every channel times `share` out of 255, two channels at a time."""
    share += share >> 7
    red_blue, alpha_green = colour & 0xFF00FF, colour >> 8 & 0xFF00FF
    return (red_blue * share >> 8 & 0xFF00FF) | (alpha_green * share & 0xFF00FF00)


@compiled
def _over(above: int, below: int) -> int:
    return above + _faded(below, 255 - (above >> 24))
