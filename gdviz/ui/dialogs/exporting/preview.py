"""What an export will look like: a picture, a short loop of an animation, or the first lines."""

from PySide6.QtCore import QMarginsF, QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gdviz.export.animation import length, positions
from gdviz.export.composition import Composition
from gdviz.export.options import Options
from gdviz.export.writing import text
from gdviz.model.base.arrays import Progress
from gdviz.render.text.language import translate_now
from gdviz.render.theme import DARK, LIGHT
from gdviz.ui.dialogs.exporting.subject import Subject
from gdviz.ui.widgets.look import current_theme

LOOP_FRAMES = 30
MOST_CHARACTERS = 12_000
CHEQUER = 10


def preview(
    subject: Subject, options: Options, room: QSize, progress: Progress
) -> str | list[QImage]:
    """A figure's layout depends on its shape alone, so a small one shows the large one truly."""
    result = subject.solved(progress)
    if options.kind == "text":
        start = ""
        for piece in text(subject.document, result, options, progress):
            start += piece[: MOST_CHARACTERS + 1]
            if len(start) > MOST_CHARACTERS:
                return start[:MOST_CHARACTERS] + "…"
        return start
    fitted = QSize(*options.size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
    size, moving = (max(fitted.width(), 1), max(fitted.height(), 1)), options.kind == "animation"
    composition = Composition(subject.document, result, options, progress, moving)
    seconds = length(options, result.steps, composition.stages)
    places = positions(
        result.steps, seconds, min(LOOP_FRAMES / seconds, options.fps), composition.stages
    )
    images = []
    for position in places if moving else [composition.step]:
        progress(0.0)
        images.append(composition.image(position, size))
    return images


class PicturePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(translate_now("Preview"))
        self.images: list[QImage] = []
        self._index, self._behind = 0, LIGHT
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)

    def show_images(self, images: list[QImage], options: Options, seconds: float) -> None:
        self.images, self._index = images, 0
        self._behind = DARK if options.dark else LIGHT
        self._timer.stop()
        if len(images) > 1:
            self._timer.start(int(1000 * seconds / len(images)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.images:
            return
        image, room = self.images[self._index], QRectF(self.rect()) - QMarginsF(1, 1, 1, 1)
        place = QRectF()
        place.setSize(QSizeF(image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(room.center())
        place = QRectF(place.toRect())
        with QPainter(self) as qpainter:
            qpainter.fillRect(place + QMarginsF(1, 1, 1, 1), QColor(current_theme().rule))
            qpainter.fillRect(place, QColor(self._behind.paper))
            if image.hasAlphaChannel():
                qpainter.setClipRect(place)
                for top in range(0, self.height(), CHEQUER):
                    for left in range(top % (2 * CHEQUER), self.width(), 2 * CHEQUER):
                        qpainter.fillRect(left, top, CHEQUER, CHEQUER, QColor(self._behind.grid))
            qpainter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            qpainter.drawImage(place, image)

    def _advance(self) -> None:
        self._index = (self._index + 1) % len(self.images)
        self.update()
