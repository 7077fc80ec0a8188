"""Lays out a lesson's words and formulas in wrapped lines. No text is read as HTML."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from gdviz.model.lessons.markup import LatexSpan, Paragraph, Piece, TextSpan
from gdviz.model.lessons.quantities import Placeholder
from gdviz.render.text.typeset import Typeset
from gdviz.render.theme import Theme

LEADING = 1.45
PARAGRAPH_GAP = 8
PENDING = "…"
# An unseen letter, stretched to a formula's width, keeps its place in the line.
SPACER = "i"
# Qt would break a Korean word between any two syllables.
_INSIDE_KOREAN_WORD = re.compile(r"(?<=\S)(?=[가-힣])|^(?=[가-힣])|(?<=[가-힣])(?=\()")
# Coordinates stay on one line, and so does a number with the sign before it.
_UNBROKEN = re.compile(r"\([−\d.e, ]{1,40}\)|^ = $|−")
WORD_JOINER, UNBROKEN_SPACE = "\u2060", "\u00a0"

Pictures = Mapping[LatexSpan, Typeset | None]
PlaceholderTexts = Mapping[Placeholder, str]


def plain_text(piece: Piece, numbers: PlaceholderTexts) -> str:
    """A piece as plain text."""
    if isinstance(piece, Placeholder):
        return numbers.get(piece, PENDING)
    return piece.text if isinstance(piece, TextSpan) else piece.source


class TextFlow:
    """Paragraphs laid out at one width. A formula that cannot be typeset shows as it was typed."""

    def __init__(
        self,
        paragraphs: Sequence[Paragraph],
        pictures: Pictures,
        numbers: PlaceholderTexts,
        font: QFont,
        width: float,
        theme: Theme,
    ) -> None:
        self._pictures, self._numbers = pictures, numbers
        self._font, self._width, self._theme = font, max(width, 40), theme
        self._metrics = QFontMetricsF(font)
        self._layouts: list[QTextLayout] = []
        self.formulas: list[tuple[Typeset, QRectF]] = []
        self.height = 0.0
        for index, paragraph in enumerate(paragraphs):
            self.height += PARAGRAPH_GAP * bool(index)
            first = paragraph[0]
            if isinstance(first, LatexSpan) and first.displayed and (made := pictures.get(first)):
                self._add_displayed(made)
            else:
                self._add_lines(paragraph)

    def paint(self, qpainter: QPainter, within: QRectF) -> None:
        qpainter.setPen(QColor(self._theme.ink))
        for layout in self._layouts:
            layout.draw(qpainter, QPointF())
        for picture, place in self.formulas:
            if place.intersects(within):
                picture.paint(qpainter, place, self._theme.ink)

    def _scale(self, picture: Typeset) -> float:
        return min((self._width - 2) / picture.width, 1)

    def _place(self, picture: Typeset, left: float, baseline: float) -> None:
        self.formulas.append((picture, picture.placed(left, baseline, self._scale(picture))))

    def _add_displayed(self, picture: Typeset) -> None:
        scale = self._scale(picture)
        left = (self._width - scale * picture.width) / 2
        self._place(picture, left, self.height + scale * picture.ascent)
        self.height += scale * picture.height

    def _add_lines(self, paragraph: Paragraph) -> None:
        texts, ranges, places, length = [], [], [], 0
        for piece in paragraph:
            text, style = self._styled(piece)
            if isinstance(piece, LatexSpan) and (picture := self._pictures.get(piece)):
                places.append((length, picture))
            span = QTextLayout.FormatRange()
            # Qt counts in UTF-16.
            size = len(text.encode("utf-16-le", "surrogatepass")) // 2
            span.start, span.length, span.format = length, size, style
            texts.append(text)
            ranges.append(span)
            length += size
        layout = QTextLayout("".join(texts), self._font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats(ranges)
        layout.setCacheEnabled(True)
        self._break_lines(layout, places)
        self._layouts.append(layout)

    def _break_lines(self, layout: QTextLayout, places: list[tuple[int, Typeset]]) -> None:
        usual = self._metrics.ascent(), self._metrics.descent()
        spare = (LEADING * self._font.pixelSize() - sum(usual)) / 2
        placed = []
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self._width)
            span = range(line.textStart(), line.textStart() + line.textLength())
            held = [(at, picture, self._scale(picture)) for at, picture in places if at in span]
            above = max([usual[0] + spare, *(scale * each.ascent for _, each, scale in held)])
            depths = (scale * (each.height - each.ascent) for _, each, scale in held)
            baseline = round(self.height + above)
            line.setPosition(QPointF(0, baseline - line.ascent()))
            placed += [(line, at, picture, baseline) for at, picture, _ in held]
            self.height = baseline + max([usual[1] + spare, *depths])
        layout.endLayout()
        for line, at, picture, baseline in placed:
            self._place(picture, min(_x_of(line, at), _x_of(line, at + 1)), baseline)

    def _styled(self, piece: Piece) -> tuple[str, QTextCharFormat]:
        style = QTextCharFormat()
        if isinstance(piece, LatexSpan):
            picture = self._pictures.get(piece)
            if picture or piece not in self._pictures:
                room = self._scale(picture) * picture.width if picture else 24
                style.setForeground(Qt.GlobalColor.transparent)
                style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                style.setFontLetterSpacing(room - self._metrics.horizontalAdvance(SPACER))
                return SPACER, style
            style.setForeground(QColor(self._theme.bad))
        elif isinstance(piece, Placeholder):
            style.setForeground(QColor(self._theme.accent))
        elif piece.bold:
            style.setFontWeight(QFont.Weight.Bold)
        text = _UNBROKEN.sub(_unbreakable, plain_text(piece, self._numbers))
        return _INSIDE_KOREAN_WORD.sub(WORD_JOINER, text), style


def _unbreakable(found: re.Match[str]) -> str:
    return found[0].replace(" ", UNBROKEN_SPACE).replace("−", f"−{WORD_JOINER}")


def _x_of(line: QTextLine, position: int) -> float:
    # The binding also returns the position, which its stubs leave out.
    found: Any = line.cursorToX(position)
    return float(found[0])
