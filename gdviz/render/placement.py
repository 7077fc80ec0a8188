"""Finding a place for each label where it hides no marker and no other label."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QRectF, QSizeF

from gdviz.model.base.arrays import Floats

Point = tuple[float, float]
# The least distance between a label and the plot's edge, in pixels.
EDGE = 2


@dataclass
class LabelLayout:
    """What has been painted on one plot that labels must keep off, and the labels still to paint.

    Labels wait until all else is painted, so that they know of every marker.
    """

    markers: list[tuple[Floats, float]] = field(default_factory=list)  # pixels, and their size
    plates: list[QRectF] = field(default_factory=list)
    waiting: list[Callable[[Any], None]] = field(default_factory=list)  # each takes the painter

    def copy(self) -> "LabelLayout":
        return LabelLayout([*self.markers], [*self.plates], [*self.waiting])

    def start_from(self, other: "LabelLayout") -> None:
        """Forget what is recorded here, and take over what `other` has."""
        self.markers, self.plates = [*other.markers], [*other.plates]
        self.waiting = [*other.waiting]

    def note_markers(self, pixels: Floats, size: float) -> None:
        """Only markers that stand out count: a lone one, or a few large ones."""
        if (len(pixels) == 1 and size >= 6) or (len(pixels) <= 20 and size >= 12):
            self.markers.append((pixels, size))

    def free_place(self, size: QSizeF, point: Point, offset: Point, plot: QSizeF) -> QRectF:
        """A box of this size inside the plot, at `offset` from a point if nothing is in the way.

        Otherwise it is the nearest free one round the point, or else the one that hides least.
        """
        taken = self.plates + [
            QRectF(x - side / 2, y - side / 2, side, side)
            for pixels, side in self.markers
            for x, y in pixels.tolist()
        ]
        tried = []
        for across, down in _offsets(offset):
            left = point[0] + across - size.width() * _share(across)
            top = point[1] + down - size.height() * _share(down)
            place = QRectF(
                max(min(left, plot.width() - size.width() - EDGE), EDGE),
                max(min(top, plot.height() - size.height() - EDGE), EDGE),
                size.width(),
                size.height(),
            )
            overlaps = (place & other for other in taken if place.intersects(other))
            hidden = sum(each.width() * each.height() for each in overlaps)
            if hidden < 4:
                return place
            tried.append((hidden, place))
        return min(tried, key=lambda each: each[0])[1]


def _share(offset: float) -> float:
    """How much of a label lies before its anchor: it extends away from its point."""
    return 0.5 if not offset else float(offset < 0)


def _offsets(wanted: Point) -> Iterator[Point]:
    """The wanted offset, and then others in widening rings, those on the wanted side first."""
    yield wanted
    across, down = (-1 if part < 0 else 1 for part in wanted)
    for reach in (10, 20, 32, 48):
        for x, y in itertools.product((across, 0, -across), (down, 0, -down)):
            if x or y:
                yield x * reach, y * reach
