"""Outlines on a tape, as whole numbers that compress well and are shared between frames.

A shape is [units to a pixel, chunk, chunk, …]. A chunk is a flat list of moves, across and down,
the first of them from the origin. A null before a move lifts the pen for it.
"""

import hashlib
import itertools

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream
from PySide6.QtGui import QPainterPath, QTransform

from gdviz.export.web.tape import Tape
from gdviz.model.base.arrays import Floats, Ints

Flags = NDArray[np.bool_]

# Units to a pixel. Curves are small things, such as markers and glyphs, and need the finer ones.
COARSE, FINE = 2, 16
POINTS_A_CHUNK = 24  # on average
TOLERANCE = 0.3  # how many pixels a simplified outline may stray in each round
SIMPLIFYING_ROUNDS = 4
FARTHEST = 1e7
# A path as QDataStream writes it, after the count of its elements.
_ELEMENT = np.dtype([("kind", ">i4"), ("x", ">f8"), ("y", ">f8")])
_MOVE, _LINE = 0, 1


class Shapes:
    def __init__(self, tape: Tape) -> None:
        self._tape = tape
        self._chunks: dict[bytes, int] = {}
        self._outlines: dict[tuple[bytes, bool], int] = {}

    def outline(self, path: QPainterPath, transform: QTransform, simplify: bool) -> int:
        """Store a path as it lands on the device, and give its position on the tape."""
        written = _written(transform.map(path))
        key = hashlib.sha256(written).digest(), simplify
        if key not in self._outlines:
            self._outlines[key] = self._new_outline(path, transform, written, simplify)
        return self._outlines[key]

    def _new_outline(
        self, path: QPainterPath, transform: QTransform, written: bytes, simplify: bool
    ) -> int:
        points, kinds = _elements(written)
        if kinds.max() > _LINE:
            flattened = QPainterPath()
            for polygon in path.toSubpathPolygons(transform * QTransform.fromScale(FINE, FINE)):
                flattened.addPolygon(polygon)
            points, kinds = _elements(_written(flattened))
            return self.points(points / FINE, kinds == _MOVE, FINE)
        lifted = kinds == _MOVE
        if simplify and len(points) > POINTS_A_CHUNK:
            points, lifted = _simplified(points, lifted)
        return self.points(points, lifted, FINE if len(points) < 16 and simplify else COARSE)

    def points(self, points: Floats, lifted: Flags, units: int = COARSE) -> int:
        """Store points, with the pen `lifted` on the way to some of them."""
        rows = np.empty((len(points), 3), np.int64)
        rows[:, :2] = np.rint(np.fmin(np.fmax(points, -FARTHEST), FARTHEST) * units)
        rows[:, 2] = lifted
        cuts: list[int] = []
        if len(rows) > POINTS_A_CHUNK:
            rows = rows[np.append(True, (rows[1:] != rows[:-1]).any(axis=1))]
            # Cutting by the points themselves gives a growing trail the same chunks in each frame.
            scrambled = (rows[:, 0] * 7919 + rows[:, 1] * 104_729) % 10_007
            cuts = (np.flatnonzero(scrambled[1:] % POINTS_A_CHUNK == 0) + 1).tolist()
        ends = itertools.pairwise([0, *cuts, len(rows)])
        return self._tape.add([units, *(self._chunk(rows[start:end]) for start, end in ends)])

    def _chunk(self, rows: Ints) -> int:
        key = rows.tobytes()
        if key not in self._chunks:
            moves: list[int | None] = []
            last_x = last_y = 0
            for x, y, lifted in rows.tolist():
                moves += (None, x - last_x, y - last_y) if lifted else (x - last_x, y - last_y)
                last_x, last_y = x, y
            self._chunks[key] = self._tape.add(moves)
        return self._chunks[key]


def _written(path: QPainterPath) -> bytes:
    """A path as bytes, which gives its elements without a Python call for every one."""
    written = QByteArray()
    stream = QDataStream(written, QDataStream.OpenModeFlag.WriteOnly)
    stream << path
    return bytes(written.data())


def _elements(written: bytes) -> tuple[Floats, Ints]:
    """A written path's points, and the kind of each."""
    elements = np.frombuffer(written, _ELEMENT, int.from_bytes(written[:4]), offset=4)
    return np.column_stack([elements["x"], elements["y"]]), elements["kind"]


def _simplified(points: Floats, lifted: Flags) -> tuple[Floats, Flags]:
    """Each round drops every other point that lies on the segment between its neighbours."""
    for _ in range(SIMPLIFYING_ROUNDS):
        before, here, after = points[:-2:2], points[1:-1:2], points[2::2]
        chord, reach = after - before, here - before
        along = (reach * chord).sum(axis=1) / np.maximum((chord**2).sum(axis=1), 1e-12)
        stray = np.hypot(*(reach - along.clip(0, 1)[:, None] * chord).T)
        kept = np.ones(len(points), bool)
        kept[1:-1:2] = (stray > TOLERANCE) | lifted[1:-1:2] | lifted[2::2]
        points, lifted = points[kept], lifted[kept]
    return points, lifted
