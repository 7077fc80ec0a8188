"""ziamath, set up for Qt and made quick on nested formulas. Importing it takes a while."""

from collections.abc import Hashable
from typing import Any
from xml.etree import ElementTree

import ziamath
from ziamath.nodes.mrow import Mrow

# Qt draws SVG 1.2 Tiny, which has no symbols.
ziamath.config.svg2 = False

_heights: dict[Hashable, Any] = {}


class _Row(Mrow, tag="mrow"):  # type: ignore[misc, call-arg]
    """ziamath lays each row out twice, first for its height, so time doubles with each bracket.

    This takes the place of its class, and measures a row once.
    """

    def _get_height_nostretch(self, line: Any, **options: Any) -> Any:
        key = (self.glyphsize, self.style.displaystyle, *map(ElementTree.tostring, line))
        if key not in _heights:
            _heights[key] = super()._get_height_nostretch(line, **options)
        return _heights[key]


def laid_out(latex: str, size: float, colour: str) -> Any:
    """One thread at a time may call this."""
    _heights.clear()
    return ziamath.Latex(latex, size=size, color=colour)
