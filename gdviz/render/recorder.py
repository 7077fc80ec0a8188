"""What the painter can tell a device that records drawing, so that nothing is recorded twice."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtGui import QPaintEngine, QPainter

from gdviz.model.base.arrays import Floats

T = TypeVar("T")


class Recorder(QPaintEngine):
    """A paint engine that keeps what is drawn, to be replayed elsewhere."""

    def reuse(self, subject: object, paint: Callable[[], T]) -> T:
        """Call `paint`, or repeat what it drew and returned for an equal `subject`."""
        raise NotImplementedError

    def stamp(self, subject: object, paint: Callable[[], None], pixels: Floats) -> None:
        """Place what `paint` draws round the origin at each of the pixels."""
        raise NotImplementedError


def recorder_of(qpainter: QPainter) -> Recorder | None:
    engine = qpainter.paintEngine()
    return engine if isinstance(engine, Recorder) else None


def paint_reusing(qpainter: QPainter, subject: object, paint: Callable[[], T]) -> T:
    """Paint something that depends on its `subject` alone, so that a recorder can reuse it."""
    recorder = recorder_of(qpainter)
    return recorder.reuse(subject, paint) if recorder else paint()
