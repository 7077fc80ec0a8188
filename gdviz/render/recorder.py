"""What the painter can tell a device that records drawing, so that nothing is recorded twice."""

from collections.abc import Callable

from PySide6.QtGui import QPaintEngine, QPainter

from gdviz.model.base.arrays import Floats


class Recorder(QPaintEngine):
    """A paint engine that keeps what is drawn, to be replayed elsewhere."""

    def reuse(self, subject: object, paint: Callable[[], None]) -> None:
        """Call `paint`, or repeat what it drew for an equal `subject`."""
        raise NotImplementedError

    def stamp(self, subject: object, paint: Callable[[], None], pixels: Floats) -> None:
        """Place what `paint` draws round the origin at each of the pixels."""
        raise NotImplementedError


def recorder_of(qpainter: QPainter) -> Recorder | None:
    engine = qpainter.paintEngine()
    return engine if isinstance(engine, Recorder) else None


def paint_reusing(qpainter: QPainter, subject: object, paint: Callable[[], None]) -> None:
    """Paint something that depends on its `subject` alone, so that a recorder can reuse it."""
    if recorder := recorder_of(qpainter):
        recorder.reuse(subject, paint)
    else:
        paint()
