"""A Qt paint device that writes what is painted on it to a tape, for the player to replay.

A picture is a list of operations. Each is [name, clip, …], in the device's pixels, where the clip
is a rectangle or null. Shapes, pens, bitmaps and pictures are named by their positions on the tape.

    fill    shape, colour or gradient, whether even-odd, whether its edges are hard
    stroke  shape, pen
    text    transform, font, colour, the width that it must take, the text
    image   transform from the unit square, bitmap, whether smooth
    stamp   picture, shape at whose points it is placed
    group   picture
"""

import base64
import hashlib
import math
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
import shiboken6
from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontInfo,
    QImage,
    QImageWriter,
    QLinearGradient,
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTextItem,
    QTransform,
)

from gdviz.export.web.shapes import Shapes
from gdviz.export.web.tape import Tape
from gdviz.model.base.arrays import Floats
from gdviz.render.painter import restoring
from gdviz.render.recorder import Recorder

T = TypeVar("T")

REMEMBERED_SUBJECTS = 64
# A bitmap that takes more bytes than this without loss is stored at the quality below.
LARGEST_LOSSLESS, QUALITY = 3000, 88
_CAPS = {Qt.PenCapStyle.FlatCap: "butt", Qt.PenCapStyle.SquareCap: "square"}
_JOINS = {Qt.PenJoinStyle.RoundJoin: "round", Qt.PenJoinStyle.BevelJoin: "bevel"}


class RecordingDevice(QPaintDevice):
    def __init__(self, tape: Tape) -> None:
        super().__init__()
        self._engine = _Engine(tape)
        self._like = QImage(1, 1, QImage.Format.Format_RGB32)

    def record(self, paint: Callable[[QPainter], None]) -> int:
        """Store the picture that `paint` draws, and give its position on the tape."""
        with QPainter(self) as qpainter:
            return self._engine.picture(lambda: paint(qpainter))[0]

    def paintEngine(self) -> QPaintEngine:
        return self._engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        """Text is measured as for a PNG."""
        return self._like.metric(metric)


class _Engine(Recorder):
    def __init__(self, tape: Tape) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self._tape, self._shapes = tape, Shapes(tape)
        self._operations: list[int] = []
        self._reused = deque[tuple[object, tuple[int, Any]]](maxlen=REMEMBERED_SUBJECTS)
        self._bitmaps: dict[bytes, int] = {}
        self._is_reusable = False

    def picture(self, paint: Callable[[], T]) -> tuple[int, T]:
        """The position on the tape of what `paint` draws, and what it returns."""
        outer, self._operations = self._operations, []
        try:
            returned = paint()
            return self._tape.add(self._operations), returned
        finally:
            self._operations = outer

    def reuse(self, subject: object, paint: Callable[[], T]) -> T:
        picture, returned = self._picture_of(subject, paint)
        self._add("group", picture)
        return returned

    def stamp(self, subject: object, paint: Callable[[], None], pixels: Floats) -> None:
        qpainter = self.painter()
        *linear, across, down = _matrix(qpainter.combinedTransform())
        with restoring(qpainter):
            qpainter.setClipping(False)
            qpainter.setTransform(qpainter.transform() * QTransform.fromTranslate(-across, -down))
            picture, _ = self._picture_of(subject, paint)
        places = pixels[np.isfinite(pixels).all(axis=1)] @ np.reshape(linear, (2, 2))
        if len(places):
            shape = self._shapes.points(np.add(places, (across, down)), np.zeros(len(places), bool))
            self._add("stamp", picture, shape)

    def _picture_of(self, subject: object, paint: Callable[[], T]) -> tuple[int, T]:
        subject = _matrix(self.painter().combinedTransform()), subject
        found = next((at for at, kept in enumerate(self._reused) if kept[0] == subject), None)
        if found is not None:
            made = self._reused[found][1]
            del self._reused[found]
        else:
            outer, self._is_reusable = self._is_reusable, True
            try:
                made = self.picture(paint)
            finally:
                self._is_reusable = outer
        self._reused.appendleft((subject, made))
        return made

    def _add(self, name: str, *arguments: object) -> None:
        qpainter, clip = self.painter(), None
        if qpainter.hasClipping():
            area: Any = qpainter.combinedTransform().mapRect(qpainter.clipBoundingRect())
            clip = self._tape.add([round(side, 1) for side in area.getRect()])
        self._operations.append(self._tape.add([name, clip, *arguments]))

    def _draw(self, path: QPainterPath, filled: bool) -> None:
        qpainter = self.painter()
        brush, pen, transform = qpainter.brush(), qpainter.pen(), qpainter.combinedTransform()
        if path.isEmpty():
            return
        # What moves keeps all its points, or successive frames would have no chunks in common.
        shape = self._shapes.outline(path, transform, simplify=self._is_reusable)
        if filled and brush.style() != Qt.BrushStyle.NoBrush:
            even_odd = path.fillRule() == Qt.FillRule.OddEvenFill
            hard = not qpainter.testRenderHint(QPainter.RenderHint.Antialiasing)
            self._add("fill", shape, self._paint(brush, transform), int(even_odd), int(hard))
        if pen.style() != Qt.PenStyle.NoPen:
            self._add("stroke", shape, self._pen(pen, transform))

    def _colour(self, colour: QColor) -> str:
        alpha = round(colour.alpha() * self.painter().opacity())
        return colour.name() + (f"{alpha:02x}" if alpha < 255 else "")

    def _paint(self, brush: QBrush, transform: QTransform) -> object:
        """A colour, or a gradient's two ends and its stops."""
        if brush.style() != Qt.BrushStyle.LinearGradientPattern:
            return self._colour(brush.color())
        gradient: Any = brush.gradient()
        gradient = gradient if isinstance(gradient, QLinearGradient) else _linear(gradient)
        start, end = transform.map(gradient.start()), transform.map(gradient.finalStop())
        stops = [(share, self._colour(colour)) for share, colour in gradient.stops()]
        return [start.x(), start.y(), end.x(), end.y(), stops]

    def _pen(self, pen: QPen, transform: QTransform) -> int:
        scale = 1 if pen.isCosmetic() else math.sqrt(abs(transform.determinant()))
        width = round((pen.widthF() or 1) * scale, 2)
        dashes = [round(length * width, 2) for length in pen.dashPattern()]
        cap, join = _CAPS.get(pen.capStyle(), "round"), _JOINS.get(pen.joinStyle(), "miter")
        return self._tape.add([self._colour(pen.color()), width, cap, join, dashes])

    def _bitmap(self, image: QImage) -> int:
        key = hashlib.sha256(f"{image.width()} {image.format()}".encode())
        key.update(image.constBits())
        if key.digest() not in self._bitmaps:
            encoded = _webp(image, 100) if image.sizeInBytes() < 2**18 else b""
            if not 0 < len(encoded) <= LARGEST_LOSSLESS:
                encoded = min(filter(None, [encoded, _webp(image, QUALITY)]), key=len)
            self._bitmaps[key.digest()] = self._tape.add(base64.b64encode(encoded).decode())
        return self._bitmaps[key.digest()]

    # What follows is called by Qt, which turns rectangles, ellipses and lines into these.

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: object) -> None:
        """The state is read from the painter at each operation."""

    def drawPath(self, path: QPainterPath) -> None:
        self._draw(path, filled=True)

    def drawPolygon(self, points: Any, mode: Any) -> None:
        path, closed = QPainterPath(), mode != QPaintEngine.PolygonDrawMode.PolylineMode
        path.addPolygon(QPolygonF([QPointF(point) for point in points]))
        if closed:
            path.closeSubpath()
        if mode == QPaintEngine.PolygonDrawMode.WindingMode:
            path.setFillRule(Qt.FillRule.WindingFill)
        self._draw(path, filled=closed)

    def drawTextItem(self, baseline: Any, item: QTextItem) -> None:
        qpainter, font = self.painter(), item.font()
        style = "italic " * font.italic() + "bold " * font.bold()
        place = QTransform.fromTranslate(baseline.x(), baseline.y()) * qpainter.combinedTransform()
        matrix = _rounded(place)
        if not place.isRotating():
            # Qt sets level text on the nearest row of pixels. Rounding twice could miss that row.
            matrix[-1] = math.floor(place.dy() + 0.5)
        self._add(
            "text",
            matrix,
            f"{style}{QFontInfo(font).pixelSize()}px",
            self._colour(qpainter.pen().color()),
            round(item.width(), 1),
            item.text(),
        )

    def drawImage(self, target: Any, image: QImage, source: Any, flags: Any = None) -> None:
        qpainter = self.painter()
        if source != QRectF(image.rect()):
            image = image.copy(source.toRect())
        unit = QTransform(target.width(), 0, 0, target.height(), target.x(), target.y())
        smooth = qpainter.testRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        place = unit * qpainter.combinedTransform()
        if not place.isAffine():
            # A canvas has no perspective, so Qt applies it here.
            area = place.mapRect(QRectF(0, 0, 1, 1))
            image = _in_perspective(image, place, area, smooth)
            place, smooth = QTransform(area.width(), 0, 0, area.height(), area.x(), area.y()), True
        self._add("image", _rounded(place), self._bitmap(image), int(smooth))

    def drawPixmap(self, target: Any, pixmap: QPixmap | QImage, source: Any) -> None:
        self.drawImage(target, pixmap.toImage() if isinstance(pixmap, QPixmap) else pixmap, source)


def _matrix(transform: QTransform) -> tuple[float, ...]:
    """In the order that a canvas takes it."""
    linear = transform.m11(), transform.m12(), transform.m21(), transform.m22()
    return (*linear, transform.dx(), transform.dy())


def _rounded(transform: QTransform) -> list[float]:
    *linear, across, down = _matrix(transform)
    return [*(round(entry, 3) for entry in linear), round(across, 1), round(down, 1)]


def _linear(gradient: Any) -> QLinearGradient:
    """PySide gives a brush's gradient as the base class, which hides its ends."""
    address = shiboken6.getCppPointer(gradient)[0]
    return cast(QLinearGradient, shiboken6.wrapInstance(address, QLinearGradient))


def _in_perspective(image: QImage, place: QTransform, area: QRectF, smooth: bool) -> QImage:
    """The image as it lands in `area`, at no more pixels than a picture has."""
    shrink = min(1, 1200 / max(area.width(), area.height(), 1))
    size = (max(math.ceil(side * shrink), 1) for side in (area.width(), area.height()))
    warped = QImage(next(size), next(size), QImage.Format.Format_ARGB32_Premultiplied)
    warped.fill(0)
    with QPainter(warped) as qpainter:
        qpainter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        qpainter.scale(warped.width() / area.width(), warped.height() / area.height())
        qpainter.translate(-area.topLeft())
        qpainter.setTransform(place, combine=True)
        qpainter.drawImage(QRectF(0, 0, 1, 1), image)
    return warped


def _webp(image: QImage, quality: int) -> bytes:
    """At quality 100 nothing is lost."""
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"webp")
    writer.setQuality(quality)
    if not writer.write(image):
        raise MemoryError(writer.errorString())
    return bytes(buffer.data().data())
