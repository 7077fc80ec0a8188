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
# The picture, how much of each pixel a line covers, which pixels it touches, and the bounds.
Sheet = tuple[Pixels, Cover, Places, Ints]
# A width, a colour and a table of dashes.
Pen = tuple[float, int, Floats]
# The pens for the way behind and ahead, and the markers for a step and for the moving point.
Kit = tuple[Pen, Pen, Pixels, Pixels]

# Entries of a dash's table for each pixel of its length.
DASH_DETAIL = 4
# In pixels: how far a merged run of points may bend, and how near counts as the same place.
BEND = 0.15
NEAR = 0.4
FARTHEST = 1e12


@compiled
def trail(
    sheet: Sheet,
    points: Floats,
    indices: tuple[int, int, int, int],
    transform: Floats,
    kit: Kit,
    budget: float,
    gap: float,
) -> None:
    """`indices` are the two columns to show, the moving point's row, and the last dot's."""
    (across, up, here, last_dot), (pen, faint, dot, head) = indices, kit
    pixels = _to_pixels(points, across, up, transform)
    _stroke(sheet, pixels[here:], faint, budget)
    _stroke(sheet, pixels[: here + 1], pen, budget)
    _stamp(sheet[0], sheet[3], pixels[: min(here, last_dot) + 1], dot, gap)
    _stamp(sheet[0], sheet[3], pixels[here : here + 1], head, 0.0)


@compiled
def _to_pixels(points: Floats, across: int, up: int, transform: Floats) -> Floats:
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
def _segments_of(pixels: Floats, width: int, height: int) -> Floats:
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
def _stroke(sheet: Sheet, pixels: Floats, pen: Pen, budget: float) -> None:
    """A scribble longer than `budget` overpaints itself, and loses some long strokes."""
    (image, cover, touched, bounds), (width, colour, dashes) = sheet, pen
    segments = _segments_of(pixels, image.shape[1], image.shape[0])
    lengths = np.empty(len(segments))
    for index in range(len(segments)):
        dx, dy = segments[index, 2] - segments[index, 0], segments[index, 3] - segments[index, 1]
        lengths[index] = math.sqrt(dx * dx + dy * dy)
    count = _cover(cover, touched, bounds, segments, lengths, width / 2, dashes, budget)
    # Each pixel is blended once, so that joins are no darker than the rest.
    flat, shares = image.reshape(-1), cover.reshape(-1)
    for place in touched[:count]:
        flat[place] = _over(_faded(colour, shares[place]), flat[place])
        shares[place] = 0


@compiled
def _cover(
    cover: Cover,
    touched: Places,
    bounds: Ints,
    segments: Floats,
    lengths: Floats,
    radius: float,
    dashes: Floats,
    budget: float,
) -> int:
    """Note how much of each pixel round-ended segments cover, and list the pixels touched."""
    (height, width), shares, reach = cover.shape, cover.reshape(-1), radius + 0.5
    luck, count, travelled, period = budget / lengths.sum(), 0, 0.0, np.uint32(len(dashes))
    for index, length in enumerate(lengths):
        begun, travelled = travelled, travelled + length
        # Golden-ratio steps spread the strokes kept evenly, whatever the scribble's period.
        optional = length > 8 and 20 < index < len(lengths) - 20
        if not length or (optional and index * 0.6180339887 % 1 > luck):
            continue
        ax, ay = segments[index, 0] - 0.5, segments[index, 1] - 0.5
        bx, by = segments[index, 2] - 0.5, segments[index, 3] - 0.5
        left, right = _span(min(ax, bx) - reach, max(ax, bx) + reach, width)
        top, bottom = _span(min(ay, by) - reach, max(ay, by) + reach, height)
        _widen(bounds, left, top, right, bottom)
        ux, uy, strides = (bx - ax) / length, (by - ay) / length, (1, width)
        if abs(uy) > abs(ux):
            # From here on, x is whichever axis the segment runs along.
            ax, ay, ux, uy, strides = ay, ax, uy, ux, (width, 1)
            left, right, top, bottom = top, bottom, left, right
        pace = 1 / ux
        slope, half = uy * pace, reach * abs(pace)
        for column in range(left, right):
            x, ink = column - ax, 255.0
            if period:
                ink *= dashes[np.uint32((begun + max(x * pace, 0)) * DASH_DETAIL) % period]
            middle = ay + slope * x
            for row in range(max(int(middle - half + 1), top), min(int(middle + half) + 1, bottom)):
                along, aside = x * ux + (row - ay) * uy, abs((row - middle) * ux)
                beyond = max(-along, along - length)
                if beyond > 0:
                    aside = math.sqrt(aside * aside + beyond * beyond)
                # Unsigned places spare the check for an index from the end.
                place = np.uint64(column * strides[0] + row * strides[1])
                share, before = int(ink * min(reach - aside, 1.0)), np.int64(shares[place])
                touched[np.uint64(count)] = place
                count += (before == 0) & (share > 0)
                shares[place] = share if share > before else before
    return count


@compiled
def _span(low: float, high: float, size: int) -> tuple[int, int]:
    """The whole numbers between two, from 0 and below `size`, as the ends of a range."""
    return max(math.ceil(low), 0), min(int(high) + 1, size)


@compiled
def _stamp(image: Pixels, bounds: Ints, pixels: Floats, marker: Pixels, apart: float) -> None:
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
