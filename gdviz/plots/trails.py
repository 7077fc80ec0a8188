"""The trails of a race. On screen they are inked together, and handed to Qt as one picture."""

import functools
import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, qRgba

from gdviz.model.arrays import Floats, Progress, no_progress
from gdviz.plots import strokes
from gdviz.plots.easel import INK_BUDGET, Easel, marker_image
from gdviz.plots.paths import DOT_GAP, DOT_SIZE, HEAD_SIZE, MOST_DOTS, Trail
from gdviz.plots.strokes import DASH_DETAIL, Kit, Pen, Pixels, Sheet
from gdviz.plots.theme import Style


@dataclass(frozen=True, eq=False)
class Trails:
    trails: Sequence[Trail]

    def paint(self, easel: Easel) -> None:
        viewport = easel.viewport
        # One trail is quick enough without, so the opening picture waits for no compiler.
        inked = easel.live and len(self.trails) > 1 and not any(viewport.log)
        if inked and viewport.ask(prepare):
            self._ink(easel)
        else:
            for trail in self.trails:
                trail.paint(easel)

    def _ink(self, easel: Easel) -> None:
        viewport, scale = easel.viewport, easel.scale
        width, height = viewport.width * scale, viewport.height * scale
        columns, rows = math.ceil(width), math.ceil(height)
        sheet = _sheet(columns, rows, threading.get_ident())
        pixels, _, _, bounds = sheet
        bounds[:] = (columns, rows, 0, 0)
        left, right, bottom, top = viewport.box
        transform = np.array([left, top, width / (right - left), height / (bottom - top)])
        budget = INK_BUDGET / (len(self.trails) if viewport.draft else 1)
        for trail in self.trails:
            kit = _kit(trail.style, viewport.theme.paper, scale)
            _ink_trail(sheet, trail, transform, kit, budget, DOT_GAP * scale)
        x, y, x_end, y_end = bounds.tolist()
        if x < x_end:
            image = QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32_Premultiplied)
            image.setDevicePixelRatio(scale)
            part = QRectF(x, y, x_end - x, y_end - y)
            easel.painter.drawImage(QPointF(x / scale, y / scale), image, part)
            pixels[y:y_end, x:x_end] = 0


def prepare(*, progress: Progress = no_progress) -> bool:
    """Compile now, which takes a moment the very first time."""
    pen, marker = (1.0, 0, np.empty(0)), np.zeros((1, 1), np.uint32)
    trail, kit = Trail(np.zeros((2, 2)), 0, Style("")), (pen, pen, marker, marker)
    _ink_trail(_new_sheet(1, 1), trail, np.ones(4), kit, 1.0, 1.0)
    return True


def _ink_trail(
    sheet: Sheet, trail: Trail, transform: Floats, kit: Kit, budget: float, gap: float
) -> None:
    points, here = trail.points()
    # Compiled code is specific to an array's layout, and to whether it may be written.
    points = np.ascontiguousarray(points).view()
    points.flags.writeable = False
    strokes.trail(sheet, points, (*trail.axes, here, MOST_DOTS), transform, kit, budget, gap)


def _new_sheet(width: int, height: int) -> Sheet:
    return (
        np.zeros((height, width), np.uint32),
        np.zeros((height, width), np.uint8),
        np.empty(height * width + 1, np.uint32),
        np.zeros(4, np.int64),
    )


@functools.lru_cache(maxsize=2)
def _sheet(width: int, height: int, thread: int) -> Sheet:
    """A blank sheet, kept from frame to frame. Whoever inks it wipes it."""
    return _new_sheet(width, height)


@functools.lru_cache(maxsize=64)
def _kit(style: Style, paper: str, scale: float) -> Kit:
    def marker(size: float) -> Pixels:
        image = marker_image(replace(style, size=size), paper, scale)
        return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()

    return _pen(style, scale), _pen(style.faint(), scale), marker(DOT_SIZE), marker(HEAD_SIZE)


def _pen(style: Style, scale: float) -> Pen:
    entries = [round(length * scale * DASH_DETAIL) for length in style.dash]
    dashes = np.repeat([1.0, 0.0] * (len(entries) // 2), entries) if entries else np.empty(0)
    # Averaging over a pixel's length gives each dash smooth ends.
    smooth = sum(np.roll(dashes, shift) for shift in range(DASH_DETAIL)) / DASH_DETAIL
    colour = style.qcolour()
    red, green, blue = (
        part * colour.alpha() // 255 for part in (colour.red(), colour.green(), colour.blue())
    )
    return float(style.width * scale), qRgba(red, green, blue, colour.alpha()), np.asarray(smooth)
