"""LaTeX as vector pictures."""

import functools
import itertools
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgRenderer

from gdviz.render.theme import font

# ziamath keeps its fonts and settings in shared state.
_TYPESETTER = threading.Lock()
_INK = "#010203"
# The mathematics font has no Hangul, kana or Han. A square holds each one's place for Qt to fill.
_EAST_ASIAN = re.compile("[\u1100-\u11ff\u3040-\u9fff\uac00-\ud7a3]")
_SQUARE = "■"
_NESTING = re.compile(
    r"(?P<factor>(?<=[)}]) (?=\\, |e\^|\())"
    r"|(?P<opens>\\left\b\S?|\\begin|[{(\[])|(?P<closes>\\right\b\S?|\\end|[})\]])"
    r"|(?P<sign>(?<=[^=,] )[+-] )"
)


@dataclass(frozen=True)
class Letter:
    text: str
    left: float
    baseline: float
    size: float


@dataclass(frozen=True)
class Typeset:
    """A typeset formula. `ascent` is how much of its height stands above the baseline.

    `letters` are those that the mathematics font lacks, which Qt paints in the gaps left for them.
    """

    svg: str
    width: float
    height: float
    ascent: float
    letters: tuple[Letter, ...]

    def placed(self, left: float, baseline: float, scale: float) -> QRectF:
        """The box that it fills when it stands on a baseline."""
        return QRectF(left, baseline - scale * self.ascent, scale * self.width, scale * self.height)

    def svg_in(self, colour: str) -> str:
        return self.svg.replace(_INK, colour)

    def paint(self, qpainter: QPainter, place: QRectF, colour: str) -> None:
        QSvgRenderer(QByteArray(self.svg_in(colour).encode())).render(qpainter, place)
        shrink = place.width() / max(self.width, 1)
        qpainter.setPen(QColor(colour))
        for letter in self.letters:
            qpainter.setFont(font(max(round(letter.size * shrink), 1)))
            qpainter.drawText(
                place.topLeft() + QPointF(letter.left, letter.baseline) * shrink, letter.text
            )


@functools.lru_cache(maxsize=256)
def typeset(latex: str, size: float = 17) -> Typeset:
    """One line of mathematics, in about ten milliseconds. Any thread may call it."""
    from gdviz.render.text.typesetter import laid_out

    wanted = re.findall(f"{_EAST_ASIAN.pattern}|{_SQUARE}", latex)
    with _TYPESETTER:
        picture = laid_out(_EAST_ASIAN.sub(_SQUARE, latex), size, _INK)
        squares = list(_squares(picture.node, 0, 0)) if wanted else []
        for glyph, _, _ in squares:
            glyph.phantom = True
        root = picture.svgxml()
    left, top, width, height = map(float, root.attrib["viewBox"].split())
    letters = tuple(
        Letter(text, x - left, y - top, glyph.xadvance())
        for text, (glyph, x, y) in zip(wanted, squares, strict=False)
    )
    # In a PDF, Qt outlines each shape in black unless its stroke has no width.
    for shape in root.iter():
        if shape.get("stroke") is None and shape is not root:
            shape.set("stroke-width", "0")
    return Typeset(ElementTree.tostring(root, encoding="unicode"), width, height, -top, letters)


def _squares(node: Any, x: float, y: float) -> Iterator[tuple[Any, float, float]]:
    if getattr(node, "char", "") == _SQUARE:
        yield node, x, y
    for child, (across, down) in zip(
        getattr(node, "nodes", ()), getattr(node, "nodexy", ()), strict=False
    ):
        yield from _squares(child, x + across, y + down)


def terms(latex: str) -> list[str]:
    """A formula cut where a line may break: outside all brackets, before a sign or a factor."""
    cuts, depth = [0], 0
    for found in _NESTING.finditer(latex):
        depth += (found.lastgroup == "opens") - (found.lastgroup == "closes")
        if found.lastgroup in ("sign", "factor") and not depth:
            cuts.append(found.start())
    first, *rest = (latex[start:end] for start, end in itertools.pairwise([*cuts, len(latex)]))
    # With nothing before it, a sign would be set tight, as a number's own.
    return [first, *(re.sub(r"^([+-])", r"{\1}\\:", term.removeprefix(r" \,")) for term in rest)]
