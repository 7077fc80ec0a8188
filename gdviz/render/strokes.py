"""Wide, smooth lines, markers and contour bands, drawn straight into pixels by compiled code.

Qt strokes a wide zigzag hundreds of times more slowly. Pixels are premultiplied ARGB.
"""

import math

import numpy as np
from numpy.typing import NDArray

from gdviz.model.base.arrays import Floats, Ints
from gdviz.model.jit.native import compiled

Pixels = NDArray[np.uint32]
Cover = NDArray[np.uint8]
Spans = NDArray[np.uint32]  # rows of a first place in the picture, and the end
# The picture, and how much of each of its pixels a line covers.
Layers = tuple[Pixels, Cover]
# A scale, then a shift across and down, from the figure's pixels to the picture's.
Placing = tuple[float, float, float]
Clip = tuple[int, int, int, int]  # left, top, right, bottom
# A width, a colour and a table of dashes.
Pen = tuple[float, int, Floats]

# Entries of a dash's table for each pixel of its length.
DASH_DETAIL = 4
# In pixels: how far a merged run of points may bend, and how near counts as the same place.
BEND = 0.15
NEAR = 0.4
FARTHEST = 1e12


@compiled
def stroke(
    layers: Layers, pixels: Floats, placing: Placing, clip: Clip, pen: Pen, budget: float
) -> None:
    """Draw a polyline. If it would cover over `budget` pixels, some long segments are left out."""
    (image, cover), (width, colour, dashes) = layers, pen
    segments = _segments_of(pixels, placing, image.shape[1], image.shape[0])
    spans = _cover(cover, clip, _with_lengths(segments, budget / (width + 1)), width / 2, dashes)
    # Each pixel is blended once, so that joins are no darker than the rest.
    flat, shares = image.reshape(-1), cover.reshape(-1)
    for index in range(len(spans)):
        # Unsigned places spare the check for an index from the end.
        for place in range(np.uint64(spans[index, 0]), np.uint64(spans[index, 1])):
            flat[place] = _over(_faded(colour, shares[place]), flat[place])
            shares[place] = 0


@compiled
def stamp(image: Pixels, pixels: Floats, placing: Placing, clip: Clip, markers: Pixels) -> None:
    """Copy a marker's bitmap to each point, choosing among four shifted by half a pixel."""
    (height, width), side, flat = image.shape, markers.shape[2], image.reshape(-1)
    for index in range(len(pixels)):
        x, y = _placed(pixels, index, placing)
        if not (-side < x < width + side and -side < y < height + side):
            continue
        left, odd_x = divmod(math.floor(2 * x - side + 0.5), 2)
        top, odd_y = divmod(math.floor(2 * y - side + 0.5), 2)
        for row in range(max(top, clip[1]), min(top + side, clip[3])):
            for column in range(max(left, clip[0]), min(left + side, clip[2])):
                above = markers[odd_y, odd_x, np.uint64(row - top), np.uint64(column - left)]
                place = np.uint64(row * width + column)
                flat[place] = _over(above, flat[place])


@compiled
def tile(
    layers: Layers, pixels: Floats, ends: Ints, placing: Placing, clip: Clip, colours: Pixels
) -> None:
    """Fill shapes that do not overlap. Each is closed rings, and stops at one of the `ends`.

    Every edge flips its shape's number where it crosses a row, so one sweep fills them all.
    """
    (image, flips), (left, top, right, bottom), first = layers, clip, 0
    for shape, end in enumerate(ends):
        for index in range(first + 1, end):
            (ax, ay), (bx, by) = (
                _placed(pixels, index - 1, placing),
                _placed(pixels, index, placing),
            )
            if not math.isfinite(ax + bx + ay + by):
                continue
            if ay > by:
                ax, ay, bx, by = bx, by, ax, ay
            for row in range(max(math.ceil(ay - 0.5), top), min(math.ceil(by - 0.5), bottom)):
                column = max(int(ax + (bx - ax) * (row + 0.5 - ay) / (by - ay) + 0.5), left)
                if column < right:
                    flips[row, column] ^= shape + 1
        first = end
    flat, marks, width = image.reshape(-1), flips.reshape(-1), image.shape[1]
    for row in range(top, bottom):
        inside = colour = 0
        for place in range(np.uint64(row * width + left), np.uint64(row * width + right)):
            if marks[place]:
                inside, marks[place] = inside ^ marks[place], 0
                colour = colours[inside - 1] if 0 < inside <= len(colours) else 0
            if colour:
                flat[place] = colour


@compiled
def _placed(pixels: Floats, index: int, placing: Placing) -> tuple[float, float]:
    """A point in the bitmap's pixels. A very far one is brought nearer, in the same direction."""
    scale, across, down = placing
    x, y = pixels[index, 0], pixels[index, 1]
    far = max(abs(x), abs(y))
    if far > FARTHEST:
        scale *= FARTHEST / far
    return x * scale + across, y * scale + down


@compiled
def _segments_of(pixels: Floats, placing: Placing, width: int, height: int) -> Floats:
    """The polyline as few segments (x, y, x, y) in and near the picture, broken at NaN."""
    segments, count = np.empty((len(pixels), 4)), 0
    # The segment being grown goes from a to b, along the unit vector u.
    ax = ay = bx = by = np.nan
    ux = uy = 0.0
    # The column of pixels that the line is in, and how far up and down it has been there.
    column = top = bottom = np.nan
    for index in range(len(pixels)):
        x, y = _placed(pixels, index, placing)
        dx, dy = x - bx, y - by
        if dx * dx + dy * dy < NEAR * NEAR:
            continue
        if np.floor(x) != column or math.isnan(y):
            column, top, bottom = np.floor(x), y, y
        elif top <= y <= bottom and index + 1 < len(pixels):
            # A crowded graph covers the same stretch again and again.
            then_x, then_y = _placed(pixels, index + 1, placing)
            if abs(then_x - x) < 1 and not math.isnan(then_y):
                continue
        top, bottom = min(top, y), max(bottom, y)
        if dx * ux + dy * uy > 0 and abs((x - ax) * uy - (y - ay) * ux) < BEND:
            bx, by = x, y
            continue
        count = _append_visible(segments, count, (ax, ay, bx, by), width, height)
        share = 1 / math.sqrt(dx * dx + dy * dy)
        ax, ay, bx, by, ux, uy = bx, by, x, y, dx * share, dy * share
    return segments[: _append_visible(segments, count, (ax, ay, bx, by), width, height)]


@compiled
def _append_visible(
    segments: Floats, count: int, ends: tuple[float, ...], width: int, height: int
) -> int:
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
def _with_lengths(segments: Floats, longest: float) -> Floats:
    """Rows (x, y, x, y, length, distance so far), thinned to a total length of about `longest`."""
    rows, count, travelled = np.empty((len(segments), 6)), 0, 0.0
    for index in range(len(segments)):
        dx, dy = segments[index, 2] - segments[index, 0], segments[index, 3] - segments[index, 1]
        for column in range(4):
            rows[index, column] = segments[index, column]
        rows[index, 4], rows[index, 5] = math.sqrt(dx * dx + dy * dy), travelled
        travelled += rows[index, 4]
    for index in range(len(rows)):
        # Golden-ratio steps spread the strokes kept evenly, whatever the scribble's period.
        optional = rows[index, 4] > 8 and 20 < index < len(rows) - 20
        if rows[index, 4] and not (optional and index * 0.6180339887 % 1 > longest / travelled):
            for column in range(6):
                rows[count, column] = rows[index, column]
            count += 1
    return rows[:count]


@compiled
def _cover(cover: Cover, clip: Clip, segments: Floats, radius: float, dashes: Floats) -> Spans:
    """Note how much of each pixel round-ended segments cover, and list the spans touched.

    A span lies along a row, so that the processor takes many of its pixels at once.
    """
    width, shares, reach = cover.shape[1], cover.reshape(-1), radius + 0.5
    most = np.abs(segments[:, 3] - segments[:, 1]).sum() + len(segments) * (2 * reach + 2)
    spans, count, period = np.empty((int(most), 2), np.uint32), 0, np.uint32(len(dashes))
    single, zero, one = np.float32, np.float32(0), np.float32(1)
    for index in range(len(segments)):
        ax, ay = segments[index, 0] - 0.5, segments[index, 1] - 0.5
        bx, by = segments[index, 2] - 0.5, segments[index, 3] - 0.5
        length, begun = segments[index, 4], segments[index, 5]
        left, right = _span(min(ax, bx) - reach, max(ax, bx) + reach, clip[0], clip[2])
        top, bottom = _span(min(ay, by) - reach, max(ay, by) + reach, clip[1], clip[3])
        ux, uy = (bx - ax) / length, (by - ay) / length
        # How far along the segment one row leads, and half of the width that it has in a row.
        pace = 1 / uy if abs(uy) > 1e-6 else 1e6
        half = reach * abs(pace)
        for row in range(top, bottom):
            y = row - ay
            middle, near_end = ax + ux * pace * y, not half < y * pace < length - half
            first, end = max(int(middle - half + 1), left), min(int(middle + half) + 1, right)
            x, start = first - ax, row * width + first
            first_along, first_aside = single(x * ux + y * uy), single(x * uy - y * ux)
            for column in range(np.int32(end - first)):
                across = single(np.int32(column))
                along, aside = first_along + across * single(ux), first_aside + across * single(uy)
                away = abs(aside)
                if near_end:
                    beyond = max(-along, along - single(length), zero)
                    away = np.sqrt(aside * aside + beyond * beyond)
                ink = single(255) * max(min(single(reach) - away, one), zero)
                if period:
                    ink *= single(dashes[np.uint32((begun + max(along, 0)) * DASH_DETAIL) % period])
                place = np.uint64(start + column)
                shares[place] = max(shares[place], np.uint8(np.int32(ink)))
            spans[count, 0], spans[count, 1] = start, start + max(end - first, 0)
            count += 1
    return spans[:count]


@compiled
def _span(low: float, high: float, first: int, end: int) -> tuple[int, int]:
    """The part of a range that lies between two numbers."""
    return max(math.ceil(low), first), min(math.floor(high) + 1, end)


@compiled
def _faded(colour: int, share: int) -> int:
    """Every channel times `share` out of 255, two channels at a time."""
    share += share >> 7
    red_blue, alpha_green = colour & 0xFF00FF, colour >> 8 & 0xFF00FF
    return (red_blue * share >> 8 & 0xFF00FF) | (alpha_green * share & 0xFF00FF00)


@compiled
def _over(above: int, below: int) -> int:
    return above + _faded(below, 255 - (above >> 24))
