"""ziamath, set up for Qt and made quick on nested formulas. Importing it takes a while."""

import itertools
import re
from collections.abc import Hashable
from typing import Any
from xml.etree import ElementTree

import ziamath
from ziamath.nodes.mrow import Mrow

# Qt draws SVG 1.2 Tiny, which has no symbols.
ziamath.config.svg2 = False

_BEFORE_A_TERM = set("=≈≠<>≤≥←→,;([{+·⋅×")
_QUADS = ("1em", "2em")
_OPERATOR = re.compile(r"\\operatorname(\*?)\s*\{([^{}]*)\}((?:\s*\\limits)?)")
_heights: dict[Hashable, Any] = {}


class _Row(Mrow, tag="mrow"):  # type: ignore[misc, call-arg]
    """Takes the place of ziamath's class for a row of symbols."""

    def _break_lines(self) -> Any:
        """ziamath would space the minus in x = −1 as a subtraction."""
        for before, child in itertools.pairwise(self.element):
            begins = before.text in _BEFORE_A_TERM or before.get("width") in _QUADS
            if begins and child.text == "−":
                child.set("form", "prefix")
        return super()._break_lines()

    def _get_height_nostretch(self, line: Any, **options: Any) -> Any:
        """Measured once, not twice, or the time would double with each bracket."""
        key = (self.glyphsize, self.style.displaystyle, *map(ElementTree.tostring, line))
        if key not in _heights:
            _heights[key] = super()._get_height_nostretch(line, **options)
        return _heights[key]


def has_unknown_command(latex: str) -> bool:
    """ziamath does not refuse a misspelt command, but prints it as it was typed."""
    return bool(re.search(r"\\[A-Za-z]", ziamath.zmath.tex2mml(latex)))


def _plain_operator(found: re.Match[str]) -> str:
    """ziamath takes only letters and spaces for a name. With more, it prints the star as well."""
    star, name = found[1], re.sub(r"\\[,:; ]", "\N{THIN SPACE}", found[2])
    if re.fullmatch(r"[A-Za-z\s]+", name):
        return rf"\operatorname{star}{{{name}}}{found[3]}"
    return rf"{{\mathrm{{{found[2]}}}}}"


def laid_out(latex: str, size: float, colour: str) -> Any:
    """ziamath's layout of a formula. Only one thread at a time may call this."""
    _heights.clear()
    return ziamath.Latex(_OPERATOR.sub(_plain_operator, latex), size=size, color=colour)
