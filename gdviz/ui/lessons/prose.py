"""Widgets that show a lesson's marked-up text: a passage, and an answer to choose."""

import math

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gdviz.model.lessons.markup import LatexSpan, Paragraph, formulas_in, paragraphs
from gdviz.render.text.typeset import Typeset
from gdviz.render.theme import font
from gdviz.ui.lessons.flow import PlaceholderTexts, TextFlow, plain_text
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import plain_label, tell
from gdviz.ui.widgets.look import current_theme
from gdviz.ui.widgets.typesetter import Typesetter

TEXT_SIZE = 14
# A formula that cannot be typeset has None for its picture.
LessonTypesetter = Typesetter[LatexSpan, Typeset | None]


class Prose(QWidget):
    """A passage with typeset formulas and live numbers, wrapped to the widget's width."""

    def __init__(self, typesetter: LessonTypesetter, zoom: float = 1) -> None:
        super().__init__()
        self._typesetter, self._zoom = typesetter, zoom
        self._paragraphs: tuple[Paragraph, ...] = ()
        self._numbers: PlaceholderTexts = {}
        self._flows: dict[tuple[int, str], TextFlow] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        typesetter.ready.connect(self._refresh)

    @property
    def text(self) -> str:
        """As a screen reader gets it: numbers filled in, and formulas as they were typed."""
        return "\n".join(
            "".join(plain_text(piece, self._numbers) for piece in paragraph)
            for paragraph in self._paragraphs
        )

    def show_text(self, text: str) -> None:
        self._paragraphs, self._numbers = paragraphs(text), {}
        self._typesetter.request_more(formulas_in(text))
        self._refresh()

    def show_numbers(self, numbers: PlaceholderTexts) -> None:
        if numbers != self._numbers:
            self._numbers = numbers
            self._refresh()

    def flow(self, width: int) -> TextFlow:
        theme = current_theme()
        if (width, theme.name) not in self._flows:
            # A layout tries a few widths in turn, and a splitter's drag tries hundreds.
            self._flows = dict(list(self._flows.items())[-3:])
            pictures, face = self._typesetter.pictures, font(TEXT_SIZE)
            room = int(width / self._zoom)
            flow = TextFlow(self._paragraphs, pictures, self._numbers, face, room, theme)
            self._flows[width, theme.name] = flow
        return self._flows[width, theme.name]

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self.flow(width).height * self._zoom)

    def sizeHint(self) -> QSize:
        return QSize(100, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qpainter:
            qpainter.setRenderHint(QPainter.RenderHint.Antialiasing)
            qpainter.scale(self._zoom, self._zoom)
            exposed = qpainter.transform().inverted()[0].mapRect(QRectF(event.rect()))
            self.flow(self.width()).paint(qpainter, exposed)

    def _refresh(self) -> None:
        self._flows.clear()
        self.setAccessibleName(self.text)
        self.updateGeometry()
        self.update()


class AnswerButton(QPushButton):
    """One of a question's choices. After the answer, ✓ or ✗ may replace its letter."""

    def __init__(self, typesetter: LessonTypesetter, zoom: float = 1) -> None:
        super().__init__()
        self.prose = Prose(typesetter, zoom)
        self.sign = plain_label(wrap=False)
        self.sign.setFixedWidth(round(16 * zoom))
        self._row = layouts.row(
            self.sign, (self.prose, 1), on=self, spacing=4, margins=(9, 4, 8, 4)
        )
        self.setSizePolicy(self.prose.sizePolicy())
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_sign(self, sign: str, role: str) -> None:
        tell(self.sign, sign, role)
        self.setAccessibleName(f"{sign} {self.prose.text}")

    def sizeHint(self) -> QSize:
        return self._row.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._row.minimumSize()
