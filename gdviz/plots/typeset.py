"""LaTeX as vector pictures."""

import functools
import threading
from dataclasses import dataclass

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

# ziamath keeps its fonts and settings in shared state.
_TYPESETTER = threading.Lock()


@dataclass(frozen=True)
class Typeset:
    svg: str
    width: float
    height: float

    def paint(self, painter: QPainter, place: QRectF, colour: str) -> None:
        QSvgRenderer(QByteArray(self.svg.replace("#010203", colour).encode())).render(
            painter, place
        )


@functools.lru_cache(maxsize=256)
def typeset(latex: str, size: float = 17) -> Typeset:
    """One line of mathematics, in about ten milliseconds. Any thread may call it."""
    import ziamath

    with _TYPESETTER:
        # Qt draws SVG 1.2 Tiny, which has no symbols.
        ziamath.config.svg2 = False
        picture = ziamath.Latex(latex, size=size, color="#010203")
        root = picture.svgxml()
        return Typeset(picture.svg(), float(root.attrib["width"]), float(root.attrib["height"]))
